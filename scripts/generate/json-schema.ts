// Generates the JSON schemas that give text editors completion for definition files. optable itself doesn't validate
// with them, because its reader needs source positions and has its own checks.

import * as z from 'zod';
import { RESERVED_WORDS } from '../../src/language/limits.js';
import { SIMPLE_TYPES } from '../../src/language/parse-cell.js';
import { KEYS, type KeyOf } from '../../src/read/yaml/fields.js';
import { FORMAT } from '../../src/read/yaml/read-config.js';
import { TABLE_ID } from '../../src/read/yaml/read-table-file.js';

type Shape<Mapping extends keyof typeof KEYS> = Record<KeyOf<Mapping>, z.ZodType>;

// The reader takes every scalar as text, so a number may be quoted, and a text may look like a number.
const scalar = z.union([z.string(), z.number(), z.boolean()]);
const whole = (least: number, most: number): z.ZodType => {
  const digits = most < 10 ? `^[${least}-${most}]$` : `^${least > 0 ? '0*[1-9]' : '\\d'}\\d*$`;
  return z.union([z.int().min(least).max(most), z.string().regex(new RegExp(digits))]);
};

/** `z.int()` accepts nothing above 2^53, but a limit may be larger. */
const limit = z.union([
  z
    .number()
    .min(1)
    .max(2 ** 63)
    .multipleOf(1),
  z.string().regex(/^0*[1-9]\d*$/),
]);
const number = z.union([z.number(), z.string().regex(/^[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?$/)]);

const optional = (value: z.ZodType, description: string): z.ZodType => value.describe(description).optional();
const text = (description: string): z.ZodType => optional(scalar, description);
const flag = (description: string): z.ZodType =>
  optional(
    z.union([z.boolean(), z.string().regex(/^(?:[Tt]rue|[Ff]alse|[Yy]es|[Nn]o|TRUE|FALSE|YES|NO)$/)]),
    description,
  );
const oneOrMany = (item: z.ZodType): z.ZodType => z.union([item, z.array(item)]);

const IDENTIFIER = '[A-Za-z_]\\w*';
const matching = (pattern: string): z.ZodString => z.string().regex(new RegExp(`^${pattern}$`));
const identifier = matching(IDENTIFIER);
const stepName = matching(`(?!(?:${[...RESERVED_WORDS].join('|')})$)${IDENTIFIER}`);
const outputName = matching(`${IDENTIFIER}(?:\\[\\d+\\])?`);
/** The brackets of a list may be left out. */
const identifiers = z.union([matching(`${IDENTIFIER}(?:\\s*,\\s*${IDENTIFIER})*,?`), z.array(identifier).min(1)]);
const words = oneOrMany(z.string());
const byName = (name: z.ZodString, value: z.ZodType, description: string): z.ZodType =>
  optional(z.union([z.record(z.union([name, z.literal('<<')]), value), z.array(z.never()).max(0)]), description);

const description = text('Markdown.');

const open = z.strictObject({ unchecked: z.string().describe('Shown in the cell.') } satisfies Shape<'openCell'>);

const cells = {
  description,
  types: z.union([z.string(), z.array(z.string()), open]).meta({
    description: '`any`, a type variable, or a list of data types, type sets and `same as NAME`.',
    examples: ['any'],
  }),
  ranks: z.union([z.string(), z.int().min(0), open]).meta({
    description: '`N`, `4`, `0 to 2`, `1 to N`, `same as NAME`, an expression, or alternatives such as `0 or x.rank`.',
    examples: ['N', '1 to N'],
  }),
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
  constant: flag('A call gives its elements, which steps read as `NAME.value`.'),
} satisfies Shape<'input'>);

const output = z.strictObject({
  ...cells,
  when: text('The condition under which the output exists.'),
  optional: flag('A caller need not ask for it. The steps still return it.'),
  variadic: flag('It stands for all outputs that remain.'),
} satisfies Shape<'output'>);

const attribute = z.strictObject({
  description,
  type: z.union([z.string(), z.array(z.union([z.string(), z.number(), z.boolean()]))]).meta({
    description:
      'A simple type, a type variable, an enum such as `[a, b]`, `list of` one of these, or `uint or list of uint`.',
    examples: [...SIMPLE_TYPES, 'list of uint'],
  }),
  default: z.unknown().describe('The value that an absent argument takes.').optional(),
  optional: flag('A call may leave it out. Steps test it with `given(name)`.'),
} satisfies Shape<'attribute'>);

