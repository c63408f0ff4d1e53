// Prose is resolved once, while `translate/` builds the step tree, because an argument's parameter and a pronoun's
// antecedent depend on types. The answers are recorded here. `graph/` reads them and resolves nothing itself.
import type { Phrase, Statement } from '../../../../english/phrases.js';
import type { BuiltInTerm } from '../built-ins.js';
import type { Definition } from '../parse/find-definitions.js';

/** Identifies a variable: all uses of one variable have the same `Binding` object. */
export interface Binding {
  readonly name: string;
}

export interface ResolvedCall {
  /** These are the arguments in the order of the parameters. An optional one that was left out is undefined. */
  readonly args: readonly (Phrase | undefined)[];
  readonly builtIn?: BuiltInTerm;
  readonly callee?: Resolution;
}

/** What the names, pronouns and calls of one algorithm refer to. */
export class Resolution {
  /** These are keyed by the name that callers know, which for a method is the argument's name in the WebIDL. */
  readonly parameters = new Map<string, Binding>();
  /** This variable holds the result of a step such as "Run …", or the subject of a one-sentence definition. */
  readonly unnamed: Binding = { name: "result'" };
  /** A call has no entry if its arguments do not pair with the parameters, or if it is recursive. */
  readonly calls = new Map<Phrase, ResolvedCall>();
  private readonly referents = new Map<object, Binding | Phrase | undefined>();

  constructor(
    readonly definition: Definition,
    readonly body: Statement,
  ) {}

  /**
   * Records the variable that some words name, or the phrase that they stand for, or that they are unclear. A loop's
   * body may be translated several times. The first answer is kept, because it follows the order of the text.
   */
  record(words: object, referent: Binding | Phrase | undefined): void {
    if (!this.referents.has(words)) this.referents.set(words, referent);
  }

  /** Returns a pronoun's antecedent, or the chosen reading of words that have two, or else the phrase itself. */
  meaningOf(phrase: Phrase): Phrase {
    const referent = this.referents.get(phrase);
    return referent && 'kind' in referent ? this.meaningOf(referent) : phrase;
  }

  /** Returns the variable that a name or a pronoun refers to, if it refers to one. */
  bindingOf(phrase: Phrase): Binding | undefined {
    return this.referents.get(this.meaningOf(phrase)) as Binding | undefined;
  }
}
