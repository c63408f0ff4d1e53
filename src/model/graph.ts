// Graph steps say what an operator's algorithm does with the builder and the graph. They treat operands and nodes as
// objects, and ignore shapes.
import type { Span } from '../base/source.js';

export type GraphValue = { readonly span: Span } & (
  | { readonly kind: 'builder' | 'absent' }
  /** This stands for words that could not be read or resolved. A run stops when it reaches them. */
  | { readonly kind: 'unread' }
  /** This is an argument of the method that is an operand or a list of operands. */
  | { readonly kind: 'argument'; readonly name: string }
  | { readonly kind: 'variable'; readonly name: string }
  /** This is any value that is not a part of the graph, such as a number, a shape, the options, or a test on those. */
  | {
      readonly kind: 'data';
      /** These are the arguments that the value is computed from. */
      readonly uses: readonly string[];
      /** Two values with the same key are equal. An argument's key is its name. */
      readonly key?: string;
      readonly constant?: string | number | boolean;
    }
  /** Nested lists are flattened when this list is evaluated. */
  | { readonly kind: 'list'; readonly items: readonly GraphValue[] }
  | { readonly kind: 'item'; readonly of: GraphValue; readonly index: GraphValue }
  | { readonly kind: 'indices'; readonly of: GraphValue; readonly from: number }
  | { readonly kind: 'slot'; readonly of: GraphValue; readonly slot: string }
  | { readonly kind: 'newOperand'; readonly builder?: GraphValue; readonly realm?: GraphValue }
  | { readonly kind: 'newNode'; readonly name?: GraphValue; readonly given: readonly GraphValue[] }
  /** This is an inlined call of another algorithm. Its variables are renamed, so they differ from the caller's. */
  | { readonly kind: 'call'; readonly body: readonly GraphStep[] }
  | { readonly kind: 'choice'; readonly test: GraphValue; readonly ifTrue: GraphValue; readonly ifFalse: GraphValue }
  | { readonly kind: 'copy' | 'not' | 'given' | 'canBuild' | 'hasBuilt'; readonly of: GraphValue }
  | { readonly kind: 'and' | 'or' | 'same'; readonly left: GraphValue; readonly right: GraphValue }
  | {
      readonly kind: 'owns';
      readonly builder: GraphValue;
      readonly operands: readonly GraphValue[];
      /** If this is true, each of `operands` is a list, and its items are tested. */
      readonly ofList: boolean;
      readonly quantifier: 'any' | 'all';
    }
);

export type GraphStep = { readonly span: Span } & (
  | { readonly kind: 'assign'; readonly variable: string; readonly value: GraphValue }
  /** This sets a slot of an operand or a node. With `adds`, it appends to what the slot holds. */
  | {
      readonly kind: 'connect';
      readonly owner: GraphValue;
      readonly slot: string;
      readonly values: readonly GraphValue[];
      readonly adds: boolean;
    }
  /** This notes that an unchanged argument becomes the shape of a tensor. */
  | { readonly kind: 'shape'; readonly argument: string }
  | {
      readonly kind: 'if';
      readonly test: GraphValue;
      readonly ifTrue: readonly GraphStep[];
      readonly ifFalse: readonly GraphStep[];
    }
  | { readonly kind: 'each'; readonly variable: string; readonly list: GraphValue; readonly body: readonly GraphStep[] }
  /** With `depends`, a test on data decides whether the step throws. A run notes the throw and goes on. */
  | { readonly kind: 'throw'; readonly exception?: string; readonly depends: boolean }
  | { readonly kind: 'return'; readonly value: GraphValue }
  | { readonly kind: 'break' | 'continue' | 'unread' }
);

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
