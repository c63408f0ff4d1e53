// Type variables in every command but `check`.
import { readFileSync } from 'node:fs';
import { fromHtml } from 'hast-util-from-html';
import { describe, expect, test } from 'vitest';
import { diffSources } from '../../src/diff/diff-tables.js';
import { auditCall } from '../../src/engine/run/audit.js';
import { vectorsOf } from '../../src/engine/vectors/vectors.js';
import { loadTemplates } from '../../src/host/load-templates.js';
import { fromPortable, toPortable } from '../../src/model/portable.js';
import { boundsFor } from '../../src/model/report.js';
import { answer } from '../../src/playground/answer.js';
import { linkedSignature } from '../../src/rules/signature/linked-definition.js';
import { inferText } from '../../src/workspace/infer.js';
import { planUpdate } from '../../src/writers/import/update-definitions.js';
import { planSync } from '../../src/writers/sync/sync.js';
import { edit, read } from '../support/definitions.js';
import { DEFINITIONS } from '../support/definitions-for-document.js';
import { DOCUMENT, F32, I8, read as readDocument } from '../support/document.js';
import { elements, textIn } from '../support/html.js';
import { rendered, specOf } from '../support/tensor-ir.js';
import { DOT, PACK, TYPED_CONFIG } from '../support/type-variables.js';

const spec = read([PACK, DOT], TYPED_CONFIG);

const tablesIn = (html) =>
  elements(fromHtml(html), 'table').map((table) =>
    elements(table, 'tr').map((row) =>
      elements(row, 'th', 'td').map((cell) => textIn(cell).trim().replace(/\s+/g, ' ')),
    ),
  );

test('a call with named dimensions is held to them', () => {
  const run = (text) => inferText(spec, text);
  const { outputs, provided } = run('dot(int16[n], int8[4])');
  expect([outputs.join(), provided]).toEqual(['int32[]', ['n == 4']]);
  expect(run('dot(int16[n], float32[n])').kind).toBe('rejected');
});

test('so is one in the box on the page', () => {
  const inBrowser = fromPortable(toPortable(spec));
  expect(answer(inBrowser, 'pack([int32[2]], to=int8)').text).toBe('Gives int8[2], int32[]');
  expect(answer(inBrowser, 'dot(int8[1], float32[1])').text).toContain('allows only int8 where x is int8');
});

test('vectors take each combination, and break a tie', () => {
  const { vectors, missed } = vectorsOf(spec, boundsFor(6));
  const taken = vectors.flatMap(({ call }) => auditCall(spec, spec.operators.get(call.op), call).combinations ?? []);
  expect(missed).toEqual([]);
  expect(new Set(taken).size).toBe(3);
  expect(vectors.map(({ outcome }) => outcome.reason).join()).toContain('must have the type of zero');
});

