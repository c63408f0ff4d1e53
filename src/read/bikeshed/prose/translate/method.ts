import { joined } from '../../../../english/tokens.js';
import { type Algorithm, argumentNames, type Operator } from '../../../../model/specification.js';
import { OPTIONS } from '../../../../model/types.js';
import { readGraph } from '../graph/read-graph.js';
import type { Library } from '../library.js';
import type { Definition } from '../parse/find-definitions.js';
import type { ReadingLog } from '../reading-log.js';
import { placeholder, valueOfParameter } from '../resolve/typed.js';
import { translatePhrase } from './phrase.js';
import { Scope, type Translation } from './scope.js';
import { translateStatement } from './statement.js';

/** Phrases for one operator. The longest real one needs under a fiftieth of this. */
const BUDGET = 50_000;

/** A header may rename the arguments, which it takes by position. If it disagrees otherwise, they go by the WebIDL's names. */
function bindArguments(scope: Scope): Map<string, string> {
  const { definition, operator, library } = scope;
  const declared = argumentNames(operator);
  const formals = library.formalsOf(definition);
  const headed = formals.map(({ name }) => name);
  const sorted = (names: readonly string[]): string => names.toSorted().join();
  const agrees =
    headed.length === declared.length && (headed.join() === declared.join() || sorted(headed) !== sorted(declared));
  scope.reporter.record({ kind: 'header', headed, agrees, span: definition.span });
  const bound = new Map<string, string>();
  for (const [index, own] of declared.entries()) {
    const { name = own, span = definition.span } = (agrees && formals[index]) || {};
    const parameter = operator.parameters.find((candidate) => !candidate.inOptions && candidate.name === own);
    const value = parameter ? valueOfParameter(scope.library, parameter, span) : placeholder(OPTIONS, span);
    const present = !parameter?.optional || parameter.default !== undefined;
    scope.variables.byName.set(name, { name, span, origin: 'parameter', value, present, read: !agrees });
    bound.set(name, own);
  }
  for (const { name, span = definition.span } of formals.filter((formal) => !scope.variables.byName.has(formal.name))) {
    const option = operator.parameters.find((candidate) => candidate.name === name);
    const value = option ? valueOfParameter(scope.library, option, span) : scope.reporter.giveUp(span);
    scope.variables.byName.set(name, { name, span, origin: option ? 'parameter' : 'excused', value, read: true });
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
    translatePhrase,
    translateStatement,
    onSentence,
  };
  const scope = new Scope(translation, definition, true);
  const span = joined(definition.span, definition.body);
  const bound = bindArguments(scope);
  if (library.itemsOf(definition).length === 0) {
    scope.reporter.report({
      rule: 'unread-step',
      span: definition.span,
      message: `No numbered steps follow this heading, so ${operator.name}() is not checked.`,
    });
    return { form: 'prose', cellsRejectFirst: false, span, body: [{ kind: 'unread', span: definition.span }] };
  }
  const body = scope.translateStatement(library.bodyOf(definition));
  scope.variables.recordUses();
  scope.reporter.record({ kind: 'nodeNames', method: definition.names[0], names: translation.nodeNames, span });
  const graph = readGraph(operator, definition, bound, library, log);
  return { form: 'prose', cellsRejectFirst: false, span, body, graph };
}
