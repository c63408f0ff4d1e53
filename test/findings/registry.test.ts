import { expect, test } from 'vitest';
import { rulesManual } from '../../src/findings/registry/manual.js';

test('docs/rules.md is fresh (to write it: npm run generate)', async () => {
  await expect(rulesManual()).toMatchFileSnapshot('../../docs/rules.md');
});
