// Checks one document in each of the ways that must give the same report.
import { expect } from 'vitest';
import { caches } from '../../src/base/cache.js';
import { checkedToJson } from '../../src/workspace/report-json.js';
import { Workspace } from '../../src/workspace/workspace.js';

export async function withoutCaches(work) {
  caches.enabled = false;
  try {
    return await work();
  } finally {
    caches.enabled = true;
  }
}

/** The JSON report, with the calls that only the text report prints. */
export async function reportOn(spec, workspace, options) {
  const report = await workspace.check(spec, options);
  workspace.sweep();
  const json = checkedToJson({ report, findings: report.findings, baselined: 0 });
  const findings = json.findings.map((finding, at) => ({ ...finding, callText: report.findings[at].callText }));
  return { ...json, findings };
}

export async function checkText(text, workspace = new Workspace(), options = {}) {
  return reportOn(await workspace.readDocument({ path: 'index.bs', text }, options), workspace, options);
}

/**
 * What a report says of one operator, by the text of each line and not its number. A finding that operators share has
 * the place and the call of the first of them, so of the rules that have one in `whole` only the ids are given.
 */
export function partOf(report, op, text, whole = report) {
  const lines = text.split('\n');
  const isAbout = ({ ops }) => ops.length === 0 || ops.includes(op);
  const shared = whole.findings.filter((each) => isAbout(each) && each.ops.length > 1).map(({ rule }) => rule);
  const findings = report.findings
    .filter(isAbout)
    .map(({ rule, line, column, message, callText }) =>
      shared.includes(rule) ? rule : `${rule} ${lines[line - 1]} ${column} ${message} ${callText}`,
    );
  return { ...report.operators.find((each) => each.op === op), findings: [...new Set(findings)].sort() };
}

export function shuffled(items, { integer }) {
  const rest = [...items];
  return items.map(() => rest.splice(integer(0, rest.length - 1), 1)[0]);
}

/** The workspaces of the language server and of watch mode, which outlive an edit. */
export const warmWorkspaces = () => [new Workspace({ followsEdits: true }), new Workspace()];

/** `reordered` has the same operators as `text`, and each of `ops` is checked alone. Gives the report. */
export async function expectSameEveryWay({ text, reordered, ops, warm, story }) {
  const whole = await checkText(text);
  expect(await withoutCaches(() => checkText(text)), `without caches: ${story}`).toEqual(whole);
  for (const workspace of warm) expect(await checkText(text, workspace), `after an edit: ${story}`).toEqual(whole);
  const other = await checkText(reordered);
  for (const { op } of whole.operators) {
    expect(partOf(other, op, reordered, whole), `in another order: ${story}`).toEqual(partOf(whole, op, text));
  }
  for (const op of ops) {
    const alone = await checkText(text, new Workspace(), { ops: [op] });
    expect(partOf(alone, op, text, whole), `with --op: ${story}`).toEqual(partOf(whole, op, text));
    expect(alone.steps).toEqual(whole.steps);
  }
  return whole;
}
