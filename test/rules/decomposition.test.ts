import { describe, expect, test } from 'vitest';
import { textOf } from '../../src/base/source.js';
import { diffSteps } from '../../src/diff/diff-steps.js';
import { vectorsOf } from '../../src/engine/vectors/vectors.js';
import { fromPortable, toPortable } from '../../src/model/portable.js';
import { boundsFor } from '../../src/model/report.js';
import { Workspace } from '../../src/workspace/workspace.js';
import { checkSpecification } from '../support/check.js';
import { answer, CONFIG, found, read } from '../support/definitions.js';
import { draftFrom } from '../support/drafts.js';
import { plantFaults } from '../support/planted-decompositions.js';

const X = 'inputs: {x: {types: any, ranks: N}}';
const ONE = 'outputs: {y: {types: any, ranks: N}}';
const MANY = 'outputs: {ys: {types: any, ranks: N, variadic: true}}';
const block = (key, text) => (text ? `${key}: |\n${text.replace(/^/gm, '  ')}\n` : '');
const file = (op, steps, { head = X, outputs = ONE, decomposition = '' } = {}) =>
  `op: ${op}\nallow: {doc-missing: [summary, example]}\n${head}\n${outputs}\n${block('steps', steps)}${block('decomposition', decomposition)}`;

const CALLEES = [
  file('add', 'return tensor(T, broadcast(a.shape, b.shape))', {
    head: 'typeVariables: {T: any}\ninputs: {a: {types: T, ranks: N}, b: {types: T, ranks: N}}',
  }),
  file('exp', 'return [x]', { head: 'inputs: {x: {types: [float32, float16], ranks: N}}' }),
  file('small', 'return x', { head: 'inputs: {x: {types: any, ranks: 0 to 9}}' }),
  file(
    'grow',
    'require 0 < by < 100 else "by is out of range"\nreturn tensor(x.type, if side == "front" then concat([by], x.shape) else concat(x.shape, [by]))',
    {
      head: `inputs: {x: {types: any, ranks: N}, like: {types: same as x, ranks: 1, optional: true}}
attributes: {by: {type: uint, default: 1}, side: {type: [front, back], default: front}, gain: {type: float, default: 1}}`,
    },
  ),
  file('first', 'return xs[0]', { head: 'inputs: {xs: {types: same as xs, ranks: N, variadic: true}}' }),
  file('pair', 'return if both then [x, tensor(int32, [])] else x', {
    head: `${X}\nattributes: {both: {type: bool, default: true}}`,
    outputs: 'outputs: {y: {types: any, ranks: N}, z: {types: any, ranks: N, when: both}}',
  }),
  file('fill', 'require all([validDimension(d) for d in shape.value])\nreturn tensor(float32, shape.value)', {
    head: 'inputs: {shape: {types: int32, ranks: 1, constant: true}}',
  }),
  file('some', 'return tensor(int32, [between(1, 2)])'),
];
const CALLER = `inputs: {x: {types: any, ranks: N}, extra: {types: any, ranks: N, optional: true}}
attributes: {n: {type: int, optional: true}, parts: {type: uint or list of uint, default: 2}}`;
const calling = (steps, options?) =>
  read([file('f', steps, { head: CALLER, outputs: MANY }), ...CALLEES], CONFIG, options);
const checkOf = (spec) => checkSpecification(spec, { ops: ['f'] });
const decomposed = (steps, decomposition, head = X) =>
  checkOf(read([file('f', steps, { head, decomposition }), ...CALLEES]));

