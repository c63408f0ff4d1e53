import { type Memo, MemoKey } from '../../base/memo.js';
import { tracked } from '../../base/progress.js';
import { type Exploration, explore } from '../../engine/prose/graph/explore.js';
import { type Finding, verdictFrom } from '../../findings/finding.js';
import type { Operator, Specification } from '../../model/specification.js';
import { argumentNotRecorded } from '../argument-not-recorded.js';
import { miswired } from '../miswired.js';
import { oddException } from '../odd-exception.js';
import { oddFirstStep } from '../odd-first-step.js';
import { oddOperandOrder } from '../odd-operand-order.js';
import { oddOperatorName } from '../odd-operator-name.js';
import { operandNotConnected } from '../operand-not-connected.js';
import { operandNotValidated } from '../operand-not-validated.js';
import { resultNotConnected } from '../result-not-connected.js';
import { unreadStep } from '../unread-step.js';

const OF_VALIDATION = [oddFirstStep, operandNotValidated, ...oddException];
const OF_NODES = [oddOperatorName, ...argumentNotRecorded, operandNotConnected, oddOperandOrder, ...resultNotConnected];

const EXPLORATIONS = new MemoKey<Exploration | undefined>();

/** Runs each operator's graph steps, and judges them first alone and then against the document's conventions. */
export function graphFindings(spec: Specification, known: readonly Finding[], memo: Memo): Finding[] {
  const explained = new Set(known.filter((finding) => verdictFrom([finding]) !== 'passed').flatMap(({ ops }) => ops));
  const explorationOf = (operator: Operator): Exploration | undefined =>
    memo.get(EXPLORATIONS, `${spec.file.path} ${operator.name}`, [operator], () => explore(operator));
  const operators = tracked('Checking', [...spec.operators.values()]);
  const explored = Array.from(operators, explorationOf).filter((each) => each !== undefined);
  const faults = explored.flatMap((each) => [...miswired(each), ...unreadStep(each, explained)]);
  const faulty = new Set(faults.flatMap(({ ops }) => ops));
  // Operators with a fault are left out, because the fault would show again as several broken conventions.
  const sound = explored.filter(({ operator }) => !faulty.has(operator.name));
  return [...faults, ...[...OF_VALIDATION, ...OF_NODES].flatMap((rule) => rule(sound))];
}
