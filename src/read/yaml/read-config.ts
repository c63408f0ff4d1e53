import { compare, fromDouble, type Num, parseNumber, ratio } from '../../base/number.js';
import type { SourceFile, Span } from '../../base/source.js';
import type { Problems } from '../../findings/finding.js';
import type { Fixed } from '../../language/aliases.js';
import { type FunctionSource, Functions } from '../../language/compile.js';
import { castNumber, FLOAT_NAMES, floatFormat, formatOf, type NumberFormat } from '../../model/number-formats.js';
import type { Specification, TensorLimits, Universe } from '../../model/specification.js';
import { DEFAULT_IGNORED_ARGUMENTS, DEFAULT_TENSOR_LIMITS } from '../../model/specification.js';
import { Entry } from './entry.js';
import { Fields, KEYS, type KeyOf } from './fields.js';
import { readAllowances, readTexts } from './read-documentation.js';
import { type Options, readOptions } from './read-signature.js';
import { checkTypeName, type DeclaredTypes, readTypeSets } from './read-types.js';

export const FORMAT = 1;
export const DEFAULT_ID_PREFIX = 'tensor-limits-';

/** The settings in optable.yaml. */
export interface Config {
  /** These settings are copied into the specification unchanged. */
  readonly shared: Partial<Specification> & Universe & DeclaredTypes;
  readonly functions: Functions;
  readonly idPrefix: string;
  readonly options?: Options;
}

export interface ConfigFile {
  readonly file: SourceFile;
  /** This is absent if the file is too broken to read any definition with, as when it has no data types. */
  readonly config?: Config;
  readonly problems: Readonly<Problems>;
}

const LARGEST_LIMIT = ratio(2n ** 63n - 1n);

function readNumber(entry: Entry): Num | undefined {
  const word = entry.asText();
  const advice = 'Write its digits, as in `8`, `0.5` or `1e-5`.';
  return word && (parseNumber(word.text) ?? entry.invalid(`\`${word.text}\` is not a number. ${advice}`));
}

function readLimits(entry: Entry | undefined): Partial<TensorLimits> {
  const fields = entry && new Fields(entry, 'limits');
  const limits = KEYS.limits.map((key) => {
    const [least, most] = key === 'minDimension' ? [0, 1] : [1, LARGEST_LIMIT];
    return [key, fields?.get(key)?.asWhole(least, most)];
  });
  return Object.fromEntries(limits.filter(([, value]) => value !== undefined));
}

function readConstants(entries: readonly Entry[], typeNames: readonly string[]): Map<string, Num> {
  const constants = new Map<string, Num>();
  for (const entry of entries) {
    const { text: name, span } = entry.key;
    entry.checkName('a constant');
    const isType = typeNames.includes(name);
    const meaning = isType ? 'is a data type or a type set' : /^(?:n|any)$/i.test(name) && 'means any rank';
    if (meaning) entry.report('duplicate-name', span, `\`${name}\` ${meaning}. Rename the constant.`);
    // An invalid constant gets the value 1, so that its uses are not also reported as unknown names.
    constants.set(name, readNumber(entry) ?? 1);
  }
  return constants;
}

function readFloatFormat(entry: Entry): NumberFormat | undefined {
  const fields = new Fields(entry, 'numberFormat');
  const precision = fields.need('precision', '4')?.asWhole(1, 53);
  const minExponent = fields.need('minExponent', '-6')?.asWhole(-1022, 0);
  const stated = fields.need('largest', '448');
  const largest = stated && readNumber(stated);
  const hasInfinity = fields.flag('infinity') ?? false;
  if (!stated || precision === undefined || minExponent === undefined || largest === undefined) return undefined;
  const upTo = (max: Num): NumberFormat => floatFormat(Number(precision), Number(minExponent), max, hasInfinity);
  // Round `largest` to the format's precision, so that an approximation such as 3.4028235e38 is enough.
  const max = castNumber(largest, upTo(fromDouble(2 ** 1023)));
  if (compare(max, 0) > 0 && compare(max, fromDouble(2 ** 1023)) < 0) return upTo(max);
  return stated.invalid('`largest` must be above 0 and below 2^1023.');
}

function readNamedFormat(entry: Entry): NumberFormat | undefined {
  const word = entry.asText();
  const format = word && formatOf(word.text);
  if (format || !word) return format;
  const advice = ' Name one such as `float32` or `uint4`, or write `{precision: 4, minExponent: -6, largest: 448}`.';
  return entry.misspelt(word, `\`${word.text}\` is not a known format.`, FLOAT_NAMES, advice);
}

