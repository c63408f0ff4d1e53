// Runs one of a document's algorithms on its own, so that it can be compared with a built-in.
import type { Span } from '../../../base/source.js';
import type { Universe } from '../../../model/specification.js';
import { nodesIn, type Routine } from '../../../model/steps.js';
import type { Value } from '../../../model/value.js';
import { untilHalt } from '../../run/halt.js';
import { Machine } from '../../run/machine.js';

/** The result of running a routine. It has no `value` if the routine stopped without returning. */
export interface Trial {
  readonly value?: Value;
  readonly span?: Span;
  readonly unread?: boolean;
}

export function tryRoutine(routine: Routine, args: readonly Value[], universe: Universe, Interpreter = Machine): Trial {
  const { name, parameters, body, span } = routine;
  const bound = new Map(parameters.map((parameter, index) => [parameter, args[index] as Value]));
  const machine = new Interpreter(universe, { name, span, parameters: [] }, bound);
  const result = untilHalt(() => machine.run(body, span));
  return 'kind' in result ? { unread: result.kind === 'fault' && result.unread && !result.pastLimit } : result;
}

/** Whether a routine reads only its arguments and never rejects a call, so that it is the same for every operator. */
export function isPure({ body }: Routine): boolean {
  return nodesIn(body).every(({ kind }) => kind !== 'require' && kind !== 'option' && kind !== 'allows');
}
