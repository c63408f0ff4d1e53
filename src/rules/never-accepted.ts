import { groupBy } from '../base/collections.js';
import { inWords, listed } from '../base/wording.js';
import { placeOf, type Refusal } from '../engine/prove/refusals.js';
import { printCell, printCombination } from '../model/print.js';
import type { Universe } from '../model/specification.js';
import { proofRule } from './shared/evidence.js';
import { staleListFix, typeListsInSteps } from './shared/type-lists.js';

const MAX_RELATED = 3;

function rankOf({ value = 0, orHigher, end }: Refusal): string {
  return end ? printCell(end.ranks) : `${value}${orHigher ? ' or higher' : ''}`;
}

/** A refusal proves only that no such call is accepted. If the steps can fault, the calls may fault instead. */
function describe(refusals: readonly [Refusal, ...Refusal[]], { dataTypes }: Universe, mayFault: boolean): string {
  const [isRejected, reject] = mayFault
    ? ['is rejected or breaks the steps', 'reject or break on']
    : ['is rejected', 'reject'];
  const { row, absent, column, attribute, combination } = refusals[0];
  if (combination) {
    return `The table allows the combination ${printCombination(combination)}, but no accepted call has it. Remove the row, or correct the steps.`;
  }
  if (attribute) {
    const choices = listed(refusals.map(({ choice = '' }) => choice));
    return `${attribute.name} may be ${choices}, but every such call ${isRejected}. Narrow its type, or correct the steps.`;
  }
  if (!row) return `The steps ${reject} every call that the table allows.`;
  if (absent)
    return `The table allows ${row.name} to be left out, but every such call ${isRejected}. Make it required, or correct the steps.`;
  if (!column) return `The table lists ${row.name}, but the steps ${reject} every call that gives it.`;
  const wordsFor = (refusal: Refusal): string[] => {
    if (column === 'types') return [`${dataTypes[refusal.value ?? 0]}`];
    return refusal.end ? [`\`${rankOf(refusal)}\``] : rankOf(refusal).split(' or ');
  };
  const values = inWords(refusals.flatMap(wordsFor), 'or');
  const allowed = column === 'types' ? `to be ${values}` : `to have rank ${values}`;
  return `The table allows ${row.name} ${allowed}, but every such call ${isRejected}. Narrow the cell, or correct the steps.`;
}

/** Lists every rejected value for the baseline, so that a value which is rejected later is reported as new. */
function faultIn(refusals: readonly Refusal[], { dataTypes }: Universe): string {
  const values = refusals.flatMap((refusal) => {
    const { absent, column, value = 0, choice, combination } = refusal;
    if (absent) return 'left out';
    if (combination) return printCombination(combination);
    if (column === 'ranks') return rankOf(refusal);
    return (column ? dataTypes[value] : choice) ?? [];
  });
  return `refuses ${values.map((value) => `\`${value}\``).join(', ') || 'all'}`;
}

export const neverAccepted = proofRule('never-accepted', ({ proof, operator, spec, report }) => {
  const mayFault = proof.counterexamples.some(({ kind }) => kind === 'fault');
  for (const [place, own] of groupBy(proof.refusals, placeOf)) {
    const [{ row, attribute, column }] = own;
    const steps = [...new Set(own.flatMap(({ rejectedAt }) => rejectedAt))].slice(0, MAX_RELATED);
    const rejections = steps.map((span) => ({ span, message: 'rejected at' }));
    const types = column === 'types' && own.flatMap(({ value = 0 }) => spec.dataTypes[value] ?? []);
    report((place ?? operator.algorithm ?? operator).span, describe(own, spec, mayFault), {
      operand: (row ?? attribute)?.name,
      fault: faultIn(own, spec),
      fix: types && row ? staleListFix(row, types, operator, spec) : undefined,
      related: types ? [...rejections, ...typeListsInSteps(operator, spec)] : rejections,
    });
  }
});
