// Graph steps say what an operator's algorithm does with the builder and the graph. They treat operands and nodes as
// objects, and ignore shapes.
import type { Span } from '../base/source.js';

export type GraphValue = { readonly span: Span } & Readonly<
  | { kind: 'builder' | 'absent' }
  /** This stands for words that could not be read or resolved. A run stops when it reaches them. */
  | { kind: 'unread' }
  /** This is an argument of the method that is an operand or a list of operands. */
  | { kind: 'argument'; name: string }
  | { kind: 'variable'; name: string }
  /** This is any value that is not a part of the graph, such as a number, a shape, the options, or a test on those. */
  | {
      kind: 'data';
      /** These are the arguments that the value is computed from. */
      uses: readonly string[];
      /** Two values with the same key are equal. An argument's key is its name. */
      key?: string;
      constant?: string | number | boolean;
    }
  /** Nested lists are flattened when this list is evaluated. */
  | { kind: 'list'; items: readonly GraphValue[] }
  | { kind: 'item'; of: GraphValue; index: GraphValue }
  | { kind: 'indices'; of: GraphValue; from: number }
  | { kind: 'slot'; of: GraphValue; slot: string }
  | { kind: 'newOperand'; builder?: GraphValue; realm?: GraphValue }
  | { kind: 'newNode'; name?: GraphValue; given: readonly GraphValue[] }
  /** This is an inlined call of another algorithm. Its variables are renamed, so they differ from the caller's. */
  | { kind: 'call'; body: readonly GraphStep[] }
  | { kind: 'choice'; test: GraphValue; ifTrue: GraphValue; ifFalse: GraphValue }
  | { kind: 'copy' | 'not' | 'given' | 'canBuild' | 'hasBuilt'; of: GraphValue }
  | { kind: 'and' | 'or' | 'same'; left: GraphValue; right: GraphValue }
  | {
      kind: 'owns';
      builder: GraphValue;
      operands: readonly GraphValue[];
      /** If this is true, each of `operands` is a list, and its items are tested. */
      ofList: boolean;
      quantifier: 'any' | 'all';
    }
>;

export type GraphStep = { readonly span: Span } & Readonly<
  | { kind: 'assign'; variable: string; value: GraphValue }
  /** This sets a slot of an operand or a node. With `adds`, it appends to what the slot holds. */
  | { kind: 'connect'; owner: GraphValue; slot: string; values: readonly GraphValue[]; adds: boolean }
  /** This notes that an unchanged argument becomes the shape of a tensor. */
  | { kind: 'shape'; argument: string }
  | { kind: 'if'; test: GraphValue; ifTrue: readonly GraphStep[]; ifFalse: readonly GraphStep[] }
  | { kind: 'each'; variable: string; list: GraphValue; body: readonly GraphStep[] }
  /** With `depends`, a test on data decides whether the step throws. A run notes the throw and goes on. */
  | { kind: 'throw'; exception?: string; depends: boolean }
  | { kind: 'return'; value: GraphValue }
  | { kind: 'break' | 'continue' | 'unread' }
>;

/** This is the key of an empty list. It is lowered as data, but later steps may add operands to it. */
export const EMPTY_LIST = '« »';

type ObjectKind = 'operand' | 'node' | 'builder';

/** For each slot that links two objects of the graph, this gives the kinds of its owner and of its value. */
export const OBJECT_SLOTS: ReadonlyMap<string, readonly [owner: ObjectKind, held: ObjectKind]> = new Map([
  ['builder', ['operand', 'builder']],
  ['node', ['operand', 'node']],
  ['input', ['node', 'operand']],
  ['output', ['node', 'operand']],
]);

export type GraphValueOf<Kind extends GraphValue['kind']> = GraphValue & { readonly kind: Kind };
