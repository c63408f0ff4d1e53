import { describe, expect, test } from 'vitest';
import { answer, CONFIG, edit, found, places, read, TABLE } from '../../support/definitions.js';

const one = (rule, place, words) => [[rule, place ?? expect.any(String), expect.stringContaining(words)]];

describe('a table', () => {
  test.each([
    ['[float32, int32]', '[float32, int32', 'yaml-syntax', undefined, 'not valid YAML'],
    ['    ranks: N', '   ranks: N', 'yaml-syntax', undefined, 'indentation'],
    ['    ranks: N', '\tranks: N', 'yaml-syntax', '\t', 'indented with a tab'],
    ['  return', '\treturn', 'yaml-syntax', '\t', 'indented with a tab'],
    ['Mixes two', '`a` and', 'yaml-syntax', '`', 'start with a backtick'],
    ['Mixes two', 'Note: two', 'yaml-syntax', undefined, 'double quotes'],
    ['Mixes two', '[Mixes](#mix) two', 'yaml-syntax', undefined, 'double quotes'],
    ['Mixes two tensors.', '*Mixes*', 'yaml-syntax', '*Mixes*', 'double quotes'],
    ['op: mix', '```yaml\nop: mix', 'yaml-syntax', '`', 'code fence'],
    ['steps: |', 'steps:', 'yaml-syntax', 'steps', 'Write `steps: |`'],
    ['steps: |', 'steps: >', 'yaml-syntax', 'steps', 'Write `steps: |`'],
    ['steps: |', 'steps: >\n  # swallows the next line', 'yaml-syntax', 'steps', 'Write `steps: |`'],
    ['steps: |', 'steps:\n  require true else "a: b"', 'yaml-syntax', 'steps:', 'Write `steps: |`'],
    [
      '\n    types: same as a\n    ranks: max(a.rank, b.rank)',
      ' {types: any, ranks: max(a.rank, b.rank)}',
      'yaml-syntax',
      'max(a.rank, b.rank)',
      'at each comma',
    ],
    [
      '\n    types: same as a\n    ranks: N',
      ' {types: any, ranks: a.shape[0]}',
      'yaml-syntax',
      undefined,
      'Quote the value',
    ],
    ['examples:', '---\nexamples:', 'yaml-syntax', 'e', 'a file of its own'],
    ['    ranks: N', '    ranks: N\n    ranks: 1', 'duplicate-name', 'ranks', 'given twice'],
    ['    ranks: N', '    rank: N', 'unknown-key', 'rank', 'Did you mean `ranks`?'],
    ['summary', '__proto__', 'unknown-key', '__proto__', 'The keys here are `op`'],
    ['    ranks: N\n', '', 'missing-key', 'b', 'Add it, as in `ranks: N`'],
    ['ranks: N', 'ranks:', 'missing-key', 'ranks', 'is empty'],
    ['op: mix\n', '', 'missing-key', 'summary', 'has no `op`'],
    ['op: mix', 'op: ","', 'invalid-value', '","', '`op` is empty'],
    ['op: mix', 'op: my-mix', 'invalid-name', 'my-mix', 'not an identifier'],
    ['op: mix', 'op: [mix, mix]', 'duplicate-name', 'mix', 'listed twice'],
    ['op: mix', 'op: mix\nid: ../up', 'invalid-name', '../up', "cannot be a table's id"],
    ['op: mix', 'op: mix\nmembers: {mux: Text.}', 'unknown-name', 'mux', 'Did you mean `mix`?'],
    ['op: mix', 'op: mix\npositional: [axes]', 'unknown-name', 'axes', 'Did you mean `axis`?'],
    ['attributes:', 'attributes:\n  größe: {type: int}', 'invalid-name', 'größe', 'not an identifier'],
    ['attributes:', 'attributes:\n  if: {type: int}', 'invalid-name', 'if', 'word of the step language'],
    ['attributes:', 'attributes:\n  b: {type: int}', 'duplicate-name', 'b', 'both an input and an attribute'],
    ['  output:', '  a:', 'duplicate-name', 'a', 'both an output and an argument'],
    ['[float32, int32]', '[float32, int23]', 'unknown-name', 'int23', 'Did you mean `int32`?'],
    ['[float32, int32]', '[]', 'invalid-cell', '[]', 'empty'],
    ['[float32, int32]', 'same as b', 'same-as-cycle', 'same as b', 'a → b → a'],
    ['1 to N', 'same as a', 'same-as-cycle', 'same as a', 'a → a'],
    ['1 to N', 'same as axis', 'unknown-name', 'axis', 'names an input'],
    ['1 to N', '2 or N', 'invalid-cell', '2 or N', 'Write `2 to N`'],
    ['1 to N', '7 to 2', 'invalid-cell', '7 to 2', '`2 to 7`'],
    ['1 to N', '1-4', 'invalid-cell', '1-4', 'Write `1 to 4`'],
    ['1 to N', '2+', 'invalid-cell', '2+', 'Write `2 to N`'],
    ['1 to N', 'N to 3', 'invalid-cell', 'N to 3', 'only end a range'],
    ['1 to N', '-1', 'invalid-cell', '-1', 'not a rank'],
    ['1 to N', '1 to 2.5', 'invalid-cell', '2.5', 'not a rank'],
    ['1 to N', '4000000000', 'invalid-cell', '4000000000', 'limit of 256'],
    ['1 to N', '[1, 2]', 'invalid-cell', '[1, 2]', 'not a list'],
    ['1 to N', '1 to', 'invalid-cell', undefined, 'Write ranks as'],
    ['1 to N', 'c.rank', 'unknown-name', 'c', 'not declared'],
    ['1 to N', 'b.shape', 'step-fault', 'b.shape', 'Expected a number'],
    ['ranks: N', 'ranks: N\n    required: true', 'invalid-value', 'true', '`optional: true`'],
    ['ranks: N', 'ranks: N\n    required: {ranks: same as a}', 'invalid-cell', 'same as a', 'range of numbers'],
    ['ranks: N', 'ranks: N\n    required: {ranks: a.rank}', 'invalid-cell', 'a.rank', 'range of numbers'],
    ['ranks: N', 'ranks: N\n    optional: maybe', 'invalid-value', 'maybe', '`true` or `false`'],
    ['\n    type: uint\n    default: 0', ' {type: list of [a, b]}', 'yaml-syntax', undefined, 'Quote the value'],
    ['type: uint', 'type: unit', 'unknown-name', 'unit', 'Did you mean `uint`?'],
    ['type: uint', 'type: uint or bool', 'invalid-value', 'uint or bool', 'one single value and one list'],
    ['default: 0', 'default: -1', 'invalid-value', '-1', 'from 0 to 4294967295'],
    ['default: 0', 'default:', 'invalid-value', 'default', 'is empty'],
    [
      'attributes:',
      'attributes:\n  m: {type: [up, down], default: dwon}',
      'unknown-name',
      'dwon',
      'Did you mean `down`?',
    ],
    ['call: mix', 'call: max', 'unknown-name', 'max', 'Did you mean `mix`?'],
    ['gives: float32[2,3]', 'gives: rejected', 'call-syntax', undefined, 'Write `error`'],
  ])('%j as %j', (from, to, rule, place, words) => {
    expect(found(read(edit(TABLE, from, to)))).toEqual(one(rule, place, words));
  });

  test.each(['', '# only a comment', 'just words', '- a\n- list'])('%j defines nothing', (text) => {
    expect(found(read(text))).toEqual(one('missing-key', undefined, 'defines no operator'));
  });

  test('one run reports every error, and other files still load', () => {
    const table = edit(edit(edit(TABLE, 'int32]', 'int]'), 'default', 'defualt'), 'a.shape', 'c.shape');
    const spec = read([table, TABLE.replaceAll('mix', 'other')]);
    expect(places(spec).toSorted((a, b) => a.line - b.line)).toEqual([
      { rule: 'unknown-name', line: 5, column: 22 },
      { rule: 'unknown-key', line: 13, column: 5 },
      { rule: 'unknown-name', line: 20, column: 35 },
    ]);
    expect(spec.findings.map(({ ops }) => ops)).toEqual([['mix'], ['mix'], ['mix']]);
    expect([...spec.operators.values()].map(({ name, broken }) => [name, broken?.rule])).toEqual([
      ['mix', 'unknown-key'],
      ['other', undefined],
    ]);
    expect(spec.tables[0].inputs.map(({ name }) => name)).toEqual(['a', 'b']);
  });

  test('a broken example leaves the operator able to run', () => {
    expect(answer(read(edit(TABLE, 'call: mix(', 'call: mix((')), 'mix(int32[2], int32[])')).toBe('int32[2]');
  });

  test('a doubled operator or id points at both places', () => {
    const twice = read([TABLE, TABLE]);
    expect(found(twice)).toEqual(one('duplicate-name', 'mix', 'defined twice'));
    expect([twice.findings[0].span.file.path, twice.findings[0].related[0].span.file.path]).toEqual([
      'ops/1.yaml',
      'ops/0.yaml',
    ]);
    const sameId = read([TABLE, `id: tensor-limits-MIX\n${TABLE.replaceAll('mix', 'other')}`]);
    expect(found(sameId)).toEqual(one('duplicate-name', 'tensor-limits-MIX', 'used twice'));
  });
});

