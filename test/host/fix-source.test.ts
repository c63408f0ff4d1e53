import { writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { wordIn } from '../../src/base/source.js';
import { newFinding } from '../../src/findings/finding.js';
import { replacement } from '../../src/findings/fix.js';
import { checkSource } from '../../src/host/check-source.js';
import { fixSource } from '../../src/host/fix-source.js';
import { checkedToJson } from '../../src/workspace/report-json.js';
import { Workspace } from '../../src/workspace/workspace.js';
import { project } from '../support/cli.js';
import { DOCUMENT, edited } from '../support/document.js';
import { withoutCaches } from '../support/every-way.js';
import { CHOOSE, SPEC, STRETCH } from '../support/small-spec.js';

const LINK = '<td>{{ScanOptions/firstState}}';
const WRONG_LINK = edited(LINK, '<td>{{Options/firstState}}');

test.each([
  ['as it is', (text) => text],
  ['with CR', (text) => text.replaceAll('\n', '\r')],
  ['with CRLF and a byte order mark', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('a fix changes no other byte of a document %s, and a second run nothing', async (_, saved) => {
  const { path, read } = project({ 'index.bs': saved(WRONG_LINK) });
  expect((await fixSource(path('index.bs'), {})).fixed).toHaveLength(1);
  expect(read('index.bs')).toBe(saved(DOCUMENT));
  expect(await fixSource(path('index.bs'), {})).toEqual({ fixed: [], refused: [], paths: [] });
});

test('the JSON report gives the edit', async () => {
  const { findings } = checkedToJson(await checkSource(project({ 'index.bs': WRONG_LINK }).path('index.bs')));
  const [{ line, column, endColumn, fix }] = findings.filter((finding) => finding.fix);
  expect(fix.edits).toMatchObject([{ line, column, endLine: line, endColumn, text: '{{ScanOptions/firstState}}' }]);
});

/** Fixes `stretch` with a rule that asks for each of these replacements, wherever the old text occurs. */
async function fixedWith(replacements) {
  class WithRule extends Workspace {
    async check(spec, options) {
      const report = await super.check(spec, options);
      const { file } = spec.operators.get('stretch').span;
      const findings = Object.entries(replacements).flatMap(([from, to]) => {
        if (!file.text.includes(from)) return [];
        const span = wordIn({ file, start: 0, end: file.text.length }, from);
        return [newFinding('doc-spelling', span, from, { fix: replacement(span, to) })];
      });
      return { ...report, findings: [...report.findings, ...findings] };
    }
  }
  const { path, read } = project(SPEC);
  const { refused } = await fixSource(path('spec'), { workspace: new WithRule() });
  return { text: read('spec/stretch.yaml'), refused: refused.map(({ message }) => message) };
}

test('fixes that overlap are made in turn', async () => {
  const { text } = await fixedWith({ 'a vector': 'one vector', 'vector by': 'vector, by' });
  expect(text).toBe(STRETCH.replace('a vector by', 'one vector, by'));
});

test('a fix that would add an error is not kept, and the others are', async () => {
  const { text, refused } = await fixedWith({ Lengthens: 'Extends', floor: 'flour', 'a vector': 'one vector' });
  expect(text).toBe(STRETCH.replace('Lengthens a', 'Extends one'));
  expect(refused).toEqual(['floor']);
});

test('the same fixes are kept whether or not the trials are cached', async () => {
  // Once the first fix is kept, the second is tried with it, which repeats the first trial.
  const fixing = () => fixedWith({ Lengthens: 'Extends', floor: 'flour' });
  const checks = vi.spyOn(Workspace.prototype, 'check');
  const fixed = await fixing();
  const withCache = checks.mock.calls.length;
  expect(await withoutCaches(fixing)).toEqual(fixed);
  expect(checks.mock.calls.length - withCache).toBeGreaterThan(withCache);
  checks.mockRestore();
});

test('where one of two files cannot be written, neither changes', async () => {
  const wrong = {
    'spec/choose.yaml': CHOOSE.replace('outputs:', 'Outputs:'),
    'spec/stretch.yaml': STRETCH.replace('floor(', 'Floor('),
  };
  const { path, read } = project({ ...SPEC, ...wrong });
  const saved = `${wrong['spec/stretch.yaml']}# Saved meanwhile.\n`;
  class Interrupted extends Workspace {
    check(spec, options) {
      writeFileSync(path('spec/stretch.yaml'), saved);
      return super.check(spec, options);
    }
  }
  await expect(fixSource(path('spec'), { workspace: new Interrupted() })).rejects.toThrow(/nothing was written/);
  expect([read('spec/choose.yaml'), read('spec/stretch.yaml')]).toEqual([wrong['spec/choose.yaml'], saved]);
});