describe('steps that call an operator', () => {
  test.each([
    ['op.add(x, b=tensor(x.type, [3]))', 'f(int32[2,1])', 'int32[2,3]'],
    ['op.add(x, tensor(int32, []))', 'f(float32[2])', 'rejected: in op.add, b must have the type of a, but is int32'],
    [
      'op.add(x, tensor(x.type, [0]))',
      'f(int32[1])',
      'rejected: in op.add, b has the dimension 0, not a whole number from 1 to 2147483647',
    ],
    ['op.small(tensor(int32, [65536, 65536]))', 'f(int32[])', 'int32[65536,65536]'],
    ['op.add(op.exp(x), x)', 'f(float32[2])', 'float32[2]'],
    ['op.add(x, extra)', 'f(int32[1])', 'fault: `extra` is read, but has no value'],
    ['op.grow(x, like=extra, by=n)', 'f(int32[2])', 'int32[1,2]'],
    ['op.grow(x, by=n, side=back)', 'f(int32[2], n=3)', 'int32[2,3]'],
    ['op.grow(x, by=n)', 'f(int32[2], n=0)', 'rejected: in op.grow, by is out of range'],
    [
      'op.grow(x, by=n)',
      'f(int32[2], n=-1)',
      'rejected: in op.grow, by is -1, not a whole number from 0 to 4294967295',
    ],
    ['op.grow(x, by=parts)', 'f(int32[2], parts=[1])', 'rejected: in op.grow, by must be a number'],
    [
      'op.grow(x, like=extra)',
      'f(int32[2], extra=int32[])',
      'rejected: in op.grow, like has rank 0, but the table allows only rank 1',
    ],
    ['op.first([x, x])', 'f(int32[2])', 'int32[2]'],
    ['op.first([])', 'f(int32[2])', 'rejected: in op.first, xs needs at least one operand'],
    [
      'op.first([x, extra])',
      'f(int32[2], extra=float32[2])',
      'rejected: in op.first, each of xs must have the type of the first, but one is float32',
    ],
    ['reverse(op.pair(x))', 'f(float32[2])', 'int32[], float32[2]'],
    ['op.pair(x, both=false)[0]', 'f(float32[2])', 'float32[2]'],
    ['op.fill(tensor(int32, [2], [4, x.rank]))', 'f(int32[2])', 'float32[4,1]'],
    ['op.fill(tensor(int32, [2], [4]))', 'f(int32[2])', 'fault: the elements [4] do not fit int32[2]'],
    ['op.fill(tensor(int32, [1], [0.5]))', 'f(int32[2])', 'fault: the elements [0.5] do not fit int32[1]'],
  ])('%s answers %s, also on the reference page', (value, call, expected) => {
    const spec = calling(`return ${value}`);
    expect(found(spec)).toEqual([]);
    expect(answer(spec, call)).toBe(expected);
    expect(answer(fromPortable(toPortable(spec)), call)).toBe(expected);
  });

  test.each([
    ['op.ad(x, x)', 'unknown-name', 'ad', 'There is no operator `ad`. Did you mean `add`?'],
    ['op.add(x)', 'wrong-arguments', 'op.add(x)', 'needs the argument `b`'],
    ['op.add(x, x, x)', 'wrong-arguments', 'x', 'takes 2 arguments by position'],
    ['op.add(x, a=x)', 'wrong-arguments', 'a', 'given twice'],
    ['op.add(a=x, x)', 'wrong-arguments', 'x', 'follows one with a name'],
    ['op.add(x, 1)', 'wrong-arguments', '1', '`op.add` needs a tensor here'],
    ['op.grow(x, sid="back")', 'unknown-name', 'sid', 'Did you mean `side`?'],
    ['op.grow(x, side="bakc")', 'unknown-name', '"bakc"', 'Did you mean `back`?'],
    ['op.exp(op.pair(x))', 'wrong-arguments', 'op.pair(x)', 'Take one item'],
    ['op.fill(x)', 'unknown-name', 'x', 'constant'],
    ['op.exp(op.some(x))', 'step-fault', 'op.some(x)', 'depends on the data'],
    ['op.f(x)', 'recursive-function', 'f', '(f → f)'],
  ])('%s is an error at its place, also under --op', (value, rule, text, words) => {
    for (const options of [{}, { ops: ['f'] }]) {
      const spec = calling(`return ${value}`, options);
      expect(found(spec)).toEqual([[rule, text, expect.stringContaining(words)]]);
      expect(spec.operators.get('f').broken.rule).toBe(rule);
    }
  });

  test('are proved with the cells of the callee', () => {
    expect(checkOf(calling('return op.grow(x, by=n)')).findings).toEqual([]);
    expect(found(checkOf(calling('return op.exp(x)')))).toEqual([
      ['never-accepted', 'any', expect.stringContaining('int32')],
    ]);
    expect(checkOf(read([file('f', 'return op.add(x, op.grow(x))'), ...CALLEES])).operators).toEqual([
      { op: 'f', verdict: 'passed', ranks: 'all' },
    ]);
  });

  test('answer a call with named dimensions', () => {
    const more = 'examples: [{call: "f(int32[n,1], extra=int32[m])", gives: "int32[1,n,m]"}]';
    const spec = read([
      file('f', 'return op.grow(op.add(x, if given(extra) then extra else x))', { head: CALLER }) + more,
      ...CALLEES,
    ]);
    expect(checkOf(spec).findings.filter(({ rule }) => rule.startsWith('example'))).toEqual([]);
    expect(spec.documentation.get(spec.tables[0]).examples).toHaveLength(1);
  });

  test('change for `diff --steps` when their callee does, and not when a decomposition does', () => {
    const version = (steps, decomposition) => read([file('f', 'return op.g(x)'), file('g', steps, { decomposition })]);
    const changed = (...now) => diffSteps(version('return x', ''), version(...now)).calls.map(({ call }) => call.op);
    expect(changed('return tensor(x.type, [])', '')).toEqual(['f', 'g']);
    expect(changed('return x', 'return [x]')).toEqual([]);
  });

  test('take enum values without quotes in a list too, unless a variable has the name', () => {
    const count = file('count', 'return tensor(x.type, [1 + size([s for s in sides if s == "back"])])', {
      head: `${X}\nattributes: {sides: {type: "list of [front, back]"}}`,
    });
    const spec = read([file('f', 'let front = "back"\nreturn op.count(x, [back, front])'), count]);
    expect(answer(spec, 'f(int32[])')).toBe('int32[3]');
  });

  test("get a vector that the callee's cells reject, and one that its signature rejects", () => {
    const head = `${X}\nattributes: {n: {type: int}}`;
    const spec = read([
      file('f', 'return op.g(x, n)', { head }),
      file('g', 'return x', { head: 'inputs: {x: {types: any, ranks: 0 to 5}}\nattributes: {n: {type: uint}}' }),
    ]);
    const reasons = vectorsOf(spec, boundsFor(6))
      .vectors.map(({ outcome }) => outcome.reason)
      .join('\n');
    expect(reasons).toContain('in op.g, x has rank 6');
    expect(reasons).toContain('in op.g, n is -');
  });

  test('leave an argument that is named `op` alone', () => {
    const spec = read(file('f', 'return tensor(op.type, op.shape)', { head: 'inputs: {op: {types: any, ranks: N}}' }));
    expect(answer(spec, 'f(int32[2])')).toBe('int32[2]');
  });

  test('are refused in a shared function', () => {
    const spec = read(CALLEES, `${CONFIG}functions:\n  g: {parameters: [x], steps: return op.exp(x)}\n`);
    expect(found(spec)).toEqual([['step-syntax', 'op.exp(x)', expect.stringContaining('can call an operator')]]);
  });

  test('report each call of a circle, and break the operators that lead into it', () => {
    const spec = read([file('a', 'return op.b(x)'), file('b', 'return op.a(x)'), file('c', 'return op.a(x)')]);
    expect(found(spec)).toEqual([
      ['recursive-function', 'b', expect.stringContaining('(a → b → a)')],
      ['recursive-function', 'a', expect.stringContaining('(b → a → b)')],
      ['unknown-name', 'a', expect.stringContaining('it has an error')],
    ]);
  });

  test('nest at most 8 deep', () => {
    const chain = (length) =>
      read([file('f0', 'return x'), ...Array.from({ length }, (_, at) => file(`f${at + 1}`, `return op.f${at}(x)`))]);
    expect(answer(chain(8), 'f8(int32[2])')).toBe('int32[2]');
    expect(chain(9).findings.map(({ rule, ops }) => [rule, ops])).toEqual([['input-limit', ['f9']]]);
  });

  test('make --op read the callees, and no other file', () => {
    const spec = read(
      [file('f', 'return op.g(x)'), file('g', 'return x', { decomposition: 'return op.small(x)' }), ...CALLEES],
      CONFIG,
      { ops: ['f'] },
    );
    expect([...spec.operators.keys()]).toEqual(['f', 'g', 'small']);
  });
});

