// The values that graph steps compute with when they run.
import type { Span } from '../../../base/source.js';
import type { GraphValueOf } from '../../../model/graph.js';

interface Slot {
  readonly objects: readonly GraphObject[];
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
  readonly name?: GraphObject;
  readonly given: readonly GraphObject[];
  readonly slots: Map<string, Slot>;
  readonly span: Span;
}

export type GraphObject =
  | GraphOperand
  | GraphNode
  | GraphValueOf<'data'>
  | { readonly kind: 'list'; readonly items: readonly GraphObject[] }
  /** `unclear` is an item of a list whose index is data, so the run cannot tell which item it is. */
  | { readonly kind: 'builder' | 'otherBuilder' | 'realm' | 'absent' | 'unclear' };

export function itemsOf(object: GraphObject): readonly GraphObject[] {
  return object.kind === 'list' ? object.items : [object];
}

export function makerOf(operand: GraphOperand): GraphObject | undefined {
  return operand.slots.get('node')?.objects[0];
}

/** Finds the first slot of these nodes that holds the value. */
export function holderOf(nodes: readonly GraphNode[], object: GraphObject): { slot: string; span: Span } | undefined {
  const held = nodes.flatMap(({ slots }) => [...slots]).find(([, { objects }]) => objects.includes(object));
  return held && { slot: held[0], span: held[1].span };
}

const NOUNS: Readonly<Record<GraphObject['kind'], string>> = {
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

export function describeObject(object: GraphObject): string {
  return object.kind === 'operand' && object.argument ? `the argument \`${object.argument}\`` : NOUNS[object.kind];
}
