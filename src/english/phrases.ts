// What the grammar makes of a sentence. Names and pronouns are not yet resolved.
import type { Num } from '../base/number.js';
import type { Span } from '../base/source.js';
import type { BuiltinName } from '../model/builtins.js';
import type { BinaryOperator } from '../model/steps.js';
import type { Type } from '../model/types.js';
import type { Doubt } from './doubts.js';
import type { Token } from './tokens.js';

/** `dimensions` and `items` (their number) suit both a list and an operand. */
export type Property =
  'dimensions' | 'items' | 'shape' | 'rank' | 'type' | 'size' | 'count' | 'descriptor' | 'largest' | 'wire' | 'built';

interface Node {
  readonly span: Span;
  /** The words have another reading than this one. */
  readonly doubt?: Doubt;
}

/** A phrase, and what the words around it say of it. */
interface Marked extends Node {
  /** "x (if it exists)". */
  readonly ifPresent?: boolean;
  /** "a clone of x". */
  readonly cloned?: boolean;
  /** "the items of x". */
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
  /** A `wire` has a `slot`: `builder`, `node`, `realm`, or else its own name in the singular. */
  | { readonly kind: 'property'; readonly of: Phrase; readonly name: Property; readonly slot?: string }
  | { readonly kind: 'field'; readonly of: Phrase; readonly name: string; readonly dictionary?: string }
  | { readonly kind: 'index'; readonly of: Phrase; readonly index: Phrase }
  /** The item of another list at the position that a quantifier has reached. */
  | { readonly kind: 'counterpart'; readonly of: Phrase }
  | {
      readonly kind: 'binary';
      readonly operator: BinaryOperator;
      readonly left: Phrase;
      readonly right: Phrase;
      /** It is written "-x", and its `left` is 0. */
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
  | { readonly kind: 'not' | 'given'; readonly operand: Phrase }
  | { readonly kind: 'failed'; readonly operand: Phrase }
  /** Whether a value is of a WebIDL type, or an "integer" or a "number". */
  | { readonly kind: 'numeric'; readonly operand: Phrase; readonly type: string }
  /** The document's data types of a class, such as "floating point". */
  | { readonly kind: 'dataTypes'; readonly names: RegExp }
  /** Words whose meaning turns on the type of a value. */
  | {
      readonly kind: 'depending';
      readonly on: Phrase;
      readonly types: readonly Type['kind'][];
      readonly ifSo: Phrase;
      readonly ifNot: Phrase;
    }
  | { readonly kind: 'apply'; readonly name: BuiltinName; readonly args: readonly Phrase[] }
  /** A relation's `preposition` is the word before its second argument. */
  | { readonly kind: 'call'; readonly term: string; readonly args: readonly Phrase[]; readonly preposition?: string }
  /** With no `ifFalse`, the words take it that their cases cover every call. */
  | { readonly kind: 'conditional'; readonly test: Phrase; readonly ifTrue: Phrase; readonly ifFalse?: Phrase }
  | { readonly kind: 'fresh'; readonly what: 'operand' | 'descriptor'; readonly realm?: Phrase }
  /** An operator of the graph. */
  | { readonly kind: 'node'; readonly name?: Phrase; readonly mentions: readonly Phrase[] }
  /** Whether the builder can build. */
  | { readonly kind: 'ready'; readonly builder: Phrase }
  /** Whether the operands are the builder's own. With `ofList`, the only one is a list, and its items are meant. */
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
      /** Whose row it is, if not that of the value's own operand. */
      readonly owner?: Phrase | 'output';
      readonly link?: Token;
    }
  /** Whether a number is in a range that the document has named. With no `term`, whether it is a valid dimension. */
  | { readonly kind: 'instance'; readonly term?: string; readonly value: Phrase }
  /** A root, logarithm or exponential of these. */
  | { readonly kind: 'inexact'; readonly operands: readonly Phrase[] }
  /** Whether the implementation supports it. */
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
  /** It appends to a list, and increases a number. */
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
      /** The test is the opposite of its words. */
      readonly unless?: boolean;
      /** The test follows the body, so its pronouns may refer to that. */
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
  /** A sentence of the numbered step at `item`. */
  | { readonly kind: 'sentence'; readonly item: Span; readonly tokens: readonly Token[]; readonly body: Statement }
  | { readonly kind: 'throw'; readonly exception: string }
  | { readonly kind: 'break' | 'continue' | 'substeps' | 'nothing' };

/** A case with no labels takes every other value. */
export interface Case {
  readonly labels: readonly Phrase[];
  readonly span: Span;
  readonly body: Statement;
}

export type PhraseOf<Kind extends Phrase['kind']> = Phrase & { readonly kind: Kind };
export type StatementOf<Kind extends Statement['kind']> = Statement & { readonly kind: Kind };

/** The phrase, then whatever it is a part of: `x's shape[0]`, `x's shape`, `x`. */
export function ownersOf(phrase: Phrase): Phrase[] {
  return phrase.kind === 'property' || phrase.kind === 'index' ? [phrase, ...ownersOf(phrase.of)] : [phrase];
}

/** False for a variable that the reader made, whose name no step can spell. */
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
