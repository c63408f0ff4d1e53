// Describes the files for editors' YAML support. The reader never loads it: it needs positions, and has its own checks.
import * as z from 'zod';
import { SIMPLE_TYPES } from '../../language/attribute-type.js';
import { KEYS, type KeyOf } from './keys.js';
import { FORMAT } from './read-config.js';
import { TABLE_ID } from './read-table-file.js';

type Shape<Mapping extends keyof typeof KEYS> = Record<KeyOf<Mapping>, z.ZodType>;

const text = (description: string): z.ZodType => z.string().describe(description).optional();
const flag = (description: string): z.ZodType => z.boolean().describe(description).optional();
const oneOrMany = (item: z.ZodType): z.ZodType => z.union([item, z.array(item)]);
const byName = (value: z.ZodType, description: string): z.ZodType =>
  z.record(z.string(), value).describe(description).optional();

const identifier = z.string().regex(/^[A-Za-z_]\w*$/);
const words = oneOrMany(z.string());
const description = text('Markdown.');

const open = z.strictObject({ unchecked: z.string().describe('Shown in the cell.') } satisfies Shape<'openCell'>);

const cells = {
  description,
  types: z
    .union([z.string(), z.array(z.string()), open])
    .meta({ description: '`any`, a list of data types and type sets, or `same as NAME`.', examples: ['any'] }),
  ranks: z
    .union([z.string(), z.int().min(0), open])
    .meta({ description: '`N`, `4`, `0 to 2`, `1 to N`, `same as NAME` or an expression.', examples: ['N', '1 to N'] }),
  required: z
    .strictObject({
      types: words.optional(),
      ranks: z.union([z.string(), z.int().min(0)]).optional(),
    } satisfies Shape<'required'>)
    .describe('What every implementation must support. A `same as` cell inherits it.')
    .optional(),
};

const input = z.strictObject({
  ...cells,
  optional: flag('A call may leave it out.'),
  variadic: flag('It is a list of one operand or more.'),
} satisfies Shape<'input'>);

const output = z.strictObject({
  ...cells,
  when: text('The condition under which the output exists.'),
  variadic: flag('It stands for all outputs that remain.'),
} satisfies Shape<'output'>);

const attribute = z.strictObject({
  description,
  type: z.union([z.string(), z.array(z.union([z.string(), z.number(), z.boolean()]))]).meta({
    description: 'A simple type, an enum such as `[a, b]`, `list of` one of these, or `uint or list of uint`.',
    examples: [...SIMPLE_TYPES, 'list of uint'],
  }),
  default: z.unknown().describe('The value that an absent argument takes.').optional(),
  optional: flag('A call may leave it out. Steps test it with `given(name)`.'),
} satisfies Shape<'attribute'>);

const example = z.strictObject({
  call: z.string().describe('Such as `name(float32[2,3], axis=0)`.'),
  gives: words.describe('`error`, or the outputs, such as `float32[2], float32[3]`.'),
} satisfies Shape<'example'>);

const options = z
  .union([
    identifier,
    z.literal(false),
    z.strictObject({ dictionary: identifier, name: identifier.optional() } satisfies Shape<'options'>),
  ])
  .describe('The dictionary that holds the optional arguments.')
  .optional();

const allow = z
  .strictObject(Object.fromEntries(KEYS.allow.map((rule) => [rule, words.optional()])))
  .describe('For each rule, the words or names that it lets pass.')
  .optional();

const table = z.strictObject({
  op: oneOrMany(identifier).describe("The operator's name, or a family that shares one table and one algorithm."),
  id: z.string().regex(TABLE_ID).describe("The table's HTML id and file name.").optional(),
  caption: text("The table's whole caption, as plain text."),
  category: text('The heading that it stands under on the reference page.'),
  summary: text('One sentence of Markdown.'),
  description,
  members: byName(z.string(), 'A summary for each member of the family.'),
  options,
  positional: words.describe('The arguments before the options dictionary, in order.').optional(),
  inputs: byName(input, 'Tensor arguments. Their cells are rules: a call outside them is rejected.'),
  attributes: byName(attribute, 'Arguments that are not tensors.'),
  outputs: byName(output, 'Results. Their cells are claims, which are checked against the steps.'),
  steps: text('A `|` block of `let`, `require` and `return` lines.'),
  examples: oneOrMany(example).describe('Calls and their results, which are checked.').optional(),
  allow,
} satisfies Shape<'table'>);

const config = z.strictObject({
  format: z.literal(FORMAT).describe('The version of this file format.'),
  dataTypes: words.describe('Every data type.'),
  title: text("The reference page's title."),
  credit: text('Markdown: where the facts come from, and under which licence.'),
  typeSets: byName(words, 'Named lists of data types.'),
  functions: byName(
    z.strictObject({ parameters: words.optional(), steps: z.string() } satisfies Shape<'function'>),
    'Functions that the steps of every operator can call.',
  ),
  limits: z
    .strictObject({
      minDimension: z.int().min(0).max(1).optional(),
      maxDimension: z.int().min(1).optional(),
      maxElements: z.int().min(1).optional(),
    } satisfies Shape<'limits'>)
    .describe('The sizes that a tensor can have.')
    .optional(),
  ignoredArguments: words.describe('Arguments that any call may carry, and that no operator reads.').optional(),
  document: text('A Bikeshed file. An operator with no `steps` runs the steps that it states.'),
  idPrefix: text('What default table ids start with.'),
  options,
  links: z
    .strictObject({
      interface: text('The WebIDL interface that has the operators as methods.'),
      tensorInterface: text('The WebIDL interface of an operand.'),
      dataTypeEnum: text('The WebIDL enum of the data types.'),
      url: text('The address of the published specification.'),
    } satisfies Shape<'links'>)
    .optional(),
  glossary: byName(z.string(), 'Terms and their Markdown definitions.'),
  allow,
} satisfies Shape<'config'>);

function emit(schema: z.ZodType, title: string): string {
  const json = z.toJSONSchema(schema.meta({ title }), {
    target: 'draft-7',
    override({ jsonSchema }): void {
      if (jsonSchema.additionalProperties === false) jsonSchema.patternProperties = { '^(x-|<<$)': {} };
    },
  });
  return `${JSON.stringify(json, null, 2)}\n`;
}

/** The files of schema/, by name. */
export function jsonSchemas(): Map<string, string> {
  return new Map([
    ['optable.json', emit(config, 'optable.yaml')],
    ['table.json', emit(table, 'An optable table')],
  ]);
}