describe('a decomposition', () => {
  const FLOATS = 'inputs: {x: {types: float32, ranks: N}}';

  test('passes for all ranks if it agrees on the accepted calls, whatever it does with the others', () => {
    const { findings, operators } = decomposed(
      'require x.rank > 1\nreturn x',
      'return op.add(op.exp(x), tensor(float32, [1]))',
      FLOATS.replace('N', '2 to N'),
    );
    expect([findings, operators]).toEqual([[], [{ op: 'f', verdict: 'passed', ranks: 'all' }]]);
  });

  test.each([
    ['op.add(op.exp(x), x)', 'op.exp(x)', 'f(int32[]) gives int32[]', 'rejects it at op.exp(int32[]): x is int32'],
    [
      'op.add(x, tensor(x.type, [1]))',
      'return op.add(x, tensor(x.type, [1]))',
      'f(float32[]) gives float32[]',
      'the decomposition gives float32[1]',
    ],
    [
      'op.small(x)',
      'op.small(x)',
      'f(float32[1,1,1,1,1,1,1,1,1,1]) gives float32[1,1,1,1,1,1,1,1,1,1]',
      'x has rank 10',
    ],
    ['op.pair(x)[2]', 'op.pair(x)[2]', 'f(float32[]) gives float32[]', 'breaks on it: the index 2'],
    ['op.pair(x)', 'return op.pair(x)', 'f(float32[]) gives float32[]', 'gives float32[], int32[]'],
  ])('%s fails with the smallest call', (value, place, call, words) => {
    const { findings, operators } = decomposed('return x', `return ${value}`);
    expect(findings.map(({ rule, span, callText, message }) => [rule, textOf(span), callText, message])).toEqual([
      ['decomposition', place, call, expect.stringContaining(words)],
    ]);
    expect(operators[0].verdict).toBe('failed');
  });

  test('lowers the verdict to the bounds if it is proved only there', () => {
    const { findings, operators } = decomposed(
      'return tensor(x.type, [d for d in x.shape if d != 7])',
      'return op.first([tensor(x.type, reverse([d for d in reverse(x.shape) if d != 7]))])',
    );
    expect([findings, operators]).toEqual([[], [{ op: 'f', verdict: 'passed', ranks: 6 }]]);
  });

  test('is undecided if it passes on a number that may be infinite', () => {
    const { operators } = decomposed(
      'return x',
      'return op.first([x, op.grow(x, gain=k)])',
      `${X}\nattributes: {k: {type: unrestricted float}}`,
    );
    expect(operators[0].verdict).toBe('undecided');
  });

  test('with an error fails its operator, which still runs', () => {
    const spec = read([
      file('f', 'return x', { decomposition: 'return op.g(x)' }),
      file('g', 'return x', { decomposition: 'return op.f(x)' }),
    ]);
    expect(found(spec).map(([rule, text]) => [rule, text])).toEqual([
      ['recursive-function', 'g'],
      ['recursive-function', 'f'],
    ]);
    expect(checkOf(spec).operators[0].verdict).toBe('failed');
    expect(answer(spec, 'f(int32[2])')).toBe('int32[2]');
  });

  test('of a family is for all members, or for those that its mapping names', () => {
    const verdicts = (text) =>
      checkSpecification(read([file('[f, g]', 'return x') + text, ...CALLEES]), { ops: ['f', 'g'] }).operators.map(
        ({ verdict }) => verdict,
      );
    expect(verdicts('decomposition: return op.exp(x)')).toEqual(['failed', 'failed']);
    expect(verdicts('decomposition: {g: return op.exp(x)}')).toEqual(['passed', 'failed']);
    expect(verdicts('decomposition: {g: return op.f(x)}')).toEqual(['passed', 'passed']);
    expect(found(read(`${file('[f, g]', 'return x')}decomposition: {h: return x}`))[0].slice(0, 2)).toEqual([
      'unknown-name',
      'h',
    ]);
  });

  test('is proved again when an operator that it reaches changes, and only then', async () => {
    const workspace = new Workspace();
    const run = async (leaf, other) => {
      const texts = [
        file('f', 'return x', { decomposition: 'return op.g(x)' }),
        file('g', 'return op.h(x)'),
        file('h', leaf),
        file('other', other),
      ];
      const spec = await workspace.readDefinitions(
        { path: 'optable.yaml', text: CONFIG },
        texts.map((text, at) => ({ path: `${at}.yaml`, text })),
      );
      const { findings } = await workspace.check(spec);
      return [spec.operators.get('f').decomposition, findings.map(({ rule }) => rule)];
    };
    const [first, none] = await run('return x', 'return x');
    expect(none).toEqual([]);
    expect((await run('return x', 'return [x]'))[0]).toBe(first);
    expect((await run('return tensor(x.type, [])', 'return x'))[1]).toEqual(['decomposition']);
    expect((await run('return y', 'return x'))[1]).toEqual(['unknown-name', 'unknown-name', 'unknown-name']);
    expect((await run('return x', 'return x'))[1]).toEqual([]);
  });
});

test('each fault planted in a decomposition of spec/ is found, if brute force shows it', () => {
  const results = plantFaults('spec', { seed: 2, count: 4, ops: ['softmax', 'gemm', 'relu', 'softsign', 'notEqual'] });
  expect(results.filter(({ isShown }) => isShown).length).toBeGreaterThanOrEqual(8);
  expect(results.filter(({ isShown, isFound }) => isShown && !isFound)).toEqual([]);
}, 60_000);

test('a draft keeps a decomposition as a note, and refuses steps that call an operator', () => {
  const drafted = (...own) => draftFrom(read([file('f', ...own), file('g', 'return x')]), ['f']);
  const { text } = drafted('return x', { decomposition: 'return if x.rank < 1 then op.g(x) else x' });
  expect(text).toContain('<pre>\nreturn if x.rank &lt; 1 then op.g(x) else x\n</pre>');
  expect(found(drafted('return op.g(x)'))).toEqual([
    ['not-drafted', 'op.g(x)', expect.stringContaining('call an operator')],
  ]);
});