function readFunction(entry: Entry): FunctionSource & { head: { span: Span; parameters: Span[] } } {
  entry.checkName('a function');
  const fields = new Fields(entry, 'function');
  const parameters = fields.get('parameters')?.asNames() ?? [];
  for (const parameter of parameters) entry.checkName('a parameter', parameter);
  const steps = fields.need('steps', '|')?.asSteps();
  const head = { span: entry.key.span, parameters: parameters.map(({ span }) => span) };
  return { parameters: parameters.map(({ text }) => text), steps, problems: entry.problems, head };
}

function readLinks(entry: Entry | undefined): Specification['links'] {
  if (!entry) return {};
  const fields = new Fields(entry, 'links');
  const url = fields.text('url');
  const isWeb = url && /^https?:\/\/[^\s<>"]+$/.test(url.text);
  if (url && !isWeb) entry.invalid('`url` must be a web address that starts with `https://`.', url.span);
  return {
    interface: fields.identifier('interface', 'an interface'),
    tensorInterface: fields.identifier('tensorInterface', 'an interface'),
    dataTypeEnum: fields.identifier('dataTypeEnum', 'an enum'),
    url: isWeb ? url.text : undefined,
  };
}

function readIdPrefix(entry: Entry | undefined): string {
  if (!entry) return DEFAULT_ID_PREFIX;
  if (entry.value.kind === 'text' && /^(?:[A-Za-z_][\w-]{0,60})?$/.test(entry.value.text)) return entry.value.text;
  const message = '`idPrefix` must be short, start with a letter, and hold only letters, digits, `_` and `-`.';
  return entry.report('invalid-name', entry.value.span, message) ?? '';
}

function configOf(root: Entry): Config | undefined {
  // Stop at an unknown format version, as errors about its other keys could be wrong.
  const stated = root.children.find(({ key }) => key.text === 'format');
  const version = stated?.asText();
  if (stated && Number(version?.text) !== FORMAT) {
    const message = `This version of optable reads format ${FORMAT}, not \`${version?.text}\`. Write \`format: ${FORMAT}\`, or update optable.`;
    return version && root.report('unknown-format', version.span, message);
  }
  const fields = new Fields(root, 'config');
  fields.need('format', `${FORMAT}`);
  const declared = fields.need('dataTypes', '[float32, int32]');
  const dataTypes = declared?.asNames((word) => checkTypeName(root, 'a data type', word)).map(({ text }) => text) ?? [];
  if (declared?.hasNoWords) declared.invalid('`dataTypes` is empty. List at least one, such as `float32`.');
  if (dataTypes.length === 0) return undefined;
  const byType = (key: KeyOf<'config'>): Entry[] | undefined =>
    fields.get(key)?.asEntriesFor(dataTypes, 'a data type', 'dataTypes');
  const numberFormats = byType('numberFormats')?.flatMap((entry) => {
    const format = entry.value.kind === 'map' ? readFloatFormat(entry) : readNamedFormat(entry);
    return format ? { dataType: entry.key.text, format } : [];
  });
  const document = fields.text('document');
  const functionEntries = fields.entries('functions');
  const functions = functionEntries.map((entry) => [entry.key.text, readFunction(entry.reportingTo([]))] as const);
  const typeSets = readTypeSets(fields.entries('typeSets'), dataTypes);
  const options = readOptions(fields.get('options'));
  const statedLimits = readLimits(fields.get('limits'));
  const constants = readConstants(fields.entries('constants'), [...dataTypes, ...typeSets.keys()]);
  const displayNames = readTexts(byType('displayNames') ?? []);
  const ignored = fields.get('ignoredArguments')?.asNames((word) => root.checkName('an argument', word));
  return {
    shared: {
      dataTypes,
      typeSets,
      dataTypesSpan: declared?.value.span,
      limits: { ...DEFAULT_TENSOR_LIMITS, ...statedLimits },
      statedLimits,
      numberFormats,
      constants,
      displayNames: new Map([...displayNames].map(([name, { text }]) => [name, text])),
      functionHeads: new Map(functions.map(([name, { head }]) => [name, head])),
      commonOptions: options?.dictionary,
      ignoredArguments: ignored?.map(({ text }) => text) ?? DEFAULT_IGNORED_ARGUMENTS,
      title: fields.wording('title')?.text,
      credit: fields.wording('credit'),
      links: readLinks(fields.get('links')),
      document: document && { path: document.text, span: document.span },
      glossary: readTexts(fields.entries('glossary')),
      allow: readAllowances(fields.get('allow')),
    },
    functions: new Functions(dataTypes, new Map(functions), new Map<string, Fixed>([...typeSets, ...constants])),
    idPrefix: readIdPrefix(fields.raw('idPrefix')),
    options,
  };
}

export function readConfig(file: SourceFile): ConfigFile {
  const problems: Problems = [];
  const root = Entry.ofFile(file, problems);
  return { file, config: root && configOf(root), problems };
}
