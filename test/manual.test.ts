import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { toString as textOf } from 'mdast-util-to-string';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { visit } from 'unist-util-visit';
import { expect, test } from 'vitest';
import { project } from './support/cli.js';
import { CONFIG } from './support/small-spec.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (name) => readFileSync(join(root, name), 'utf8').replaceAll('\r\n', '\n');

const PAGES = [
  'README.md',
  ...readdirSync(join(root, 'docs')).map((name) => join('docs', name)),
  ...readdirSync(join(root, 'examples')).map((name) => join('examples', name, 'README.md')),
].filter((name) => name.endsWith('.md') && existsSync(join(root, name)));

/** A page's relative links, and its headings' anchors as GitHub makes them. */
function outline(name) {
  const links = [];
  const anchors = [];
  visit(unified().use(remarkParse).use(remarkGfm).parse(read(name)), (node) => {
    if (node.url && !URL.canParse(node.url)) links.push(node.url);
    if (node.type !== 'heading') return;
    const words = textOf(node).replace(/[^\w -]/g, '');
    anchors.push(words.toLowerCase().replaceAll(' ', '-'));
  });
  return { links, anchors };
}

test("the README's definition gives the README's finding", () => {
  const [, definition, finding] = /```yaml\n(.*?)```\n\n```\n(.*?)```/s.exec(read('README.md'));
  const { run } = project({ 'spec/optable.yaml': CONFIG, 'spec/where.yaml': definition });
  expect(run('check').stdout).toContain(finding);
});

test('every link leads to a file, and to a heading that it has', () => {
  const outlines = new Map(PAGES.map((name) => [name, outline(name)]));
  const broken = [...outlines].flatMap(([name, { links }]) =>
    links
      .filter((link) => {
        const [path, anchor] = link.split('#');
        const target = path ? join(dirname(name), path) : name;
        return anchor ? !outlines.get(target)?.anchors.includes(anchor) : !existsSync(join(root, target));
      })
      .map((link) => `${name}: ${link}`),
  );
  expect(outlines.get('README.md').links).toContain('docs/commands.md');
  expect(broken).toEqual([]);
});
