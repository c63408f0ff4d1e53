// Faults that only a call of a high rank shows, planted in operators that have none.

import { exploreCalls } from '../../../src/engine/prove/calls.js';
import { auditCall } from '../../../src/engine/run/audit.js';
import { Budget } from '../../../src/engine/solver/budget.js';
import { equal } from '../../../src/engine/solver/logic.js';
import { constant } from '../../../src/engine/solver/term.js';
import { boundsFor } from '../../../src/model/report.js';
import { randomFrom } from '../../support/random.js';
import { append, assert, each, expression, give, jump, need, repeat, set, when } from './prose-steps.js';

/** Each is false of a tensor `x` below rank `r`, and leans on another part of the proof. */
const CONDITIONS = [
  (r) => `x.rank == ${r}`,
  (r) => `x.rank >= ${r} and x.shape[${r - 1}] != x.shape[0]`,
  (r) => `any([x.shape[i] > x.shape[i - 1] for i in range(${r - 1}, x.rank)])`,
  (r) => `x.rank >= ${r} and reverse(x.shape) != x.shape`,
  (r) => `product(drop(x.shape, ${r - 1})) > product(take(x.shape, ${r - 1}))`,
  (r) => `sum([1 for d in x.shape]) == ${r}`,
  (r) => `sum([min(d, 1) for d in x.shape]) >= ${r}`,
  (r) => `product([2 for d in x.shape]) == ${2 ** r}`,
  (r) => `size([d for d in x.shape if d < 9]) == ${r}`,
  (r) => `size([i for i in range(x.rank) if i != ${r - 1}]) < x.rank`,
  (r) => `size([i for i in range(x.rank) if i not in [0, ${r - 1}]]) < x.rank - 1`,
  (r) => `size([i for i in range(x.rank) if i not in [j for j in range(x.rank) if j >= ${r - 1}]]) < x.rank`,
  (r) => `${r - 1} in [i * 1 for i in range(x.rank)]`,
  (r) => `any([i == ${r - 1} and x.shape[i] < 9 for i in range(x.rank)])`,
  (r) => `not all([i + x.shape[i] < ${r} + x.shape[i] - 1 for i in range(x.rank)])`,
  (r) => `not distinct([i % ${r - 1} for i in range(x.rank)])`,
  (r) => `max(concat([0], range(x.rank))) == ${r - 1}`,
  (r) => `min(concat([1], [${r - 1} - i for i in range(x.rank)])) == 0`,
  (r) => `take(x.shape, ${r - 1}) != x.shape`,
  (r) => `size(drop(reverse(x.shape), ${r - 1})) == 1`,
  (r) => `[min(i, ${r - 2}) for i in range(x.rank)] != range(x.rank)`,
  (r) => `not broadcastable([if i == ${r - 1} then 2 else 1 for i in range(x.rank)], [3 for d in x.shape])`,
  (r) => `not broadcastsTo([if i >= ${r - 1} then 2 else 1 for i in range(x.rank)], [1 for d in x.shape])`,
  (r) => `not blockBroadcastsTo([if i == ${r - 1} then 2 else 1 for i in range(x.rank)], [3 for d in x.shape])`,
  (r) => `any([any([i - j == ${r - 1} for j in range(x.rank)]) for i in range(x.rank)])`,
];

const indices = 'range(x.rank)';
const UNLESS_ALL_ONES = set('n', 'if all([d == 1 for d in x.shape]) then 0 else 1');

/** Each leaves `n` at 0 below rank `r`. */
const LOOPS = [
  (r) => [each('i', indices, when(`i != ${r - 1}`, [need('x.shape[i] == 1')])), UNLESS_ALL_ONES],
  (r) => [each('i', indices, when(`i == ${r - 1}`, [jump('continue')]), need('x.shape[i] == 1')), UNLESS_ALL_ONES],
  (r) => [need(`all([d == 1 for d in take(x.shape, ${r - 1})])`), UNLESS_ALL_ONES],
  (r) => [each('i', indices, when(`i == ${r - 1}`, [set('n', '1')]))],
  (r) => [each('i', indices, when(`i == ${r - 1}`, [set('n', '1'), jump('break')]))],
  (r) => [each('i', indices, when(`i < ${r - 1}`, [jump('continue')]), set('n', 'n + 1'))],
  (r) => [set('t', '0'), each('d', 'x.shape', set('t', 't + 1')), set('n', `if t == ${r} then 1 else 0`)],
  (r) => [set('i', '0'), repeat('i < x.rank', set('i', 'i + 1'), when(`i == ${r}`, [set('n', '1')]))],
  (r) => [set('out', '[]'), each('i', indices, when(`i >= ${r - 1}`, [append('i')])), set('n', 'size(out)')],
  (r) => [set('out', 'x.shape'), each('i', indices, set('out[i]', `${r - 1} - i`)), when('0 in out', [set('n', '1')])],
  (r) => [each('i', indices, each('j', 'range(i)', when(`j == ${r - 2}`, [set('n', '1')])))],
  (r) => [each('i', indices, assert(`i != ${r - 1}`))],
];

