import type { Finding } from '../model/finding.js';
import type { OnProgress } from '../model/progress.js';
import { type Bounds, boundsFor, DEFAULT_MAX_RANK, type Report } from '../model/report.js';
import { type Algorithm, isEmpty, type Operator, type Specification } from '../model/specification.js';
import { prove } from '../prove/prove.js';
import { isRunnable } from '../prove/symbolic/run-operator.js';
import { byCause } from './causes.js';
import { documentationFindings } from './documentation.js';
import { example } from './example.js';
import { looseCell } from './loose-cell.js';
import { neverAccepted } from './never-accepted.js';
import { outputCell } from './output-cell.js';
import { outputCount } from './output-count.js';
import type { ProofRule } from './proof-finding.js';
import { requiredLimits } from './required-limits.js';
import { requiredOutput } from './required-output.js';
import { stepFault } from './step-fault.js';
import { stepsDiffer } from './steps-differ.js';
import { tableDiffers } from './table-differs.js';
import { undecided } from './undecided.js';
import { unenforced } from './unenforced.js';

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
