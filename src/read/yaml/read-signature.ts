import { formatNumber, parseNumber } from '../../base/number.js';
import { didYouMean, listed } from '../../base/wording.js';
import { respelling } from '../../findings/fix.js';
import type { Binders } from '../../language/aliases.js';
import { enumOf, parseAttributeType } from '../../language/parse-cell.js';
import { printAttributeType } from '../../model/print.js';
import type { Operator, Parameter, ParameterType } from '../../model/specification.js';
import { isInRange, memberFor, rangeOf } from '../../model/specification.js';
import type { Variables } from '../../model/table.js';
import type { Value } from '../../model/value.js';
import type { Entry } from './entry.js';
import { Fields } from './fields.js';
import type { TypeNames } from './read-types.js';

export type Options = NonNullable<Operator['options']>;

export interface Signature {
  readonly inputs: readonly Fields<'input'>[];
  readonly attributes: readonly Fields<'attribute'>[];
  /** The type of each input and attribute, which is undefined if its declaration has an error. */
  readonly types: ReadonlyMap<string, ParameterType | undefined>;
  readonly bindersOf: Binders;
  readonly parameters: readonly Parameter[];
  readonly options?: Options;
}

/** A parameter as it is declared. Its type is absent if the declaration has an error. */
type Argument = Omit<Parameter, 'type' | 'inOptions'> & { readonly type?: ParameterType };

function readType(entry: Entry, variables: Variables): ParameterType | undefined {
  const { value, problems } = entry;
  const variable = value.kind === 'text' && variables.get(value.text);
  if (variable) return { kind: 'enum', values: variable.types };
  if (value.kind === 'text') return parseAttributeType(value, problems);
  if (value.kind === 'map') return entry.wrongShape('a type such as `uint`, `[a, b]` or `list of uint`');
  const words = entry.asWords();
  if (words.length > 0) return enumOf(words, problems);
  return entry.invalid('An enum needs at least one value, as in `[a, b]`.');
}

function readNumber(entry: Entry, text: string, type: ParameterType): Value | undefined {
  const value = parseNumber(text);
  const integer = type.kind === 'uint' || type.kind === 'int' ? type : undefined;
  if (value !== undefined && (!integer || isInRange(value, integer))) return value;
  const range = integer && rangeOf(integer).map(formatNumber).join(' to ');
  const wanted = range ? `a whole number from ${range}` : 'a finite number, such as `0.5` or `1e-5`';
  return entry.invalid(`The default \`${text}\` is not of the type ${printAttributeType(type)}. Write ${wanted}.`);
}

function readDefault(entry: Entry, declared: ParameterType, dataTypes: readonly string[]): Value | undefined {
  const isList = entry.value.kind === 'list';
  const type = memberFor(declared, isList);
  if (!type) return undefined;
  if (type.kind === 'list') {
    if (!isList) return entry.wrongShape('a list in square brackets');
    return entry.items.map((item) => readDefault(item, type.item, dataTypes)).filter((item) => item !== undefined);
  }
  if (type.kind === 'bool') return entry.asBoolean();
  if (type.kind === 'string' && entry.value.kind === 'text') return entry.value.text;
  const word = entry.asText();
  if (!word) return undefined;
  if (type.kind === 'uint' || type.kind === 'int' || type.kind === 'float') return readNumber(entry, word.text, type);
  const values = type.kind === 'enum' ? type.values : dataTypes;
  if (values.includes(word.text)) return word.text;
  const hint = /[“”‘’]/.test(word.text) ? ' Remove the smart quotes.' : didYouMean(word.text, values);
  const message = `The default \`${word.text}\` is not ${listed(values)}.${hint}`;
  return entry.report('unknown-name', word.span, message, respelling(word.span, word.text, values));
}

function readAttribute(fields: Fields<'attribute'>, { dataTypes, variables }: TypeNames): Argument {
  const declared = fields.need('type', 'uint');
  const type = declared && readType(declared, variables);
  const stated = fields.raw('default');
  const optional = fields.flag('optional');
  if (stated && optional === false) {
    stated.invalid('An attribute with a default is optional. Remove `default` or `optional: false`.', stated.key.span);
  }
  const value = stated && type && readDefault(stated, type, dataTypes);
  const { text: name, span } = fields.key;
  return { name, span, type, optional: optional ?? stated !== undefined, default: value };
}

export function readOptions(entry: Entry | undefined, inherited?: Options): Options | undefined {
  if (!entry) return inherited;
  const name = inherited?.name ?? 'options';
  if (entry.value.kind === 'text') {
    if (entry.value.text === 'false') return undefined;
    entry.checkIdentifier('a dictionary', entry.value);
    return { name, dictionary: entry.value.text };
  }
  const fields = new Fields(entry, 'options');
  const dictionary = fields.need('dictionary', 'MyOptions') && fields.identifier('dictionary', 'a dictionary');
  return dictionary ? { name: fields.identifier('name', 'an argument') ?? name, dictionary } : undefined;
}

/**
 * Gives the positional arguments in order. With an options dictionary, they are those that `positional` lists, or else
 * the required ones. Without one, every argument is positional.
 */
function readPositional(entry: Entry | undefined, all: ReadonlyMap<string, Argument>, options?: Options): Argument[] {
  const stated = entry?.asNames().flatMap((word) => {
    const problem = `\`${word.text}\` is not an input or an attribute.`;
    return all.get(word.text) ?? entry.misspelt(word, problem, [...all.keys()]) ?? [];
  });
  const needed = [...all.values()].filter(({ optional }) => !optional);
  if (options) return stated ?? needed;
  return [...new Set([...(stated ?? []), ...needed, ...all.values()])];
}

export function readSignature(table: Fields<'table'>, known: TypeNames, inherited?: Options): Signature {
  const inputs = table.entries('inputs').map((entry) => new Fields(entry, 'input'));
  const attributes = table.entries('attributes').map((entry) => new Fields(entry, 'attribute'));
  const all = new Map<string, Argument>();
  for (const input of inputs) {
    const { text: name, span } = input.key;
    input.checkName('an input');
    const item: ParameterType = input.flag('constant') ? { kind: 'tensor', constant: true } : { kind: 'tensor' };
    const type: ParameterType = input.flag('variadic') ? { kind: 'list', item } : item;
    all.set(name, { name, span, type, optional: input.flag('optional') ?? false });
  }
  for (const fields of attributes) {
    const { text, span } = fields.key;
    fields.checkName('an attribute');
    const attribute = readAttribute(fields, known);
    if (!all.has(text)) all.set(text, attribute);
    else fields.report('duplicate-name', span, `\`${text}\` is both an input and an attribute. Rename one.`);
  }
  const options = readOptions(table.get('options'), inherited);
  const positional = new Set(readPositional(table.get('positional'), all, options));
  const parameters = [...new Set([...positional, ...all.values()])].flatMap((argument): Parameter[] => {
    const { type } = argument;
    return type ? [{ ...argument, type, inOptions: !positional.has(argument) }] : [];
  });
  // The rows can't say what binds a type variable, because their cells may use it and so are read later.
  const named = [
    ...inputs.map((input) => [input.key.text, input.get('types')?.reportingTo([]).asWords()[0]?.text] as const),
    ...attributes.map((attribute) => [attribute.key.text, attribute.get('type')?.scalar] as const),
  ];
  const bindersOf = (variable: string): Parameter[] =>
    named.flatMap(([name, type]) => (type === variable ? parameters.filter((each) => each.name === name) : []));
  const types = new Map([...all].map(([name, { type }]) => [name, type]));
  return { inputs, attributes, options, parameters, types, bindersOf };
}
