import { type Memo, MemoKey } from '../../../base/memo.js';
import type { Operator, Specification } from '../../../model/specification.js';
import { type MiscastUse, StandIns } from './stand-ins.js';
import { withUnreadValuesDeferred } from './unread-values.js';

const PREPARED = new MemoKey<{ operator: Operator; miscasts: readonly MiscastUse[] }>();

interface Prepared {
  readonly operators: ReadonlyMap<string, Operator>;
  readonly miscasts: readonly MiscastUse[];
}

/** Prepares steps read from prose for the engine: attaches proved built-in equivalents, and defers unread values. */
export function prepare(spec: Specification, memo: Memo): Prepared {
  const { file, dataTypes, limits, ignoredArguments } = spec;
  const universe = memo.intern('universe', file.path, { dataTypes, limits, ignoredArguments });
  const operators = new Map(spec.operators);
  const miscasts: MiscastUse[] = [];
  for (const [name, operator] of spec.operators) {
    const { algorithm } = operator;
    if (!algorithm) continue;
    const prepared = memo.get(PREPARED, `${file.path} ${name}`, [operator, universe], () => {
      const standIns = new StandIns(operator, universe, memo);
      const body = withUnreadValuesDeferred(standIns.block(algorithm.body));
      return { operator: { ...operator, algorithm: { ...algorithm, body } }, miscasts: standIns.miscasts };
    });
    operators.set(name, prepared.operator);
    miscasts.push(...prepared.miscasts);
  }
  return { operators, miscasts };
}
