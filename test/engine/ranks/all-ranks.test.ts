import { describe, expect, test } from 'vitest';
import { checkSpecification } from '../../support/check.js';
import { specOf } from '../../support/operators.js';
import { CONFIG, OPERATORS as SIGNED } from '../prove/signed-operators.js';
import { OPERATORS } from './operators.js';
import { append, each, give, jump, need, repeat, set, when, withBody } from './prose-steps.js';
import { passesAllRanks } from './trials.js';

function holds(description, config) {
  const spec = specOf(description, config);
  return passesAllRanks(spec, spec.operators.get('f'));
}

test.each(Object.keys(OPERATORS).filter((name) => !['convolution', 'sliceByPlace'].includes(name)))(
  '%s passes for all ranks',
  (name) => expect(holds(OPERATORS[name], CONFIG)).toBe(true),
);

const LISTS = { attributes: { axes: 'list of uint', more: 'list of uint' } };
const shaped = (shape) => `return tensor(x.type, ${shape})`;
const DROPPED = shaped('[x.shape[i] for i in range(x.rank) if i not in axes]');
const FUNCTIONS = 'functions:\n  need: {parameters: [condition, value], steps: "require condition\\nreturn value"}\n';

// The second of each pair is wrong, although often only for long lists.
describe.each([
  [
    'a requirement on each item',
    'N',
    ['require all([x.shape[i] > 1 for i in range(x.rank) if i != $])', shaped('[d - 1 for d in x.shape]')],
    '-1',
    '30',
  ],
  [
    'a requirement on a run of items',
    'N',
    ['require all([d > 1 for d in drop(x.shape, $)])', shaped('[d - 1 for d in drop(x.shape, 20)]')],
    '20',
    '21',
  ],
  [
    'a requirement in a function',
    'N',
    ['let _v = [need(d > 1, d) for d in take(x.shape, $)]', shaped('[d - 1 for d in x.shape]')],
    'x.rank',
    '40',
  ],
  [
    'a requirement in one branch',
    'N',
    ['let _v = if x.rank != $ then [need(d > 1, d) for d in x.shape] else []', shaped('[d - 1 for d in x.shape]')],
    '0',
    '15',
  ],
  ['equal lists', 'N', ['require take(axes, $) == take(x.shape, $)', shaped('take(axes, 25)')], '25', '24'],
  [
    'a reversed list',
    'N',
    ['require x.rank > 20 and x.shape[$] > 1', shaped('[reverse(x.shape)[x.rank - 21] - 1]')],
    '20',
    '19',
  ],
  [
    'distinct axes',
    'x.rank - size(axes)',
    ['require distinct($) and all([a < x.rank for a in axes])', DROPPED],
    'axes',
    'take(axes, 20)',
  ],
  [
    'axes in range',
    'x.rank - size(axes)',
    ['require distinct(axes) and all([a < $ for a in axes])', DROPPED],
    'x.rank',
    'x.rank + floorDiv(x.rank, 30)',
  ],
  [
    'the length of distinct axes',
    'N',
    ['require distinct(axes) and all([a < 20 for a in axes])', shaped('[$ - size(axes)]')],
    '21',
    '20',
  ],
  ['a sum', 'N', ['require sum(axes) < 20 and 0 not in axes', shaped('[$ - size(axes)]')], '20', '19'],
  ['a product', 'N', ['require size(axes) > 0 and 0 < product(axes) < 30', shaped('[$ - max(axes)]')], '30', '29'],
  ['a product of a run', 'N', [shaped('[product(concat(drop(x.shape, 9), $))]')], '[]', 'drop(x.shape, 20)'],
  [
    'a broadcast',
    'N',
    ['require 0 not in $', shaped('broadcast(x.shape, [min(a, 9) for a in axes])')],
    'axes',
    'take(axes, 20)',
  ],
  [
    'a list that is not given',
    'same as x',
    [
      'require size(more) == 0 or size(more) >= $',
      shaped('[if size(more) == 0 then 1 else 1 + min(1, more[i]) for i in range(x.rank)]'),
    ],
    'x.rank',
    'min(x.rank, 33)',
  ],
  ['a cell that rejects', 'x.rank + 0 * size([need(i < $, i) for i in range(x.rank)])', ['return x'], 'x.rank', '17'],
])('%s', (_, output, steps, right, wrong) => {
  const withValue = (value) => ({
    ...LISTS,
    output: JSON.stringify(output.replaceAll('$', value)),
    steps: steps.map((step) => step.replaceAll('$', value)),
  });

  test('is followed, and never taken for more than it says', () => {
    expect([right, wrong].map((value) => holds(withValue(value), FUNCTIONS))).toEqual([true, false]);
  });
});

