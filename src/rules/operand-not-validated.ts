import { listed } from '../base/wording.js';
import { returns, seenIn } from '../engine/prose/graph/explore.js';
import { convention, OMITTED } from './shared/convention.js';

export const operandNotValidated = convention('operand-not-validated', {
  /** Observes, for each operand, whether the steps reject a call in which it belongs to another builder. */
  observe({ operator, foreign, span: whole }) {
    return [...foreign].flatMap(([subject, situations]) => {
      const runs = situations.flat();
      const accepted = seenIn(situations, (run) => (returns(run) ? run : undefined));
      if (!accepted && runs.some(({ ending }) => ending.kind !== 'thrown')) return [];
      const checks = (accepted ?? runs[0])?.checks ?? [];
      const span = checks.findLast(({ about }) => about === 'operand')?.span ?? whole;
      return { op: operator.name, span, subject, behavior: accepted ? OMITTED : 'rejects' };
    });
  },
  message: ({ subjects }) =>
    `The steps accept an operand of another builder in ${listed(subjects)}. Most operators reject one. Validate it as they do.`,
});
