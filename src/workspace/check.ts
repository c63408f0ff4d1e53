import { groupBy } from '../base/collections.js';
import type { Memo } from '../base/memo.js';
import { tracked } from '../base/progress.js';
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
import type { documentationFindings } from '../rules/apply/descriptions.js';
import { proofFindings } from '../rules/apply/proof.js';
import { decomposition } from '../rules/decomposition.js';
import type { Dictionary } from '../rules/doc-spelling.js';
import { example } from '../rules/example.js';
import { requiredLimits } from '../rules/required-limits.js';
import { stepsDiffer } from '../rules/steps-differ.js';
import { tableDiffers } from '../rules/table-differs.js';
import { undecidedCallees } from '../rules/undecided.js';
import { CachedEngine } from './cached-engine.js';
import { withCellDetails } from './cell-findings.js';

export interface CheckOptions {
  readonly ops?: readonly string[];
  readonly maxRank?: number;
  readonly hints?: boolean;
  readonly against?: Specification;
  readonly dictionary?: Dictionary;
  /** The workspace awaits this between operators. To cancel the check, throw from it. */
  readonly pause?: () => Promise<void>;
}

function byOperator(findings: readonly Finding[]): (op: string) => Finding[] {
  const pairs = findings.flatMap((finding) => finding.ops.map((op) => ({ op, finding })));
  const groups = groupBy(pairs, ({ op }) => op);
  return (op) => groups.get(op)?.map(({ finding }) => finding) ?? [];
}

/**
 * Applies every rule that needs only the model, and gives each operator its verdict. The generator yields before each
 * operator, so that the caller can pause or cancel.
 */
export function* checkInSteps(
  whole: Specification,
  options: CheckOptions,
  memo: Memo,
  descriptionRules?: typeof documentationFindings,
): Generator<void, Report> {
  const { hints = false, dictionary } = options;
  const spec = withoutBroken(whole);
  const { linked } = spec;
  const against = options.against && withoutBroken(options.against);
  const bounds = boundsFor(options.maxRank ?? DEFAULT_MAX_RANK);
  const isChosen = (op: string): boolean => options.ops?.includes(op) ?? true;
  const ops = operatorNames(whole).filter(isChosen);
  const knownOf = byOperator(spec.findings);
  const incomplete = new Set(ops.filter((op) => whole.operators.get(op)?.broken));
  /** Whether all of an operator's proofs hold for all ranks. Its prose and its decomposition have their own. */
  const allRanks = new Map<string, boolean>();
  const engine = new CachedEngine(memo, bounds, hints);

  const checkOperator = (operator: Operator, source: Specification): Finding[] => {
    const proof = isRunnable(operator) ? engine.proof(source, operator) : undefined;
    if (!proof || proof.gaps.length > 0) incomplete.add(operator.name);
    allRanks.set(operator.name, Boolean(proof?.allRanks) && (allRanks.get(operator.name) ?? true));
    // In a folder with a linked document, only findings in the same file as the steps can explain a failure of those
    // steps.
    const known = knownOf(operator.name).filter(
      ({ span }) => !linked || span.file === (operator.algorithm ?? operator).span.file,
    );
    const findings = proofFindings(proof, operator, source, known);
    return isRunnable(operator) ? findings.map((each) => withCellDetails(each, operator, source, engine)) : findings;
  };

  const checkCalls = (operator: Operator): Finding[] => {
    const { findings, bounded } = decomposition(spec, operator, bounds, engine.comparison);
    if (bounded) allRanks.set(operator.name, false);
    return [...findings, ...undecidedCallees(operator, knownOf)];
  };

  /** Checks the linked document's steps for an operator, unless the definition already uses those very steps. */
  const checkProse = (op: string, own: Operator | undefined): Finding[] => {
    const inProse = linked?.operators.get(op);
    if (!linked || !inProse || (own && own.algorithm === inProse.algorithm)) return [];
    const isCompared = against?.file.text === linked.file.text;
    const differences =
      own && inProse.algorithm && !isCompared ? stepsDiffer(spec, own, linked, bounds, engine.comparison) : [];
    return [...checkOperator(inProse, linked), ...differences].map((finding) => ({ ...finding, inDocument: true }));
  };

  const tables = [...spec.tables, ...(linked?.tables ?? [])];
  const found = [...spec.findings, ...tables.flatMap(requiredLimits), ...(descriptionRules?.(spec, dictionary) ?? [])];
  // If the other source has no operators, nothing can be compared, so only the findings from reading it are reported.
  if (against) found.push(...(isEmpty(against) ? against.findings : tableDiffers(spec, against)));
  for (const op of tracked('Checking', ops)) {
    yield;
    const operator = spec.operators.get(op);
    if (operator) found.push(...example(spec, operator), ...checkOperator(operator, spec), ...checkCalls(operator));
    if (operator && against && !isEmpty(against))
      found.push(...stepsDiffer(spec, operator, against, bounds, engine.comparison));
    found.push(...checkProse(op, operator));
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
