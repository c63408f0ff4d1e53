// Prose is resolved once, while `translate/` builds the step tree, because an argument's parameter and a pronoun's
// antecedent depend on types. The answers are recorded here. `graph/` reads them and resolves nothing itself.
import type { Phrase, Statement } from '../../../../english/phrases.js';
import type { BuiltInId } from '../built-in-terms.js';
import type { Definition } from '../parse/find-definitions.js';

/** Identifies a variable: all uses of one variable have the same `Binding` object. */
export interface Binding {
  readonly name: string;
}

export interface ResolvedCall {
  /** These are the arguments in the order of the parameters. An optional one that was left out is undefined. */
  readonly args: readonly (Phrase | undefined)[];
  readonly builtIn?: BuiltInId;
  readonly callee?: Resolution;
}

/** What the names and calls of one algorithm refer to. */
export class Resolution {
  /** These are keyed by the name that callers know, which for a method is the argument's name in the WebIDL. */
  readonly parameters = new Map<string, Binding>();
  readonly bindings = new Map<object, Binding>();
  /** This maps a phrase with two readings to the one that suits the types. */
  readonly meanings = new Map<Phrase, Phrase>();
  /** A call has no entry if its arguments do not pair with the parameters, or if it is recursive. */
  readonly calls = new Map<Phrase, ResolvedCall>();

  constructor(
    readonly definition: Definition,
    readonly body: Statement,
  ) {}
}
