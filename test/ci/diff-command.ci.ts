import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { project } from '../support/cli.js';
import { DEFINITIONS } from '../support/definitions-for-document.js';
import { DOCUMENT, edited } from '../support/document.js';

const files = { ...DEFINITIONS, 'index.bs': DOCUMENT, 'old.bs': edited('1 to 3', '2 to 3') };
const line = DOCUMENT.slice(0, DOCUMENT.indexOf('1 to 3')).split('\n').length;

test('definitions and the document that they rendered have no change', () => {
  expect(project(files).run('diff', 'index.bs', 'spec')).toMatchObject({ status: 0, stdout: 'No cell changed.\n' });
});

test('text names the cell, both places and the effect', () => {
  expect(project(files).run('diff', 'old.bs', 'spec').stdout).toBe(
    `scan: source, required ranks: widens what is required\n  - 2 to 3  (old.bs:${line})\n  + 1 to 3  (spec/scan.yaml:5)\n\n1 change (1 widening).\n`,
  );
});

test('JSON', () => {
  const { run } = project({ ...files, 'index.bs': edited('"u8" }', '"u4" }') });
  expect(JSON.parse(run('diff', 'index.bs', 'old.bs', '--format', 'json').stdout)).toEqual({
    changes: [
      {
        ops: ['scan'],
        table: 'limits-scan',
        operand: 'source',
        subject: 'required ranks',
        old: { text: '1 to 3', file: 'index.bs', line },
        new: { text: '2 to 3', file: 'old.bs', line },
        effect: 'narrows',
      },
    ],
    dataTypes: { added: ['u8'], removed: ['u4'] },
  });
});

test("Markdown is a table in which a cell's text stays text", () => {
  const { run } = project({ ...files, 'old.bs': edited('<td>1</td>', '<td>a | &#96;b &lt;img&gt; @all [x](y)</td>') });
  const tree = unified()
    .use(remarkParse)
    .use(remarkGfm)
    .parse(run('diff', 'old.bs', 'index.bs', '--format', 'markdown').stdout);
  const cells = tree.children[1].children[1].children.map(({ children }) => children.map(({ value }) => value).join());
  expect(cells).toEqual([
    'scan',
    'firstState',
    'allowed ranks',
    'a | `b <img> @all [x](y)',
    '1',
    'not known to widen or narrow',
  ]);
});

test('a source that fails to load is an error, and not a list of removed tables', () => {
  const { run } = project({ ...files, 'notes.txt': 'Hello', 'spec/scan.yaml': 'op: [scan' });
  expect(run('diff', 'index.bs', 'notes.txt')).toMatchObject({ status: 1, stdout: '' });
  expect(run('diff', 'index.bs', 'spec')).toMatchObject({ status: 1, stdout: '' });
  expect(run('diff', 'index.bs', 'none.bs').status).toBe(2);
});
