import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { groupBy } from '../../src/base/collections.js';
import { diffSteps } from '../../src/diff/diff-steps.js';
import { vectorsOf } from '../../src/engine/vectors/vectors.js';
import { callToJson, outcomeToJson } from '../../src/model/call.js';
import { boundsFor } from '../../src/model/report.js';
import { readDocument } from '../../src/workspace/document.js';
import { inferData } from '../../src/workspace/infer.js';
import { project } from '../support/cli.js';
import { sharedPath } from '../support/shared-data.js';

const data = (name) => sharedPath('data', name);
const FIXES = JSON.parse(readFileSync(data('webnn/history.json'), 'utf8'));
const WPT = readFileSync(data('wpt/cases.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);

/** Whether the interpreter alone shows that the two versions answer a call differently. */
function differs(versions, call) {
  const outcomes = versions.map((spec) => inferData(spec, call));
  if (outcomes.some(({ unread }) => unread)) return false;
  const [before, after] = outcomes.map(({ kind, outputs }) =>
    kind === 'accepted' ? JSON.stringify(outcomeToJson({ kind, outputs })) : kind,
  );
  return before !== after && !(outcomes.some(({ kind }) => kind === 'invalid') && !`${before}${after}`.includes('{'));
}

test("each of WebNN's fixes that changed an answer gets a call that shows it", () => {
  const folder = project();
  execFileSync('tar', ['-xf', data('webnn/history.tar.xz'), '-C', folder.root]);
  const counts = { shown: 0, undecided: 0, unchanged: 0 };
  const missed = [];
  for (const fixes of groupBy(FIXES, ({ buggy, fixed }) => buggy + fixed).values()) {
    const whole = [fixes[0].buggy, fixes[0].fixed].map((path) =>
      readDocument({ path, text: folder.read(`${path}.bs`) }),
    );
    for (const { id, ops } of fixes) {
      const versions = whole.map((spec) => ({
        ...spec,
        operators: new Map([...spec.operators].filter(([op]) => ops.includes(op))),
      }));
      const { calls, undecided } = diffSteps(...versions);
      for (const { call } of calls) expect(differs(versions, call), id).toBe(true);
      if (calls.length > 0) {
        counts.shown++;
        continue;
      }
      counts[undecided.length > 0 ? 'undecided' : 'unchanged']++;
      const vectors = versions.flatMap((spec) =>
        vectorsOf(spec, boundsFor(6)).vectors.map(({ call }) => callToJson(call)),
      );
      const common = versions[0].dataTypes.filter((type) => versions[1].dataTypes.includes(type));
      const isCommon = (call) =>
        [...JSON.stringify(call).matchAll(/"dataType":"(\w+)"/g)].every(([, type]) => common.includes(type));
      const tried = [...WPT.filter(({ op }) => ops.includes(op)), ...vectors].filter(isCommon);
      const call = tried.find((each) => differs(versions, each));
      if (call) missed.push({ id, call: JSON.stringify(call), undecided });
    }
  }
  console.log(`${FIXES.length} fixes: ${JSON.stringify(counts)}`);
  expect(missed).toEqual([]);
  expect(counts.shown).toBeGreaterThan(0);
});
