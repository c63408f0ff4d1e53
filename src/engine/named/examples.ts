import type { TensorData } from '../../base/public-data.js';
import type { Span } from '../../base/source.js';
import { asAnswer, type ExampleRun, isConcrete } from '../../model/call.js';
import { builtin, list, literal, returning } from '../../model/constructors.js';
import { printOutputs } from '../../model/print.js';
import type { Example, Operator, Universe } from '../../model/specification.js';
import { type Expression, type Step, usesBetween } from '../../model/steps.js';
import { formatOutputs } from '../../model/value.js';
import { explainCall } from '../run/explain.js';
import { GiveUp } from '../solver/term.js';
import type { RangeEnd } from '../symbolic/context.js';
import type { Runnable } from '../symbolic/run-operator.js';
import { always, numberOf } from '../symbolic/values.js';
import { type Bind, differenceInForm, explorePaths, joinPaths, type Solution } from './paths.js';
import { NamedCall, untilGivenUp } from './run-named.js';
import { conjunction, disjunction, equality, type Formula, negation } from './sizes.js';

/** Turns an example's stated outputs and conditions into steps, so that the same executor can evaluate them. */
function stepsFor(outputs: readonly TensorData<Expression>[], provided: readonly Expression[], span: Span): Runnable {
  const tensors = outputs.map(({ dataType, shape }) =>
    builtin('tensor', [literal(dataType, span), list(shape, span)], span),
  );
  const body = [...provided.map((test): Step => ({ kind: 'require', test, span })), ...returning(list(tensors, span))];
  return { name: '', span, parameters: [], algorithm: { body, span, cellsRejectFirst: false, form: 'yaml' } };
}

const asVariables: Bind = (_, terms) => new Map([...terms].map(([name, term]) => [name, always(numberOf(term))]));

/** Builds the condition that the example is wrong. Without `provided`, it claims nothing about rejected sizes. */
function disagreement(actual: Solution, claim: Solution | undefined, statesConditions: boolean): Formula {
  const accepted = conjunction(actual.conditions);
  if (!claim || differenceInForm(actual.outputs, claim.outputs)) return accepted;
  const claimed = conjunction(claim.conditions);
  const dimensions = ({ outputs }: Solution): Formula[] => outputs.flatMap(({ shape }) => shape);
  const others = dimensions(claim);
  const same = dimensions(actual).map((dimension, at) => equality(dimension, others[at] as Formula));
  const wrong = conjunction([accepted, negation(conjunction([claimed, ...same]))]);
  return statesConditions ? disjunction([wrong, conjunction([claimed, negation(accepted)])]) : wrong;
}

function explainNamed(universe: Universe, operator: Operator, example: Example): Omit<ExampleRun, 'broadcasts'> {
  const { gives, provided, givesSpan: span } = example;
  const named = new NamedCall(universe, operator, example.call);
  const outcome = named.run();
  const { sizes, solution, greatest } = named;
  if (!solution || gives === 'error') return { outcome, agrees: gives === 'error' && outcome.kind === 'rejected' };
  const stated = stepsFor(gives, provided ?? [], span);
  const found = untilGivenUp(() => {
    const at = (end: RangeEnd, actual: Solution): Formula =>
      disagreement(actual, joinPaths(sizes, explorePaths(sizes.of, stated, asVariables, end)), provided !== undefined);
    const hasRanges = greatest || usesBetween(stated.algorithm.body);
    const ends = [at('min', solution), ...(hasRanges ? [at('max', greatest ?? solution)] : [])];
    const wrong = sizes.where(disjunction(ends)).find();
    if (wrong === 'unknown')
      throw new GiveUp("the solver could not compare the example's formula with that of the steps");
    return wrong;
  });
  if (found === 'impossible') return { outcome, agrees: true };
  if ('kind' in found) return { outcome: found, agrees: false };
  return { outcome, agrees: false, witness: { call: named.at(found), sizes: named.describe(found) } };
}

/** Runs an example's call, and compares the outcome with what the example states. */
export function runExample(universe: Universe, operator: Operator, example: Example): ExampleRun {
  const { call, gives } = example;
  if (!isConcrete(call)) return { ...explainNamed(universe, operator, example), broadcasts: [] };
  const { outcome, broadcasts } = explainCall(universe, operator, call);
  const given = outcome.kind === 'accepted' && formatOutputs(outcome.outputs);
  const agrees = gives === 'error' ? outcome.kind === 'rejected' : given === printOutputs(gives);
  return { outcome: asAnswer(outcome), broadcasts, agrees, witness: { call } };
}
