import { joined } from '../../../../english/tokens.js';
import { type Algorithm, argumentNames, type Operator } from '../../../../model/specification.js';
import { OPTIONS } from '../../../../model/types.js';
import { readGraph } from '../graph/read-graph.js';
import type { Library } from '../library.js';
import type { Definition } from '../parse/find-definitions.js';
import type { ReadingLog } from '../reading-log.js';
import { Scope, type Translation } from './scope.js';
import { translateStatement } from './statement.js';
import { recordVariables, valueOfParameter } from './variables.js';

/** Phrases for one operator. The longest real one needs under a fiftieth of this. */
const BUDGET = 50_000;

/** A header may rename the arguments, which it takes by position. If it disagrees otherwise, they go by the WebIDL's names. */
function bindArguments(scope: Scope): Map<string, string> {
  const { definition, translation } = scope;
  const { operator, library } = translation;
  const declared = argumentNames(operator);
  const formals = library.formalsOf(definition);
  const headed = formals.map(({ name }) => name);
  const sorted = (names: readonly string[]): string => names.toSorted().join();
  const agrees =
    headed.length === declared.length && (headed.join() === declared.join() || sorted(headed) !== sorted(declared));
  scope.record({ kind: 'header', headed, agrees, span: definition.span });
  const bound = new Map<string, string>();
  for (const [index, own] of declared.entries()) {
    const { name = own, span = definition.span } = (agrees && formals[index]) || {};
    const parameter = operator.parameters.find((candidate) => !candidate.inOptions && candidate.name === own);
    const value = parameter
      ? valueOfParameter(scope, parameter, span)
      : { expression: { kind: 'absent' as const, span }, type: OPTIONS };
    const present = !parameter?.optional || parameter.default !== undefined;
    scope.variables.set(name, { name, span, origin: 'parameter', value, present, read: !agrees });
    bound.set(name, own);
  }
  for (const { name, span = definition.span } of formals.filter((formal) => !scope.variables.has(formal.name))) {
    const option = operator.parameters.find((candidate) => candidate.name === name);
    const value = option ? valueOfParameter(scope, option, span) : scope.giveUp(span);
    scope.variables.set(name, { name, span, origin: option ? 'parameter' : 'excused', value, read: true });
    if (option) bound.set(name, name);
  }
  return bound;
}

export function translateMethod(
  operator: Operator,
  definition: Definition,
  library: Library,
  log: ReadingLog,
  { onSentence }: Pick<Translation, 'onSentence'> = {},
): Algorithm {
  const translation: Translation = {
    operator,
    library,
    log,
    callees: new Map(),
    callers: [definition],
    nodeNames: [],
    budget: BUDGET,
    onSentence,
  };
  const scope = new Scope(translation, definition, true);
  const span = joined(definition.span, definition.body);
  const bound = bindArguments(scope);
  if (library.itemsOf(definition).length === 0) {
    scope.report({
      rule: 'unread-step',
      span: definition.span,
      message: `No numbered steps follow this heading, so ${operator.name}() is not checked.`,
    });
    return { form: 'prose', cellsRejectFirst: false, span, body: [{ kind: 'unread', span: definition.span }] };
  }
  const body = translateStatement(scope, library.bodyOf(definition));
  recordVariables(scope);
  scope.record({ kind: 'nodeNames', method: definition.names[0], names: translation.nodeNames, span });
  const graph = readGraph(operator, definition, bound, library, log);
  return { form: 'prose', cellsRejectFirst: false, span, body, graph };
}
