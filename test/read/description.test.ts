import { expect, test } from 'vitest';
import { verbatim } from '../../src/base/source.js';
import { readDescription } from '../../src/read/markdown/description.js';
import { pipeline } from '../../src/read/markdown/pipeline.js';

test('a line of words, signs and names in backticks has the tree that the Markdown parser gives it', () => {
  const signs = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
  const lines = [...signs, ...'\t\nα−\u00a0\u2028\ufeff😀'].flatMap((sign) => [
    ...(signs.includes(sign) ? [`${sign} a`, `A ${sign}b${sign} c${sign}`] : []),
    `A ${sign}\`b\`${sign} \`c_1\`${sign}\`d\``,
  ]);
  for (const text of lines) {
    expect(readDescription(verbatim({ path: 'a.yaml', text })).tree).toEqual(pipeline.parse(text));
  }
});
