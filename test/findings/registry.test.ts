import { expect, test } from 'vitest';
import { SECTIONS } from '../../scripts/generate/rule-meanings.js';
import { rulesManual } from '../../scripts/generate/rules-page.js';
import { RULES } from '../../src/findings/registry.js';

test('each rule has one meaning in scripts/generate/rule-meanings.ts', () => {
  expect(SECTIONS.flatMap(({ meanings }) => Object.keys(meanings))).toEqual(Object.keys(RULES));
});

test('docs/rules.md is fresh (to write it: npm run generate)', async () => {
  await expect(rulesManual()).toMatchFileSnapshot('../../docs/rules.md');
});
