import { joined } from '../../../../english/tokens.js';
import { type Algorithm, argumentNames } from '../../../../model/specification.js';
import { OPTIONS, UNKNOWN } from '../../../../model/types.js';
import { lowerMethod } from '../graph/lower.js';
import type { Definition } from '../parse/find-definitions.js';
import type { Reader } from '../resolve/context.js';
import { parameterNamed, placeholder, valueOfParameter } from '../resolve/typed.js';
import { translatePhrase } from './phrase.js';
import { type OnSentence, Scope } from './scope.js';
import { translateStatement } from './statement.js';

/** The longest real operator needs under a fiftieth of this many phrases. */
const BUDGET = 50_000;

/**
 * Binds the method's parameters. The header's names are matched with the WebIDL's arguments by position, unless it has
 * another number of them or only reorders them. Then the WebIDL's names are used.
 */
function bindArguments(scope: Scope): void {
  const { definition, operator, library } = scope;
  const declared = argumentNames(operator);
  const formals = library.formalsOf(definition);
  const headed = formals.map(({ name }) => name);
  const sorted = (names: readonly string[]): string => names.toSorted().join();
  const agrees =
    headed.length === declared.length && (headed.join() === declared.join() || sorted(headed) !== sorted(declared));
  if (!agrees) scope.record({ kind: 'header', headed, span: definition.span });
  for (const [index, own] of declared.entries()) {
    const { name = own, span = definition.span } = (agrees && formals[index]) || {};
    const parameter = parameterNamed(operator, own, 'argument');
    const value = parameter ? valueOfParameter(library.input, parameter, span) : placeholder(OPTIONS, span);
    const present = !parameter?.optional || parameter.default !== undefined;
    scope.variables.addParameter(own, { name, span, origin: 'parameter', value, present, read: !agrees });
  }
  for (const { name, span = definition.span } of formals.filter((formal) => !scope.variables.byName.has(formal.name))) {
    const option = operator.parameters.find((candidate) => candidate.name === name);
    const value = option ? valueOfParameter(library.input, option, span) : placeholder(UNKNOWN, span);
    if (option) scope.variables.addParameter(name, { name, span, origin: 'parameter', value, read: true });
    else scope.variables.byName.set(name, { name, span, origin: 'excused', value, read: true });
  }
}

export function translateMethod(reader: Reader, definition: Definition, onSentence?: OnSentence): Algorithm {
  const { operator, library, log } = reader;
  const state = { callees: new Map(), budget: BUDGET };
  const scope = new Scope({ ...reader, ...state, translatePhrase, translateStatement, onSentence }, definition);
  const method = { form: 'prose', cellsRejectFirst: false, span: joined(definition.span, definition.body) } as const;
  bindArguments(scope);
  if (library.itemsOf(definition).length === 0) {
    const message = `No numbered steps follow this heading, so ${operator.name}() is not checked.`;
    scope.report('unread-step', definition.span, message);
    return { ...method, body: [{ kind: 'unread', span: definition.span }] };
  }
  const body = scope.translateStatement(scope.resolution.body);
  scope.variables.recordUnused();
  return { ...method, body, graph: lowerMethod(scope.resolution, operator, log) };
}
