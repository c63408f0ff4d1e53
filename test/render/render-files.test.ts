import { fromHtml } from 'hast-util-from-html';
import { describe, expect, test } from 'vitest';
import { positionOf } from '../../src/base/source.js';
import { FindingError } from '../../src/findings/finding.js';
import { tablePath } from '../../src/render/render-files.js';
import { elements, textIn } from '../support/html.js';
import { rendered, specOf, tensorIr } from '../support/tensor-ir.js';

const WITH_REQUIRED = {
  'optable.yaml': 'format: 1\ndataTypes: [float32, float16, uint8]\n',
  'pick.yaml': `op: [pick, choose]
members: {pick: Picks., choose: Chooses.}
inputs:
  mask: {types: [uint8], ranks: 1 to N}
  left: {types: any, ranks: N, required: {types: [float32], ranks: 0 to 5}}
  right: {types: same as left, ranks: same as mask}
outputs:
  outputs[0]: {types: same as left, ranks: 'max(mask.rank, left.rank, right.rank)'}
steps: return tensor(left.type, broadcast(mask.shape, broadcast(left.shape, right.shape)))
examples:
  - {call: 'pick(uint8[2,1], float32[3], float32[2,3])', gives: 'float32[2,3]'}
  - {call: 'pick(uint8[2], float32[2], float32[2])', gives: 'float32[9]'}
`,
};

const rowsOf = (table) => elements(table, 'tr').map((row) => elements(row, 'th', 'td').map(textIn));
const pageOf = (files, options) => fromHtml(rendered(specOf(files), ['html'], options).get('index.html'));
const withClass = (tree, tag, name) =>
  elements(tree, tag).filter(({ properties }) => properties.className?.includes(name));

test('each format writes its own files', () => {
  const paths = (format) => [...rendered(specOf(WITH_REQUIRED), [format]).keys()];
  expect(paths('html')).toEqual(['index.html', 'tables/tensor-limits-pick-choose.html']);
  expect(paths('markdown')).toEqual(['index.md', 'tables/tensor-limits-pick-choose.md']);
  expect(paths('bikeshed')).toEqual(['tables/tensor-limits-pick-choose.bs']);
  expect(paths('json')).toEqual(['limits.json']);
});

test("an id cannot lead out of the tables' folder", () => {
  expect(tablePath({ id: '../a/b\\c:' }, 'html')).toBe('tables/%2e.%2fa%2fb%5cc%3a.html');
});

test('a table has a caption, headed columns and rows, and its cells in words', () => {
  const html = rendered(specOf(WITH_REQUIRED), ['html']).get('tables/tensor-limits-pick-choose.html');
  const [table] = elements(fromHtml(html, { fragment: true }), 'table');
  expect(table.properties.id).toBe('tensor-limits-pick-choose');
  expect(elements(table, 'caption').map(textIn)).toEqual(['Tensor limits for pick()/choose()']);
  expect(
    elements(table, 'th')
      .map(({ properties }) => properties.scope)
      .join(' '),
  ).toBe('col col col col col row row row row');
  expect(elements(table, 'a')).toEqual([]);
  const [headings, mask, left, , output] = rowsOf(table);
  expect(headings).toEqual(['operand', 'allowed data types', 'required data types', 'allowed ranks', 'required ranks']);
  expect([mask[1], mask[3]]).toEqual(['"uint8"', '1 to N']);
  expect(left).toEqual(['left', 'any', '"float32"', 'N', '0 to 5']);
  expect([output[1], output[3]]).toEqual(['same as left', "maximum of mask's rank, left's rank and right's rank"]);
});

test('a Markdown table has three columns where nothing is required', () => {
  expect(rendered(specOf(tensorIr()), ['markdown']).get('tables/constraints-view.md')).toBe(
    'Tensor limits for `view()`\n\n| operand | allowed data types | allowed ranks |\n| --- | --- | --- |\n' +
      '| `source` | `"i8"` | 1 |\n| *result* | same as `element` | `shape`\'s size |\n',
  );
});

