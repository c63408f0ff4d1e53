import { groupBy } from '../base/collections.js';
import type { Memo } from '../base/memo.js';
import type { OnProgress } from '../base/progress.js';
import type { OperatorStatus } from '../base/public-data.js';
import { isRunnable } from '../engine/symbolic/run-operator.js';
import { type Finding, leavesOpen, verdictFrom } from '../findings/finding.js';
import { mergeFindings } from '../findings/merge.js';
import { boundsFor, DEFAULT_MAX_RANK, type Report } from '../model/report.js';
import {
  hasTwoSetsOfSteps,
  isEmpty,
  type Operator,
  operatorNames,
  type Specification,
  withoutBroken,
} from '../model/specification.js';
import { stepsDiffer } from '../rules/comparison/steps-differ.js';
import { tableDiffers } from '../rules/comparison/table-differs.js';
import type { Dictionary } from '../rules/descriptions/doc-spelling.js';
import type { documentationFindings } from '../rules/descriptions/index.js';
import { proofFindings } from '../rules/proof/index.js';
import { example } from '../rules/tables/example.js';
import { requiredLimits } from '../rules/tables/required-limits.js';
import { withBreaches } from './cell-breaches.js';
import { Questions } from './questions.js';
import { withSuggestedCell } from './suggest-cell.js';

export interface CheckOptions {
  readonly ops?: readonly string[];
  readonly maxRank?: number;
  readonly hints?: boolean;
  readonly against?: Specification;
  readonly dictionary?: Dictionary;
  readonly onProgress?: OnProgress;
  /** The workspace awaits it between operators. It throws to give the check up. */
  readonly pause?: () => Promise<void>;
}

function byOperator(findings: readonly Finding[]): (op: string) => Finding[] {
  const pairs = findings.flatMap((finding) => finding.ops.map((op) => ({ op, finding })));
  const groups = groupBy(pairs, ({ op }) => op);
  return (op) => groups.get(op)?.map(({ finding }) => finding) ?? [];
}

/** Applies every rule that needs no markup, and gives each operator its status. It yields before each operator. */
export function* checkInSteps(
  whole: Specification,
  options: CheckOptions,
  memo: Memo,
  ofDescriptions?: typeof documentationFindings,
): Generator<void, Report> {
  const { hints = false, dictionary, onProgress } = options;
  const spec = withoutBroken(whole);
  const { linked } = spec;
  const against = options.against && withoutBroken(options.against);
  const bounds = boundsFor(options.maxRank ?? DEFAULT_MAX_RANK);
  const isChosen = (op: string): boolean => options.ops?.includes(op) ?? true;
  const ops = operatorNames(whole).filter(isChosen);
  const knownOf = byOperator(spec.findings);
  const incomplete = new Set(ops.filter((op) => whole.operators.get(op)?.broken));
  /** Whether each proof of an operator, of its own steps and of any prose, has no bound on rank. */
  const allRanks = new Map<string, boolean>();

  const questions = new Questions(memo, bounds, hints);

  const judge = (operator: Operator, source: Specification): Finding[] => {
    const proof = isRunnable(operator) ? questions.proof(source, operator) : undefined;
    if (!proof || proof.gaps.length > 0) incomplete.add(operator.name);
    allRanks.set(operator.name, Boolean(proof?.allRanks) && (allRanks.get(operator.name) ?? true));
    // What was found in the prose says nothing of steps in YAML.
    const known = knownOf(operator.name).filter(
      ({ span }) => !linked || span.file === (operator.algorithm ?? operator).span.file,
    );
    const findings = proofFindings(proof, operator, source, known);
    return isRunnable(operator)
      ? findings.map((each) =>
          withSuggestedCell(withBreaches(each, operator, source, questions), operator, source, questions),
        )
      : findings;
  };

  /** The prose of an operator that has steps of its own too, or no definition. */
  const judgeProse = (op: string, own: Operator | undefined): Finding[] => {
    const twin = linked?.operators.get(op);
    if (!linked || !twin || (own && own.algorithm === twin.algorithm)) return [];
    const isCompared = against?.file.text === linked.file.text;
    const differences =
      own && twin.algorithm && !isCompared ? stepsDiffer(spec, own, linked, bounds, questions.comparison) : [];
    return [...judge(twin, linked), ...differences].map((finding) => ({ ...finding, inDocument: true }));
  };

  const tables = [...spec.tables, ...(linked?.tables ?? [])];
  const found = [...spec.findings, ...tables.flatMap(requiredLimits), ...(ofDescriptions?.(spec, dictionary) ?? [])];
  // An empty source has only its reader's findings to offer.
  if (against) found.push(...(isEmpty(against) ? against.findings : tableDiffers(spec, against)));
  for (const [index, op] of ops.entries()) {
    yield;
    onProgress?.(index, ops.length, 'operators checked');
    const operator = spec.operators.get(op);
    if (operator) found.push(...example(spec, operator), ...judge(operator, spec));
    if (operator && against && !isEmpty(against))
      found.push(...stepsDiffer(spec, operator, against, bounds, questions.comparison));
    found.push(...judgeProse(op, operator));
  }

  const findings = mergeFindings(found.filter((finding) => finding.ops.length === 0 || finding.ops.some(isChosen)));
  for (const op of findings.filter(leavesOpen).flatMap((finding) => finding.ops)) incomplete.add(op);
  const findingsOf = byOperator(findings);
  const operators = ops.map((op): OperatorStatus => {
    const verdict = verdictFrom(findingsOf(op));
    return { op, verdict, ranks: verdict === 'passed' && allRanks.get(op) ? 'all' : bounds.rank };
  });

  const compared = against !== undefined || ops.some((op) => hasTwoSetsOfSteps(spec, op));
  return { findings, operators, incomplete, bounds, compared, steps: spec.steps };
}
