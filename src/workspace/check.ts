import { groupBy } from '../base/collections.js';
import type { OnProgress } from '../base/progress.js';
import { type Proof, prove } from '../engine/prove/prove.js';
import { isRunnable } from '../engine/symbolic/run-operator.js';
import { type Finding, verdictFrom } from '../findings/finding.js';
import { mergeFindings } from '../findings/merge.js';
import { boundsFor, DEFAULT_MAX_RANK, type Report } from '../model/report.js';
import { isEmpty, type Operator, type Specification, withoutBroken } from '../model/specification.js';
import { stepsDiffer } from '../rules/comparison/steps-differ.js';
import { tableDiffers } from '../rules/comparison/table-differs.js';
import type { Dictionary } from '../rules/descriptions/doc-spelling.js';
import { documentationFindings } from '../rules/descriptions/index.js';
import { proofFindings } from '../rules/proof/index.js';
import { example } from '../rules/tables/example.js';
import { requiredLimits } from '../rules/tables/required-limits.js';
import { Memo } from './memo.js';

export interface CheckOptions {
  readonly ops?: readonly string[];
  readonly maxRank?: number;
  readonly hints?: boolean;
  readonly against?: Specification;
  readonly dictionary?: Dictionary;
  readonly onProgress?: OnProgress;
}

function byOperator(findings: readonly Finding[]): (op: string) => Finding[] {
  const pairs = findings.flatMap((finding) => finding.ops.map((op) => ({ op, finding })));
  const groups = groupBy(pairs, ({ op }) => op);
  return (op) => groups.get(op)?.map(({ finding }) => finding) ?? [];
}

/** Applies every rule that needs no markup, and gives each operator its status. */
export function checkSpecification(whole: Specification, options: CheckOptions = {}, memo: Memo = new Memo()): Report {
  const { hints = false, dictionary, onProgress } = options;
  const spec = withoutBroken(whole);
  const against = options.against && withoutBroken(options.against);
  const bounds = boundsFor(options.maxRank ?? DEFAULT_MAX_RANK);
  const isChosen = (op: string): boolean => options.ops?.includes(op) ?? true;
  const ops = [...whole.operators.keys()].filter(isChosen);

  /** The members of a family that share their steps share one proof. */
  const proofOf = (operator: Operator): Proof | undefined => {
    if (!isRunnable(operator)) return undefined;
    const { name, algorithm, table } = operator;
    const key = `proof ${spec.file.path} ${table?.ops[0] ?? name}`;
    const sharesSteps = spec.operators.get(table?.ops[0] ?? '')?.algorithm === algorithm;
    const inputs = [algorithm, table, spec.limits, spec.dataTypes, bounds.rank, hints];
    return memo.get(sharesSteps ? key : `${key} ${name}`, inputs, () => prove(spec, operator, bounds, hints));
  };

  const found = [...spec.findings, ...spec.tables.flatMap(requiredLimits), ...documentationFindings(spec, dictionary)];
  // An empty source has only its reader's findings to offer.
  if (against) found.push(...(isEmpty(against) ? against.findings : tableDiffers(spec, against)));
  const knownOf = byOperator(spec.findings);
  for (const [index, op] of ops.entries()) {
    onProgress?.(index, ops.length, 'operators checked');
    const operator = spec.operators.get(op);
    if (!operator) continue;
    found.push(...example(spec, operator), ...proofFindings(proofOf(operator), operator, spec, knownOf(op)));
    if (against && !isEmpty(against)) found.push(...stepsDiffer(spec, operator, against, bounds));
  }

  const findings = mergeFindings(found.filter((finding) => finding.ops.length === 0 || finding.ops.some(isChosen)));
  const findingsOf = byOperator(findings);
  const operators = ops.map((op) => ({ op, verdict: verdictFrom(findingsOf(op)), ranks: bounds.rank }));
  return { findings, operators, bounds, steps: spec.steps };
}
