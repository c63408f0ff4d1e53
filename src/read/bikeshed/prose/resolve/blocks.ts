import type { Operator } from '../../../../model/specification.js';
import type { Expression } from '../../../../model/steps.js';
import type { Definition } from '../parse/find-definitions.js';

/** A branch, a loop's body or a whole algorithm. A block inherits each property that it does not set. */
export interface Block {
  /** This has a unique mark for the block and for each one that encloses it. */
  readonly path: readonly symbol[];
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

/** Where the step being translated stands: in which algorithm and block, and for which operator. */
export interface Position {
  readonly operator: Operator;
  readonly definition: Definition;
  readonly block: Block;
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