describe('optable.yaml', () => {
  test.each([
    ['format: 2\nnewKey: 1', 'unknown-format', '2', 'reads format 1'],
    ['dataTypes: [float32, int32]', 'missing-key', 'dataTypes', '`format: 1`'],
    ['format: 1', 'missing-key', 'format', 'has no `dataTypes`'],
    ['format: 1\ndataTypes: []', 'invalid-value', '[]', 'empty'],
    ['format: 1\ndataTypes: [float32, int32, any]', 'invalid-name', 'any', 'every data type'],
    [`${CONFIG}typesets: {}`, 'unknown-key', 'typesets', 'Did you mean `typeSets`?'],
    [`${CONFIG}typeSets: {int32: [float32]}`, 'duplicate-name', 'int32', 'Rename the set'],
    [`${CONFIG}typeSets: {loop: [loop]}`, 'unknown-name', 'loop', 'not a data type'],
    [`${CONFIG}limits: {maxDimension: lots}`, 'invalid-value', 'lots', 'whole number'],
    [`${CONFIG}links: {url: "javascript:alert(1)"}`, 'invalid-value', '"javascript:alert(1)"', 'https://'],
    [`${CONFIG}allow: {doc-speling: [x]}`, 'unknown-key', 'doc-speling', 'Did you mean `doc-spelling`?'],
    [`${CONFIG}functions: {f: {parameters: [x]}}`, 'missing-key', 'f', 'has no `steps`'],
  ])('%j', (config, rule, place, words) => {
    expect(found(read(TABLE, config))).toEqual(one(rule, place, words));
  });

  test("an error at the file's end points inside the file", () => {
    expect(found(read(TABLE, `${CONFIG}links: {url: a[0]`)).map(([, place]) => place)).not.toContain('');
  });

  test('a folder with no table is an error', () => {
    expect(found(read([]))).toEqual(one('no-operators', '', 'defines no operator'));
  });
});

