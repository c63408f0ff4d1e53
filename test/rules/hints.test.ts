import { describe, expect, test } from 'vitest';
import { textOf } from '../../src/base/source.js';
import { checkSpecification } from '../support/check.js';
import { read } from '../support/definitions.js';
import { definition, findingsOf } from '../support/operators.js';

const hintsOf = (rule, operator, config) =>
  findingsOf(operator, { hints: true }, config).filter((finding) => finding.rule === rule);

describe('large-output', () => {
  const inputs = { x: '1', y: '1' };
  const OUTER = 'return tensor(x.type, concat(x.shape, y.shape))';

  test('gives a call, only when asked', () => {
    expect(findingsOf({ inputs, steps: OUTER })).toEqual([]);
    const [{ severity, call }] = hintsOf('large-output', { inputs, steps: OUTER });
    expect(severity).toBe('hint');
    expect(call.args.x.shape[0] * call.args.y.shape[0]).toBeGreaterThan(2 ** 31 - 1);
  });

  test('is one finding for all operators, whatever their files', () => {
    const files = ['f', 'g'].map((op) => definition({ op, inputs, steps: OUTER }));
    const spec = read([...files, definition({ op: 'h', steps: 'return x' })]);
    const { findings, operators } = checkSpecification(spec, { hints: true });
    expect(findings.filter(({ rule }) => rule === 'large-output')).toMatchObject([{ ops: ['f', 'g'] }]);
    expect(operators.map(({ verdict }) => verdict)).toEqual(['passed', 'passed', 'passed']);
  });

  test.each([[['require x.size * y.size <= 2147483647', OUTER]], [['return tensor(x.type, reverse(x.shape))']]])(
    'leaves %s alone',
    (steps) => {
      expect(hintsOf('large-output', { inputs, steps })).toEqual([]);
    },
  );
});

describe('idle-requirement', () => {
  const idle = (steps, table = {}, config = '') => {
    const operator = { inputs: { x: '1 to N' }, attributes: { axis: 'uint', ns: 'list of uint' }, ...table };
    const result = `return ${table.inputs ? 'x[0]' : 'x'}`;
    return hintsOf('idle-requirement', { ...operator, steps: [...steps, result] }, config).map(({ span }) =>
      textOf(span),
    );
  };

  test.each([
    ['require x.rank >= 1'],
    ['require axis >= 0'],
    ['require all([d > 0 for d in x.shape])'],
    ['require axis + 1 <= size(ns)', 'require size(ns) > 0'],
  ])('names the last of: %s', (...steps) => {
    expect(idle(steps)).toEqual(steps.slice(-1));
  });

  test.each([
    ['require axis < x.rank'],
    ['require x.rank <= 8'],
    ['require x.rank != 100'],
    ['require size(ns) <= 64'],
    ['require axis < x.rank', 'require axis < 32'],
    ['require x.rank < 10 or x.shape[9] != 3'],
    ['require size([d for d in x.shape if d == 2]) < 20'],
    ['require size(broadcast(x.shape, ns)) > 0'],
  ])('leaves alone what some call fails, however far past the bounds: %s', (...steps) => {
    expect(idle(steps)).toEqual([]);
  });

  test('takes any count of operands into account', () => {
    const table = { inputs: { x: ['any', 'N', 'variadic: true'] } };
    expect(idle(['require size(x) <= 8192', 'require size(x) >= 1'], table)).toEqual(['require size(x) >= 1']);
  });

  test('leaves a shared function alone, which other operators may need', () => {
    const config = 'functions:\n  ranked: {parameters: [t], steps: "require t.rank > 0\\nreturn true"}\n';
    expect(idle(['require ranked(x)'], {}, config)).toEqual([]);
  });
});
