import { inWords } from '../base/wording.js';
import { decideBy, type Expression, nodesIn, routinesIn, type Step } from '../model/steps.js';
import { sourceOf, type Table } from '../model/table.js';
import type { Recorded } from '../read/bikeshed/prose/facts.js';
import { factRule } from './shared/prose.js';

/** Evaluates a test, assuming that any variable it compares with the enum's `values` equals `value`. */
function answer(test: Expression, value: string, values: readonly string[]): boolean | undefined {
  return decideBy(test, (part) => {
    if (part.kind !== 'binary') return undefined;
    const { operator, left, right } = part;
    const named = (right.kind === 'list' ? right.items : [left, right]).flatMap((node) =>
      node.kind === 'literal' ? values.filter((each) => each === node.value) : [],
    );
    return named.length > 0 ? named.includes(value) === (operator !== '!=') : undefined;
  });
}

function leaves(step: Step): boolean {
  if (step.kind === 'require') return step.test.kind === 'literal';
  return step.kind === 'return' || step.kind === 'break' || step.kind === 'continue';
}

/** Whether another step may handle or reject `value`, so that it never reaches the switch. */
function isHandled(fact: Recorded<'openSwitch'>, body: readonly Step[], value: string): boolean {
  const { values, guards, cases } = fact;
  if (guards.some((guard) => answer(guard, value, values) === false)) return true;
  return nodesIn(body).some((step) => {
    if (step.kind === 'unread') return step.span.start < fact.span.start;
    if (step.kind !== 'require' && step.kind !== 'if') return false;
    const holds = cases.includes(step.span) ? undefined : answer(step.test, value, values);
    if (step.kind === 'require' || holds === undefined) return holds === false;
    const [taken, skipped] = holds ? [step.ifTrue, step.ifFalse] : [step.ifFalse, step.ifTrue];
    return taken.some(leaves) || routinesIn(skipped).some(({ span }) => span.start === fact.algorithm.start);
  });
}

/** Whether the operand's cell allows this data type, directly or through "same as". */
function allows(table: Table, name: string, type: string): boolean {
  const row = table.inputs.find((each) => each.name === name);
  const cell = row && sourceOf(table, row, 'types')?.types;
  return cell?.kind === 'any' || (cell?.kind === 'list' && cell.types.includes(type));
}

/** A switch with no "Otherwise" must have a case for each value that can reach it. */
export const missingCase = factRule('missing-case', 'openSwitch', (fact, report, { algorithms, quote }) => {
  const { operator, row, reached, span } = fact;
  const body = algorithms.get(operator.name)?.body ?? [];
  const isPossible = (value: string): boolean => !row || !operator.table || allows(operator.table, row, value);
  const missing = fact.missing.filter((value) => isPossible(value) && !isHandled(fact, body, value));
  if (!reached || missing.length === 0) return;
  const values = missing.map((value) => `"${value}"`);
  const message = `The switch on ${quote(span)} has no case for ${inWords(values, 'or')}. Add what is missing, or an “Otherwise”.`;
  report(message);
});
