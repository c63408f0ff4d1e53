import type { SourceFile } from '../../base/source.js';
import type { Problems } from '../../findings/finding.js';
import { constantAlias, typeSetAlias } from '../../language/aliases.js';
import { type FunctionSource, Functions } from '../../language/functions.js';
import {
  DEFAULT_IGNORED_ARGUMENTS,
  DEFAULT_TENSOR_LIMITS,
  type FunctionHead,
  type Specification,
  type Universe,
} from '../../model/specification.js';
import {
  checkName,
  Fields,
  isEmptyList,
  readEntries,
  readStepsText,
  readText,
  readWords,
  report,
  rootEntry,
  withoutDuplicates,
} from './fields.js';
import { KEYS } from './keys.js';
import { checkTypeName, type DeclaredTypes, readTypeSets } from './read-data-types.js';
import { readAllowances, readTexts } from './read-documentation.js';
import { readConstants, readLimits, readNumberFormats } from './read-numbers.js';
import { type Options, readOptions } from './read-signature.js';
import { type Entry, parseYaml } from './yaml-tree.js';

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

function readFunction(entry: Entry): FunctionSource & { head: FunctionHead } {
  const problems: Problems = [];
  checkName(entry.key, 'a function', problems);
  const fields = new Fields(entry, KEYS.function, problems);
  const parameters = withoutDuplicates(readWords(fields.get('parameters'), problems), problems);
  for (const parameter of parameters) checkName(parameter, 'a parameter', problems);
  const steps = readStepsText(fields.need('steps', '|'), problems);
  const head = { span: entry.key.span, parameters: parameters.map(({ span }) => span) };
  return { parameters: parameters.map(({ text }) => text), steps, problems, head };
}

function readIgnoredArguments(entry: Entry | undefined, problems: Problems): readonly string[] {
  if (!entry) return DEFAULT_IGNORED_ARGUMENTS;
  const words = withoutDuplicates(readWords(entry, problems), problems);
  return words.filter((word) => checkName(word, 'an argument', problems)).map(({ text }) => text);
}

function readLinks(entry: Entry | undefined, problems: Problems): Specification['links'] {
  if (!entry) return {};
  const fields = new Fields(entry, KEYS.links, problems);
  const url = fields.text('url');
  const isWeb = url && /^https?:\/\/[^\s<>"]+$/.test(url.text);
  if (url && !isWeb)
    report(problems, 'invalid-value', url.span, '`url` must be a web address that starts with `https://`.');
  return {
    interface: fields.identifier('interface', 'an interface'),
    tensorInterface: fields.identifier('tensorInterface', 'an interface'),
    dataTypeEnum: fields.identifier('dataTypeEnum', 'an enum'),
    url: isWeb ? url.text : undefined,
  };
}

export const DEFAULT_ID_PREFIX = 'tensor-limits-';

function readIdPrefix(entry: Entry | undefined, problems: Problems): string {
  if (!entry) return DEFAULT_ID_PREFIX;
  if (entry.value.kind === 'text' && /^(?:[A-Za-z_][\w-]{0,60})?$/.test(entry.value.text)) return entry.value.text;
  const message = '`idPrefix` must be short, start with a letter, and hold only letters, digits, `_` and `-`.';
  report(problems, 'invalid-name', entry.value.span, message);
  return '';
}

function isKnownFormat(entry: Entry, problems: Problems): boolean {
  const format = readText(entry, problems);
  if (!format || Number(format.text) === FORMAT) return format !== undefined;
  const message = `This version of optable reads format ${FORMAT}, not \`${format.text}\`. Write \`format: ${FORMAT}\`, or update optable.`;
  report(problems, 'unknown-format', format.span, message);
  return false;
}

function configOf(file: SourceFile, problems: Problems): Config | undefined {
  const root = parseYaml(file, problems);
  if (!root) return undefined;
  // Stop at an unknown format version, as errors about its other keys could be wrong.
  const format = root.kind === 'map' ? root.entries.get('format') : undefined;
  if (format && !isKnownFormat(format, problems)) return undefined;
  const fields = new Fields(rootEntry(root), KEYS.config, problems);
  fields.need('format', `${FORMAT}`);
  const declared = fields.need('dataTypes', '[float32, int32]');
  const words = withoutDuplicates(readWords(declared, problems), problems);
  const dataTypes = words.filter((word) => checkTypeName(word, 'a data type', problems)).map(({ text }) => text);
  if (declared && isEmptyList(declared)) {
    const message = '`dataTypes` is empty. List at least one, such as `float32`.';
    report(problems, 'invalid-value', declared.value.span, message);
  }
  if (dataTypes.length === 0) return undefined;
  const document = fields.text('document');
  const functions = readEntries(fields.get('functions'), problems).map(
    (entry) => [entry.key.text, readFunction(entry)] as const,
  );
  const typeSets = readTypeSets(fields.get('typeSets'), dataTypes, problems);
  const options = readOptions(fields.get('options'), undefined, problems);
  const statedLimits = readLimits(fields.get('limits'), problems);
  const constants = readConstants(fields.get('constants'), [...dataTypes, ...typeSets.keys()], problems);
  const aliases = new Map([
    ...[...typeSets].map(([name, types]) => [name, typeSetAlias(types)] as const),
    ...[...constants].map(([name, value]) => [name, constantAlias(value)] as const),
  ]);
  return {
    shared: {
      dataTypes,
      typeSets,
      dataTypesSpan: declared?.value.span,
      limits: { ...DEFAULT_TENSOR_LIMITS, ...statedLimits },
      statedLimits,
      numberFormats: readNumberFormats(fields.get('numberFormats'), dataTypes, problems),
      constants,
      functionHeads: new Map(functions.map(([name, { head }]) => [name, head])),
      commonOptions: options?.dictionary,
      ignoredArguments: readIgnoredArguments(fields.get('ignoredArguments'), problems),
      title: fields.wording('title')?.text,
      credit: fields.wording('credit'),
      links: readLinks(fields.get('links'), problems),
      document: document && { path: document.text, span: document.span },
      glossary: readTexts(readEntries(fields.get('glossary'), problems), problems),
      allow: readAllowances(fields.get('allow'), problems),
    },
    typeSets,
    functions: new Functions(dataTypes, new Map(functions), aliases),
    idPrefix: readIdPrefix(fields.raw('idPrefix'), problems),
    options,
  };
}

export function readConfig(file: SourceFile): ConfigFile {
  const problems: Problems = [];
  return { file, config: configOf(file, problems), problems };
}
