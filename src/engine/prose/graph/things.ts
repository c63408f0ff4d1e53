// What the graph's steps compute with.
import type { Span } from '../../../base/source.js';
import type { GraphValueOf } from '../../../model/graph.js';

interface Slot {
  readonly things: readonly Thing[];
  /** The step that set it last. */
  readonly span: Span;
}

export interface GraphOperand {
  readonly kind: 'operand';
  /** The argument that it is, or is an item of. A new operand has none. */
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
  /** `unclear` is an item of a list at a place that only data decides. */
  | { readonly kind: 'builder' | 'otherBuilder' | 'realm' | 'absent' | 'unclear' };

export function itemsOf(thing: Thing): readonly Thing[] {
  return thing.kind === 'list' ? thing.items : [thing];
}

/** The operator that an operand is the result of. */
export function makerOf(operand: GraphOperand): Thing | undefined {
  return operand.slots.get('node')?.things[0];
}

/** The first slot of these nodes that holds the thing. */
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
