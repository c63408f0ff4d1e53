import type { GraphStep, GraphValue } from '../../../../model/graph.js';
import type { Operator } from '../../../../model/specification.js';
import type { Library } from '../library.js';
import type { Definition } from '../parse/find-definitions.js';
import type { ReadingLog } from '../reading-log.js';
import { stepsOf } from './calls.js';
import { Frame } from './frame.js';
import { parameterValue } from './values.js';

/** Unlike the step tree, this holds an algorithm once for each call of it. */
const BUDGET = 50_000;

/** What a method does with the builder and the graph. `names` maps each of its variables to the argument that it is. */
export function readGraph(
  operator: Operator,
  definition: Definition,
  names: ReadonlyMap<string, string>,
  library: Library,
  log: ReadingLog,
): GraphStep[] {
  const { span } = definition;
  const args = [...names].map(([variable, name]): [string, GraphValue] => {
    const parameter = operator.parameters.find((each) => each.name === name);
    return [variable, parameter ? parameterValue(parameter, span) : { kind: 'data', uses: [name], key: name, span }];
  });
  const extraction = { operator, library, log, callers: [], count: 0, budget: BUDGET };
  const steps = stepsOf(new Frame(extraction), definition, args);
  if (extraction.budget >= 0) return steps;
  const message = 'The graph that the steps build is not checked. They are too many or too intricate.';
  log.report({ rule: 'unread-step', span, message, cause: `budget ${operator.name}` }, operator.name);
  return [{ kind: 'unread', span }];
}