test('limits.json takes required cells, and else allowed ones', () => {
  const limits = JSON.parse(rendered(specOf(WITH_REQUIRED), ['json']).get('limits.json'));
  const expected = {
    mask: { dataTypes: ['uint8'], rankRange: { min: 1 } },
    left: { dataTypes: ['float32'], rankRange: { min: 0, max: 5 } },
    right: { dataTypes: ['float32'], rankRange: { min: 1 } },
    output0: { dataTypes: ['float32'], rankRange: { min: 0 } },
  };
  expect(limits).toEqual({ pick: expected, choose: expected });
});

test('limits.json keeps an operator named __proto__, and ends at an input that is the same as itself', () => {
  const files = {
    'optable.yaml': 'format: 1\ndataTypes: [f32]\n',
    'a.yaml': `op: __proto__
inputs: {xs: {variadic: true, types: same as xs, ranks: 2}}
outputs: {y: {types: same as xs, ranks: 1 to xs[0].rank}}
steps: return xs[0]`.replace('1 to xs[0].rank', "'1 to xs[0].rank'"),
  };
  expect(Object.entries(JSON.parse(rendered(specOf(files), ['json']).get('limits.json')))).toEqual([
    [
      '__proto__',
      { xs: { dataTypes: ['f32'], rankRange: { min: 2, max: 2 } }, y: { dataTypes: ['f32'], rankRange: { min: 1 } } },
    ],
  ]);
});

test('line ends, comments and file names change no output', () => {
  const moved = Object.entries(tensorIr()).map(([path, text]) => [
    path.replace('ops/', 'é/'),
    `# A\n${text}`.replaceAll('\n', '\r\n'),
  ]);
  const formats = ['html', 'markdown', 'json'];
  expect(rendered(specOf(Object.fromEntries(moved)), formats)).toEqual(rendered(specOf(tensorIr()), formats));
});

describe('the reference page', () => {
  test('shows an operator whole', () => {
    const entry = elements(pageOf(tensorIr()), 'article').find(
      (article) => textIn(elements(article, 'h3')[0]) === 'view',
    );
    for (const text of [
      'view(source, element, shape, skip?) → result',
      'Reads part of a buffer',
      'nothing is copied',
      'Tensor limits for view()',
      'uint, default 0',
      'require skip + product(shape) * bytesOf(element) <= source.size',
      'view(i8[64], element=f32, shape=[3, 4], skip=16) gives f32[3,4]',
      'is rejected: the buffer is too short',
    ]) {
      expect(textIn(entry)).toContain(text);
    }
  });

  test.each([
    ['one', tensorIr()],
    ['a family', WITH_REQUIRED],
    ["a table with its operator's name", tensorIr(['view', 'op: view', 'op: view\nid: view'])],
  ])('has each anchor once, and every link leads to one: %s', (_, files) => {
    const all = elements(pageOf(files));
    const ids = all.flatMap(({ properties }) => properties.id ?? []);
    const links = all.flatMap(({ properties }) => (properties.href?.startsWith('#') ? properties.href.slice(1) : []));
    expect(ids).toEqual([...new Set(ids)]);
    expect(ids).toEqual(expect.arrayContaining([...specOf(files).operators.keys(), ...links]));
  });

  test('links operators, terms and shared functions', () => {
    const links = elements(pageOf(tensorIr()), 'a').map((link) => `${textIn(link)} ${link.properties.href}`);
    expect(links).toEqual(
      expect.arrayContaining(['buffer #term-buffer', 'bytesOf #function-bytesof', 'Slices #category-slices']),
    );
    const prose = withClass(pageOf(tensorIr()), 'div', 'prose').flatMap((div) => elements(div, 'a'));
    expect(prose.map(({ properties }) => properties.href)).toContain('#broadcast_to');
  });

  test("puts a description's headings below its operator's", () => {
    const page = pageOf(tensorIr(['subview', '  It takes', '  # Use\n\n  ## Arguments\n\n  It takes']));
    expect([elements(page, 'h4').map(textIn), elements(page, 'h5').map(textIn)]).toEqual([
      expect.arrayContaining(['Use']),
      ['Arguments'],
    ]);
  });

  test('draws the shapes that an example broadcasts, and marks what stretches', () => {
    const pictures = withClass(pageOf(WITH_REQUIRED), 'table', 'broadcast');
    expect(pictures.map(rowsOf)).toEqual([
      [
        ['mask', '2', '1'],
        ['left', '', '3'],
        ['right', '2', '3'],
        ['broadcast', '2', '3'],
      ],
    ]);
    expect(withClass(pictures[0], 'td', 'stretched').map(textIn)).toEqual(['1', '']);
  });

  test('has a matrix of the operand that carries the data', () => {
    expect(rowsOf(withClass(pageOf(WITH_REQUIRED), 'table', 'matrix')[0]).slice(0, 3)).toEqual([
      ['operator', 'operand', 'float32', 'float16', 'uint8'],
      ['Operators', ''],
      ['pick', 'left', '●', '○', '○'],
    ]);
  });

  test('claims no pass and no example that was not confirmed', () => {
    const page = pageOf(WITH_REQUIRED, { verdicts: { choose: 'undecided' } });
    expect(textIn(withClass(page, 'div', 'verdict')[0])).toMatch(/^1 of 2 passed.*ranks to 6/);
    expect(withClass(page, 'span', 'badge').map(textIn)).toEqual([
      'passed for ranks to 6',
      'undecided',
      'not confirmed by the steps',
    ]);
  });
});

