import { expect, test } from 'vitest';
import { verbatim } from '../../src/base/source.js';
import { readDescription } from '../../src/read/markdown/description.js';
import { parseMarkdown } from '../../src/read/markdown/pipeline.js';

test('a line of words and signs has the tree that the Markdown parser gives it', () => {
  const signs = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
  for (const text of signs.flatMap((sign) => [`${sign} a`, `A ${sign}b${sign} c${sign}`])) {
    expect(readDescription(verbatim({ path: 'a.yaml', text })).tree).toEqual(parseMarkdown(text));
  }
});
