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
  'CHANGELOG.md',
  'CONTRIBUTING.md',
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

const blocksOf = (name, language) =>
  [...read(name).matchAll(/^```(\w*)\n(.*?)^```/gms)].filter((match) => match[1] === language).map((match) => match[2]);

test("each of the tutorial's commands prints what the tutorial shows, and the last writes its table", () => {
  const folder = project();
  const [definition, correction] = blocksOf('docs/tutorial.md', 'yaml');
  const [init, check, infer, checkAgain, render, ...others] = blocksOf('docs/tutorial.md', 'console');
  const follow = (block, status) => {
    const [, command, output] = /^\$ optable (.*?)\n(.*)/s.exec(block);
    const args = command.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));
    expect(folder.run(...args)).toMatchObject({ status, stdout: expect.stringContaining(output) });
  };

  follow(init, 0);
  folder.write('spec/ops/sum.yaml', definition);
  follow(check, 1);
  follow(infer, 0);
  folder.write('spec/ops/sum.yaml', definition.split('\n').with(11, correction.trimEnd()).join('\n'));
  follow(checkAgain, 0);
  follow(render, 0);
  expect(others).toEqual([]);
  const [table] = /^\|.*\|\n/ms.exec(read('docs/tutorial.md'));
  expect(folder.read('out/tables/tensor-limits-sum.md')).toContain(table);
});

test('each source file that the architecture names exists', () => {
  const named = [...read('docs/architecture.md').matchAll(/`((?!test\/)[\w-]+\/[\w/-]+\.(?:ts|peggy))`/g)];
  expect(named.length).toBeGreaterThan(30);
  expect(named.map(([, path]) => path).filter((path) => !existsSync(join(root, 'src', path)))).toEqual([]);
});
