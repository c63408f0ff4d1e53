import { expect, test } from 'vitest';
import { Anchor } from '../../src/base/anchor.js';
import { isEqual } from '../../src/base/deep-equal.js';
import { spanAt, textOf } from '../../src/base/source.js';

const fileOf = (text) => ({ path: 'index.bs', text });
const wordOf = (file, word) => spanAt(file, file.text.indexOf(word), file.text.indexOf(word) + word.length);

/** Takes a span of each word in the first text, then edits that into each later text in turn. */
function afterEdits(words, first, ...later) {
  const anchor = new Anchor(fileOf(first), []);
  const spans = words.map((word) => wordOf(anchor.file, word));
  for (const text of later) anchor.moveTo(fileOf(text), []);
  return { spans, file: anchor.file };
}

test('a span follows every edit made since it was last read', () => {
  const words = ['one', 'three'];
  const { spans, file } = afterEdits(
    words,
    ' one two three ',
    ' one 2 three ',
    'zero: one 2 three ',
    'zero: one 2 three four',
  );
  expect(spans.map(textOf)).toEqual(words);
  expect(spans.map((span, at) => isEqual(span, wordOf(file, words[at])))).toEqual([true, true]);
});

test('a span whose text was edited equals no other, even at the same offsets', () => {
  const { spans, file } = afterEdits(['two'], 'one two three', 'one too three');
  expect(textOf(spans[0])).toBe('too');
  expect(isEqual(spans[0], wordOf(file, 'too'))).toBe(false);
});

test('a change that shows only in a view counts as an edit', () => {
  const anchor = new Anchor(fileOf('a  b c'), ['a  b c']);
  const span = wordOf(anchor.file, 'b');
  anchor.moveTo(fileOf('a #b c'), ['a     ']);
  expect(isEqual(span, wordOf(anchor.file, 'b'))).toBe(false);
});

test('a span between two distant edits follows both, and still equals a new one', () => {
  const words = ['three', 'five'];
  const { spans, file } = afterEdits(
    words,
    ' one\n two\n three\n four\n five\n 6',
    ' 1\n 1\n two\n three\n five\n six',
  );
  expect(spans.map((span, at) => isEqual(span, wordOf(file, words[at])))).toEqual([true, true]);
});
