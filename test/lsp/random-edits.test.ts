import { expect, test } from 'vitest';
import { DOCUMENT_FILES, FOLDER_FILES, LINKED_FILES } from '../support/edited-sources.js';
import { FUZZ } from '../support/fuzz.js';
import { tryRandomEdits } from '../support/random-edits.js';

test.each([
  ['a folder', { files: FOLDER_FILES, source: 'spec' }],
  ['a document', { files: DOCUMENT_FILES, source: 'index.bs', names: ['index.bs', 'index.bs', 'parts/shared.bs'] }],
  [
    'a folder with its document',
    { files: LINKED_FILES, source: 'spec', names: ['index.bs', ...Object.keys(LINKED_FILES)] },
  ],
])('after each random edit to %s, the server shows what a fresh check finds', async (_, trial) => {
  const count = Math.ceil(FUZZ.numRuns / 6);
  const { reports } = await tryRandomEdits({ ...trial, seed: FUZZ.seed, count });
  expect(reports).toBeGreaterThan(count / 4);
});
