// Facts are what the reader observes in the steps and the step tree does not keep. The rules turn them into findings.
import type { Span } from '../../../base/source.js';
import type { GraphStep } from '../../../model/graph.js';
import type { Operator } from '../../../model/specification.js';
import type { Expression } from '../../../model/steps.js';
import type { Type } from '../../../model/types.js';
import type { Method } from '../idl/declarations.js';
import type { Formal } from './header.js';

/** The place where a step names a value, and that value's type. */
export interface Mention {
  readonly span: Span;
  readonly type: Type;
}

export type Fact = { readonly span: Span } & Readonly<
  | { kind: 'misfit'; found: Type; wanted: Type }
  | { kind: 'unlikeCompared'; sides: readonly Mention[] }
  | { kind: 'rankOfList'; list: Span }
  | { kind: 'listAsItem'; list: Span; added: Span; atEnd: boolean }
  | { kind: 'booleanAsFailure'; tested: Span }
  /** `subject` can only be one of `values`, but it is compared with `text`, which is not among them. */
  | { kind: 'impossibleText'; text: string; subject: Span; values: readonly string[] }
  /** A switch with no "Otherwise" has no case for the `missing` ones of `values`. */
  | {
      kind: 'openSwitch';
      values: readonly string[];
      missing: readonly string[];
      cases: readonly Span[];
      /** These are the conditions of the branches around the switch. */
      guards: readonly Expression[];
      /** If the switch is on an operand's data type, this names that operand's row in the constraint table. */
      row?: string;
    }
  /** A new descriptor is read before a step has set these members. */
  | { kind: 'unsetRead'; name: string; made: Span; members: readonly string[] }
  /** A method returns failure instead of throwing. With `perhaps`, the returned value is failure only in some calls. */
  | { kind: 'returnedFailure'; perhaps: boolean }
  /** A method returns a list where its WebIDL declares one operand, or the reverse. */
  | { kind: 'wrongResult'; found: Type; method: Method }
  /** A step calls an algorithm. `paired` has each parameter's argument, and is absent if their number is wrong. */
  | { kind: 'call'; name: string; formals: readonly Formal[]; args: Mention[]; paired?: (Mention | undefined)[] }
  /** A "Let" declares a variable that is already in scope. */
  | { kind: 'redeclared'; name: string; first: Span; isParameter: boolean; guard?: Expression }
  /** No step reads the variable. This is recorded only if every step of its algorithm was understood. */
  | { kind: 'unused'; name: string; type: Type; isParameter: boolean }
  /** A step sets an option. `guard` is the condition of the innermost branch around that step. */
  | { kind: 'optionSet'; name: string; guard?: Expression }
  /** A step links to a member of a dictionary that is neither the operator's options nor an ancestor of them. */
  | { kind: 'foreignOption'; dictionary: string; name: string; exists: boolean }
  /** A step tests the builder or an operand with the definition at `span`, whose graph steps are `steps`. */
  | { kind: 'guard'; name: string; steps: readonly GraphStep[] }
  /** A step follows one that always leaves the block, such as "Return". */
  | { kind: 'unreachable'; after: Span }
  | { kind: 'tableLink'; id: string }
  /** `headed` are the arguments in a method's header, which could not be matched with the WebIDL's by position. */
  | { kind: 'header'; headed: readonly string[] }
  /** The steps in the operator's section are headed with `name`, which is not the operator's. */
  | { kind: 'misnamedSteps'; name: string }
  /** The operator has a second list of steps, after the one at `first`. */
  | { kind: 'doubledSteps'; first: Span }
  /** A step gives this fixed name to an operator that it adds to the graph. */
  | { kind: 'nodeName'; name: string }
>;

/** A fact, and where it was recorded. A shared algorithm records its facts once for each operator that calls it. */
export type Recorded<Kind extends Fact['kind'] = Fact['kind']> = Extract<Fact, { kind: Kind }> & {
  readonly operator: Operator;
  /** This is the heading of the algorithm that holds the step. */
  readonly algorithm: Span;
  /** This is false in a branch that no call of the operator takes. */
  readonly reached: boolean;
};
