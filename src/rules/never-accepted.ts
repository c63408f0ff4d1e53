import { groupBy } from '../base/collections.js';
import { inWords, listed } from '../base/wording.js';
import { nameOf, placeOf, type Refusal } from '../engine/prove/refusals.js';
import { proofRule } from './shared/evidence.js';
import { staleListFix, typeListsInSteps } from './shared/type-lists.js';

const MAX_RELATED = 3;

/** A refusal proves only that no such call is accepted. If the steps can fault, the calls may fault instead. */
function describe(refusals: readonly [Refusal, ...Refusal[]], names: readonly string[], mayFault: boolean): string {
  const [isRejected, reject] = mayFault
    ? ['is rejected or breaks the steps', 'reject or break on']
    : ['is rejected', 'reject'];
  const { row, absent, column, attribute, combination } = refusals[0];
  if (combination)
    return `The table allows the combination ${names[0]}, but no accepted call has it. Remove the row, or correct the steps.`;
  if (attribute)
    return `${attribute.name} may be ${listed(names)}, but every such call ${isRejected}. Narrow its type, or correct the steps.`;
  if (!row) return `The steps ${reject} every call that the table allows.`;
  if (absent)
    return `The table allows ${row.name} to be left out, but every such call ${isRejected}. Make it required, or correct the steps.`;
  if (!column) return `The table lists ${row.name}, but the steps ${reject} every call that gives it.`;
  const values = names.flatMap((name, at) => (refusals[at]?.end ? `\`${name}\`` : name.split(' or ')));
  const allowed = `${column === 'types' ? 'to be' : 'to have rank'} ${inWords(values, 'or')}`;
  return `The table allows ${row.name} ${allowed}, but every such call ${isRejected}. Narrow the cell, or correct the steps.`;
}

export const neverAccepted = proofRule('never-accepted', ({ proof, operator, spec, report }) => {
  const mayFault = proof.counterexamples.some(({ kind }) => kind === 'fault');
  for (const [place, own] of groupBy(proof.refusals, placeOf)) {
    const [{ row, attribute, column }] = own;
    const steps = [...new Set(own.flatMap(({ rejectedAt }) => rejectedAt))].slice(0, MAX_RELATED);
    const rejections = steps.map((span) => ({ span, message: 'rejected at' }));
    const names = own.flatMap((refusal) => nameOf(refusal, spec) ?? []);
    report((place ?? operator.algorithm).span, describe(own, names, mayFault), {
      operand: (row ?? attribute)?.name,
      // Every rejected value is listed for the baseline, so that a value which is rejected later is reported as new.
      fault: `refuses ${names.map((name) => `\`${name}\``).join(', ') || 'all'}`,
      fix: column === 'types' && row ? staleListFix(row, names, operator, spec) : undefined,
      related: column === 'types' ? [...rejections, ...typeListsInSteps(operator, spec)] : rejections,
    });
  }
});
