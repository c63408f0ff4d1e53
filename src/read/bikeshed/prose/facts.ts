// What the reader meets in steps, and the step tree does not keep. `rules/prose` judges it.
import type { Span } from '../../../base/source.js';
import type { Operator } from '../../../model/specification.js';
import type { Expression } from '../../../model/steps.js';
import type { Type } from '../../../model/types.js';
import type { Method } from '../idl/declarations.js';
import type { Guard } from './guards.js';
import type { Formal } from './header.js';

/** A value as a step names it. */
export interface Mention {
  readonly span: Span;
  readonly type: Type;
}

export interface VariableUse extends Mention {
  readonly name: string;
  readonly isParameter: boolean;
  readonly read: boolean;
}

export type Fact = { readonly span: Span } & (
  | { readonly kind: 'misfit'; readonly found: Type; readonly wanted: Type }
  | { readonly kind: 'unlikeCompared'; readonly sides: readonly Mention[] }
  | { readonly kind: 'rankOfList'; readonly list: Span }
  | { readonly kind: 'listAsItem'; readonly list: Span; readonly added: Span; readonly atEnd: boolean }
  | { readonly kind: 'booleanAsFailure'; readonly tested: Span }
  /** `subject`, which is one of `values`, is compared with another text. */
  | { readonly kind: 'strangeText'; readonly text: string; readonly subject: Span; readonly values: readonly string[] }
  /** A switch with no "Otherwise" names all of `values` but those `missing`. `guards` hold where it stands. */
  | {
      readonly kind: 'openSwitch';
      readonly values: readonly string[];
      readonly missing: readonly string[];
      readonly cases: readonly Span[];
      readonly guards: readonly Expression[];
      /** That of the operand whose data type it switches on. */
      readonly row?: string;
    }
  /** A new descriptor is read before a step has set these members. */
  | { readonly kind: 'unsetRead'; readonly name: string; readonly made: Span; readonly members: readonly string[] }
  /** The step by which a method returns failure, or `perhaps` does. */
  | { readonly kind: 'returnedFailure'; readonly perhaps: boolean }
  /** A method returns a list where its WebIDL has one operand, or the reverse. */
  | { readonly kind: 'wrongResult'; readonly found: Type; readonly method: Method }
  /** `paired` has an entry for each parameter. It is absent where the arguments cannot be paired with them. */
  | {
      readonly kind: 'call';
      readonly name: string;
      readonly formals: readonly Formal[];
      readonly args: readonly Mention[];
      readonly paired?: readonly (Mention | undefined)[];
    }
  /** A "Let" of a variable that is in scope. */
  | {
      readonly kind: 'redeclared';
      readonly name: string;
      readonly first: Span;
      readonly isParameter: boolean;
      readonly guard?: Expression;
    }
  /** Those of an algorithm whose every step was understood. */
  | { readonly kind: 'variables'; readonly variables: readonly VariableUse[] }
  /** `guard` is what holds in the step's branch. */
  | { readonly kind: 'optionSet'; readonly name: string; readonly guard?: Expression }
  /** A link to a member of a dictionary that the options neither are nor inherit from. */
  | { readonly kind: 'foreignOption'; readonly dictionary: string; readonly name: string; readonly exists: boolean }
  /** A step relies on the definition at `span` to test the builder. */
  | ({ readonly kind: 'guard'; readonly name: string } & Guard)
  /** A step that follows one which always leaves its block. */
  | { readonly kind: 'unreachable'; readonly after: Span }
  | { readonly kind: 'tableLink'; readonly id: string }
  /** A method's header, and whether its arguments could be taken by position. */
  | { readonly kind: 'header'; readonly headed: readonly string[]; readonly agrees: boolean }
  /** The steps in the operator's section are headed with `name`, which is not the operator's. */
  | { readonly kind: 'misnamedSteps'; readonly name: string }
  /** The operator has steps at `first` already. */
  | { readonly kind: 'doubledSteps'; readonly first: Span }
  /** The names that the steps give the graph's operators, under a header that names `method`. */
  | { readonly kind: 'nodeNames'; readonly method: string; readonly names: readonly Expression[] }
);

/** A shared algorithm gives its facts once for each operator. */
export interface Context {
  readonly operator: Operator;
  /** The heading of the algorithm. */
  readonly algorithm: Span;
  /** False in a branch that this operator never takes. */
  readonly reached: boolean;
}

export type Recorded<Kind extends Fact['kind'] = Fact['kind']> = Extract<Fact, { kind: Kind }> & Context;
