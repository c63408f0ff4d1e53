import { describe, expect, test } from 'vitest';
import { textOf } from '../../src/base/source.js';
import { checkSpecification } from '../support/check.js';
import { answer, edit, found, read } from '../support/definitions.js';
import { DOT, PACK, TYPED_CONFIG } from '../support/type-variables.js';

const specOf = (table) => read(table, TYPED_CONFIG);

function check(table) {
  const { findings, operators } = checkSpecification(specOf(table), {});
  const faults = findings.filter(({ rule }) => !rule.startsWith('doc-'));
  return { operators, faults: faults.map(({ rule, span, message }) => [rule, textOf(span), message]) };
}

describe('calls', () => {
  const spec = specOf([PACK, DOT]);

  test.each([
    ['pack([float16[2], float16[3]])', 'uint8[2], float16[]'],
    ['pack([int32[2]], to=int8)', 'int8[2], int32[]'],
    ['pack([int32[2]], zero=int8[], seed=int32[])', 'int8[2], int32[]'],
    ['pack([int32[2]], mask=int32[])', 'uint8[2], int32[]'],
    ['pack([int32[2]], mask=bool[])', 'uint8[2], int32[]'],
    ['pack([int32[2]], mask=int8[])', 'rejected: mask is int8, but the table allows only bool or int32 in this call'],
    ['pack([int8[2]])', 'rejected: parts is int8, but the table allows only float32, float16 or int32'],
    ['pack([float16[2], int32[3]])', 'rejected: each of parts must have the type of the first, but one is int32'],
    ['pack([float16[2]], seed=float32[])', 'rejected: parts must have the type of seed, but is float16'],
    ['pack([int32[2]], zero=int8[], to=uint8)', 'rejected: to must have the type of zero, but is uint8'],
    ['dot(int16[2], int8[2])', 'int32[]'],
    ['dot(float16[2], float16[2])', 'float16[]'],
    ['dot(float32[2], float16[2])', 'float32[]'],
    ['dot(float16[2], float32[2])', 'rejected: w is float32, but the table allows only float16 where x is float16'],
  ])('%s', (call, expected) => expect(answer(spec, call)).toBe(expected));

  test('a set may hold types that the value beside it never has', () => {
    const wider = specOf(edit(PACK, '  return', '  require not given(to) or to in integers\n  return'));
    expect(found(wider)).toEqual([]);
  });

  test('a shared function can name a type set', () => {
    const config = `${TYPED_CONFIG}functions:\n  isReal: {parameters: [t], steps: return t in floats}\n`;
    const shared = read(edit(PACK, 'T in floats', 'isReal(T)'), config);
    expect(answer(shared, 'pack([float32[2]], seed=float32[])')).toBe('uint8[2], float32[]');
    expect(answer(shared, 'pack([int32[2]], seed=int32[])')).toMatch(/^rejected/);
  });
});

