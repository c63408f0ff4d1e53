import { toString as plainText } from 'mdast-util-to-string';
import { expect, test } from 'vitest';
import { verbatim } from '../../../src/base/source.js';
import { readDescription } from '../../../src/read/markdown/description.js';

const blocksOf = (text) =>
  readDescription(verbatim({ path: 'f.yaml', text })).tree.children.map((node) => plainText(node));

test('a line that only looks like the definition of a link stays text', () => {
  expect(blocksOf('Sizes:\n\n[N]: batch\n[C]: channels')).toEqual(['Sizes:', '[N]: batch', '[C]: channels']);
});

test.each([
  'See [it].\n\n[it]: guide',
  'See it.\n\n[unused]: https://example.org',
  'See it.\n\n[//]: # (A remark.)',
  'See it.\n\n[comment]: <> (A remark.)',
])('a link definition or a comment is not shown: %j', (text) => {
  expect(blocksOf(text)).toEqual(['See it.']);
});
