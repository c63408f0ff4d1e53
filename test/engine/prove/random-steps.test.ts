// Steps that nobody would write, to reach combinations of built-in functions that no real operator has.
import { expect, test } from 'vitest';
import { Tensor } from '../../../src/model/value.js';
import { FUZZ } from '../../support/fuzz.js';
import { specOf } from '../../support/operators.js';
import { randomFrom } from '../../support/random.js';
import { Trial } from './trial.js';

/** `N`, `L` and `B` stand for a number, a list of numbers and a boolean. */
const LEAVES = {
  N: ['x.rank', 'y.rank', 'n', 'k', '0', '1', '2', 'size(ns)', 'x.shape[0]', 'x.size'],
  L: ['x.shape', 'x.shape', 'y.shape', 'ns', '[]', '[1, 2]', 'range(x.rank)'],
  B: ['flag', 'given(m)', 'x.type == y.type', 'y.type in [float32, uint8]', '(given(m) and m > 1)'],
};
const FORMS = {
  N: [
    '(N + N)',
    '(N - N)',
    '(N * N)',
    '(N / 2)',
    '(N % 3)',
    'floorDiv(N, N)',
    'ceilDiv(N, max(1, N))',
    'floor(N * r)',
    'max(N, N)',
    'min(N, N)',
    'size(L)',
    'sum(L)',
    'product(L)',
    'max(concat([1], L))',
    'concat(L, [1, 1])[1]',
    '(if B then N else N)',
  ],
  L: [
    'take(L, max(0, floor(N)))',
    'drop(L, 1)',
    'drop(L, n)',
    'concat(L, L)',
    'reverse(L)',
    '[N]',
    '[N, N]',
    'broadcast(L, L)',
    '[max(1, min(d, 9)) for d in L]',
    '[d for d in L if d > N]',
    '[if d == N then 1 else d for d in L]',
    '(if B then L else L)',
  ],
  B: [
    'N < N',
    'N <= N',
    'N == N',
    'N != N',
    'L == L',
    'N in L',
    '(B and B)',
    '(B or B)',
    '(not (B))',
    'distinct(L)',
    'validDimension(N)',
    'all([d >= N for d in L])',
    'any([d == N for d in L])',
    'broadcastsTo(L, L)',
    'blockBroadcastsTo(L, L)',
    'broadcastable(L, L)',
  ],
};

function expand(text, depth, random) {
  return text.replace(/\b[NLB]\b/g, (kind) =>
    depth > 0 && random.chance(0.75)
      ? expand(random.oneOf(FORMS[kind]), depth - 1, random)
      : random.oneOf(LEAVES[kind]),
  );
}

function randomOperator(random) {
  const steps = ['require B', 'let shape = L', 'require B', 'require all([validDimension(d) for d in shape])'];
  return {
    inputs: { x: '1 to 3', y: '0 to 2' },
    attributes: {
      n: 'uint = 1',
      k: 'int = 0',
      m: 'uint?',
      r: 'float = 1',
      ns: 'list of uint = [1]',
      flag: 'bool = false',
    },
    output: random.oneOf(['N', 'N', '1 to N', '0 to 3', '0 to x.rank + y.rank']),
    steps: [
      'require size(ns) <= 3',
      ...steps.filter((_, at) => at === 1 || random.chance(0.7)).map((step) => expand(step, 2, random)),
      'return tensor(x.type, shape)',
    ],
  };
}

test('the verdict on random steps agrees with brute force', () => {
  const trial = new Trial(600);
  const count = FUZZ.numRuns / 2;
  const args = new Map([
    ['x', new Tensor('float32', [2, 3])],
    ['y', new Tensor('float32', [3])],
  ]);
  for (let seed = 0; seed < count; seed++) {
    const random = randomFrom(seed);
    const description = randomOperator(random);
    const spec = specOf(description);
    expect(spec.findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    trial.proof(description.steps.join('; '), spec, spec.operators.get('f'), [{ op: 'f', args }], random);
  }
  console.log(`${count} random operators: ${JSON.stringify(trial.counts)}`);
  expect(trial.disagreements).toEqual([]);
  expect(Math.min(trial.counts.passed, trial.counts.failedByBruteForce)).toBeGreaterThan(count / 10);
}, 3_600_000);