describe('proofs', () => {
  test('true tables pass for all ranks', () => {
    expect(check([PACK, DOT])).toEqual({
      operators: ['pack', 'dot'].map((op) => ({ op, verdict: 'passed', ranks: 'all' })),
      faults: [],
    });
  });

  test.each([
    ['an output that ignores its variable', PACK, 'if given(U) then U else uint8', 'uint8', 'output-type', 'U'],
    ['an output outside a variable that no argument gives', PACK, 'else uint8', 'else bool', 'output-type', 'U'],
    ['a variable that a call may not give', PACK, 'if given(U) then U else uint8', 'U', 'step-fault', 'U'],
    [
      'an output outside the combinations',
      DOT,
      '(Out,',
      '(if In == int16 then float32 else Out,',
      'output-type',
      'Out',
    ],
    ['a type that no combination has', DOT, 'Weight: [int8,', 'Weight: [bool, int8,', 'never-accepted', 'Weight'],
  ])('%s', (_, table, from, to, rule, at) => {
    expect(check(edit(table, from, to)).faults.map((fault) => fault.slice(0, 2))).toEqual([[rule, at]]);
  });

  test('no list is suggested in the place of a variable', () => {
    const { findings } = checkSpecification(specOf(edit(PACK, 'else uint8', 'else bool')), {});
    expect(findings.filter(({ rule }) => rule === 'output-type').map(({ suggestion }) => suggestion)).toEqual([
      undefined,
    ]);
  });

  test('outputs that alone name a variable have one type', () => {
    const twins = (second) => `op: twins
typeVariables: {T: floats}
outputs:
  a: {types: T, ranks: 0}
  b: {types: T, ranks: 0}
steps: return [tensor(float16, []), tensor(${second}, [])]
`;
    expect(check(twins('float16')).faults).toEqual([]);
    expect(check(twins('float32')).faults).toEqual([
      ['output-type', 'T', expect.stringContaining('float16 (T, the type of a)')],
    ]);
  });

  test('a combination that the steps always reject is never accepted', () => {
    const table = edit(DOT, 'inputs:', '  - {In: float16, Weight: int8, Out: float16}\ninputs:');
    expect(check(table).faults).toEqual([]);
    expect(check(edit(table, 'x.shape == w.shape', 'In in integers or Weight in floats')).faults).toEqual([
      [
        'never-accepted',
        '{In: float16, Weight: int8, Out: float16}',
        'The table allows the combination {In: float16, Weight: int8, Out: float16}, but no accepted call has it. Remove the row, or correct the steps.',
      ],
    ]);
  });

  test('so is one whose output type the steps never give', () => {
    const row = '{In: float16, Weight: float16, Out: float32}';
    const table = edit(edit(DOT, 'inputs:', `  - ${row}\ninputs:`), '(Out,', '(if In in floats then In else int32,');
    expect(check(table).faults.map((fault) => fault.slice(0, 2))).toEqual([['never-accepted', row]]);
  });
});

test('a description may name a variable or a set', () => {
  const unknown = (summary) =>
    checkSpecification(specOf(`${DOT}summary: ${summary}\n`), {}).findings.filter(
      ({ rule }) => rule === 'doc-unknown-name',
    );
  expect(unknown('Sums in `Out`, also for `floats`.')).toEqual([]);
  expect(unknown('Sums in `Acc`.')).toHaveLength(1);
});

describe('bad input', () => {
  test.each([
    [PACK, 'zero: {types: U', 'zero: {types: Zero', 'Zero', 'declare it, as in `typeVariables: {Zero: [float32]}`'],
    [PACK, '  U: [', '  V: any\n  U: [', 'any', 'unbound, as nothing names it. Write `types: V` on an operand'],
    [PACK, 'zero: {types: U', 'zero: {types: [U, bool]', 'U', 'must stand alone in its cell'],
    [PACK, '  U: [', '  floats: any\n  U: [', 'floats', 'is a type set. Rename the type variable'],
    [PACK, 'same as parts', 'same as prts', 'prts', 'Did you mean `parts`?'],
    [PACK, 'same as parts', 'same as mask', '[bool, same as mask]', 'goes round in a cycle (mask → mask)'],
    [PACK, '  return', '  let parts = parts\n  return', 'T', 'the argument `parts`, which a variable hides here'],
    [PACK, 'type: U, optional: true', 'type: U, default: bool', 'bool', 'is not `int8` or `uint8`'],
    [DOT, 'Weight: int8,', 'Weight: int16,', 'int16', '`Weight` cannot be int16. Write `int8`, `float32` or `float16`'],
    [DOT, 'Weight: int8,', 'Wieght: int8,', 'Wieght', 'Did you mean `Weight`?'],
    [DOT, 'Weight: floats, ', '', '{In: float32, Out: float32}', 'Give its types, or write `Weight: any`'],
    [DOT, 'inputs:', '  - [int8, int8]\ninputs:', '[int8, int8]', 'as in `- {In: int8, Weight: int8, Out: int32}`'],
    [DOT, 'Out: float16', 'Out: floats', 'Out', '`Out` is unbound here, as no input or attribute names it'],
  ])('case %#', (table, from, to, at, advice) => {
    expect(found(specOf(edit(table, from, to)))).toEqual([[expect.any(String), at, expect.stringContaining(advice)]]);
  });
});
