// The JavaScript in a document, and what its WebIDL says about the objects that the code uses.
import type { Span } from '../base/source.js';
import type { Parameter } from './specification.js';
import type { Expression } from './steps.js';

/** An argument of a method, or a member of a dictionary. */
export interface Argument extends Pick<Parameter, 'name' | 'type' | 'optional' | 'default'> {
  /** The WebIDL type, as a message names it. */
  readonly typeName: string;
  readonly nullable: boolean;
  readonly variadic: boolean;
  /** Set for a type such as a buffer or an interface, of which optable knows only that its values are objects. */
  readonly opaque: boolean;
  /** Set if the type is a dictionary. */
  readonly members?: readonly Argument[];
}

export interface Signature {
  readonly args: readonly Argument[];
  readonly returns: 'tensor' | 'tensors' | 'other';
}

/** This holds no positions, so an edit of other text leaves it equal. */
export interface Bindings {
  readonly builder: string;
  /** The overloads of each of the builder's methods. */
  readonly methods: ReadonlyMap<string, readonly Signature[]>;
  /** The attributes and methods of a tensor, and what each gives. */
  readonly accessors: readonly { name: string; gives?: 'dataType' | 'shape'; isMethod: boolean }[];
  /** The names of all interfaces, which a browser has as globals. */
  readonly interfaces: readonly string[];
  /** The words of WebIDL that failed to parse. They may be declared there. */
  readonly unread: readonly string[];
}

/** The calls for which the text says that an emulation holds. */
export interface Scope {
  /** The words that state the scope. They are empty if there is none. */
  readonly words: string;
  /** The conditions on the arguments that all hold within the scope. */
  readonly tests: readonly Expression[];
  /** If the words were not understood, there are no tests. */
  readonly isRead: boolean;
}

/** A function that is named after an operator and takes the builder. The span is that of its name. */
export interface Emulation {
  readonly op: string;
  readonly span: Span;
  readonly scope: Scope;
  /** Why a function that the text calls an emulation can't be called as one. */
  readonly obstacle?: string;
}

/** A comment such as "output of shape [2,3]", and the statement that it describes. Offsets count from the block. */
export interface ShapeComment {
  readonly shape: readonly number[];
  /** Which of the statement's results is meant, if it unpacks them. */
  readonly output?: number;
  readonly comment: readonly [start: number, end: number];
  readonly statement: readonly [start: number, end: number];
}

export interface CodeBlock {
  readonly span: Span;
  /** The code without its markup, at the same offsets. */
  readonly text: string;
  /** The same, with comments and the contents of strings blanked. */
  readonly bare: string;
  /** The functions that it declares at its top level, which other blocks may call. */
  readonly functions: readonly string[];
  readonly emulations: readonly Emulation[];
  /** The variables on which it calls methods of the builder. A block with none builds no graph. */
  readonly builders: readonly string[];
  /** The operators that it calls by name. */
  readonly ops: readonly string[];
  readonly shapeComments: readonly ShapeComment[];
}

export interface Code {
  readonly blocks: readonly CodeBlock[];
  readonly bindings: Bindings;
}

/** Lists a block, followed by the blocks that declare the functions that it uses, directly or not. */
export function withHelpers(block: CodeBlock, { blocks }: Code): CodeBlock[] {
  const needed = new Set([block]);
  for (const { bare } of needed) {
    for (const name of new Set(bare.match(/(?<![\w$]|[^.]\.)[\w$]+/g))) {
      const helper = [...needed, ...blocks].find(({ functions }) => functions.includes(name));
      if (helper) needed.add(helper);
    }
  }
  return [...needed];
}
