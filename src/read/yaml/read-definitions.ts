import type { OnProgress } from '../../base/progress.js';
import type { SourceFile } from '../../base/source.js';
import type { Finding } from '../../findings/finding.js';
import { type Problems, problem } from '../../language/problem.js';
import type { Word } from '../../language/syntax.js';
import { DEFAULT_TENSOR_LIMITS, type Specification } from '../../model/specification.js';
import { scanOperatorNames } from './operator-names.js';
import { type Config, readConfig } from './read-config.js';
import { readTableFile, type TableFile } from './read-table-file.js';

export interface ReadOptions {
  /** Reads only the files that may define these operators. */
  readonly ops?: readonly string[];
  readonly onProgress?: OnProgress;
}

const NOTHING: Config['shared'] = {
  dataTypes: [],
  limits: DEFAULT_TENSOR_LIMITS,
  links: {},
  glossary: new Map(),
  allow: new Map(),
};

function select(files: readonly SourceFile[], ops?: readonly string[]): { needed: SourceFile[]; skipped: string[] } {
  const needed: SourceFile[] = [];
  const skipped: string[] = [];
  for (const file of files) {
    const names = ops && scanOperatorNames(file);
    if (names && !names.some((name) => ops.includes(name))) for (const name of names) skipped.push(name);
    else needed.push(file);
  }
  return { needed, skipped };
}

/** Adds an error to each file that repeats an earlier one's operator or id, and gives the other files. */
function withoutClashes(files: readonly TableFile[]): TableFile[] {
  const operators = new Map<string, Word>();
  const ids = new Map<string, Word>();
  return files.filter(({ ops, id, problems }) => {
    const before = problems.length;
    const claim = (taken: Map<string, Word>, key: string, word: Word, message: string): void => {
      const first = taken.get(key);
      if (!first) taken.set(key, word);
      else
        problems.push(
          problem('duplicate-name', word.span, message, {
            related: [{ span: first.span, message: 'first defined here' }],
          }),
        );
    };
    for (const op of ops)
      claim(operators, op.text, op, `The operator \`${op.text}\` is defined twice. Remove or rename one.`);
    // Ids name files, and some file systems ignore letter case.
    if (id && problems.length === before) {
      claim(
        ids,
        id.text.toLowerCase(),
        id,
        `The table id \`${id.text}\` is used twice, letter case aside. Give one table another \`id\`.`,
      );
    }
    return problems.length === before;
  });
}

/** A fault in a shared function or an anchor is met many times, but has one cause. */
function mergeByCause(groups: readonly Pick<TableFile, 'ops' | 'problems'>[]): Finding[] {
  const causes = new Map<string, { finding: Finding; ops: Set<string> }>();
  for (const { ops, problems } of groups) {
    for (const finding of problems) {
      const key = JSON.stringify([finding.span.file.path, finding.span.start, finding.message]);
      const cause = causes.get(key) ?? { finding, ops: new Set() };
      causes.set(key, cause);
      for (const { text } of ops) cause.ops.add(text);
    }
  }
  return [...causes.values()].map(({ finding, ops }) => ({ ...finding, ops: [...ops] }));
}

/** Reads optable.yaml and one file for each table. It never throws on bad input: every error is a finding. */
export function readDefinitions(
  configFile: SourceFile,
  files: readonly SourceFile[],
  { ops, onProgress }: ReadOptions = {},
): Specification {
  const problems: Problems = [];
  const config = readConfig(configFile, problems);
  const { needed, skipped } = select(config ? files : [], ops);
  const tableFiles = needed.flatMap((file, index) => {
    onProgress?.(index, needed.length, 'files read');
    return config ? [readTableFile(file, config)] : [];
  });
  const read = withoutClashes(tableFiles).flatMap((file) => file.read ?? []);
  const total = [...read.map(({ operators }) => operators[0]?.algorithm), ...(config?.functions.routines ?? [])].reduce(
    (sum, steps) => sum + (steps?.body.length ?? 0),
    0,
  );
  if (config && files.length === 0) {
    const message =
      'This folder defines no operator. Add a YAML file for one beside optable.yaml, or in a folder below it.';
    problems.push(problem('no-operators', { file: configFile, start: 0, end: 0 }, message));
  }
  const uncalled = config && !ops ? config.functions.allProblems() : [];
  return {
    kind: 'definitions',
    ...(config?.shared ?? NOTHING),
    tables: read.map(({ table }) => table),
    operators: new Map(read.flatMap(({ operators }) => operators.map((operator) => [operator.name, operator]))),
    skippedOperators: ops && skipped,
    documentation: new Map(read.map(({ table, documentation }) => [table, documentation])),
    steps: { total, read: total, ignored: 0 },
    findings: mergeByCause([{ ops: [], problems: [...problems, ...uncalled] }, ...tableFiles]),
  };
}
