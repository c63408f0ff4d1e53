import type { SourceFile } from '../../base/source.js';
import { didYouMean, listed } from '../../base/wording.js';
import { newFinding, type Problems } from '../../findings/finding.js';
import { respelling } from '../../findings/fix.js';
import { constantAlias, typeSetAlias } from '../../language/aliases.js';
import { type FunctionSource, Functions } from '../../language/functions.js';
import type { Word } from '../../language/syntax.js';
import {
  DEFAULT_IGNORED_ARGUMENTS,
  DEFAULT_TENSOR_LIMITS,
  type FunctionHead,
  type Specification,
} from '../../model/specification.js';
import { checkName, Fields, readEntries, readText, readWords, rootEntry, withoutDoubles } from './fields.js';
import { KEYS } from './keys.js';
import { readAllowances, readTexts } from './read-documentation.js';
import { readConstants, readLimits, readNumberFormats } from './read-numbers.js';
import { type Options, readOptions } from './read-signature.js';
import { readStepsText } from './steps-text.js';
import { type Entry, parseYaml } from './yaml-tree.js';

export const FORMAT = 1;

/** What optable.yaml says. */
export interface Config {
  /** Goes into the specification as it is. */
  readonly shared: Pick<
    Specification,
    | 'dataTypes'
    | 'dataTypesSpan'
    | 'limits'
    | 'statedLimits'
    | 'commonOptions'
    | 'numberFormats'
    | 'constants'
    | 'ignoredArguments'
    | 'title'
    | 'credit'
    | 'functionHeads'
    | 'typeSets'
    | 'links'
    | 'document'
    | 'glossary'
    | 'allow'
  >;
  readonly typeSets: ReadonlyMap<string, readonly string[]>;
  readonly functions: Functions;
  readonly idPrefix: string;
  readonly options?: Options;
}

export interface ConfigFile {
  readonly file: SourceFile;
  /** Absent where no definition could be read against it. */
  readonly config?: Config;
  readonly problems: Readonly<Problems>;
}

type Known = {
  readonly dataTypes: readonly string[];
  readonly typeSets: Config['typeSets'];
  /** Present where a type variable could stand too. */
  readonly variables?: readonly string[];
};

/** Expands type sets, and keeps the order that was written. */
export function readDataTypes(
  words: readonly Word[],
  { dataTypes, typeSets, variables }: Known,
  problems: Problems,
): string[] {
  const types = withoutDoubles(words, problems).flatMap(({ text, span }) => {
    const found = dataTypes.includes(text) ? [text] : typeSets.get(text);
    if (found) return found;
    const names = [...dataTypes, ...typeSets.keys(), ...(variables ?? [])];
    const hint =
      (/^any$/i.test(text) ? ' Write `any` alone, with no list.' : didYouMean(text, [...names, 'any'])) ||
      ` optable.yaml declares ${listed([...dataTypes, ...typeSets.keys()], 'and')}.`;
    const declare =
      variables && /^[A-Z]/.test(text)
        ? ` If it is a type variable, declare it, as in \`typeVariables: {${text}: [${dataTypes[0]}]}\`.`
        : '';
    problems.push(
      newFinding(
        'unknown-name',
        span,
        `\`${text}\` is not a data type or a type set.${hint}${declare}`,
        respelling(span, text, names),
      ),
    );
    return [];
  });
  return [...new Set(types)];
}

export function checkTypeName(word: Word, what: string, problems: Problems): boolean {
  if (!/^any$/i.test(word.text)) return checkName(word, what, problems);
  problems.push(
    newFinding('invalid-name', word.span, `\`${word.text}\` already means every data type. Choose another name.`),
  );
  return false;
}

function readTypeSets(entry: Entry | undefined, dataTypes: readonly string[], problems: Problems): Config['typeSets'] {
  const typeSets = new Map<string, readonly string[]>();
  for (const set of readEntries(entry, problems)) {
    const { text: name, span } = set.key;
    const words = readWords(set, problems);
    checkTypeName(set.key, 'a type set', problems);
    if (dataTypes.includes(name))
      problems.push(newFinding('duplicate-name', span, `\`${name}\` is a data type. Rename the set.`));
    if (words.length === 0)
      problems.push(newFinding('invalid-value', span, `\`${name}\` is empty. List its data types.`));
    typeSets.set(name, readDataTypes(words, { dataTypes, typeSets }, problems));
  }
  return typeSets;
}

function readFunction(entry: Entry): FunctionSource & { head: FunctionHead } {
  const problems: Problems = [];
  checkName(entry.key, 'a function', problems);
  const fields = new Fields(entry, KEYS.function, problems);
  const parameters = withoutDoubles(readWords(fields.get('parameters'), problems), problems);
  for (const parameter of parameters) checkName(parameter, 'a parameter', problems);
  const steps = readStepsText(fields.need('steps', '|'), problems);
  const head = { span: entry.key.span, parameters: parameters.map(({ span }) => span) };
  return { parameters: parameters.map(({ text }) => text), steps, problems, head };
}

function readIgnoredArguments(entry: Entry | undefined, problems: Problems): readonly string[] {
  if (!entry) return DEFAULT_IGNORED_ARGUMENTS;
  const words = withoutDoubles(readWords(entry, problems), problems);
  return words.filter((word) => checkName(word, 'an argument', problems)).map(({ text }) => text);
}

function readLinks(entry: Entry | undefined, problems: Problems): Specification['links'] {
  if (!entry) return {};
  const fields = new Fields(entry, KEYS.links, problems);
  const url = fields.text('url');
  const isWeb = url && /^https?:\/\/[^\s<>"]+$/.test(url.text);
  if (url && !isWeb)
    problems.push(newFinding('invalid-value', url.span, '`url` must be a web address that starts with `https://`.'));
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
  problems.push(
    newFinding(
      'invalid-name',
      entry.value.span,
      '`idPrefix` must be short, start with a letter, and hold only letters, digits, `_` and `-`.',
    ),
  );
  return '';
}

function isKnownFormat(entry: Entry, problems: Problems): boolean {
  const format = readText(entry, problems);
  if (!format || Number(format.text) === FORMAT) return format !== undefined;
  const message = `This version of optable reads format ${FORMAT}, not \`${format.text}\`. Write \`format: ${FORMAT}\`, or update optable.`;
  problems.push(newFinding('unknown-format', format.span, message));
  return false;
}

function configOf(file: SourceFile, problems: Problems): Config | undefined {
  const root = parseYaml(file, problems);
  if (!root) return undefined;
  // The other keys of an unknown format may be right in that format.
  const format = root.kind === 'map' ? root.entries.get('format') : undefined;
  if (format && !isKnownFormat(format, problems)) return undefined;
  const fields = new Fields(rootEntry(root), KEYS.config, problems);
  fields.need('format', `${FORMAT}`);
  const declared = fields.need('dataTypes', '[float32, int32]');
  const words = withoutDoubles(readWords(declared, problems), problems);
  const dataTypes = words.filter((word) => checkTypeName(word, 'a data type', problems)).map(({ text }) => text);
  if (declared?.value.kind === 'list' && declared.value.items.length === 0) {
    problems.push(
      newFinding('invalid-value', declared.value.span, '`dataTypes` is empty. List at least one, such as `float32`.'),
    );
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
