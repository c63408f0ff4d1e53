// What an operator's steps do with the builder and the graph. Operands and nodes are objects here, and shapes are not known.
import type { Span } from '../base/source.js';

export type GraphValue = {
  readonly span: Span;
} & (
  | { readonly kind: 'builder' | 'absent' }
  /** It stands for what another finding explains. A run stops at it. */
  | { readonly kind: 'unread' }
  /** An argument that is an operand, or a list of them. */
  | { readonly kind: 'argument'; readonly name: string }
  | { readonly kind: 'variable'; readonly name: string }
  /** Any value that is no part of the graph: a number, a shape, the options, or a test on those. */
  | {
      readonly kind: 'data';
      /** The arguments that it is made from. */
      readonly uses: readonly string[];
      /** Two values with one key are equal. An argument's key is its name. */
      readonly key?: string;
      readonly constant?: string | number | boolean;
    }
  /** An item that is a list stands for its own items. */
  | { readonly kind: 'list'; readonly items: readonly GraphValue[] }
  | { readonly kind: 'item'; readonly of: GraphValue; readonly index: GraphValue }
  | { readonly kind: 'indices'; readonly of: GraphValue; readonly from: number }
  | { readonly kind: 'slot'; readonly of: GraphValue; readonly slot: string }
  | { readonly kind: 'newOperand'; readonly builder?: GraphValue; readonly realm?: GraphValue }
  | { readonly kind: 'newNode'; readonly name?: GraphValue; readonly given: readonly GraphValue[] }
  /** Another algorithm, in the place of its call. Its variables have names of their own. */
  | { readonly kind: 'call'; readonly body: readonly GraphStep[] }
  | { readonly kind: 'choice'; readonly test: GraphValue; readonly ifTrue: GraphValue; readonly ifFalse: GraphValue }
  | { readonly kind: 'copy' | 'not' | 'given' | 'canBuild' | 'hasBuilt'; readonly of: GraphValue }
  | { readonly kind: 'and' | 'or' | 'same'; readonly left: GraphValue; readonly right: GraphValue }
  | {
      readonly kind: 'owns';
      readonly builder: GraphValue;
      readonly operands: readonly GraphValue[];
      /** Each is a list of operands. */
      readonly ofList: boolean;
      readonly quantifier: 'any' | 'all';
    }
);

export type GraphStep = { readonly span: Span } & (
  | { readonly kind: 'assign'; readonly variable: string; readonly value: GraphValue }
  /** Sets a slot of an operand or a node, or with `adds`, adds to it. */
  | {
      readonly kind: 'connect';
      readonly owner: GraphValue;
      readonly slot: string;
      readonly values: readonly GraphValue[];
      readonly adds: boolean;
    }
  /** An argument, as it is, becomes the shape of a tensor. */
  | { readonly kind: 'shape'; readonly argument: string }
  | {
      readonly kind: 'if';
      readonly test: GraphValue;
      readonly ifTrue: readonly GraphStep[];
      readonly ifFalse: readonly GraphStep[];
    }
  | { readonly kind: 'each'; readonly variable: string; readonly list: GraphValue; readonly body: readonly GraphStep[] }
  /** With `depends`, only data decides whether it throws, and a run goes on as if it did not. */
  | { readonly kind: 'throw'; readonly exception?: string; readonly depends: boolean }
  | { readonly kind: 'return'; readonly value: GraphValue }
  | { readonly kind: 'break' | 'continue' | 'unread' }
);

/** The key of data that is an empty list, which may yet come to hold operands. */
export const EMPTY_LIST = '« »';

type ObjectKind = 'operand' | 'node' | 'builder';

/** For each slot that links two objects of the graph, this gives the kind that has the slot and the kind that it holds. */
export const OBJECT_SLOTS: ReadonlyMap<string, readonly [owner: ObjectKind, held: ObjectKind]> = new Map([
  ['builder', ['operand', 'builder']],
  ['node', ['operand', 'node']],
  ['input', ['node', 'operand']],
  ['output', ['node', 'operand']],
]);

export type GraphValueOf<Kind extends GraphValue['kind']> = GraphValue & { readonly kind: Kind };
export type GraphStepOf<Kind extends GraphStep['kind']> = GraphStep & { readonly kind: Kind };
