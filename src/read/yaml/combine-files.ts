import { firstOfEach } from '../../base/collections.js';
import { type Span, spanAt } from '../../base/source.js';
import { type Finding, isError, newFinding } from '../../findings/finding.js';
import { mergeFindings } from '../../findings/merge.js';
import { formulasOf } from '../../model/cell-expressions.js';
import { returning } from '../../model/constructors.js';
import { emptySpecification, type Specification } from '../../model/specification.js';
import { type Routine, routinesIn } from '../../model/steps.js';
import type { ConfigFile } from './read-config.js';
import type { TableFile } from './read-table-file.js';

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
  const called = new Set<Routine>();
  let count = 0;
  for (const { algorithm, table, broken } of files.flatMap(({ operators }) => operators.slice(0, 1))) {
    if (broken || !table) continue;
    const steps = [...(algorithm?.body ?? []), ...formulasOf(table).flatMap(returning)];
    for (const routine of routinesIn(steps)) called.add(routine);
    count += algorithm?.body.length ?? 0;
  }
  return [...called].reduce((sum, { body }) => sum + body.length, count);
}

/** Builds a specification from a folder's files. `skippedOperators` are those whose files were not read. */
export function combineFiles(
  { file, config, problems }: ConfigFile,
  tableFiles: readonly TableFile[],
  skippedOperators?: readonly string[],
): Specification {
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