describe('render', () => {
  const files = rendered(spec, ['html', 'markdown', 'bikeshed', 'json']);

  test('variables stand under the table, and combinations in a second one', () => {
    expect(tablesIn(files.get('tables/tensor-limits-pack.html'))).toEqual([
      [
        ['operand', 'allowed data types', 'allowed ranks'],
        ['seed', 'T', '0'],
        ["parts's items", 'T', '1'],
        ['zero', 'U', '0'],
        ['mask', '"bool", same as parts\'s items', '0'],
        ['packed', 'U', '1'],
        ['scale (optional)', 'T', '0'],
        ['T: "float32", "float16", "int32" U: "int8", "uint8"'],
      ],
    ]);
    expect(tablesIn(files.get('tables/tensor-limits-dot.html'))[1]).toEqual([
      ['combination', 'In', 'Weight', 'Out'],
      ['narrow', '"int8", "int16"', '"int8"', '"int32"'],
      ['half', '"float16"', '"float16"', '"float16"'],
      ['', '"float32"', '"float32", "float16"', '"float32"'],
    ]);
  });

  test('the other formats have them too', () => {
    const page = files.get('index.md');
    for (const line of [
      'Since version 7.',
      '- *U*: `"int8"`, `"uint8"`',
      '**`to`**: `U`, optional',
      '| half | `"float16"` |',
    ]) {
      expect(page).toContain(line);
    }
    expect(tablesIn(files.get('tables/tensor-limits-dot.bs'))).toHaveLength(2);
    expect(JSON.parse(files.get('limits.json')).pack.mask.dataTypes).toEqual(['bool', 'float32', 'float16', 'int32']);
  });

  test('a label stays text', () => {
    const labelled = read(edit(DOT, 'label: half', 'label: "<b>a | b</b>"'), TYPED_CONFIG);
    const written = rendered(labelled, ['html', 'markdown', 'bikeshed']);
    for (const type of ['html', 'bs']) {
      expect(tablesIn(written.get(`tables/tensor-limits-dot.${type}`))[1][2][0]).toBe('<b>a | b</b>');
    }
    expect(written.get('index.md')).toContain('| \\<b\\>a \\| b\\</b\\> |');
  });

  test('a released template says in each cell what its variable stands for', () => {
    const released = (path) => [
      path,
      readFileSync(new URL(`../release/stored/templates/${path}`, import.meta.url), 'utf8'),
    ];
    const overrides = Object.fromEntries(
      ['table', 'entry', 'matrix', 'appendices'].map((name) => released(`html/${name}.hbs`)),
    );
    const [pack] = tablesIn(rendered(spec, ['html'], { overrides }).get('index.html'));
    expect(pack[3]).toEqual(['zero', 'U: "int8", "uint8"', '0']);
  });

  test('the page names the set of a long list, and a table that stands alone spells it out', () => {
    const many = Array.from({ length: 9 }, (_, at) => `t${at}`);
    const config = `format: 1\ndataTypes: [bool, ${many}]\ntypeSets: {numbers: [${many}]}\n`;
    const table =
      'op: f\ninputs: {x: {types: [numbers, bool], ranks: N}}\noutputs: {y: {types: any, ranks: N}}\nsteps: return x';
    const written = rendered(read(table, config), ['html']);
    expect(tablesIn(written.get('index.html'))[0][1][1]).toBe('numbers, "bool"');
    expect(written.get('index.html')).toMatch(/href="#type-set-numbers".*id="type-set-numbers"/s);
    expect(tablesIn(written.get('tables/tensor-limits-f.html'))[0][1][1]).toContain('"t8", "bool"');
  });

  test('Markdown names the operators that did not pass', () => {
    const page = rendered(spec, ['markdown'], { verdicts: { dot: 'undecided' } }).get('index.md');
    expect(page).toContain('Verdict *undecided*: `dot`.');
  });
});

describe('diff', () => {
  const changes = (table, edited) =>
    diffSources(read(table, TYPED_CONFIG), read(edited, TYPED_CONFIG)).changes.map(
      ({ operand, subject, effect }) => `${operand ?? subject} ${effect}`,
    );

  test.each([
    [PACK, 'T: [floats, int32]', 'T: [floats]', ['seed narrows']],
    [PACK, 'U: [int8, uint8]', 'U: [integers]', ['zero widens']],
    [PACK, '[bool, same as parts]', 'same as parts', ['mask narrows']],
    [PACK, '[bool, same as parts]', 'T', ['mask narrows']],
    [PACK, 'scale: {types: T', 'scale: {types: same as parts', ['scale none']],
    [PACK, 'packed: {types: U', 'packed: {types: "int8, uint8"', ['packed unknown']],
    [PACK, 'ranks: 0, optional: true}\nsteps', 'ranks: 0}\nsteps', ['scale removed']],
    [PACK, '{type: U,', '{type: dataType,', ['to removed']],
    [DOT, 'label: half', 'label: fp16', []],
    [DOT, 'In: float32, Weight: floats', 'In: float32, Weight: float32', ['combinations narrows']],
    [DOT, 'inputs:', '  - {In: float16, Weight: int8, Out: float16}\ninputs:', ['combinations widens']],
    [DOT, 'In: [int8, int16], W', 'In: int8, Weight: int8, Out: int32}\n  - {In: int16, W', ['combinations none']],
  ])('case %#', (table, from, to, expected) => expect(changes(table, edit(table, from, to))).toEqual(expected));
});

