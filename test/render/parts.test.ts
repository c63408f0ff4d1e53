import { fromHtml } from 'hast-util-from-html';
import { expect, test } from 'vitest';
import { PARTS } from '../../src/base/public-data.js';
import { found, read } from '../support/definitions.js';
import { elements, textIn } from '../support/html.js';
import { rendered, specOf, tensorIr } from '../support/tensor-ir.js';

const ALL = ['html', 'markdown', 'bikeshed'];
const cellsIn = (html) => elements(fromHtml(html), 'td').map(textIn);

test('each part has its folder, and only the table is written by default', () => {
  const folders = (parts) =>
    new Set([...rendered(specOf(tensorIr()), ALL, { parts }).keys()].map((path) => path.replace(/\/.*\./, '/*.')));
  const inFormats = (folder) => ['html', 'md', 'bs'].map((extension) => `${folder}/*.${extension}`);
  expect(folders(undefined)).toEqual(new Set(['index.html', 'index.md', ...inFormats('tables')]));
  expect(folders(['attributes', 'constraints'])).toEqual(
    new Set(['index.html', 'index.md', ...inFormats('attributes'), ...inFormats('constraints')]),
  );
});

test('the attributes table has types, defaults and descriptions, with no link into the reference page', () => {
  const spec = specOf(tensorIr(['view', 'How many bytes', 'How many bytes of the [buffer]() of `subview`']));
  const html = rendered(spec, ['html'], { parts: ['attributes'] }).get('attributes/constraints-view.html');
  expect(cellsIn(html).slice(-3)).toEqual([
    'uint',
    '0',
    'How many bytes of the buffer of subview lie before the first element.',
  ]);
  expect(html).not.toContain('href');
});

test('a part can be overridden', () => {
  const overrides = {
    'markdown/constraints.hbs': '{{#each lists}}{{#each constraints}}{{label}} {{reason}};{{/each}}{{/each}}',
  };
  const files = rendered(specOf(tensorIr()), ['markdown'], { parts: ['constraints'], overrides });
  expect(files.get('constraints/constraints-view.md')).toBe(
    'C1 shape has an invalid dimension;C2 the buffer is too short;',
  );
});

test('a display name is shown as text, except in a Bikeshed table, which must read back', () => {
  const spec = specOf(tensorIr(['view', 'type: dataType', 'type: dataType\n    default: c64']));
  const files = rendered(spec, ALL, { parts: PARTS });
  for (const path of [
    'tables/constraints-select.html',
    'attributes/constraints-view.html',
    'constraints/constraints-view.html',
    'constraints/constraints-view.bs',
  ]) {
    expect(files.get(path)).toContain('<code>complex&lt;f32&gt;</code>');
    expect(files.get(path)).not.toContain('c64');
  }
  expect(files.get('index.html')).toContain('<th scope="col">complex&lt;f32&gt;</th>');
  expect(files.get('tables/constraints-select.md')).toContain('`complex<f32>`');
  expect(files.get('tables/constraints-select.bs')).toContain('"c64"');
});

test('only a data type has a display name', () => {
  const spec = read([], 'format: 1\ndataTypes: [float32]\ndisplayNames: {float23: f}\n');
  expect(found(spec)).toContainEqual(['unknown-name', 'float23', expect.stringContaining('Did you mean `float32`?')]);
});
