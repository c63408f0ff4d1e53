import { firstOfEach } from '../base/collections.js';
import { Memo, MemoKey } from '../base/memo.js';
import { tracked } from '../base/progress.js';
import { type SourceFile, type Span, spanAt } from '../base/source.js';
import { type Finding, isError, newFinding } from '../findings/finding.js';
import { mergeFindings } from '../findings/merge.js';
import { formulasOf } from '../model/cell-expressions.js';
import { returning } from '../model/constructors.js';
import { blocksOf, emptySpecification, type Specification } from '../model/specification.js';
import { routinesIn } from '../model/steps.js';
import { type ConfigFile, readConfig } from '../read/yaml/read-config.js';
import { readTableFile, scanOperatorNames, type TableFile } from '../read/yaml/read-table-file.js';
import { linkCalls } from './link-calls.js';
import type { ReadOptions } from './workspace.js';

const FOLDERS = new MemoKey<Specification>();
const CONFIGS = new MemoKey<ConfigFile>();
const TABLES = new MemoKey<TableFile>();

/** Marks a file as broken if it repeats an operator name or a table id of an earlier file. */
function withClashes(files: readonly TableFile[]): TableFile[] {
  const taken = new Map<string, Span>();
  const claim = (key: string, span: Span, message: string): Finding[] => {
    const first = taken.get(key);
    taken.set(key, first ?? span);
    const related = first && [{ span: first, message: 'first defined here' }];
    return related ? [newFinding('duplicate-name', span, message, { related, loadFailure: true })] : [];
  };
  return files.map((file) => {
    const { operators, id, problems } = file;
    const clashes = operators.flatMap(({ name, span }) =>
      claim(`op ${name}`, span, `The operator \`${name}\` is defined twice. Remove or rename one.`),
    );
    if (id && clashes.length === 0) {
      const message = `The table id \`${id.text}\` is used twice, letter case aside. Give one table another \`id\`.`;
      // Ids name files, and some file systems ignore letter case.
      clashes.push(...claim(`id ${id.text.toLowerCase()}`, id.span, message));
    }
    const [broken] = clashes;
    const signatures = operators.map(({ name, span, parameters }) => ({ name, span, parameters, broken }));
    return broken ? { operators: signatures, problems: [...problems, ...clashes] } : file;
  });
}

/** Counts the top-level steps of the tables, and of each shared function that a step or a cell calls. */
function countSteps(files: readonly TableFile[]): number {
  const sound = files.filter(({ operators: [first] }) => first && !first.broken);
  const steps = sound.flatMap(({ table, operators: [first] }) => (table && first?.algorithm?.body) ?? []);
  const cells = sound.flatMap(({ table }) => (table ? formulasOf(table) : [])).flatMap(returning);
  const called = new Set(routinesIn([...steps, ...cells]));
  return [...called].reduce((sum, { body }) => sum + body.length, steps.length);
}

/** Builds a specification from a folder's files. `skippedOperators` are those whose files were not read. */
function combineFiles(configFile: ConfigFile, tableFiles: TableFile[], skippedOperators?: string[]): Specification {
  const { file, config, problems } = configFile;
  const files = withClashes(tableFiles);
  const own = [...problems, ...(config && !skippedOperators ? config.functions.allProblems() : [])];
  if (config && files.length === 0 && !skippedOperators?.length) {
    const message =
      'This folder defines no operator. Add a YAML file for one beside optable.yaml, or in a folder below it.';
    own.push(newFinding('no-operators', spanAt(file, 0, 0), message));
  }
  const defined = files.flatMap((each) => each.operators);
  const total = countSteps(files);
  const inFiles = files.flatMap(({ problems, operators }) =>
    problems.map((finding) => ({ ...finding, ops: operators.map(({ name }) => name) })),
  );
  return {
    ...emptySpecification('definitions', file),
    ...config?.shared,
    tables: files.flatMap(({ table }) => table ?? []),
    operators: new Map(firstOfEach(defined, 'name').map((operator) => [operator.name, operator])),
    skippedOperators,
    documentation: new Map(
      files.flatMap(({ table, documentation }) => (table && documentation ? [[table, documentation]] : [])),
    ),
    steps: { total, read: total, ignored: 0 },
    findings: mergeFindings([...own.map((finding) => ({ ...finding, loadFailure: isError(finding) })), ...inFiles]),
  };
}

/** Reads optable.yaml and one file for each table. It never throws on bad input: every error is a finding. */
export function readDefinitions(
  file: SourceFile,
  files: readonly SourceFile[],
  { ops }: ReadOptions = {},
  memo: Memo = new Memo(),
): Specification {
  return memo.get(FOLDERS, file.path, [ops?.join(), file, ...files], () => {
    const configFile = memo.get(CONFIGS, file.path, [file], () => readConfig(file));
    const { config } = configFile;
    if (!config) return combineFiles(configFile, []);
    // With `ops`, a file is skipped if a quick scan shows that it defines none of them, nor an operator that they call.
    const scanned = new Map(files.map((each) => [each, ops && scanOperatorNames(each)]));
    const defining = (wanted: readonly string[]): SourceFile[] =>
      files.filter((each) => scanned.get(each)?.some((name) => wanted.includes(name)) ?? true);
    const needed = new Set(defining(ops ?? []));
    const read = new Map<SourceFile, TableFile>();
    for (const each of tracked('Reading', needed)) {
      const tableFile = memo.get(TABLES, each.path, [each, config], () => readTableFile(each, config));
      read.set(each, tableFile);
      const calls = ops ? tableFile.operators.flatMap(blocksOf).flatMap((block) => block.calls) : [];
      if (calls.length > 0) for (const other of defining(calls.map(({ text }) => text))) needed.add(other);
    }
    const skipped = files.flatMap((each) => (needed.has(each) ? [] : (scanned.get(each) ?? [])));
    const tableFiles = files.flatMap((each) => read.get(each) ?? []);
    return linkCalls(combineFiles(configFile, tableFiles, ops && skipped), memo);
  });
}