const example = z.strictObject({
  call: z.string().describe('Such as `name(float32[2,3], axis=0)`.'),
  gives: words.describe('`error`, or the outputs, such as `float32[2], float32[3]`.'),
  provided: words.describe('The conditions under which a call with named dimensions is accepted.').optional(),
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
  op: identifiers.describe("The operator's name, or a family that shares one table and one algorithm."),
  id: z.string().regex(TABLE_ID).describe("The table's HTML id and file name.").optional(),
  caption: text("The table's whole caption, as plain text."),
  category: text('The heading that it stands under on the reference page.'),
  since: text('The version of the specification that this definition dates from.'),
  summary: text('One sentence of Markdown.'),
  description,
  members: byName(identifier, scalar, 'A summary for each member of the family.'),
  options,
  positional: words.describe('The arguments before the options dictionary, in order.').optional(),
  typeVariables: byName(stepName, words, 'The data types of each variable. Operands that name one have one type.'),
  combinations: oneOrMany(z.object({ label: scalar.optional() }).catchall(words))
    .describe('Rows of types for the type variables, where not every pairing is allowed.')
    .optional(),
  inputs: byName(stepName, input, 'Tensor arguments. Their cells are rules: a call outside them is rejected.'),
  attributes: byName(stepName, attribute, 'Arguments that are not tensors.'),
  outputs: byName(outputName, output, 'Results. Their cells are claims, which are checked against the steps.'),
  steps: text('A `|` block of `let`, `require` and `return` lines.'),
  decomposition: z
    .union([z.string(), z.record(z.string(), z.string())])
    .describe(
      'Steps that give the same outputs from other operators. A family may have a mapping with steps for each member.',
    )
    .optional(),
  examples: oneOrMany(example).describe('Calls and their results, which are checked.').optional(),
  allow,
} satisfies Shape<'table'>);

const config = z.strictObject({
  format: whole(FORMAT, FORMAT).describe('The version of this file format.'),
  dataTypes: identifiers.describe('Every data type.'),
  title: text("The reference page's title."),
  credit: text('Markdown: where the facts come from, and under which licence.'),
  typeSets: byName(stepName, words, 'Named lists of data types.'),
  functions: byName(
    stepName,
    z.strictObject({ parameters: words.optional(), steps: z.string() } satisfies Shape<'function'>),
    'Functions that the steps of every operator can call.',
  ),
  constants: byName(stepName, number, 'Named numbers for cells and steps.'),
  displayNames: byName(stepName, z.string(), 'How to show a data type, such as `complex<f32>`.'),
  numberFormats: byName(
    stepName,
    z.union([
      z.string().describe('A known format, such as `float32` or `uint4`.'),
      z.strictObject({
        precision: whole(1, 53).describe('Significant bits, with the leading one.'),
        minExponent: number.describe('The exponent of the smallest normal number.'),
        largest: number.describe('The largest finite value.'),
        infinity: flag('A larger number becomes infinite, and not the largest.'),
      } satisfies Shape<'numberFormat'>),
    ]),
    'The numbers that a data type holds, where its name does not say.',
  ),
  limits: z
    .strictObject({
      minDimension: whole(0, 1).optional(),
      maxDimension: limit.optional(),
      maxElements: limit.optional(),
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
  glossary: byName(z.string(), scalar, 'Terms and their Markdown definitions.'),
  allow,
} satisfies Shape<'config'>);

type JsonSchema = z.core.JSONSchema.JSONSchema;

function orEmpty({ description, anyOf, ...rest }: JsonSchema): JsonSchema {
  return { description, ...(anyOf && rest), anyOf: [...(anyOf ?? [rest]), { type: 'null' }] };
}

/** In a mapping with fixed keys, allows what the reader allows: a key with no value, `x-` keys and YAML merge keys. */
function asReaderTakesIt(_key: string, schema: JsonSchema | undefined): JsonSchema | undefined {
  if (schema?.additionalProperties !== false) return schema;
  const properties = Object.entries(schema.properties ?? {}).map(([key, value]) => [
    key,
    typeof value === 'boolean' || schema.required?.includes(key) ? value : orEmpty(value),
  ]);
  return { ...schema, properties: Object.fromEntries(properties), patternProperties: { '^(x-|<<$)': {} } };
}

function emit(schema: z.ZodType, title: string): string {
  const json = z.toJSONSchema(schema.meta({ title }), { target: 'draft-7' });
  return `${JSON.stringify(json, asReaderTakesIt, 2)}\n`;
}

/** Returns the text of each file in schema/, by its name. */
export function jsonSchemas(): Map<string, string> {
  return new Map([
    ['optable.json', emit(config, 'optable.yaml')],
    ['table.json', emit(table, 'An optable table')],
  ]);
}