test('each output of a list of any length is held against its row', () => {
  const outputs = { first: 'same as x', rest: ['same as x', 'same as x', 'variadic: true'] };
  const steps = (odd) => `return concat([x], [if i == ${odd} then tensor(x.type, []) else x for i in range(x.rank)])`;
  expect([-1, 0, 1, 2, 30].map((odd) => holds({ outputs, steps: steps(odd) }))).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
});

test('a list of outputs must be as long as the table', () => {
  const steps = (more) => [`require x.rank in [2, ${more}]`, 'return [x for _d in x.shape]'];
  expect([2, 20].map((more) => holds({ outputs: { a: 'N', b: 'N' }, steps: steps(more) }))).toEqual([true, false]);
});

describe('a loop', () => {
  const RESULT = give('tensor(x.type, out)');
  const EMPTY = set('out', '[]');

  test.each([
    ['that appends', (far) => [EMPTY, each('i', 'range(x.rank)', when(`i != ${far}`, [append('x.shape[i]')])), RESULT]],
    [
      'that sets items',
      (far) => [
        set('out', 'x.shape'),
        each('i', 'range(x.rank)', set('out[i]', `if i == ${far} then 0 else 1`)),
        RESULT,
      ],
    ],
    [
      'that counts',
      (far) => [
        EMPTY,
        set('n', '0'),
        each('d', 'x.shape', set('out[n]', 'd'), when(`n != ${far}`, [set('n', 'n + 1')])),
        RESULT,
      ],
    ],
    [
      'that breaks',
      (far) => [EMPTY, each('d', 'x.shape', when(`size(out) == ${far}`, [jump('break')]), append('d')), RESULT],
    ],
    [
      'that returns failure',
      (far) => [
        each('i', 'range(x.rank)', when(`x.shape[i] == 1 and i != ${far}`, [need('false'), give('x')])),
        give('tensor(x.type, [d - 1 for d in x.shape])'),
      ],
    ],
    [
      'with a test',
      (far) => [
        EMPTY,
        set('i', '0'),
        repeat('i < x.rank', append('x.shape[i]'), set('i', `if i == ${far} then i + 2 else i + 1`)),
        RESULT,
      ],
    ],
    [
      'that must end',
      (far) => [set('i', '0'), repeat('i < x.rank', when(`i != ${far}`, [set('i', 'i + 1')])), give('x')],
    ],
    [
      'whose variable is read after it',
      (far) => [
        set('t', '1'),
        each('i', 'range(x.rank)', set('t', `if i == ${far} then 0 else 2`)),
        give('tensor(x.type, [t for d in x.shape])'),
      ],
    ],
  ])('%s is followed through every round', (_, body) => {
    const verdicts = [-1, 20].map((far) => withBody(body(far), { output: 'same as x' }));
    expect(verdicts.map(({ spec, operator }) => passesAllRanks(spec, operator))).toEqual([true, false]);
  });

  test('leaves no variable absent that it may have set', () => {
    const body = [
      each('i', 'range(x.rank)', when('i == 20', [set('t', '1')])),
      give('if given(t) then tensor(x.type, []) else x'),
    ];
    const { spec, operator } = withBody(body, { output: 'same as x' });
    expect(passesAllRanks(spec, operator)).toBe(false);
  });
});