describe('limits', () => {
  const bomb = (seed, levels) =>
    `x-0: &a0 ${seed}\n${Array.from({ length: levels }, (_, i) => `x-${i + 1}: &a${i + 1} [${`*a${i}, `.repeat(9)}]\n`).join('')}`;

  test.each([
    ['an alias bomb', bomb('x', 12), '100000 values'],
    ['a long text, aliased often', bomb('x'.repeat(100_000), 2), '4000000 characters'],
    ['a long list', `x-long: [${'x, '.repeat(2001)}]\n`, '2000 items'],
    ['nested brackets', `x-deep: ${'['.repeat(20000)}${']'.repeat(20000)}\n`, '32 levels'],
    ['nested blocks', `x-deep:\n${'- '.repeat(20000)}x\n`, '32 levels'],
  ])('%s', (_, text, words) => {
    expect(found(read(text + TABLE))).toEqual(one('input-limit', undefined, words));
  });

  test('an alias inside its own anchor', () => {
    expect(found(read(`x-loop: &loop [*loop]\n${TABLE}`))).toEqual(one('yaml-syntax', '*loop', 'no anchor'));
  });
});

test.each(['call: mix(', 'gives: '])('a data type in the wrong letter case after `%s` has a fix', (before) => {
  const { findings } = read(edit(TABLE, `${before}float32`, `${before}Float32`));
  expect(findings.map(({ rule, fix }) => [rule, fix?.title])).toEqual([['unknown-name', 'Write `float32`']]);
});
