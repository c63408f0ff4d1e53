import type { Expression } from '../../../../model/steps.js';

/** A branch, a loop's body or a whole algorithm. A block inherits each property that it does not set. */
export interface Block {
  /** This is false in a branch that no call of the current operator takes. */
  readonly reached: boolean;
  /** These are the conditions of the enclosing branches, outermost first. */
  readonly conditions: readonly Expression[];
  readonly inLoop?: boolean;
  /** An enclosing step could not be translated. That step may be a loop, or may give "it" a meaning. */
  readonly underUnread?: boolean;
  /** An enclosing "If" tests the state of the graph, which the step tree cannot express. */
  readonly onGraphState?: boolean;
}

/** Gives a property a value for as long as `work` runs, and then restores its earlier value. */
export function withValue<Owner, Key extends keyof Owner, Result>(
  owner: Owner,
  key: Key,
  value: Owner[Key],
  work: () => Result,
): Result {
  const outer = owner[key];
  owner[key] = value;
  const result = work();
  owner[key] = outer;
  return result;
}

/** The stack of blocks that enclose the step being translated. */
export class Blocks {
  open: readonly Block[];

  constructor(reached: boolean) {
    this.open = [{ reached, conditions: [] }];
  }

  get current(): Block {
    return this.open.at(-1) as Block;
  }

  /** The condition of the innermost enclosing branch. */
  get condition(): Expression | undefined {
    return this.current.conditions.at(-1);
  }

  enter<Result>(block: Partial<Block>, work: () => Result): Result {
    return withValue(this, 'open', [...this.open, { ...this.current, ...block }], work);
  }
}
