import type { Span } from '../../../../base/source.js';
import type { PhraseOf } from '../../../../english/phrases.js';
import type { GraphStep, GraphValue } from '../../../../model/graph.js';
import * as types from '../../../../model/types.js';
import type { Definition } from '../parse/find-definitions.js';
import { BUILT_INS } from '../translate/built-ins.js';
import { MAX_CALL_DEPTH } from '../translate/call.js';
import { pair } from '../translate/match-arguments.js';
import { dataFrom, Frame } from './frame.js';
import { checksIn, readStatement } from './statements.js';
import { graphValue } from './values.js';

/** Enough to tell which argument was left out. */
function typeOf(frame: Frame, value: GraphValue): types.Type {
  if (value.kind === 'builder') return types.BUILDER;
  if (value.kind !== 'data') return types.UNKNOWN;
  return value.key !== undefined && value.key === frame.extraction.operator.options?.name
    ? types.OPTIONS
    : types.UNKNOWN;
}

/** The steps of an algorithm, with each parameter bound to its argument. */
export function stepsOf(
  frame: Frame,
  definition: Definition,
  args: Iterable<readonly [string, GraphValue]>,
): GraphStep[] {
  const { callers, library } = frame.extraction;
  for (const [name, value] of args) frame.bind(name, value);
  callers.push(definition);
  readStatement(frame, library.bodyOf(definition));
  callers.pop();
  return [...frame.prologue, ...frame.block];
}

function builtInValue(
  frame: Frame,
  id: string,
  [first, second]: readonly GraphValue[],
  span: Span,
): GraphValue | undefined {
  if (id === 'operand') return { kind: 'newOperand', builder: first, span };
  if (id === 'copy' && first) return { kind: 'copy', of: first, span };
  if (id === 'descriptor' && second) frame.noteShape(second);
  return undefined;
}

export function callValue(frame: Frame, { term, args: phrases, span }: PhraseOf<'call'>): GraphValue {
  const { library, callers } = frame.extraction;
  const id = library.builtInFor(term);
  const definition = library.definitionOf(term);
  const given = phrases.map((phrase) => graphValue(frame, phrase));
  if (definition?.form === 'state') return dataFrom(given, span, term);
  const formals = id ? BUILT_INS[id].formals : definition ? library.formalsOf(definition) : [];
  const paired = pair(
    formals,
    given.map((value) => ({ value, type: typeOf(frame, value) })),
  );
  // A builder that was left out evidently means this one.
  const args = paired?.map(
    (arg, index): GraphValue => arg?.value ?? { kind: formals[index]?.optional ? 'absent' : 'builder', span },
  );
  if (!args) return { kind: 'unread', span };
  if (id || !definition) return (id && builtInValue(frame, id, args, span)) || dataFrom(given, span, term);
  if (callers.includes(definition) || callers.length > MAX_CALL_DEPTH) return { kind: 'unread', span };
  const named = formals.map(({ name }, index) => [name, args[index] as GraphValue] as const);
  const body = stepsOf(new Frame(frame.extraction), definition, named);
  const checks = checksIn(body, true);
  if (!checks) return { kind: 'call', body, span };
  frame.block.push(...checks);
  return dataFrom(given, span, term);
}