describe('an override', () => {
  const render = (overrides) => rendered(specOf(tensorIr()), ['html'], { overrides });

  test('replaces its template wherever that is used', () => {
    const files = render({ 'html/table.hbs': '<p>{{id}}: {{caption}}</p>' });
    const expected = '<p>constraints-view: Tensor limits for <code>view()</code></p>';
    expect(files.get('tables/constraints-view.html')).toBe(expected);
    expect(files.get('index.html')).toContain('<p>constraints-view: Tensor limits for <a href="#view">');
  });

  test('may indent a template that holds steps', () => {
    const page = render({
      'html/index.hbs': '{{#each categories}}{{#each entries}}\n    {{> entry}}\n{{/each}}{{/each}}',
    });
    expect(page.get('index.html')).toContain('</span>\n<span class="keyword">require');
  });

  test.each([
    ['<p>\n  {{captoin}}', 2, 'reads `captoin`'],
    ['\n\n{{#each rows}}', 3, 'not valid Handlebars'],
    ['\n{{#if id}}{{/each}}', 2, "if doesn't match each"],
    ['\n{{> tabel}}', 2, 'Did you mean `table`?'],
    ['\n{{shout id}}', 2, '`shout`'],
    ['{{> table}}', 1, 'includes itself'],
  ])('that is broken is located: %j', (text, line, message) => {
    let error: FindingError;
    try {
      render({ 'html/table.hbs': text });
    } catch (thrown) {
      error = thrown;
    }
    expect(error).toBeInstanceOf(FindingError);
    expect(error.finding.rule).toBe('template');
    const { span, message: said } = error.finding;
    expect([span.file.path, positionOf(span).line, said]).toEqual([
      'html/table.hbs',
      line,
      expect.stringContaining(message),
    ]);
  });
});

describe('a result that would not read back is refused', () => {
  const changed = (from, to) =>
    specOf({ ...WITH_REQUIRED, 'pick.yaml': WITH_REQUIRED['pick.yaml'].replaceAll(from, to) });

  test('two operands with one key in limits.json', () => {
    expect(() => rendered(changed('mask', 'output0'), ['json'])).toThrow(/one key in limits.json/);
  });

  test('a formula that is too long for a Bikeshed cell', () => {
    const spec = changed('max(', `max(${'left.rank, '.repeat(200)}`);
    expect(() => rendered(spec, ['bikeshed'])).toThrow(/could not be read back/);
  });
});
