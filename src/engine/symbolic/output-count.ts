// Computes the number of outputs on a path that was abandoned because one of its lists is too long to iterate.

import { attempt } from '../../base/errors.js';
import { BUILTINS } from '../../model/builtins.js';
import type { Operator } from '../../model/specification.js';
import { type Expression, optionsSetBy, type Step, type StepOf } from '../../model/steps.js';
import type { Flow } from '../run/machine.js';
import { add, total } from '../solver/linear.js';
import { constant, GiveUp, type Term } from '../solver/term.js';
import { Context } from './context.js';
import { Executor } from './executor.js';
import { jumps, namesSetBy } from './flow.js';
import { always, type Binding, type Bindings, type List, type Symbolic } from './values.js';

function notKnown(): never {
  throw new GiveUp('a value rests on a list of any length');
}

const listOfLength = (length: Term): List => ({ kind: 'list', length, numeric: false, at: notKnown });

/** The placeholder for an unknown value. Its infinite length keeps it from merging with any other value. */
const FORGOTTEN: Symbolic = listOfLength(constant(Infinity));

/** Names the lists to which a loop adds exactly one item in each iteration, and which it does not otherwise assign. */
function listsGrownBy(loop: StepOf<'each'>): string[] {
  if (loop.body.some((step) => jumps(step))) return [];
  const set = namesSetBy(loop);
  return loop.body.flatMap((step) => {
    if (step.kind !== 'assign' || step.target.kind !== 'name' || step.value.kind !== 'builtin') return [];
    const { name } = step.target;
    const { args } = step.value;
    const isOneItem = (arg: Expression): boolean => arg.kind === 'list' && arg.items.length === 1;
    const keepsList = args.some((arg) => arg.kind === 'name' && arg.name === name);
    const addsOne = step.value.name === 'concat' && args.length === 2 && keepsList && args.some(isOneItem);
    return addsOne && set.indexOf(name) === set.lastIndexOf(name) ? [name] : [];
  });
}

/** A context that ignores requirements and assertions, so calls that are rejected or fault are counted too. */
class LenientContext extends Context {
  override require(): void {}

  override ensure(): void {}

  override fault(): never {
    return notKnown();
  }

  override unreachable(): never {
    return notKnown();
  }
}

/** An executor that tracks only the length of a list that is too long to iterate. Its items count as unknown. */
class OutputCounter extends Executor {
  /** The options that any step assigns. They count as unknown, because a routine that was skipped may have set them. */
  private readonly assignedOptions = optionsSetBy(this.operator.algorithm?.body ?? []);

  protected override execute(step: Step): Flow<Symbolic> {
    if (step.kind === 'require' || step.kind === 'assert') return undefined;
    const before = new Map(this.variables);
    try {
      return super.execute(step);
    } catch (signal) {
      if (!(signal instanceof GiveUp) || jumps(step)) throw signal;
    }
    this.variables = before;
    const grown = step.kind === 'each' ? this.grownLists(step) : [];
    for (const name of namesSetBy(step)) before.set(name, always(FORGOTTEN));
    for (const [name, list] of grown) before.set(name, always(list));
    return undefined;
  }

  protected override evaluate(node: Expression): Symbolic {
    const value = attempt(() => super.evaluate(node), GiveUp);
    if (value) return value;
    if (node.kind === 'list') return listOfLength(constant(node.items.length));
    if (node.kind === 'comprehension' && !node.filter) return listOfLength(this.lengthOf(node.list));
    if (node.kind !== 'builtin' || BUILTINS[node.name].gives !== 'allItems') return notKnown();
    return listOfLength(total(node.args.map((arg) => this.lengthOf(arg))));
  }

  protected override evaluateOptional(node: Expression): Binding | undefined {
    if (node.kind === 'option' && this.assignedOptions.has(node.name)) notKnown();
    const binding = super.evaluateOptional(node);
    return binding?.value === FORGOTTEN ? notKnown() : binding;
  }

  private lengthOf(node: Expression): Term {
    return this.context.anyList(this.evaluate(node), node.span).length;
  }

  private grownLists(loop: StepOf<'each'>): [string, List][] {
    const firstLength = (name: string): Term => this.lengthOf({ kind: 'name', name, span: loop.span });
    return listsGrownBy(loop).map((name) => [name, listOfLength(add(firstLength(name), this.lengthOf(loop.list)))]);
  }
}

/** Returns the number of outputs as a term, or undefined if it depends on the items of a long list. */
export function countOutputs(outer: Context, operator: Operator, args: Bindings): Term | undefined {
  const { body = [], span = operator.span } = operator.algorithm ?? {};
  const context = new LenientContext(outer.path, outer.universe, outer.bounds, { unread: outer.monitor.unread }, true);
  context.countsOutputs = true;
  const returned = attempt(() => new OutputCounter(context, operator, args).run(body, span), GiveUp);
  return returned?.value.kind === 'list' ? returned.value.length : undefined;
}
