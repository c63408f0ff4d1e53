import { didYouMean } from '../../base/wording.js';
import type { Problems } from '../../findings/finding.js';
import type { Word } from '../../language/syntax.js';
import type { Operator, Parameter, ParameterType } from '../../model/specification.js';
import type { Variables } from '../../model/table.js';
import {
  checkIdentifier,
  checkName,
  Fields,
  readEntries,
  readWords,
  report,
  reportMisspelt,
  withoutDuplicates,
} from './fields.js';
import { KEYS, type KeyOf } from './keys.js';
import { type Attribute, readAttribute } from './read-attribute.js';
import type { Entry } from './yaml-tree.js';

export type Options = NonNullable<Operator['options']>;

export interface NamedFields<Key extends string> {
  readonly name: Word;
  readonly fields: Fields<Key>;
}

export interface Signature {
  readonly inputs: readonly NamedFields<KeyOf<'input'>>[];
  readonly attributes: readonly NamedFields<KeyOf<'attribute'>>[];
  /** The type of each input and attribute, which is undefined if its declaration has an error. */
  readonly types: ReadonlyMap<string, ParameterType | undefined>;
  readonly parameters: readonly Parameter[];
  readonly options?: Options;
}

type Argument = Attribute & { readonly name: Word };

const TENSOR: ParameterType = { kind: 'tensor' };

export function readOptions(
  entry: Entry | undefined,
  inherited: Options | undefined,
  problems: Problems,
): Options | undefined {
  if (!entry) return inherited;
  const name = inherited?.name ?? 'options';
  if (entry.value.kind === 'text') {
    if (entry.value.text === 'false') return undefined;
    checkIdentifier(entry.value, 'a dictionary', problems);
    return { name, dictionary: entry.value.text };
  }
  const fields = new Fields(entry, KEYS.options, problems);
  const dictionary = fields.need('dictionary', 'MyOptions') && fields.identifier('dictionary', 'a dictionary');
  return dictionary ? { name: fields.identifier('name', 'an argument') ?? name, dictionary } : undefined;
}

export function readNamedFields<Key extends string>(
  entry: Entry | undefined,
  keys: readonly Key[],
  problems: Problems,
): NamedFields<Key>[] {
  return readEntries(entry, problems).map((item) => ({ name: item.key, fields: new Fields(item, keys, problems) }));
}

/**
 * Gives the positional arguments in order. With an options dictionary, they are those that `positional` lists, or else
 * the required ones. Without one, every argument is positional.
 */
function readPositional(
  entry: Entry | undefined,
  all: ReadonlyMap<string, Argument>,
  options: Options | undefined,
  problems: Problems,
): Argument[] {
  const stated = withoutDuplicates(readWords(entry, problems), problems).flatMap((word) => {
    const argument = all.get(word.text);
    if (argument) return argument;
    const hint = didYouMean(word.text, all.keys());
    reportMisspelt(problems, word, `\`${word.text}\` is not an input or an attribute.${hint}`, all.keys());
    return [];
  });
  const needed = [...all.values()].filter(({ optional }) => !optional);
  if (options) return entry ? stated : needed;
  return [...new Set([...stated, ...needed, ...all.values()])];
}

export function readSignature(
  table: Fields<KeyOf<'table'>>,
  dataTypes: readonly string[],
  variables: Variables,
  inherited: Options | undefined,
  problems: Problems,
): Signature {
  const inputs = readNamedFields(table.get('inputs'), KEYS.input, problems);
  const attributes = readNamedFields(table.get('attributes'), KEYS.attribute, problems);
  const all = new Map<string, Argument>();
  for (const { name, fields } of inputs) {
    checkName(name, 'an input', problems);
    const item: ParameterType = fields.flag('constant') ? { kind: 'tensor', constant: true } : TENSOR;
    const type: ParameterType = fields.flag('variadic') ? { kind: 'list', item } : item;
    all.set(name.text, { name, type, optional: fields.flag('optional') ?? false });
  }
  for (const { name, fields } of attributes) {
    checkName(name, 'an attribute', problems);
    const attribute = readAttribute(fields, dataTypes, variables, problems);
    if (!all.has(name.text)) all.set(name.text, { name, ...attribute });
    else
      report(problems, 'duplicate-name', name.span, `\`${name.text}\` is both an input and an attribute. Rename one.`);
  }
  const options = readOptions(table.get('options'), inherited, problems);
  const positional = new Set(readPositional(table.get('positional'), all, options, problems));
  const parameters = [...new Set([...positional, ...all.values()])].flatMap((argument): Parameter[] => {
    const { name, type } = argument;
    return type ? [{ ...argument, name: name.text, span: name.span, type, inOptions: !positional.has(argument) }] : [];
  });
  return { inputs, attributes, options, parameters, types: new Map([...all].map(([name, { type }]) => [name, type])) };
}
