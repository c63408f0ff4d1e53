import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readDocument } from '../../src/workspace/document.js';
import { compareWithPeggy } from '../support/peggy.js';
import { sharedPath } from '../support/shared-data.js';

const outcome = compareWithPeggy();

// These tests run again here, so that both parsers get their sentences. Peggy's has no cache, and so would take too
// long on the deep nesting of limits.test.ts.
const suites = import.meta.glob(['../read/bikeshed/prose/*.test.ts', '!**/limits.test.ts']);
for (const load of Object.values(suites)) await load();

test("on those tests' sentences, WebNN's and its edits', the matcher does as Peggy's parser does", () => {
  const lines = readFileSync(sharedPath('data/webnn/index.bs'), 'utf8').split('\n');
  readDocument({ path: 'index.bs', text: lines.join('\n') });
  // Each edited step is put after the step that it replaces, so that one reading parses them all.
  const edited = lines.map((line) => [line]);
  for (const { line, from, to } of JSON.parse(readFileSync(sharedPath('data/webnn/edits.json'), 'utf8'))) {
    edited[line - 1].push(lines[line - 1].replace(from, () => to));
  }
  readDocument({ path: 'index.bs', text: edited.flat().join('\n') });
  console.log(`${outcome.read} inputs were read and ${outcome.refused} refused`);
  expect(outcome.differences).toEqual([]);
  expect(outcome.read).toBeGreaterThan(1000);
});
