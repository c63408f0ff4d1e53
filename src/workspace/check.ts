import { groupBy } from '../base/collections.js';
import { printExactJson } from '../base/exact-json.js';
import { type Memo, MemoKey } from '../base/memo.js';
import { tracked } from '../base/progress.js';
import type { OperatorStatus, CheckOptions as PublicOptions } from '../base/public-data.js';
import type { Sandbox } from '../engine/code/session.js';
import { compareSteps } from '../engine/compare/steps.js';
import { type Proof, prove } from '../engine/prove/prove.js';
import { isRunnable, type Runnable } from '../engine/symbolic/run-operator.js';
import { type Finding, leavesOpen, verdictFrom } from '../findings/finding.js';
import { mergeFindings } from '../findings/merge.js';
import { boundsFor, DEFAULT_MAX_RANK, type Report } from '../model/report.js';
import type { Operator, Specification, Universe } from '../model/specification.js';
import { hasTwoSetsOfSteps, isEmpty, operatorNames, universeOf, withoutBroken } from '../model/specification.js';
import type { documentationFindings } from '../rules/apply/descriptions.js';
import { proofFindings } from '../rules/apply/proof.js';
import { decomposition } from '../rules/decomposition.js';
import type { Dictionary } from '../rules/doc-spelling.js';
import { example } from '../rules/example.js';
import { requiredLimits } from '../rules/required-limits.js';
import type { Comparer } from '../rules/shared/evidence.js';
import { stepsDiffer } from '../rules/steps-differ.js';
import { tableDiffers } from '../rules/table-differs.js';
import { undecidedCallees, undecidedProof } from '../rules/undecided.js';
import { withSuggestedCell } from './suggested-cell.js';

export interface CheckOptions extends Pick<PublicOptions, 'ops' | 'maxRank' | 'hints'> {
  readonly against?: Specification;
  readonly dictionary?: Dictionary;
  readonly descriptionRules?: typeof documentationFindings;
  /** Without this, a document's JavaScript is not run. */
  readonly sandbox?: Sandbox;
  /** The workspace awaits this between operators. To cancel the check, throw from it. */
  readonly pause?: () => Promise<void>;
}

const PROOFS = new MemoKey<Proof>();
const COMPARISONS = new MemoKey<ReturnType<typeof compareSteps>>();

/** Lists all that the engine's results for an operator depend on, apart from the bounds, as the inputs of a memo. */
function inputsOf({ universe, operator }: { universe: Universe; operator: Operator }): unknown[] {
  const { algorithm, parameters, options, table } = operator;
  return [algorithm, parameters, options, table, printExactJson(universeOf(universe))];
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
export function* checkInSteps(whole: Specification, options: CheckOptions, memo: Memo): Generator<void, Report> {
  const { hints = false, dictionary, descriptionRules } = options;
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

  /** Operators that have the same table and the same steps share one proof. */
  const proofOf = (operator: Runnable, universe: Specification): Proof => {
    const { name, algorithm, table } = operator;
    const first = table?.ops.find((op) => universe.operators.get(op)?.algorithm === algorithm) ?? name;
    const inputs = [...inputsOf({ universe, operator }), bounds.rank, hints];
    return memo.get(PROOFS, `${universe.file.path} ${first}`, inputs, () => prove(universe, operator, bounds, hints));
  };

  const compare: Comparer['compare'] = (operator, theirs, effort) => {
    const ours = { universe: spec, operator };
    const key = `${theirs.operator.span.file.path} ${operator.name}`;
    const inputs = [...inputsOf(ours), ...inputsOf(theirs), bounds.rank];
    return memo.get(COMPARISONS, key, inputs, () => compareSteps(ours, theirs, bounds, effort));
  };

  const checkOperator = (operator: Operator, source: Specification): Finding[] => {
    // With a linked document, only findings in the same file as the steps can explain a failure of those steps.
    const { file } = (operator.algorithm ?? operator).span;
    const known = knownOf(operator.name).filter(({ span }) => !linked || span.file === file);
    if (!isRunnable(operator)) {
      incomplete.add(operator.name);
      allRanks.set(operator.name, false);
      return undecidedProof([{ reason: 'it has no steps', span: operator.span }], operator, known);
    }
    const proof = proofOf(operator, source);
    if (proof.gaps.length > 0) incomplete.add(operator.name);
    allRanks.set(operator.name, proof.allRanks && (allRanks.get(operator.name) ?? true));
    const proved = { proof, operator, spec: source, bounds, known };
    return proofFindings(proved).map((finding) => withSuggestedCell(finding, proved, memo));
  };

  const checkCalls = (operator: Operator): Finding[] => {
    const { findings, bounded } = decomposition({ spec, compare }, operator);
    if (bounded) allRanks.set(operator.name, false);
    return [...findings, ...undecidedCallees(operator, knownOf)];
  };

  /** Checks the linked document's steps for an operator, unless the definition already uses those very steps. */
  const checkProse = (op: string, own: Operator | undefined): Finding[] => {
    const inProse = linked?.operators.get(op);
    if (!linked || !inProse || (own && own.algorithm === inProse.algorithm)) return [];
    const isCompared = against?.file.text === linked.file.text;
    const differences = own && inProse.algorithm && !isCompared ? stepsDiffer({ spec, compare }, own, linked) : [];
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
    if (operator && against && !isEmpty(against)) found.push(...stepsDiffer({ spec, compare }, operator, against));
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
