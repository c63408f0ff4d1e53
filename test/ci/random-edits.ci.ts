import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DOCUMENT_FILES, FOLDER_FILES, LINKED_FILES } from '../support/edited-sources.js';
import { tryRandomEdits } from '../support/random-edits.js';
import { sharedPath } from '../support/shared-data.js';

const seed = Number(process.env.FUZZ_SEED ?? 2);
const runs = Number(process.env.FUZZ_RUNS ?? 50);

test("after each random edit to WebNN's document, the server shows what a fresh check finds", async () => {
  const text = readFileSync(sharedPath('data/webnn/index.bs'), 'utf8');
  const count = Math.ceil(0.6 * runs);
  const { reports } = await tryRandomEdits({
    files: { 'index.bs': text },
    source: 'index.bs',
    seed,
    count,
    together: 3,
  });
  expect(reports).toBeGreaterThan(count / 3);
});

test.each([
  ['a small folder', { files: FOLDER_FILES, source: 'spec' }],
  [
    'a small document',
    { files: DOCUMENT_FILES, source: 'index.bs', names: ['index.bs', 'index.bs', 'parts/shared.bs'] },
  ],
  ['the two linked', { files: LINKED_FILES, source: 'spec', names: ['index.bs', ...Object.keys(LINKED_FILES)] }],
])('and after many edits to %s', async (_, trial) => {
  const { rules } = await tryRandomEdits({ ...trial, seed, count: 5 * runs });
  expect(rules.size).toBeGreaterThan(8);
});
