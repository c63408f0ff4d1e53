import type { Phrase, Statement, StatementOf } from '../../../../english/phrases.js';
import type { Operator } from '../../../../model/specification.js';
import type { Expression, Routine, Step } from '../../../../model/steps.js';
import { fits, SHAPE, standsForShape, type Type, UNKNOWN } from '../../../../model/types.js';
import type { Library } from '../library.js';
import type { Definition } from '../parse/find-definitions.js';
import type { ReadingLog } from '../reading-log.js';
import { type Block, withValue } from '../resolve/blocks.js';
import { Pronouns } from '../resolve/pronouns.js';
import { Reporter } from '../resolve/reporter.js';
import { Resolution } from '../resolve/resolution.js';
import type { StaticValue, Typed } from '../resolve/typed.js';
import { Variables } from '../resolve/variables.js';
import { member } from './tree.js';

/** An algorithm that has been translated for one kind of arguments, and what is known of its result. */
export interface Callee {
  readonly routine: Routine;
  readonly result: StaticValue;
  readonly resolution: Resolution;
}

/** The state that one operator's algorithms share. Each operator translates them anew, with its own options. */
export class Translation {
  readonly callees = new Map<string, Callee>();
  /** These are the names that the steps give to the operators they add to the graph. */
  readonly nodeNames: Expression[] = [];
  /** This many more phrases may be translated. The longest real operator needs under a fiftieth of the total. */
  budget = 50_000;

  constructor(
    readonly operator: Operator,
    readonly library: Library,
    readonly log: ReadingLog,
    /** Translation recurses through these two functions, so that the files of this folder import no cycle. */
    readonly translatePhrase: (scope: Scope, phrase: Phrase, wanted: Type) => Typed,
    readonly translateStatement: (scope: Scope, statement: Statement) => Step[],
    /** This is called after each sentence, with the steps that it and its substeps became. */
    readonly onSentence?: (scope: Scope, sentence: StatementOf<'sentence'>, steps: readonly Step[]) => void,
  ) {}
}

/** Returns an operand's shape, if the operand stands where a shape is wanted. */
export function asShape({ expression, type, row }: Typed, wanted: Type): Typed | undefined {
  if (!standsForShape(type, wanted)) return undefined;
  return { expression: member(expression, 'shape', expression.span), type: SHAPE, row };
}

/** The context in which one algorithm is translated. */
export class Scope {
  readonly operator: Operator;
  readonly library: Library;
  /** These are the algorithms being translated, from the method down to this one. */
  readonly callers: readonly Definition[];
  block: Block;
  readonly reporter: Reporter;
  readonly resolution: Resolution;
  readonly variables = new Variables(this);
  readonly pronouns = new Pronouns(this);
  readonly returned: Typed[] = [];
  /** For each enclosing quantifier, such as "any item of x", this holds the current item and its index. */
  readonly items: { readonly item: Typed; readonly position?: Typed }[] = [];
  /** These steps go before the current step, and check that each value it passes to the graph exists. */
  graphChecks: Step[] = [];

  constructor(
    readonly translation: Translation,
    readonly definition: Definition,
    caller?: Scope,
  ) {
    this.operator = translation.operator;
    this.library = translation.library;
    this.block = { path: [Symbol()], reached: caller?.block.reached ?? true, conditions: [] };
    this.callers = [...(caller?.callers ?? []), definition];
    this.reporter = new Reporter(translation.log, this);
    this.resolution = new Resolution(definition, this.library.bodyOf(definition));
  }

  /** Runs `work` in a block that is nested in the current one. */
  enter<Result>(block: Partial<Block>, work: () => Result): Result {
    return withValue(this, 'block', { ...this.block, ...block, path: [...this.block.path, Symbol()] }, work);
  }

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
    if (value.type.kind === 'wiring') return this.reporter.giveUp(span, 'It depends on the state of the graph.');
    this.reporter.recordTypeError({ kind: 'misfit', found: value.type, wanted, span });
    return asShape(value, wanted) ?? this.reporter.giveUp(span);
  }

  /** Resolves phrases that name objects of the graph. The step can be run even if these cannot be translated. */
  mention(...phrases: readonly Phrase[]): Typed[] {
    const translateAll = (): Typed[] => phrases.map((phrase) => this.translate(phrase));
    return this.reporter.tentatively(() => this.pronouns.wantingObjects(translateAll));
  }
}
