import type { Operator, Specification } from '../../model/specification.js';
import { type MiscastUse, StandIns } from './stand-ins.js';
import { withUnreadValuesDeferred } from './unread-values.js';

export interface Prepared {
  readonly operators: ReadonlyMap<string, Operator>;
  readonly miscasts: readonly MiscastUse[];
}

/** Makes steps that were read word for word ready to run and to prove. */
export function prepare(spec: Specification): Prepared {
  const standIns = new StandIns(spec);
  const operators = new Map(spec.operators);
  for (const [name, operator] of spec.operators) {
    const { algorithm } = operator;
    if (!algorithm) continue;
    const body = withUnreadValuesDeferred(standIns.applyTo(operator, algorithm.body));
    operators.set(name, { ...operator, algorithm: { ...algorithm, body } });
  }
  return { operators, miscasts: standIns.miscasts };
}
