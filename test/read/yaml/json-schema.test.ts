import { expect, test } from 'vitest';
import { jsonSchemas } from '../../../src/read/yaml/json-schema.js';

test.each([...jsonSchemas()])('schema/%s is fresh (to write it: npm run generate)', async (name, text) => {
  await expect(text).toMatchFileSnapshot(`../../../schema/${name}`);
});
