import { listed } from '../../base/wording.js';
import { type Exploration, returns, seenIn } from '../../engine/prose/graph/explore.js';
import { type Convention, type Fact, factsBy, NOTHING } from './convention.js';

function factsOf({ operator, foreign, span: whole }: Exploration): Fact[] {
  return [...foreign].flatMap(([subject, situations]) => {
    const runs = situations.flat();
    const accepted = seenIn(situations, (run) => (returns(run) ? run : undefined));
    if (!accepted && runs.some(({ ending }) => ending.kind !== 'thrown')) return [];
    const checks = (accepted ?? runs[0])?.checks ?? [];
    const { span } = checks.findLast(({ about }) => about === 'operand') ?? { span: whole };
    return { op: operator.name, span, subject, does: accepted ? NOTHING : 'rejects' };
  });
}

const factsOfAll = factsBy(factsOf);

export function operandNotValidated(explored: readonly Exploration[]): Convention[] {
  const message: Convention['message'] = ({ subjects }) =>
    `The steps accept an operand of another builder in ${listed(subjects)}. Most operators reject one. Validate it as they do.`;
  return [{ rule: 'operand-not-validated', facts: factsOfAll(explored), message }];
}
