import type { OnProgress } from '../base/progress.js';
import { prove } from '../engine/prove/prove.js';
import { isRunnable } from '../engine/symbolic/run-operator.js';
import type { Finding } from '../findings/finding.js';
import { type Bounds, boundsFor, DEFAULT_MAX_RANK, type Report } from '../model/report.js';
import { type Algorithm, isEmpty, type Operator, type Specification } from '../model/specification.js';
import { byCause } from '../rules/causes.js';
import { stepsDiffer } from '../rules/comparison/steps-differ.js';
import { tableDiffers } from '../rules/comparison/table-differs.js';
import { documentationFindings } from '../rules/descriptions/index.js';
import type { ProofRule } from '../rules/proof/evidence.js';
import { looseCell } from '../rules/proof/loose-cell.js';
import { neverAccepted } from '../rules/proof/never-accepted.js';
import { outputCell } from '../rules/proof/output-cell.js';
import { outputCount } from '../rules/proof/output-count.js';
import { requiredOutput } from '../rules/proof/required-output.js';
import { stepFault } from '../rules/proof/step-fault.js';
import { undecided } from '../rules/proof/undecided.js';
import { unenforced } from '../rules/proof/unenforced.js';
import { example } from '../rules/tables/example.js';
import { requiredLimits } from '../rules/tables/required-limits.js';

export interface CheckOptions {
  readonly ops?: readonly string[];
  readonly maxRank?: number;
  readonly hints?: boolean;
  readonly against?: Specification;
  readonly isWord?: (word: string) => boolean;
  readonly onProgress?: OnProgress;
}

const PROOF_RULES: readonly ProofRule[] = [
  outputCell,
  outputCount,
  unenforced,
  stepFault,
  neverAccepted,
  requiredOutput,
  looseCell,
];

/** Gives each operator's findings. A family that shares one algorithm shares one proof. */
function prover(spec: Specification, bounds: Bounds, hints: boolean): (operator: Operator) => Finding[] {
  const proved = new Map<Algorithm, Finding[]>();
  // What the reader found keeps these from passing, so their gaps need no finding of their own.
  const reported = new Set(
    spec.findings.flatMap(({ rule, severity, ops }) => (rule === 'unread-step' || severity === 'error' ? ops : [])),
  );
  return (operator) => {
    const { name, span } = operator;
    if (!isRunnable(operator))
      return reported.has(name) ? [] : undecided([{ reason: 'it has no steps', span }], operator);
    let findings = proved.get(operator.algorithm);
    if (!findings) {
      const proof = prove(spec, operator, bounds, hints);
      findings = PROOF_RULES.flatMap((rule) => rule(proof, operator, spec));
      // A fault leaves open what lies behind it, and the operator has failed either way.
      const failed = findings.some(({ severity }) => severity === 'error');
      if (!failed && !reported.has(name)) findings.push(...undecided(proof.gaps, operator));
      proved.set(operator.algorithm, findings);
    }
    return findings.map((finding) => ({ ...finding, ops: [name] }));
  };
}

export function checkSpecification(spec: Specification, options: CheckOptions = {}): Report {
  const { against, hints = false, isWord, onProgress } = options;
  const bounds = boundsFor(options.maxRank ?? DEFAULT_MAX_RANK);
  const isChosen = (op: string): boolean => options.ops?.includes(op) ?? true;
  const ops = [...new Set([...spec.operators.keys(), ...spec.findings.flatMap((finding) => finding.ops)])].filter(
    isChosen,
  );
  const findings = [...spec.findings, ...spec.tables.flatMap(requiredLimits), ...documentationFindings(spec, isWord)];
  // An empty source has only its reader's findings to offer.
  if (against) findings.push(...(isEmpty(against) ? against.findings : tableDiffers(spec, against)));
  const proofFindings = prover(spec, bounds, hints);
  for (const [index, op] of ops.entries()) {
    onProgress?.(index, ops.length, 'operators checked');
    const operator = spec.operators.get(op);
    if (!operator) continue;
    findings.push(...example(spec, operator), ...proofFindings(operator));
    if (against && !isEmpty(against)) findings.push(...stepsDiffer(spec, operator, against, bounds));
  }
  const chosen = findings.filter((finding) => finding.ops.length === 0 || finding.ops.some(isChosen));
  return { findings: byCause(chosen), ops, bounds, steps: spec.steps };
}
