import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project } from './support/cli.js';
import { CONFIG } from './support/small-spec.js';

test("the README's definition gives the README's finding", () => {
  const readme = readFileSync(new URL('../README.md', import.meta.url), 'utf8').replaceAll('\r\n', '\n');
  const [, definition, finding] = /```yaml\n(.*?)```\n\n```\n(.*?)```/s.exec(readme);
  const { run } = project({ 'spec/optable.yaml': CONFIG, 'spec/where.yaml': definition });
  expect(run('check').stdout).toContain(finding);
});
