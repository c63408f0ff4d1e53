// The syntax tree that the English grammar produces. Names and pronouns are not yet resolved.
import type { Num } from '../base/number.js';
import type { Span } from '../base/source.js';
import type { BuiltinName } from '../model/builtins.js';
import type { BinaryOperator } from '../model/steps.js';
import type { Type } from '../model/types.js';
import type { Doubt } from './doubts.js';
import type { Token } from './tokens.js';

/** What "x's …" can name. `dimensions`, and `items` (the number of items), apply to both lists and operands. */
export type Property =
  'dimensions' | 'items' | 'shape' | 'rank' | 'type' | 'size' | 'count' | 'descriptor' | 'largest' | 'wire' | 'built';

interface Node {
  readonly span: Span;
  /** Set if the words are ambiguous. The node holds the reading that optable uses. */
  readonly doubt?: Doubt;
}

/** Flags that surrounding words put on a phrase. */
interface Marked extends Node {
  /** The phrase is written "x (if it exists)". */
  readonly ifPresent?: boolean;
  /** The phrase is written "a clone of x". */
  readonly cloned?: boolean;
  /** The phrase is written "the items of x". */
  readonly asItems?: boolean;
  readonly bracketed?: boolean;
}

export type Phrase = Marked & Form;

type Form =
  | { readonly kind: 'literal'; readonly value: Num | boolean | string; readonly enumeration?: string }
  | { readonly kind: 'variable'; readonly name: string }
  /** `that` is the previous step's result, and `item` the one that a quantifier has reached. */
  | { readonly kind: 'it' | 'that' | 'this' | 'failure' | 'item' | 'nan' }
  | { readonly kind: 'list'; readonly items: readonly Phrase[]; readonly unique?: boolean }
  /**
   * The property `wire` is a link in the graph. Its `slot` says which: `builder`, `node`, `realm`, or a name in the
   * singular such as `input`.
   */
  | { readonly kind: 'property'; readonly of: Phrase; readonly name: Property; readonly slot?: string }
  | { readonly kind: 'field'; readonly of: Phrase; readonly name: string; readonly dictionary?: string }
  | { readonly kind: 'index'; readonly of: Phrase; readonly index: Phrase }
  /** The item of the list `of` at the index of a quantifier's current item: "the corresponding item of y". */
  | { readonly kind: 'counterpart'; readonly of: Phrase }
  | {
      readonly kind: 'binary';
      readonly operator: BinaryOperator;
      readonly left: Phrase;
      readonly right: Phrase;
      /** The phrase is written "-x", and is represented as 0 - x. */
      readonly negation?: boolean;
    }
  /** A list with `item` for each of another list's items that passes the filter. */
  | {
      readonly kind: 'comprehension';
      readonly item: Phrase;
      readonly variable: Phrase & { readonly kind: 'variable' };
      readonly list: Phrase;
      readonly filter?: Phrase;
    }
  | { readonly kind: 'not' | 'given' | 'failed'; readonly operand: Phrase }
  /** Whether a value is of a WebIDL type, or an "integer" or a "number". */
  | { readonly kind: 'numeric'; readonly operand: Phrase; readonly type: string }
  /** The document's data types of a class, such as "floating point". */
  | { readonly kind: 'dataTypes'; readonly names: RegExp }
  /** Words whose meaning depends on a type. They mean `ifSo` if `on` has one of the `types`, and `ifNot` otherwise. */
  | {
      readonly kind: 'depending';
      readonly on: Phrase;
      readonly types: readonly Type['kind'][];
      readonly ifSo: Phrase;
      readonly ifNot: Phrase;
    }
  | { readonly kind: 'apply'; readonly name: BuiltinName; readonly args: readonly Phrase[] }
  /** A call of a document's algorithm. In "a is broadcastable to b", `preposition` is "to". */
  | { readonly kind: 'call'; readonly term: string; readonly args: readonly Phrase[]; readonly preposition?: string }
  /** `ifFalse` is absent after the last case of "a if C, b if D", as the author assumes that some case applies. */
  | {
      readonly kind: 'conditional';
      readonly test: Phrase;
      readonly ifTrue: Phrase;
      readonly ifFalse?: Phrase;
      /** The author wrote no condition, so a pronoun in the test does not refer to a branch. */
      readonly implied?: boolean;
    }
  | { readonly kind: 'fresh'; readonly what: 'operand' | 'descriptor'; readonly realm?: Phrase }
  /** A new operator node in the graph. `mentions` are the values that it is created with. */
  | { readonly kind: 'node'; readonly name?: Phrase; readonly mentions: readonly Phrase[] }
  /** Whether the builder can build. */
  | { readonly kind: 'ready'; readonly builder: Phrase }
  /** Whether the operands belong to the builder. With `ofList`, `operands` holds one list, whose items are tested. */
  | {
      readonly kind: 'owned';
      readonly builder: Phrase;
      readonly operands: readonly Phrase[];
      readonly ofList: boolean;
      readonly quantifier: 'any' | 'all';
    }
  /** A test whose subjects later pronouns may refer to. */
  | { readonly kind: 'clause'; readonly subjects: readonly Phrase[]; readonly test: Phrase }
  | {
      readonly kind: 'quantified';
      readonly quantifier: 'any' | 'all';
      readonly list: Phrase;
      readonly test: Phrase;
      readonly paired: boolean;
    }
  | {
      readonly kind: 'allowed';
      readonly column: 'types' | 'ranks';
      readonly value: Phrase;
      /** The operand whose row of the table is meant. By default it is the operand that `value` is a property of. */
      readonly owner?: Phrase | 'output';
      readonly link?: Token;
    }
  /** Whether a number is in a range that the document has named. With no `term`, whether it is a valid dimension. */
  | { readonly kind: 'instance'; readonly term?: string; readonly value: Phrase }
  /** A root, logarithm or exponential of the operand, which exact arithmetic cannot compute. */
  | { readonly kind: 'inexact'; readonly operand: Phrase }
  /** Whether the implementation supports the subject. */
  | { readonly kind: 'supported'; readonly subject: Phrase }
  /** "Any of the following": the conditions are the step's substeps. */
  | { readonly kind: 'listed'; readonly operator: 'and' | 'or'; readonly denied: boolean }
  /** Words that the grammar could not read. */
  | { readonly kind: 'vague'; readonly reason: string; readonly stop?: Span };

