import { expect, test } from 'vitest';
import { cached, cachedByText } from '../../src/base/cache.js';
import { Memo, MemoKey } from '../../src/base/memo.js';
import { Workspace } from '../../src/workspace/workspace.js';
import { FOLDER_FILES } from '../support/edited-sources.js';
import { checkText, reportOn, withoutCaches } from '../support/every-way.js';
import { FUZZ } from '../support/fuzz.js';
import { documentOf, tryRandomDocuments } from '../support/random-documents.js';

test('the switch turns off each kind of cache', async () => {
  const [map, memo, key, byText] = [new Map(), new Memo(), new MemoKey(), cachedByText(() => ({}))];
  const kinds = [() => cached(map, 'a', () => ({})), () => memo.get(key, 'a', [], () => ({})), () => byText('a')];
  const keeps = () => kinds.map((ask) => Object.is(ask(), ask()));
  expect(keeps()).toEqual([true, true, true]);
  expect(await withoutCaches(keeps)).toEqual([false, false, false]);
});

test.each([
  ['|ratio| is 0.5', 'failed'],
  ['|ratio| is 0.5 and |ratio| is less than 0.25', 'passed'],
  ['0.1 + 0.2 is 0.3', 'failed'],
  ['|count| is 18446744073709551615', 'failed'],
  ['9007199254740993 is 9007199254740992', 'passed'],
])('"If %s" means the same in each operator that has it', async (condition, verdict) => {
  const steps = [`If ${condition}, then [=list/append=] 1 to |shape|.`];
  const text = documentOf(['first', 'second'].map((op) => ({ op, ranks: 'same as {{input}}', steps })));
  expect((await checkText(text)).operators.map((each) => each.verdict)).toEqual([verdict, verdict]);
});

test('random documents give one report: without caches, after an edit, in any order and with --op', async () => {
  const { passed, failed } = await tryRandomDocuments(FUZZ.seed, Math.ceil(FUZZ.numRuns / 10));
  expect(Math.min(passed, failed)).toBeGreaterThan(FUZZ.numRuns / 10);
});

test("a family's members share a proof, and each is shown with a call of its own", async () => {
  const family = FOLDER_FILES['spec/ops/keep.yaml']
    .replace('op: keep', 'op: [keep, hold]')
    .replace('ranks: same as input', 'ranks: 1');
  const config = { path: 'optable.yaml', text: FOLDER_FILES['spec/optable.yaml'] };
  const check = async (workspace, ops?) =>
    reportOn(await workspace.readDefinitions(config, [{ path: 'keep.yaml', text: family }], { ops }), workspace, {
      ops,
    });
  const workspace = new Workspace();
  expect(await check(workspace)).toEqual(await withoutCaches(() => check(new Workspace())));
  const alone = await check(workspace, ['hold']);
  expect(alone.findings.flatMap(({ call }) => call?.op ?? [])).toEqual(['hold']);
  expect(alone).toEqual(await check(new Workspace(), ['hold']));
});
