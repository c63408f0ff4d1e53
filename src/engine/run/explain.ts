import type { Num } from '../../base/number.js';
import { textOf } from '../../base/source.js';
import type { Broadcast, Call, Outcome } from '../../model/call.js';
import type { Operator, Universe } from '../../model/specification.js';
import type { Routine } from '../../model/steps.js';
import { FAILURE, isList, Tensor, type Value } from '../../model/value.js';
import type { Observer } from './machine.js';
import { runCall } from './run-call.js';

type Explained = { outcome: Outcome; broadcasts: Broadcast[] };

/** Maps each argument's shape to its name. Identity is enough, as the interpreter passes shapes on without copying. */
function namesOfShapes({ args }: Call): Map<Value, string> {
  const names = new Map<Value, string>();
  for (const [name, value] of args) {
    names.set(value instanceof Tensor ? value.shape : value, name);
    for (const [index, item] of isList(value) ? value.entries() : []) {
      if (item instanceof Tensor) names.set(item.shape, `${name}[${index}]`);
    }
  }
  return names;
}

/**
 * Names the built-in that a document's algorithm is proved to equal. For "a broadcast, or else failure", that is the
 * built-in that computes the result or, failing that, the one that tests for it.
 */
function builtinOf({ standIn }: Routine): string | undefined {
  const value = standIn?.value;
  const parts = value?.kind === 'conditional' ? [value.ifTrue, value.test] : [value];
  return parts.find((part) => part?.kind === 'builtin')?.name;
}

/** Runs a call, and records each successful broadcast, so that the reference page can show how the shapes line up. */
export function explainCall(universe: Universe, operator: Operator, call: Call): Explained {
  const names = namesOfShapes(call);
  const byResult = new Map<Value, Broadcast>();
  const called: Observer['called'] = (node, args, result) => {
    const name = node.kind === 'builtin' ? node.name : builtinOf(node.routine);
    const oneWay = name === 'broadcastsTo';
    if ((name !== 'broadcast' && !oneWay) || result === false || result === FAILURE) return;
    const shapes = node.args.flatMap(({ span }, index) => {
      const shape = args[index] as readonly Num[];
      // Nested broadcasts are shown as one: `broadcast(broadcast(a, b), c)` lists a, b and c.
      const earlier = byResult.get(shape);
      byResult.delete(shape);
      return earlier?.shapes ?? { name: names.get(shape) ?? textOf(span).replace(/\s+/g, ' '), shape };
    });
    const common = (oneWay ? args[1] : result) as readonly Num[];
    byResult.set(common, { shapes, result: common });
  };
  const outcome = runCall(universe, operator, call, { called });
  return { outcome, broadcasts: [...byResult.values()] };
}