/** What becomes of the output `y` where `n` is not 0. */
const EFFECTS = [
  'if n == 0 then y else tensor(y.type, concat(y.shape, [1]))',
  'tensor(y.type, drop(y.shape, n))',
  'tensor(y.type, [d - n * d for d in y.shape])',
  'tensor(y.type, [y.shape[i + n] for i in range(y.rank)])',
  'tensor(y.type, [floorDiv(d, 1 - min(n, 1)) for d in y.shape])',
  'tensor(if n == 0 then y.type else if y.type == int32 then float32 else int32, y.shape)',
  '[y for i in range(n + 1)]',
];

/** Faults in one item of the output's shape, which need that many. */
const ITEM_FAULTS = [
  (r) => `tensor(y.type, [if i == ${r - 1} then 0 else y.shape[i] for i in range(y.rank)])`,
  (r) => `tensor(y.type, [y.shape[i] for i in range(y.rank) if i != ${r - 1}])`,
  (r) => `tensor(y.type, [y.shape[if i == ${r - 1} then y.rank else i] for i in range(y.rank)])`,
  (r) => `tensor(y.type, concat(take(y.shape, ${r - 1}), drop(y.shape, ${r})))`,
];

function plantedSteps(rank, random) {
  if (random.chance(0.15)) return [give(random.oneOf(ITEM_FAULTS)(rank))];
  const cause = random.chance(0.3)
    ? [set('n', '0'), ...random.oneOf(LOOPS)(rank)]
    : [set('n', `if ${random.oneOf(CONDITIONS)(rank)} then 1 else 0`)];
  return [...cause, give(random.oneOf(EFFECTS))];
}

/** The operator, with its output passed through the steps, in which `x` is its input and `y` that output. */
function planted(operator, input, steps) {
  const { algorithm } = operator;
  const { span } = algorithm;
  const call = (body, parameters, args) => ({
    kind: 'call',
    routine: { name: '', parameters, body, span },
    args,
    span,
  });
  const names = operator.parameters.map(({ name }) => ({ ...expression('x'), name }));
  const output = call(
    algorithm.body,
    operator.parameters.map(({ name }) => name),
    names,
  );
  const value = call(steps, ['x', 'y'], [{ ...expression('x'), name: input }, output]);
  return { ...operator, algorithm: { ...algorithm, body: [{ kind: 'return', value, span }] } };
}

/** A call that the bounded prover gives for the operator as it was, with the input at this rank and ending in 2. */
function callAt(universe, operator, input, rank) {
  let call = null;
  const space = { universe, operator, bounds: boundsFor(rank) };
  exploreCalls(
    space,
    { budget: new Budget(300_000), isDone: () => call !== null },
    ({ path, unknowns, finder, run }) => {
      const { shape } = unknowns.given.get(input).value;
      path.assume(equal(shape.length, constant(rank)));
      path.assume(equal(shape.at(rank - 1).term, constant(2)));
      run();
      const found = finder.easy(() => constant(1));
      if (typeof found !== 'string') call = found;
    },
  );
  return call;
}

export const isFaulty = ({ outcome, inputs, outputs, expectedCount }) =>
  outcome.kind === 'fault' || inputs.length + outputs.length > 0 || expectedCount !== undefined;

/** Mutants that the interpreter has shown to fail on a call of rank 7 to 40 which their original gets right. */
export function* plantedFaults(spec, count) {
  const hosts = spec.tables.flatMap(({ ops, inputs, outputs }) => {
    const operator = spec.operators.get(ops[0]);
    const input = inputs.find(({ ranks, variadic }) => !variadic && ranks.kind === 'range' && ranks.max === undefined);
    return operator?.algorithm && input && outputs.length === 1 && !outputs[0].variadic ? [[operator, input.name]] : [];
  });
  for (let seed = 0, made = 0; made < count; seed++) {
    const random = randomFrom(seed);
    const [original, input] = hosts[seed % hosts.length];
    const rank = random.integer(7, 40);
    const call = callAt(spec, original, input, rank);
    if (!call || isFaulty(auditCall(spec, original, call))) continue;
    const operator = planted(original, input, plantedSteps(rank, random));
    if (!isFaulty(auditCall(spec, operator, call))) continue;
    made++;
    yield { name: `seed ${seed}, ${original.name} at rank ${rank}`, operator, original };
  }
}