export type Statement = Node & Instruction;

/** `inPlace` marks a step such as "Insert", which changes the list itself. */
type Instruction =
  | { readonly kind: 'let' | 'set'; readonly target: Phrase; readonly value: Phrase; readonly inPlace?: boolean }
  | { readonly kind: 'append' | 'prepend' | 'extend'; readonly target?: Phrase; readonly value: Phrase }
  /** "Add x to y" appends if y is a list, and increases y if it is a number. */
  | { readonly kind: 'add'; readonly target: Phrase; readonly value: Phrase }
  | {
      readonly kind: 'connect';
      readonly target: PhraseOf<'property'>;
      readonly mentions: readonly Phrase[];
      readonly adds: boolean;
    }
  | { readonly kind: 'return' | 'run'; readonly value: Phrase }
  | { readonly kind: 'switch'; readonly value: Phrase; readonly cases?: readonly Case[] }
  | { readonly kind: 'assert'; readonly test: Phrase }
  | {
      readonly kind: 'if';
      readonly test: Phrase;
      /** The step says "unless", so `test` is the negation of the written condition. */
      readonly unless?: boolean;
      /** The condition is written after the body, as in "Do x if C", so its pronouns may refer to the body. */
      readonly trailing?: boolean;
      readonly body: Statement;
      readonly otherwise?: Statement;
    }
  | { readonly kind: 'otherwise'; readonly body: Statement }
  | { readonly kind: 'each'; readonly variable: PhraseOf<'variable'>; readonly list: Phrase; readonly body: Statement }
  | { readonly kind: 'while'; readonly test: Phrase; readonly body: Statement; readonly trailing?: boolean }
  | { readonly kind: 'sequence'; readonly statements: readonly Statement[] }
  /** `reason` says why the words could not be read, and `stop` where. */
  | { readonly kind: 'unread'; readonly reason: string; readonly stop?: Span; readonly substeps?: Statement }
  /** One sentence of a numbered step. `item` is the span of that whole step. */
  | { readonly kind: 'sentence'; readonly item: Span; readonly tokens: readonly Token[]; readonly body: Statement }
  | { readonly kind: 'throw'; readonly exception: string }
  | { readonly kind: 'break' | 'continue' | 'substeps' | 'nothing' };

/** A case of a switch. One with no labels is the default case. */
export interface Case {
  readonly labels: readonly Phrase[];
  readonly span: Span;
  readonly body: Statement;
}

export type PhraseOf<Kind extends Phrase['kind']> = Phrase & { readonly kind: Kind };
export type StatementOf<Kind extends Statement['kind']> = Statement & { readonly kind: Kind };

/** Lists a phrase and the values that contain it. For `x's shape[0]`, that is `x's shape[0]`, `x's shape` and `x`. */
export function ownersOf(phrase: Phrase): Phrase[] {
  return phrase.kind === 'property' || phrase.kind === 'index' ? [phrase, ...ownersOf(phrase.of)] : [phrase];
}

/** Whether the author named this variable. Generated names contain an apostrophe, which an author's cannot. */
export function isWritten({ name }: { readonly name: string }): boolean {
  return !name.includes("'");
}

/** The values that an action names, in the order written. */
export function objectsOf(action: Statement): readonly Phrase[] {
  if (action.kind === 'connect') return action.mentions;
  if (action.kind === 'set') return [action.target];
  if (!('value' in action)) return [];
  return 'target' in action && action.target && action.kind !== 'let' ? [action.value, action.target] : [action.value];
}

/** The statements after which no other in their block runs. */
export const EXITS: readonly Statement['kind'][] = ['throw', 'return', 'break', 'continue'];
