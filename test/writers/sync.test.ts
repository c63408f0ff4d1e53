import { applyPatch, createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { expect, test } from 'vitest';
import { splice } from '../../src/base/source.js';
import { includeReader } from '../../src/host/disk.js';
import { loadSource } from '../../src/host/load-source.js';
import { loadTemplates } from '../../src/host/load-templates.js';
import { unifiedDiff } from '../../src/writers/sync/patch.js';
import { planSync } from '../../src/writers/sync/sync.js';
import { project } from '../support/cli.js';
import { DEFINITIONS } from '../support/definitions-for-document.js';
import { DOCUMENT, edited, F32, I8, MIX_TABLE, N, SCAN_TABLE } from '../support/document.js';

const include = (path) => `<pre class=include>\npath: ${path}\n</pre>`;
const stale = (text) => edited('1 to 3', '2 to 3', text);
const withMacro = (macro, text) => edited('Title:', `Text Macro: ${macro}\nTitle:`, text);

async function plan(text, files = {}, definitions = DEFINITIONS) {
  const spec = await loadSource(project(definitions).path('spec'));
  const readInclude = (path) => (path in files ? { path, text: files[path] } : "doesn't exist");
  const { findings, edits } = planSync(spec, { path: 'index.bs', text }, loadTemplates(), { readInclude });
  const written = Object.fromEntries(edits.map((edit) => [edit.file.path, edit.text]));
  return { errors: findings.map(({ message }) => message), written };
}

test('each table is rewritten in the file that holds it, in the encoding of that file', () => {
  const main = edited(SCAN_TABLE, `  ${include('parts/scan.inc')}`);
  const saved = (text) => `\ufeff${text}\n`.replaceAll('\n', '\r\n');
  const { run, read } = project({
    ...DEFINITIONS,
    'index.bs': edited('0 to 4', '0 to 9', main),
    'parts/scan.inc': saved(stale(SCAN_TABLE)),
  });
  expect(run('sync', 'index.bs').stdout).toContain('in index.bs, parts/scan.inc');
  expect([read('index.bs'), read('parts/scan.inc')]).toEqual([main, saved(SCAN_TABLE)]);
});

test('a macro that gives the right text stays, while another line changes', async () => {
  const text = withMacro('TOP 4', DOCUMENT.replaceAll('0 to 4', '0 to [TOP]'));
  expect(await plan(text)).toEqual({ errors: [], written: {} });
  expect(await plan(edited('{{right}}', '{{wrong}}', text))).toEqual({ errors: [], written: { 'index.bs': text } });
});

test('a method of a mixin is linked by the name of the mixin', async () => {
  const mixin = 'Net includes Scanning; interface mixin Scanning {\n  sequence<Value> scan';
  const text = edited('partial interface Net {\n  sequence<Value> scan', mixin).replaceAll('Net/scan', 'Scanning/scan');
  expect(await plan(stale(text))).toEqual({ errors: [], written: { 'index.bs': text } });
});

const ROWS = SCAN_TABLE.slice(SCAN_TABLE.indexOf('</thead>') + '</thead>\n'.length, -'\n</table>'.length);
const EXTRA_ROW = '  <tr include-if="text macro: NEXT"><td>{{next}}</tr>\n';

test.each([
  ['its rows are included', edited(ROWS, include('a')), { a: stale(ROWS) }, /an include makes a part/],
  ['it ends in another file', edited(`${ROWS}\n</table>`, include('a')), { a: `${stale(ROWS)}</table>` }, /an include/],
  ['a row is conditional', stale(edited(ROWS, EXTRA_ROW + ROWS)), {}, /conditional/],
  ['an include is missing', `${stale(DOCUMENT)}${include('a')}`, {}, /a doesn't exist/],
  ['a comment is never closed', `<!--\n${stale(DOCUMENT)}`, {}, /comment is never closed/],
  [
    'there is a conflict',
    edited(MIX_TABLE, `<<<<<<< a\n${MIX_TABLE}\n=======\n>>>>>>> b`, stale(DOCUMENT)),
    {},
    /conflict/,
  ],
])('a stale table is not rewritten if %s', async (_, text, files, message) => {
  expect(await plan(text, files)).toEqual({ errors: [expect.stringMatching(message)], written: {} });
});

test('a table that is published as it should be needs no rewriting', async () => {
  expect(await plan(edited(ROWS, EXTRA_ROW + ROWS))).toEqual({ errors: [], written: {} });
  expect(await plan(edited(ROWS, include('a')), { a: ROWS })).toEqual({ errors: [], written: {} });
});

test("includes are read from the document's folder, and only from there", () => {
  const { path } = project({ 'doc/a.inc': 'A', 'doc/part/b.inc': 'B', 'other.inc': 'C' });
  const read = includeReader(path('doc/index.bs'));
  const texts = ['a.inc', 'part/../part/b.inc', '../other.inc', path('other.inc'), 'part', 'none'].map(read);
  expect(texts.map((file) => file.text ?? /outside|exist/.exec(file)[0])).toEqual([
    'A',
    'B',
    'outside',
    'outside',
    'exist',
    'exist',
  ]);
});

test.each([[[0]], [[19]], [[3, 9]], [[3, 10]], [[3, 11]], [[4, 5, 19]]])(
  'the patch for changes in lines %j is that of the whole file',
  (lines) => {
    const file = { path: 'a.bs', text: Array.from({ length: 20 }, (_, index) => `line ${index}.`).join('\n') };
    const replacements = lines.map((line) => {
      const start = file.text.indexOf(`${line}.`);
      return { span: { file, start, end: start + 1 }, text: `new ${line}\n` };
    });
    const text = splice(file.text, replacements);
    const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
    const patch = unifiedDiff(file, replacements);
    expect(applyPatch(file.text, patch)).toBe(text);
    const whole = createTwoFilesPatch('a.bs', 'a.bs', file.text, text, undefined, undefined, options);
    expect(patch.match(/^@@.*/gm)).toEqual(whole.match(/^@@.*/gm));
  },
);

test('the patch for two tables on one line changes that line once', () => {
  const file = { path: 'a.bs', text: 'first\na b\nlast\n' };
  const replacements = [6, 8].map((start) => ({ span: { file, start, end: start + 1 }, text: 'new' }));
  expect(unifiedDiff(file, replacements)).toContain(' first\n-a b\n+new new\n last\n');
});

const written = async (text) => (await plan(text)).written['index.bs'];

test.each([
  ['a class and a style', "id=limits-scan class='data'", 'id=limits-scan class="data wide" style="width: 90%"'],
  ['attributes of a row and a cell', '<tr>\n    <td>{{source}}', '<tr class=main>\n    <td id=first>{{source}}'],
  ['a row of notes', '<td>1</td>\n  </tr>\n</table>', '<td>1</td>\n  </tr>\n  <tr><td colspan=5>Still open.\n</table>'],
  ['a footer', '<td>1</td>\n  </tr>\n</table>', '<td>1</td>\n  </tr>\n  <tfoot><tr><td>Note<td>Open</tfoot>\n</table>'],
  ['a remark in another cell', '0 to 4</td>', '0 to 4 (see <a href=#why>why</a>)</td>'],
  ['a remark inside a range', '0 to 4</td>', '0 (scalars too) to 4</td>'],
  ['a remark inside a list', `${F32}, ${I8}`, `${F32} (if supported), ${I8}`],
  ['a remark on other words for the value', '0 to 4</td>', 'at most 4; ask the group</td>'],
  ['a remark after a formula', 'rank=]</td>', 'rank=] (see {{Net/mix()}})</td>'],
  ['a clause that the reader passes over', '0 to 4</td>', '0 to 4, depending on the hardware</td>'],
  ["a link's text", '<td>{{source}}', '<td>{{source|what to scan}}'],
  ["a heading's link text", '[=/allowed ranks=]', '[=/allowed ranks|Ranks an operand may have=]'],
  ['emphasis in a heading', '<th>operand', '<th><em>operand</em>'],
  ['code round a name', '<td>{{source}}', '<td><code>{{source}}</code>'],
  ['a variable in the place of emphasis', '*outputs[0]*', '<var>outputs[0]</var>'],
  ['code in a caption', 'for {{Net/scan()}}<', 'for <code>{{Net/scan()}}</code><'],
  ['emphasis on one bound', '0 to 4</td>', '<em>0</em> to 4</td>'],
  ['emphasis round the cell that changes', '<td>1 to 3</td>', '<td><em>1 to 3</em></td>'],
  ['a row of one word', '</thead>', '</thead>\n  <tr><td>*Experimental*</tr>'],
  ['a row of one word and dashes', '</thead>', '</thead>\n  <tr><td>*Deprecated*<td>-<td>-<td>n/a<td>-</tr>'],
  ['a link to another term', '<td>1</td>', '<td>[=vector|1=]</td>'],
  ["a remark after an input's name", 'firstState}}</td>', 'firstState}} (optional)</td>'],
  ['a footnote mark', '0 to 4</td>', '0 to 4<sup>2</sup></td>'],
  ['an example in a cell', '0 to 4</td>', '0 to 4 <div class=example>A vector.</div></td>'],
  ['a link round a cell', '<td>1 to 3</td>', '<td><a href=#why>1 to 3</a></td>'],
  ['a caption with links', 'Tensor limits for {{Net/scan()}}', 'What [=scanning=] takes'],
  ['a heading', '<th>operand', '<th>Operand name'],
  ['column widths', 'scan()}}</caption>', 'scan()}}</caption>\n  <colgroup><col width=90></colgroup>'],
  ['text in no cell', 'scan()}}</caption>', 'scan()}}</caption>\n  Check these.'],
])('%s stays, while a cell changes', async (_, from, to) => {
  const text = edited(from, to);
  expect(await written(stale(text))).toBe(text);
  expect((await plan(text)).written).toEqual({});
});

test('a remark that stays is reported, as it may contradict its cell', async () => {
  expect((await plan(edited('1 to 3', '1 to 3 (or 5)'))).errors).toEqual([expect.stringContaining('(or 5)')]);
});

test('rows and columns come and go around the notes', async () => {
  const text = DOCUMENT.replaceAll('<tr>', '<tr class=mine>').replace(
    '<tr class=mine>\n    <td>{{right',
    '<tr>\n    <td>{{right',
  );
  const isRequired = /\n *<t[dh]>.*(?:required|0 to 4|"i8").*/g;
  const narrow = text.replace(/<table.*?<\/table>/s, (table) => table.replace(isRequired, ''));
  expect(await written(narrow)).toBe(text);
  expect(await written(text.replace(/\n {2}<tr>.*?<\/tr>/s, ''))).toBe(text);
});

test.each([
  ['words in the place of a cell', '1 to 3', 'ask the group', '“ask the group”'],
  ['one such word', '<td>1</td>', '<td>TBD</td>', '“TBD”'],
  ['a struck-out cell', '1 to 3', '<del>1 to 2</del> 1 to 3', '“<del>1 to 2</del> 1 to 3”'],
  [
    'a remark in a row that goes',
    '</thead>',
    '</thead><tr><td>{{old}}<td>any<td>any<td>1 (why)<td>1</tr>',
    '“1 (why)”',
  ],
  ['a remark on a value that changes', '1 to 3', '2 to 3 (no vectors)', '“2 to 3 (no vectors)”'],
  ['a remark on a type that goes', `<td>${F32}</td>`, `<td>${F32}, ${I8} (emulated)</td>`, '(emulated)'],
  ['a list that goes on after a remark', `<td>${F32}</td>`, `<td>${F32} (always), ${I8}</td>`, '(always)'],
  ['a range that goes on after a remark', '<td>1</td>', '<td>1 (no scalars) to 4</td>', '(no scalars)'],
  ['a clause on a value that changes', '1 to 3', '2 to 3, depending on the hardware', 'the hardware'],
  ['a remark on a mark that goes', '{{source}}</td>', '{{source}} (constant) (for now)</td>', '(for now)'],
  ['a remark in the row of another operand', '{{source}}</td>', '{{other}} (for now)</td>', '(for now)'],
  ['a condition on an input', 'firstState}}</td>', 'firstState}} if {{axis}} is 0</td>', 'if {{axis}} is 0'],
  ['an unknown heading over values', '[=/allowed ranks=]', 'Dimensions', '“Dimensions”'],
  ['a remark on a caption that changes', 'scan()}}</caption>', 'old()}} (normative)</caption>', '(normative)'],
])('%s is named, and removed only by force', async (_, from, to, named) => {
  const spec = await loadSource(project(DEFINITIONS).path('spec'));
  const file = { path: 'index.bs', text: edited(from, to) };
  const [refused, forced] = [false, true].map((force) => planSync(spec, file, loadTemplates(), { force }));
  const message = expect.stringContaining(named);
  expect(refused.findings).toMatchObject([{ rule: 'not-written', severity: 'error', message }]);
  expect(forced.findings).toMatchObject([{ severity: 'warning', message }]);
  expect(forced.edits[0].text).toBe(DOCUMENT);
});

test('a macro in a cell that changes is named', async () => {
  const { errors } = await plan(withMacro('TOP 3', edited('1 to 3', '2 to [TOP]')));
  expect(errors).toEqual([expect.stringContaining('“2 to [TOP]”')]);
});

const withScan = (from, to) => ({ ...DEFINITIONS, 'spec/scan.yaml': edited(from, to, DEFINITIONS['spec/scan.yaml']) });

test.each([
  [`1 (not {{axis}}) to ${N}`, '1 (not axis) to N'],
  ['[=/same rank as|same as=] {{gone}}', 'same as gone'],
])('the unchecked cell %s keeps its links', async (cell, text) => {
  const definitions = withScan('ranks: 1 to N', `ranks: {unchecked: ${text}}`);
  expect((await plan(edited(`1 to ${N}`, cell), {}, definitions)).written).toEqual({});
});

test('a cell that would not read back is refused', async () => {
  const sum = Array.from({ length: 200 }, () => 'firstState.rank').join(', ');
  const { errors } = await plan(DOCUMENT, {}, withScan('ranks: same as source', `ranks: "max(${sum})"`));
  expect(errors).toEqual([expect.stringContaining('could not be read back')]);
});