describe('the verdict', () => {
  const check = (description) => {
    const { operators, findings } = checkSpecification(specOf(description));
    const faults = findings.filter(({ rule }) => !rule.startsWith('doc-'));
    return [operators[0].verdict, operators[0].ranks, ...faults.map(({ rule, callText }) => `${rule}: ${callText}`)];
  };
  const ones = (count) => Array(count).fill(1).join(',');

  test('is for all ranks where that is proved', () => {
    expect(check({ output: 'same as x', steps: 'return x' })).toEqual(['passed', 'all']);
  });

  test('has the bound where a fault lies too far above it to be found', () => {
    expect(check({ output: '0 to 50', steps: shaped('if x.rank == 500000 then x.shape else []') })).toEqual([
      'passed',
      6,
    ]);
  });

  test('has the bound where only the bounded proof succeeds', () => {
    const steps = shaped('[1 + sum([2 * d for d in x.shape]) - 2 * sum(x.shape)]');
    expect(check({ steps })).toEqual(['passed', 6]);
  });

  test('fails with the lowest rank that shows a fault above the bound', () => {
    const [verdict, , finding] = check({ output: '0 to 49', steps: 'return x' });
    expect([verdict, finding]).toEqual(['failed', expect.stringContaining(`output-rank: f(float32[${ones(50)}])`)]);
  });

  test.each(['product([2 for _d in x.shape]) == 4096', 'x.rank == 12 and distinct([x.shape, [1]])'])(
    'fails where the attempt does not show the rank: %s',
    (condition) => {
      const [, , finding] = check({ output: 'same as x', steps: shaped(`if ${condition} then [] else x.shape`) });
      expect(finding).toContain(`f(float32[${ones(12)}])`);
    },
  );

  test('fails at a low rank where the fault needs only more outputs', () => {
    const outputs = { outputs: ['same as x', 'if n < 20 then 1 else 2', 'variadic: true'] };
    const [, , finding] = check({
      attributes: { n: 'uint' },
      outputs,
      steps: 'return [tensor(x.type, [1]) for _i in range(n)]',
    });
    expect(finding).toMatch(/^output-rank: f\(float32\[\], (n=)?20\)/);
  });

  test('fails with a list that is longer than the bound', () => {
    const operator = { attributes: { sizes: 'list of uint' }, output: '0 to 20', steps: shaped('[1 for _s in sizes]') };
    expect(check(operator)[0]).toBe('failed');
  });
});

test('a quotient that is rounded up is no larger than its dividend, also at 64 bits', () => {
  const config = `limits: {minDimension: 0, maxDimension: 9223372036854775807}
functions:
  count:
    parameters: [size, from, to, step, lowest]
    steps: |
      let forward = min(max(to, 0), size) - min(max(from, 0), size)
      let backward = min(max(from, 0), size - 1) - min(max(to, lowest), size - 1)
      return ceilDiv(max(if step > 0 then forward else backward, 0), max(step, -step))
`;
  const strided = (lowest) => ({
    attributes: { starts: 'list of int64', ends: 'list of int64', steps: 'list of int64' },
    steps: [
      'require size(starts) == x.rank and size(ends) == x.rank and size(steps) == x.rank and 0 not in steps',
      shaped(`[count(x.shape[i], starts[i], ends[i], steps[i], ${lowest}) for i in range(x.rank)]`),
    ],
  });
  expect(holds(strided(-1), config)).toBe(true);
  expect(holds(strided(-2), config)).toBe(false);
});

test.each([
  ['[1, 1]', 'size(axes) == 2 and all([d > 0 for d in axes])', true],
  ['[1, 0]', 'size(axes) == 2 and all([d > 0 for d in axes])', false],
  ['[1]', 'size(axes) == 2 and all([d > 0 for d in axes])', false],
  ['[1, 1]', 'size(axes) >= 2 and all([d > 0 for d in take(axes, 20)])', false],
])(
  'a list that is %s, or else an attribute that meets `%s`, is a shape of rank 2 or more: %s',
  (usual, test, passes) => {
    const body = [
      when('x.rank > 1', [need(test), set('out', 'axes')], [set('out', usual)]),
      give('tensor(x.type, [min(d, 9) for d in out])'),
    ];
    const { spec, operator } = withBody(body, { attributes: { axes: 'list of uint' }, output: '2 to N' });
    expect(passesAllRanks(spec, operator)).toBe(passes);
  },
);

test('a proof that needs an attribute apart from its default still succeeds', () => {
  const { steps, ...rest } = SIGNED.unsqueeze;
  const withDefault = ['let axes = if given(chosen) then chosen else [1, 2]', ...steps];
  expect(holds({ ...rest, attributes: { chosen: 'list of int?' }, output: 'N', steps: withDefault }, CONFIG)).toBe(
    true,
  );
});
