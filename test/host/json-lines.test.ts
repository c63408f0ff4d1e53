import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseExactJson } from '../../src/base/exact-json.js';
import { formatNumber } from '../../src/base/number.js';
import { readLines } from '../../src/host/json-lines.js';
import { MAX_LINE_LENGTH } from '../../src/language/limits.js';
import { FUZZ } from '../support/fuzz.js';

async function linesOf(...chunks) {
  const lines = [];
  for await (const batch of readLines(chunks)) lines.push(...batch);
  return lines;
}

test('numbers that a double would round stay exact', () => {
  const numbers = parseExactJson('[9007199254740993, 0.99999999999999999999, -2, 1e400]');
  expect(numbers.map(formatNumber)).toEqual([
    '9007199254740993',
    '99999999999999999999/100000000000000000000',
    '-2',
    `1${'0'.repeat(400)}`,
  ]);
});

test('strings and keys come through the exact reading unchanged', () => {
  const unchanged = fc.property(fc.string({ unit: 'binary' }), fc.string(), fc.integer(), (key, text, number) => {
    const json = [{ [key]: text }, '"1234567890123456\\', number];
    expect(parseExactJson(JSON.stringify(json))).toEqual(json);
  });
  fc.assert(unchanged, FUZZ);
});

test.each([
  ['UTF-8', Buffer.from('\uFEFFé😀\n\nlast')],
  ['CR', Buffer.from('é😀\r\rlast')],
  ['CRLF', Buffer.from('é😀\r\n\r\nlast')],
  ['UTF-16 CRLF', Buffer.from('\uFEFFé😀\r\n\r\nlast', 'utf16le')],
  ['UTF-16', Buffer.from('\uFEFFé😀\n\nlast', 'utf16le')],
])('%s lines are whole wherever a chunk ends', async (_name, bytes) => {
  for (let cut = 2; cut < bytes.length; cut++) {
    expect(await linesOf(bytes.subarray(0, cut), bytes.subarray(cut))).toEqual(['é😀', '', 'last']);
  }
});

test('a line without end is not kept whole', async () => {
  const [long, next] = await linesOf(...new Array(12).fill(Buffer.alloc(2 ** 20, 'x')), Buffer.from('\nnext\n'));
  expect([long.length, next]).toEqual([MAX_LINE_LENGTH + 2 ** 20, 'next']);
});
