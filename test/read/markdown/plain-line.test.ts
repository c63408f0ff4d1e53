import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pipeline } from '../../../src/read/markdown/pipeline.js';
import { parsePlainLine } from '../../../src/read/markdown/plain-line.js';
import { FUZZ } from '../../support/fuzz.js';

test('a plain line is parsed as the pipeline parses it', () => {
  const plain = fc.constantFrom(...'ab1 ,.;:\'"()/+=?-', '`x`', '`a_1`');
  const marked = fc.constantFrom(...'`_*[]<&\\!#\n\t');
  const piece = fc.oneof({ arbitrary: plain, weight: 10 }, marked);
  let taken = 0;
  const property = fc.property(fc.array(piece), (pieces) => {
    const text = `A${pieces.join('')}`;
    const tree = parsePlainLine(text);
    if (!tree) return;
    taken++;
    expect(tree.children).toEqual(pipeline.parse(text).children);
  });
  fc.assert(property, FUZZ);
  expect(taken).toBeGreaterThan(FUZZ.numRuns / 4);
});
