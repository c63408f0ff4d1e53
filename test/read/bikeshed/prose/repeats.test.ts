import { expect, test } from 'vitest';
import { parseSentence } from '../../../../src/english/parse.js';
import { expand } from '../../../../src/read/bikeshed/markup/expand.js';
import { Library } from '../../../../src/read/bikeshed/prose/library.js';
import { readBikeshed } from '../../../../src/read/bikeshed/read-document.js';
import { proseDocument, THROW } from '../../../support/prose.js';

test.each([
  `If |input|'s [=MLOperand/rank=] is not 2 or 3, then ${THROW}`,
  'Let |sizes| be « 0.1, |a| + 1 »',
  'Colourless ideas sleep furiously',
])('a repeat of %j reads as it would alone', (sentence) => {
  const text = proseDocument(`1. ${sentence}.\n1. ${sentence}.`);
  const { declared } = readBikeshed(expand({ path: 'index.bs', text }), { steps: false });
  const library = new Library(declared);
  for (const start of [text.indexOf(sentence), text.lastIndexOf(sentence)]) {
    const span = { file: declared.outline.file, start, end: start + sentence.length };
    const tokens = library.tokens(span);
    expect(library.parse(tokens, span)).toEqual(parseSentence(tokens));
  }
});
