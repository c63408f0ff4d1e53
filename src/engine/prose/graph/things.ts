// The values that graph steps compute with when they run.
import type { Span } from '../../../base/source.js';
import type { GraphValueOf } from '../../../model/graph.js';

interface Slot {
  readonly things: readonly Thing[];
  /** This is the step that last set the slot. */
  readonly span: Span;
}

export interface GraphOperand {
  readonly kind: 'operand';
  /** This names the argument that the operand is, or is an item of. An operand that the steps made has none. */
  readonly argument?: string;
  readonly slots: Map<string, Slot>;
}

export interface GraphNode {
  readonly kind: 'node';
  readonly name?: Thing;
  readonly given: readonly Thing[];
  readonly slots: Map<string, Slot>;
  readonly span: Span;
}

export type Thing =
  | GraphOperand
  | GraphNode
  | GraphValueOf<'data'>
  | { readonly kind: 'list'; readonly items: readonly Thing[] }
  /** `unclear` is an item of a list whose index is data, so the run cannot tell which item it is. */
  | { readonly kind: 'builder' | 'otherBuilder' | 'realm' | 'absent' | 'unclear' };

export function itemsOf(thing: Thing): readonly Thing[] {
  return thing.kind === 'list' ? thing.items : [thing];
}

/** Returns the node that produces an operand. */
export function makerOf(operand: GraphOperand): Thing | undefined {
  return operand.slots.get('node')?.things[0];
}

/** Finds the first slot of these nodes that holds the value. */
export function holderOf(nodes: readonly GraphNode[], thing: Thing): { slot: string; span: Span } | undefined {
  const held = nodes.flatMap(({ slots }) => [...slots]).find(([, { things }]) => things.includes(thing));
  return held && { slot: held[0], span: held[1].span };
}

const NOUNS: Readonly<Record<Thing['kind'], string>> = {
  operand: 'a new operand',
  node: 'an operator',
  data: 'a value that is no part of the graph',
  list: 'a list',
  builder: 'the builder',
  otherBuilder: 'another builder',
  realm: 'a realm',
  absent: 'a value that does not exist',
  unclear: 'an item of a list',
};

export function describeThing(thing: Thing): string {
  return thing.kind === 'operand' && thing.argument ? `the argument \`${thing.argument}\`` : NOUNS[thing.kind];
}
