import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { jsonSchemas } from '../../scripts/generate/json-schema.js';
import { CONFIG, read } from '../support/definitions.js';
import { DOT, PACK, TYPED_CONFIG } from '../support/type-variables.js';

test.each([...jsonSchemas()])('schema/%s is fresh (to write it: npm run generate)', async (name, text) => {
  await expect(text).toMatchFileSnapshot(`../../schema/${name}`);
});

const TABLE = `inputs: {x: {types: any, ranks: N}}
outputs: {y: {types: any, ranks: N}}
steps: |
  return x
`;
const ajv = new Ajv({ strict: false });
const [fitsConfig, fitsTable] = [...jsonSchemas().values()].map((text) => ajv.compile(JSON.parse(text)));
const isRead = (table, config) => !read([table], config).findings.some(({ severity }) => severity === 'error');

test.each([
  ['op: f', true],
  ['op: f, g', true],
  ['op: []', false],
  ['op: f-g', false],
  ['op: f\nattributes:', true],
  ['op: f\nattributes: []', true],
  ['op: f\nexamples:\nid:\noptions:', true],
  ['op: f\ncategory: 2024', true],
  ['op: f\nattributes: {a-b: {type: int}}', false],
  ['op: f\nattributes: {if: {type: int}}', false],
  ['op: f\nattributes: {iffy: {type: int, optional: yes}}', true],
  ['op: f\nattributes: {a: {type: int, optional: maybe}}', false],
])('the schema and the reader agree on %j', (head, valid) => {
  const text = `${head}\n${TABLE}`;
  expect([fitsTable(parse(text)), isRead(text, CONFIG)]).toEqual([valid, valid]);
});

test.each([
  ['format: "1"\ndataTypes: [a]', true],
  ['format: 2\ndataTypes: [a]', false],
  ['format: 1\ndataTypes: []', false],
  ['format: 1\ndataTypes: a, b\nlimits:', true],
  ['format: 1\ndataTypes: a\nlimits: {maxDimension: "9"}', true],
  ['format: 1\ndataTypes: a\nlimits: {maxDimension: "0"}', false],
  ['format: 1\ndataTypes: a\ntypeSets: {a-b: [a]}', false],
])('the schema and the reader agree on %j', (text, valid) => {
  expect([fitsConfig(parse(text)), isRead(`op: f\n${TABLE}`, text)]).toEqual([valid, valid]);
});

test.each([
  [PACK, true],
  [DOT, true],
  [DOT.replace('In: float16', 'In: {a: b}'), false],
])('the schema and the reader agree on type variables, case %#', (text, valid) => {
  expect([fitsTable(parse(text)), isRead(text, TYPED_CONFIG)]).toEqual([valid, valid]);
});
