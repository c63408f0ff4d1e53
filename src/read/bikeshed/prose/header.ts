import { parseNumber } from '../../../base/number.js';
import type { Span } from '../../../base/source.js';
import { sentencesOf } from '../../../english/parse.js';
import type { Token } from '../../../english/tokens.js';
import type { ExpressionOf } from '../../../model/steps.js';
import * as types from '../../../model/types.js';
import type { Declared } from '../declared.js';

/** A parameter, as an algorithm's header declares it. */
export interface Formal {
  readonly name: string;
  readonly type: types.Type;
  readonly optional?: boolean;
  readonly default?: ExpressionOf<'literal'>['value'];
  readonly span?: Span;
}

const TYPES_BY_WORD: readonly (readonly [RegExp, types.Type])[] = [
  [/^(?:integers?|long|numbers?|double|float)$/, types.NUMBER],
  [/^(?:strings?|<type>)$/, types.TEXT],
  [/^booleans?$/, types.BOOL],
  [/^<operand>$/, types.TENSOR],
  [/^<descriptor>$/, types.DESCRIPTOR],
  [/^<shape>$/, types.SHAPE],
  [/^<builder>$/, types.BUILDER],
  [/^<node>$/, types.WIRING],
];

function typeIn(tokens: readonly Token[], input: Declared): types.Type | undefined {
  for (const [index, { word, text }] of tokens.entries()) {
    if (/^(?:list|sequence|array)s?$/.test(word)) {
      return types.listOf(typeIn(tokens.slice(index + 1), input) ?? types.UNKNOWN);
    }
    const known = TYPES_BY_WORD.find(([pattern]) => pattern.test(word));
    if (known) return known[1];
    if (input.idl.enums.has(text)) return types.TEXT;
    if (input.idl.dictionaries.has(text)) return types.OPTIONS;
  }
  return undefined;
}

/** Reads a default value from the tokens after a parameter, as in "|x| (default 1)". */
function defaultIn([open, keyword, value]: readonly Token[]): Formal['default'] {
  if (open?.word !== '(' || keyword?.word !== 'default' || !value) return undefined;
  if (value.word === '<string>') return value.text;
  return /^(?:true|false)$/.test(value.word) ? value.word === 'true' : parseNumber(value.text);
}

export function formalsOf(header: readonly Token[], input: Declared): Formal[] {
  const formals = new Map<string, Formal>();
  // The search for types starts after the algorithm's name, because a type in the name, as in "copy an operand", is no
  // parameter's.
  const opening = header.findIndex(({ word }) => word === 'given' || word === '<variable>');
  let from = header[opening]?.word === 'given' ? opening : Math.max(0, opening - 1);
  let plural: types.Type | undefined;
  for (const [index, { word, text: name, span }] of header.entries()) {
    if (word === '.' && formals.size > 0) break;
    if (word !== '<variable>' || formals.has(name)) continue;
    const words = header.slice(from, index);
    const stated = typeIn(words, input);
    const optional = words.some((token) => token.word === 'optional' || token.word === 'optionally');
    const type = stated ?? plural ?? types.UNKNOWN;
    formals.set(name, { name, type, optional, default: defaultIn(header.slice(index + 1, index + 4)), span });
    // In "given integers |a| and |b|", the plural type applies to the following parameters too.
    const isPlural = words.at(-1)?.text.endsWith('s') && stated?.kind !== 'list' && stated?.kind !== 'options';
    if (stated) plural = isPlural ? stated : undefined;
    from = index + 1;
  }
  // A header's later sentences may give the types, as in "|a| and |b| are lists of integers".
  for (const sentence of sentencesOf(header).slice(1)) {
    const verb = sentence.findIndex(({ word }) => word === 'is' || word === 'are');
    const type = verb > 0 ? typeIn(sentence.slice(verb), input) : undefined;
    for (const { word, text: name } of sentence.slice(0, verb)) {
      const formal = word === '<variable>' ? formals.get(name) : undefined;
      if (type && formal?.type.kind === 'unknown') formals.set(name, { ...formal, type });
    }
  }
  return [...formals.values()];
}
