import fc from 'fast-check';
import { fromHtml } from 'hast-util-from-html';
import remarkGfm from 'remark-gfm';
import { describe, expect, test } from 'vitest';
import { PARTS } from '../../src/base/public-data.js';
import { fromPortable } from '../../src/model/portable.js';
import { answer } from '../../src/playground/answer.js';
import { nodesOf, pipeline } from '../../src/read/markdown/description.js';
import { FUZZ } from '../support/fuzz.js';
import { elements, textIn } from '../support/html.js';
import { rendered, specOf } from '../support/tensor-ir.js';

/** A specification with `text` in every place that takes any. */
function everywhere(text) {
  const quoted = JSON.stringify(text);
  return specOf({
    'optable.yaml': `format: 1\ndataTypes: [f32]\ntitle: ${quoted}\ncredit: ${quoted}\nglossary: {${quoted}: ${quoted}}\n`,
    'keep.yaml': `op: keep
id: t
category: ${quoted}
caption: ${quoted}
summary: ${quoted}
description: ${quoted}
inputs: {x: {types: any, ranks: N, description: ${quoted}}}
attributes:
  note: {type: string, default: ${quoted}, description: ${quoted}}
  mode: {type: [plain, ${quoted}], default: plain}
outputs: {y: {types: {unchecked: ${quoted}}, ranks: N}}
steps: |
  # ${quoted}
  require x.rank > 0 else ${quoted}
  require mode != ${quoted} or x.rank > 1
  return x
examples:
  - {call: ${JSON.stringify(`keep(f32[], note=${quoted})`)}, gives: error}
`,
  });
}

const parseGfm = (text) => nodesOf(pipeline().use(remarkGfm).parse(text));
const shapeOf = (nodes) => nodes.map((node) => node.tagName ?? node.type).filter((kind) => kind !== 'text');
const outputsFor = (text) => rendered(everywhere(text), ['html', 'markdown', 'bikeshed'], { parts: PARTS });
const harmless = outputsFor('word');

describe.each([
  '<img src=x onerror=alert(1)>',
  '<script>alert(1)</script>',
  '</script><!--<script>',
  '<div>"quoted" & <b>bold',
  '[x](javascript:alert(1))',
  '![x](JaVaScRiPt:alert(1))',
  '[x](java&#9;script:alert(1))',
  '[x](data:text/html,x)',
  '<javascript:alert(1)>',
  'javascript:alert(1)',
  '{{x}} {{{y}}} {{> z}}',
  'a | b || c',
  '~~a~~ $b$',
])('%s', (text) => {
  const files = outputsFor(text);

  test('stays text in HTML', () => {
    for (const path of ['index.html', 'tables/t.html', 'attributes/t.html', 'constraints/t.html']) {
      expect(shapeOf(elements(fromHtml(files.get(path))))).toEqual(shapeOf(elements(fromHtml(harmless.get(path)))));
    }
    const page = fromHtml(files.get('index.html'));
    const prose = elements(page, 'div').find(({ properties }) => properties.className?.includes('prose'));
    expect([elements(page, 'h1')[0], prose, elements(page, 'caption')[0]].map(textIn)).toEqual([text, text, text]);
  });

  test("stays text in the page's data", () => {
    const data = elements(fromHtml(files.get('index.html')), 'script').at(-1).children[0].value;
    expect(answer(fromPortable(data), 'keep(f32[])').text).toBe(`Rejected: ${text}.`);
  });

  test('stays text in Markdown', () => {
    for (const path of ['index.md', 'tables/t.md', 'constraints/t.md']) {
      expect(shapeOf(parseGfm(files.get(path)))).toEqual(shapeOf(parseGfm(harmless.get(path))));
    }
    const nodes = parseGfm(files.get('index.md'));
    expect(nodes.filter(({ type }) => type === 'tableCell').map(textIn)).toContain(text);
    const cells = parseGfm(files.get('attributes/t.md')).filter(({ type }) => type === 'tableCell');
    expect(
      cells.slice(4, 8).map((cell) =>
        nodesOf(cell)
          .map(({ value }) => value)
          .join(''),
      ),
    ).toEqual(['note', 'string', JSON.stringify(text), text]);
    expect(nodes.filter((node) => node.type === 'paragraph' && textIn(node) === text)).toHaveLength(7);
  });

  test('stays text in Bikeshed', () => {
    for (const path of ['tables/t.bs', 'attributes/t.bs', 'constraints/t.bs']) {
      expect(shapeOf(elements(fromHtml(files.get(path))))).toEqual(shapeOf(elements(fromHtml(harmless.get(path)))));
      expect(files.get(path)).not.toMatch(/\{\{[xy{>]|\| b|\[x\]/);
    }
  });
});

test('no text gives raw HTML or a link that runs', () => {
  const pieces = [
    ...'`*_[]()<>#-:!&\\|" \n',
    '\n\n',
    '<b>',
    '</script>',
    '](',
    '[r]',
    '[r]: ',
    'javascript:x',
    '&lt;',
    '    ',
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 20 }).map((parts) => `a${parts.join('')}a`);
  const property = fc.property(texts, (text) => {
    const files = outputsFor(text);
    const page = fromHtml(files.get('index.html'));
    const attributes = parseGfm(files.get('attributes/t.md'));
    expect(attributes.filter(({ type }) => type === 'tableRow').map(({ children }) => children.length)).toEqual([
      4, 4, 4,
    ]);
    const markdown = [...parseGfm(files.get('index.md')), ...attributes];
    const urls = [
      ...elements(page, 'a', 'img').map(({ properties }) => properties.href ?? properties.src),
      ...markdown.map(({ url }) => url),
    ];
    expect(urls.filter((url) => /^\s*javascript:/i.test(url))).toEqual([]);
    expect([elements(page, 'b').length, elements(page, 'script').length]).toEqual([0, 2]);
    expect(markdown.filter(({ type }) => type === 'html')).toEqual([]);
  });
  fc.assert(property, { ...FUZZ, numRuns: Math.ceil(FUZZ.numRuns / 4) });
});
