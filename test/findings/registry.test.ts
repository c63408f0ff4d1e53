import { expect, test } from 'vitest';
import { rulesManual } from '../../scripts/generate/rules-page.js';

test('docs/rules.md is fresh (to write it: npm run generate)', async () => {
  await expect(rulesManual()).toMatchFileSnapshot('../../docs/rules.md');
});
