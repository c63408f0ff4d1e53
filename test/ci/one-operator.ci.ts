import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { Workspace } from '../../src/workspace/workspace.js';
import { sharedPath } from '../support/shared-data.js';

const folder = sharedPath('data/webnn');
const original = readFileSync(resolve(folder, 'index.bs'), 'utf8');

/** Replaces every `nth` match, so that many operators have a slip. */
function slipped(text, pattern, by, nth) {
  let count = 0;
  return text.replace(pattern, (match) => (++count % nth === 0 ? by : match));
}

const SLIPS = [
  [/^.*\[=MLGraphBuilder\/can not build=\].*\n/gm, '', 17],
  [/^.*\[=MLGraphBuilder\/validating operand=\].*\n/gm, '', 13],
  [/\{\{TypeError\}\}/g, '{{RangeError}}', 61],
  [/^.*\[=operator\/output=\].*\n/gm, '', 11],
  [/<td>\*output\*<\/td>/g, '<td></td>', 9],
  [/MLTensorLimits output;/g, '', 5],
];
const withSlips = SLIPS.reduce((text, slip) => slipped(text, ...slip), original);

/** An operator with a finding takes a whole reading. */
const STRIDE = 4;

const shown = (findings, op) =>
  findings
    .filter(({ ops }) => ops.length === 0 || ops.includes(op))
    .map(({ rule, span, message, related = [] }) => [
      rule,
      span.start,
      message,
      related.map((each) => each.span.start),
    ]);

test.each([
  ['as it is', original, 0],
  ['with slips', withSlips, 1],
])('reading one operator of WebNN %s finds in it what reading all does', async (_, text, first) => {
  const file = { path: 'index.bs', text };
  const whole = await new Workspace().readDocument(file);
  const workspace = new Workspace();
  let alone = 0;
  const ops = [...whole.operators.keys()].filter((_, index) => index % STRIDE === first);
  for (const op of ops) {
    const { findings, steps } = await workspace.readDocument(file, { ops: [op] });
    expect(shown(findings, op), op).toEqual(shown(whole.findings, op));
    if (steps.total < whole.steps.total) alone++;
  }
  console.log(`${alone} of ${ops.length} operators were read alone`);
  expect(alone).toBeGreaterThan(3);
});
