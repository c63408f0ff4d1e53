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
  /** The phrase is written "-x", and is represented as 0 - x. */
  readonly negation?: boolean;
  /** The author wrote no condition for this choice, so a pronoun in its test does not refer to a branch. */
  readonly implied?: boolean;
}

export type Phrase = Marked & Readonly<Form>;

type Form =
  | { kind: 'literal'; value: Num | boolean | string; enumeration?: string }
  | { kind: 'variable'; name: string }
  /** `that` is the previous step's result. */
  | { kind: 'it' | 'that' | 'this' | 'failure' | 'nan' }
  | { kind: 'list'; items: readonly Phrase[]; unique?: boolean }
  /** A `wire` is a link in the graph, whose `slot` is `builder`, `node`, `realm`, or a singular such as `input`. */
  | { kind: 'property'; of: Phrase; name: Property; slot?: string }
  | { kind: 'field'; of: Phrase; name: string; dictionary?: string }
  | { kind: 'index'; of: Phrase; index: Phrase }
  /** The item of the list `of` at the index of a quantifier's current item: "the corresponding item of y". */
  | { kind: 'counterpart'; of: Phrase }
  | { kind: 'binary'; operator: BinaryOperator; left: Phrase; right: Phrase }
  /** A list with `item` for each of another list's items that passes the filter. */
  | { kind: 'comprehension'; item: Phrase; variable: PhraseOf<'variable'>; list: Phrase; filter?: Phrase }
  | { kind: 'not' | 'given' | 'failed'; operand: Phrase }
  /** Whether a value is of a WebIDL type, or an "integer" or a "number". */
  | { kind: 'numeric'; operand: Phrase; type: string }
  /** The document's data types of a class, such as "floating point". */
  | { kind: 'dataTypes'; names: RegExp }
  /** Words whose meaning depends on a type. They mean `ifSo` if `on` has one of the `types`, and `ifNot` otherwise. */
  | { kind: 'depending'; on: Phrase; types: readonly Type['kind'][]; ifSo: Phrase; ifNot: Phrase }
  | { kind: 'apply'; name: BuiltinName; args: readonly Phrase[] }
  /** A call of a document's algorithm. In "a is broadcastable to b", `preposition` is "to". */
  | { kind: 'call'; term: string; args: readonly Phrase[]; preposition?: string }
  /** `ifFalse` is absent after the last case of "a if C, b if D", as the author assumes that some case applies. */
  | { kind: 'conditional'; test: Phrase; ifTrue: Phrase; ifFalse?: Phrase }
  | { kind: 'fresh'; what: 'operand' | 'descriptor'; realm?: Phrase }
  /** A new operator node in the graph. `mentions` are the values that it is created with. */
  | { kind: 'node'; name?: Phrase; mentions: readonly Phrase[] }
  /** Whether the builder can build. */
  | { kind: 'ready'; builder: Phrase }
  /** Whether the operands belong to the builder. With `ofList`, `operands` holds one list, whose items are tested. */
  | { kind: 'owned'; builder: Phrase; operands: readonly Phrase[]; ofList: boolean; quantifier: 'any' | 'all' }
  /** A test whose subjects later pronouns may refer to. */
  | { kind: 'clause'; subjects: readonly Phrase[]; test: Phrase }
  /** `owner` is the operand whose row of the table is meant. By default, `value` is a property of that operand. */
  | { kind: 'allowed'; column: 'types' | 'ranks'; value: Phrase; owner?: Phrase | 'output'; link?: Token }
  /** Whether a number is in a range that the document has named. With no `term`, whether it is a valid dimension. */
  | { kind: 'instance'; term?: string; value: Phrase }
  /** A root, logarithm or exponential of the operand, which exact arithmetic cannot compute. */
  | { kind: 'inexact'; operand: Phrase }
  | { kind: 'supported'; subject: Phrase }
  /** "Any of the following": the conditions are the step's substeps. */
  | { kind: 'listed'; operator: 'and' | 'or'; denied: boolean }
  /** Words that the grammar could not read. */
  | { kind: 'vague'; reason: string; stop?: Span };

export type Statement = Node & Readonly<Instruction>;

/** `inPlace` marks a step such as "Insert", which changes the list itself. */
type Instruction =
  | { kind: 'let' | 'set'; target: Phrase; value: Phrase; inPlace?: 'length' }
  | { kind: 'append' | 'prepend' | 'extend'; target?: Phrase; value: Phrase }
  /** "Add x to y" appends if y is a list, and increases y if it is a number. */
  | { kind: 'add'; target: Phrase; value: Phrase }
  | { kind: 'connect'; target: PhraseOf<'property'>; mentions: readonly Phrase[]; adds: boolean }
  | { kind: 'return' | 'run'; value: Phrase }
  | { kind: 'switch'; value: Phrase; cases?: readonly Case[] }
  | { kind: 'assert'; test: Phrase }
  /** With `unless`, `test` negates the written condition. A `trailing` one follows the body, and may refer to it. */
  | { kind: 'if'; test: Phrase; body: Statement; otherwise?: Statement; unless?: boolean; trailing?: boolean }
  | { kind: 'otherwise'; body: Statement }
  | { kind: 'each'; variable: PhraseOf<'variable'>; list: Phrase; body: Statement }
  | { kind: 'while'; test: Phrase; body: Statement; trailing?: boolean }
  | { kind: 'sequence'; statements: readonly Statement[] }
  /** `reason` says why the words could not be read, and `stop` where. */
  | { kind: 'unread'; reason: string; stop?: Span; substeps?: Statement }
  /** One sentence of a numbered step. `item` is the span of that whole step. */
  | { kind: 'sentence'; item: Span; tokens: readonly Token[]; body: Statement }
  | { kind: 'throw'; exception: string }
  | { kind: 'break' | 'continue' | 'substeps' | 'nothing' };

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

export function rootOf(phrase: Phrase): Phrase {
  return ownersOf(phrase).at(-1) as Phrase;
}

/** These name the variable of a quantifier that has none, as in "any item of x". It runs over the items or the indices. */
export const UNNAMED = { item: "item'", index: "index'" };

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
