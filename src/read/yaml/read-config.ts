import type { SourceFile, Span } from '../../base/source.js';
import type { Problems } from '../../findings/finding.js';
import { fixedAlias } from '../../language/aliases.js';
import { type FunctionSource, Functions } from '../../language/compile.js';
import type { Word } from '../../language/syntax.js';
import type { Specification, Universe } from '../../model/specification.js';
import { DEFAULT_IGNORED_ARGUMENTS, DEFAULT_TENSOR_LIMITS } from '../../model/specification.js';
import { Entry } from './entry.js';
import { Fields } from './fields.js';
import { readAllowances, readTexts } from './read-documentation.js';
import { readConstants, readLimits, readNumberFormats } from './read-numbers.js';
import { type Options, readOptions } from './read-signature.js';
import { checkTypeName, type DeclaredTypes, entriesByType, readTypeSets } from './read-types.js';
import { parseYaml } from './yaml-tree.js';

export const FORMAT = 1;

/** The settings in optable.yaml. */
export interface Config {
  /** These settings are copied into the specification unchanged. */
  readonly shared: Partial<Specification> & Universe & DeclaredTypes;
  readonly typeSets: DeclaredTypes['typeSets'];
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

function readFunction(entry: Entry): FunctionSource & { head: { span: Span; parameters: Span[] } } {
  entry.checkName('a function');
  const fields = new Fields(entry, 'function');
  const parameters = fields.get('parameters')?.distinctWords() ?? [];
  for (const parameter of parameters) entry.checkName('a parameter', parameter);
  const steps = fields.need('steps', '|')?.asSteps();
  const head = { span: entry.key.span, parameters: parameters.map(({ span }) => span) };
  return { parameters: parameters.map(({ text }) => text), steps, problems: entry.problems, head };
}

function namesIn(entry: Entry | undefined, check: (word: Word) => boolean): string[] | undefined {
  return entry?.distinctWords().flatMap((word) => (check(word) ? word.text : []));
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

export const DEFAULT_ID_PREFIX = 'tensor-limits-';

function readIdPrefix(entry: Entry | undefined): string {
  if (!entry) return DEFAULT_ID_PREFIX;
  if (entry.value.kind === 'text' && /^(?:[A-Za-z_][\w-]{0,60})?$/.test(entry.value.text)) return entry.value.text;
  const message = '`idPrefix` must be short, start with a letter, and hold only letters, digits, `_` and `-`.';
  return entry.report('invalid-name', entry.value.span, message) ?? '';
}

function isKnownFormat(entry: Entry): boolean {
  const format = entry.asText();
  if (!format || Number(format.text) === FORMAT) return format !== undefined;
  const message = `This version of optable reads format ${FORMAT}, not \`${format.text}\`. Write \`format: ${FORMAT}\`, or update optable.`;
  return entry.report('unknown-format', format.span, message) ?? false;
}

function configOf(root: Entry): Config | undefined {
  // Stop at an unknown format version, as errors about its other keys could be wrong.
  const format = root.children.find(({ key }) => key.text === 'format');
  if (format && !isKnownFormat(format)) return undefined;
  const fields = new Fields(root, 'config');
  fields.need('format', `${FORMAT}`);
  const declared = fields.need('dataTypes', '[float32, int32]');
  const dataTypes = namesIn(declared, (word) => checkTypeName(root, 'a data type', word)) ?? [];
  if (declared?.isEmptyList) declared.invalid('`dataTypes` is empty. List at least one, such as `float32`.');
  if (dataTypes.length === 0) return undefined;
  const formats = fields.get('numberFormats');
  const document = fields.text('document');
  const functions = fields
    .entries('functions')
    .map((entry) => [entry.key.text, readFunction(entry.reportingTo([]))] as const);
  const typeSets = readTypeSets(fields.entries('typeSets'), dataTypes);
  const options = readOptions(fields.get('options'));
  const statedLimits = readLimits(fields.get('limits'));
  const constants = readConstants(fields.entries('constants'), [...dataTypes, ...typeSets.keys()]);
  const displayNames = readTexts(entriesByType(fields.get('displayNames'), dataTypes));
  const ignored = namesIn(fields.get('ignoredArguments'), (word) => root.checkName('an argument', word));
  const aliases = new Map([...typeSets, ...constants].map(([name, value]) => [name, fixedAlias(value)]));
  return {
    shared: {
      dataTypes,
      typeSets,
      dataTypesSpan: declared?.value.span,
      limits: { ...DEFAULT_TENSOR_LIMITS, ...statedLimits },
      statedLimits,
      numberFormats: formats && readNumberFormats(formats, dataTypes),
      constants,
      displayNames: new Map([...displayNames].map(([name, { text }]) => [name, text])),
      functionHeads: new Map(functions.map(([name, { head }]) => [name, head])),
      commonOptions: options?.dictionary,
      ignoredArguments: ignored ?? DEFAULT_IGNORED_ARGUMENTS,
      title: fields.wording('title')?.text,
      credit: fields.wording('credit'),
      links: readLinks(fields.get('links')),
      document: document && { path: document.text, span: document.span },
      glossary: readTexts(fields.entries('glossary')),
      allow: readAllowances(fields.get('allow')),
    },
    typeSets,
    functions: new Functions(dataTypes, new Map(functions), aliases),
    idPrefix: readIdPrefix(fields.raw('idPrefix')),
    options,
  };
}

export function readConfig(file: SourceFile): ConfigFile {
  const problems: Problems = [];
  const root = parseYaml(file, problems);
  return { file, config: root && configOf(Entry.root(root, problems)), problems };
}
