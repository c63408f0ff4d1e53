import type { Phrase, Statement, StatementOf } from '../../../../english/phrases.js';
import type { Routine, Step } from '../../../../model/steps.js';
import { fits, SHAPE, standsForShape, type Type, UNKNOWN } from '../../../../model/types.js';
import { Context, type Reader } from '../resolve/context.js';
import { Pronouns } from '../resolve/pronouns.js';
import type { Resolution } from '../resolve/resolution.js';
import type { StaticValue, Typed } from '../resolve/typed.js';
import { Variables } from '../resolve/variables.js';
import { member } from './tree.js';

/** An algorithm that has been translated for one kind of arguments, and what is known of its result. */
export type Callee = Readonly<{ routine: Routine; result: StaticValue; resolution: Resolution }>;

/** This is called after each sentence, with the steps that it and its substeps became. */
export type OnSentence = (scope: Scope, sentence: StatementOf<'sentence'>, steps: readonly Step[]) => void;

/** The state that one operator's algorithms share. Each operator translates them anew, with its own options. */
export interface Translation extends Reader {
  readonly callees: Map<string, Callee>;
  /** This many more phrases may be translated. */
  budget: number;
  /** Translation recurses through these two functions, so that the files of this folder import no cycle. */
  translatePhrase(scope: Scope, phrase: Phrase, wanted: Type): Typed;
  translateStatement(scope: Scope, statement: Statement): Step[];
  readonly onSentence?: OnSentence;
}

/** Returns an operand's shape, if the operand stands where a shape is wanted. */
export function asShape({ expression, type, row }: Typed, wanted: Type): Typed | undefined {
  if (!standsForShape(type, wanted)) return undefined;
  return { expression: member(expression, 'shape', expression.span), type: SHAPE, row };
}

/** Translates the statements and phrases of one algorithm. */
export class Scope extends Context<Translation> {
  readonly variables = new Variables(this);
  readonly pronouns = new Pronouns(this);
  readonly returned: Typed[] = [];
  /** This many comprehensions enclose the current phrase, counting those around a definition that is expanded. */
  comprehensions = 0;
  /** These steps go before the current step, and check that each value it passes to the graph exists. */
  graphChecks: Step[] = [];

  translateStatement(statement: Statement): Step[] {
    return this.translation.translateStatement(this, statement);
  }

  /** The `wanted` type is not enforced here. It only helps to choose a pronoun's antecedent. */
  translate(phrase: Phrase, wanted: Type = UNKNOWN): Typed {
    return this.translation.translatePhrase(this, phrase, wanted);
  }

  translateAs(phrase: Phrase, wanted: Type): Typed {
    return this.coerce(this.translate(phrase, wanted), wanted);
  }

  /** Records a type error unless the value has the wanted type, and returns the best value to go on with. */
  coerce(value: Typed, wanted: Type): Typed {
    if (fits(value.type, wanted)) return value;
    const { span } = value.expression;
    if (value.type.kind === 'wiring') return this.giveUp(span, 'It depends on the state of the graph.');
    this.recordTypeError({ kind: 'misfit', found: value.type, wanted, span });
    return asShape(value, wanted) ?? this.giveUp(span);
  }

  /** Resolves phrases that name objects of the graph. The step can be run even if these cannot be translated. */
  mention(...phrases: readonly Phrase[]): Typed[] {
    const translateAll = (): Typed[] => phrases.map((phrase) => this.translate(phrase));
    return this.tentatively(() => this.pronouns.wantingObjects(translateAll));
  }
}
