import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkSource } from '../../src/host/check-source.js';
import { checkedToJson } from '../../src/workspace/report-json.js';
import { checkText, expectSameEveryWay, shuffled, warmWorkspaces, withoutCaches } from '../support/every-way.js';
import { FUZZ } from '../support/fuzz.js';
import { randomFrom } from '../support/random.js';
import { tryRandomDocuments } from '../support/random-documents.js';
import { sharedPath } from '../support/shared-data.js';

const seed = Number(process.env.FUZZ_SEED ?? 2);
const random = randomFrom(seed);
const original = readFileSync(sharedPath('data/webnn/index.bs'), 'utf8');
const edits = shuffled(JSON.parse(readFileSync(sharedPath('data/webnn/edits.json'), 'utf8')), random);

function edited(text, { line, from, to }) {
  const lines = text.split('\n');
  return lines
    .with(
      line - 1,
      lines[line - 1].replace(from, () => to),
    )
    .join('\n');
}

/** Each operator's section has a heading of the third level. */
function reorder(text) {
  const sections = text.split(/^(?=#{1,3} )/m);
  const hasTable = (section) => section.startsWith('### ') && section.includes('<table id=tensor-limits-');
  const moved = shuffled(sections.filter(hasTable), random);
  expect(moved.length).toBeGreaterThan(40);
  return sections.map((section) => (hasTable(section) ? moved.pop() : section)).join('');
}

const warm = warmWorkspaces();
const expectSame = (text, ops, story) => expectSameEveryWay({ text, reordered: reorder(text), ops, warm, story });

test('WebNN gives one report: without caches, in any order and with --op', async () => {
  const { ops } = await expectSame(
    original,
    shuffled([...new Set(edits.map(({ op }) => op))], random).slice(0, 2),
    'WebNN',
  );
  expect(ops.passed).toBeGreaterThan(ops.total / 2);
});

// A check takes seconds, so each round makes several edits, on lines of their own. FUZZ_RUNS=2000 makes them all.
test('so do its edits, also in a workspace that has checked the text before them', async () => {
  let waiting = edits;
  for (let round = 0; round < FUZZ.numRuns / 50 && waiting.length > 0; round++) {
    const batch = [...new Map(waiting.map((edit) => [edit.op, edit])).values()]
      .filter((edit, at, all) => all.findIndex(({ line }) => line === edit.line) === at)
      .slice(0, 8);
    waiting = waiting.filter((edit) => !batch.includes(edit));
    // The server gets them one by one, as a single change that spans them all would leave it little to keep.
    const stages = batch.map((_, at) => batch.slice(0, at).reduce(edited, original));
    for (const text of stages) await checkText(text, warm[0]);
    const ops = batch.slice(0, 2).map(({ op }) => op);
    await expectSame(batch.reduce(edited, original), ops, batch.map(({ id }) => id).join());
  }
  console.log(`${edits.length - waiting.length} of ${edits.length} edits were tried`);
});

test('so do random documents', async () => {
  const verdicts = await tryRandomDocuments(1000 * seed, Math.ceil(FUZZ.numRuns / 2));
  console.log(verdicts);
  expect(Math.min(verdicts.passed, verdicts.failed)).toBeGreaterThan(FUZZ.numRuns / 2);
});

test('spec/ gives one report with and without caches', async () => {
  const check = async () => checkedToJson(await checkSource('spec', { hints: true }));
  expect(await withoutCaches(check)).toEqual(await check());
});
