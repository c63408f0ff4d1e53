import { expect, test } from 'vitest';
import { auditCall } from '../../../src/engine/run/audit.js';
import { Tensor } from '../../../src/model/value.js';
import { FUZZ } from '../../support/fuzz.js';
import { specOf } from '../../support/operators.js';
import { randomFrom } from '../../support/random.js';
import { isFaulty } from './planted.js';
import { passesAllRanks } from './trials.js';

const REQUIREMENTS = [
  'all([t.rank == xs[0].rank for t in xs])',
  'all([t.shape == xs[0].shape for t in xs])',
  'all([t.type == xs[0].type for t in xs])',
  'all([t.rank == 1 for t in take(xs, 5)])',
  'all([t.type == xs[0].type for t in take(xs, 4)])',
  'all([t.shape[0] <= 500000000 for t in xs])',
  'any([t.rank == 2 for t in xs])',
  'validDimension(sum([t.shape[0] for t in xs]))',
  'size(xs) <= 5',
  'size(xs) > 2',
  'k < size(xs)',
];
const OPERANDS = ['xs[0]', 'xs[size(xs) - 1]', 'xs[min(k, size(xs) - 1)]', 'xs[k]', 'reverse(xs)[0]'];
const SHAPES = [
  ...OPERANDS.map((operand) => `${operand}.shape`),
  '[t.shape[0] for t in xs]',
  '[sum([t.shape[0] for t in xs])]',
  '[max([t.shape[0] for t in xs])]',
  '[t.rank for t in xs if t.rank == 2]',
  'repeat(1, min([t.rank for t in xs]))',
];

function randomCase({ oneOf, integer }) {
  const requirements = Array.from({ length: integer(0, 3) }, () => `require ${oneOf(REQUIREMENTS)}`);
  return {
    inputs: { xs: [oneOf(['any', 'same as xs']), oneOf(['1 to 2', '1 to N']), 'variadic: true'] },
    attributes: { k: 'uint' },
    output: [oneOf(['any', 'same as xs']), oneOf(['N', 'N', '0 to 5', 'same as xs'])],
    steps: [...requirements, `return tensor(${oneOf(OPERANDS)}.type, ${oneOf(SHAPES)})`],
  };
}

/** Most operands are like the first, or few calls would meet the requirements. */
function randomCall({ oneOf, integer }) {
  const operand = () =>
    new Tensor(
      oneOf(['float32', 'int32']),
      Array.from({ length: integer(1, 2) }, (_, at) => (at === 0 ? oneOf([1, 2, 500000000]) : 1)),
    );
  const first = operand();
  const xs = Array.from({ length: integer(1, 9) }, () => (integer(0, 4) > 0 ? first : operand()));
  return { op: 'f', args: new Map(Object.entries({ xs, k: integer(0, 8) })) };
}

test('no call of up to nine operands refutes a pass for any count', () => {
  const counts = { passed: 0, refuted: 0 };
  const falsePasses = [];
  for (let seed = 0; seed < Math.max(100, FUZZ.numRuns); seed++) {
    const random = randomFrom(seed);
    const description = randomCase(random);
    const spec = specOf(description);
    const operator = spec.operators.get('f');
    const calls = Array.from({ length: 300 }, () => randomCall(random));
    const isRefuted = calls.some((call) => isFaulty(auditCall(spec, operator, call)));
    const passes = passesAllRanks(spec, operator);
    counts.passed += passes;
    counts.refuted += isRefuted;
    if (passes && isRefuted) falsePasses.push(description);
  }
  console.log(`variadic operators: ${JSON.stringify(counts)}`);
  expect(falsePasses).toEqual([]);
  expect(Math.min(counts.passed, counts.refuted)).toBeGreaterThan(20);
}, 3_600_000);