describe('beside a document', () => {
  const { 'spec/optable.yaml': config, 'spec/mix.yaml': plain, 'spec/scan.yaml': scan } = DEFINITIONS;
  const MIX = `${plain.replace('types: any', 'types: T').replaceAll('same as left', 'T')}typeVariables:\n  T: any # Why.\n`;
  const load = (mix) => specOf({ 'optable.yaml': config, mix, scan });
  const sync = (mix, text = DOCUMENT) => planSync(load(mix), { path: 'index.bs', text }, loadTemplates());
  const update = (mix, text) => {
    const { updated, findings } = planUpdate(load(mix), readDocument(text));
    const own = updated.find(({ file }) => file.path === 'mix');
    return [own?.text ?? mix, ...findings.map(({ message }) => message)];
  };
  const narrowed = DOCUMENT.replace('[=/any data type|any=]', `${F32}, ${I8}`);

  test('an update keeps a variable, and gives it the types of the document', () => {
    expect(update(MIX, DOCUMENT)).toEqual([MIX]);
    expect(update(MIX, narrowed)).toEqual([edit(MIX, 'T: any', 'T: [f32, i8]')]);
  });

  test('it leaves a variable that cannot follow, and says so', () => {
    const combined = `${MIX}combinations: [{T: u8}]\n`;
    expect(update(combined, narrowed)).toEqual([
      combined,
      expect.stringContaining('`left` other data types than the type variable `T`'),
    ]);
  });

  test('what sync writes reads back the same', () => {
    const mix = edit(
      edit(MIX, 'right: {types: T,', 'right: {types: [u8, same as left],'),
      '  output:\n',
      '  output:\n    optional: true\n',
    );
    const [{ text }] = sync(mix).edits;
    const document = readDocument(text);
    expect(document.findings).toEqual([]);
    expect(diffSources(document, load(mix)).changes).toEqual([]);
    expect(update(mix, text)).toEqual([mix]);
    expect(readDocument(text.replace(`*T*: ${F32}, `, '*T*: ')).findings.map(({ message }) => message)).toContain(
      'An earlier cell gives `T` other data types. List the same ones, or name another variable.',
    );
  });

  test.each([
    ['<td>{{right}}</td>', '<td>{{right}} (optional)</td>', 'The WebIDL says whether an input is optional'],
    [`<td>${F32}, ${I8}</td>`, `<td>*T*: ${F32}</td>`, 'Required data types cannot depend on a call'],
  ])('%s cannot become %s', (from, to, message) => {
    expect(readDocument(edit(DOCUMENT, from, to)).findings).toMatchObject([
      { message: expect.stringContaining(message) },
    ]);
  });

  test("an attribute's variable agrees with the WebIDL's data type, and survives an update", () => {
    const text = edit(DOCUMENT, '  boolean keepLast', '  Kind to = "i8";\n  boolean keepLast');
    const typed = `${edit(scan, 'attributes:\n', 'attributes:\n  to: {type: U, default: i8}\n')}typeVariables: {U: [i8, u8]}\n`;
    const [own, document] = [specOf({ 'optable.yaml': config, scan: typed }), readDocument(text)];
    expect(linkedSignature(own.operators.get('scan'), document.operators.get('scan'))).toEqual([]);
    const after = planUpdate(own, document).updated.find(({ file }) => file.path === 'scan').text;
    expect(after).toMatch(/to: {type: U, default: i8}.*typeVariables: {U: \[i8, u8\]}/s);
  });

  test('combinations have a place of their own', () => {
    const combined = `${MIX}combinations: [{label: small, T: [i8, u8]}, {T: f32}]\n`;
    expect(sync(combined).findings[0].message).toContain('Put <table id=limits-mix-combinations></table>');
    const [{ text }] = sync(combined, `${DOCUMENT}\n<table id=limits-mix-combinations></table>\n`).edits;
    expect(text).toContain('<td>small</td>');
    expect(sync(combined, text)).toMatchObject({ findings: [], edits: [] });
    expect(readDocument(text).findings).toEqual([]);
  });
});
