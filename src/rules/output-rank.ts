import { causeOf } from '../engine/run/cause.js';
import type { RuleId } from '../findings/registry.js';
import { counterexampleRule, stepsBehind } from './shared/evidence.js';

/** Reports each accepted call that has an output outside its cell in `column`. */
export function outputsOutsideCell(id: RuleId, column: 'types' | 'ranks'): ReturnType<typeof counterexampleRule> {
  return counterexampleRule(id, 'output', ({ breach, call, outcome }, { operator, spec, report }) => {
    if (breach.column !== column) return;
    const { row, allowed, found, value } = breach;
    const cause = causeOf(spec, operator, call, () => ({ isRank: column === 'ranks', value }));
    const steps = stepsBehind(outcome);
    const others = steps.filter(({ span }) => span !== cause);
    const claim = column === 'types' ? `the type ${allowed}` : allowed;
    report(row[column].span, `The table gives ${row.name} ${claim}, but the steps give ${found}.`, {
      operand: row.name,
      sites: [...steps.map(({ span }) => span), ...(cause ? [cause] : [])],
      related: cause && cause !== steps[0]?.span ? [{ span: cause, message: 'cause' }, ...others] : steps,
    });
  });
}

export const outputRank = outputsOutsideCell('output-rank', 'ranks');
