import type { Span } from '../../../../base/source.js';
import type { Phrase, StatementOf } from '../../../../english/phrases.js';
import type { Operator } from '../../../../model/specification.js';
import type { Expression, Routine, Step } from '../../../../model/steps.js';
import { type Type, UNKNOWN } from '../../../../model/types.js';
import type { Fact } from '../facts.js';
import type { Library } from '../library.js';
import type { Definition } from '../parse/find-definitions.js';
import type { Problem, ReadingLog } from '../reading-log.js';

/** An expression, and what is known of its value before any call. */
export interface Typed {
  readonly expression: Expression;
  readonly type: Type;
  /** The table row of the operand that it is, or is a property of. */
  readonly row?: string;
  /** The steps by which it may be failure. */
  readonly failures?: readonly Span[];
  /** The members of a new descriptor that no step has set. */
  readonly unset?: readonly ('shape' | 'type')[];
  /** The words that gave it may mean a value of another type. */
  readonly doubtful?: boolean;
}

export interface Variable {
  readonly name: string;
  readonly span: Span;
  /** A name that no step declares is `guessed` if it has an evident meaning. An `excused` one is explained by another finding. */
  readonly origin: 'parameter' | 'step' | 'undeclared' | 'guessed' | 'excused';
  value: Typed;
  /** For this operator it is always this literal, or `absent`. */
  constant?: Expression;
  /** It is never absent. */
  present?: boolean;
  read: boolean;
  /** The last "Let" or loop that declared it, and the blocks within which it is in scope. */
  declared?: { readonly span: Span; blocks: readonly object[] };
  /** It is used outside the block that declared it, so it may have no value. */
  outlived?: boolean;
  /** For a name that was guessed, what to write in its place. */
  readonly respelt?: string;
}

export interface Callee extends Omit<Typed, 'expression'> {
  readonly routine: Routine;
}

/** What the algorithms of one operator share. Each is translated anew for each operator, whose table and options it uses. */
export interface Translation {
  readonly operator: Operator;
  readonly library: Library;
  readonly log: ReadingLog;
  readonly callees: Map<string, Callee>;
  /** The algorithms being translated, outermost first. */
  readonly callers: Definition[];
  /** The names that the steps give the graph's operators. */
  readonly nodeNames: Expression[];
  /** How many more phrases may be translated. */
  budget: number;
  /** Is told what came of each sentence, with its substeps. */
  readonly onSentence?: (scope: Scope, sentence: StatementOf<'sentence'>, steps: readonly Step[]) => void;
}

/** A value that "it" may mean, and where it was spoken of. */
export interface Topic {
  readonly phrase: Phrase;
  readonly sentence?: StatementOf<'sentence'>;
  readonly clause?: Span;
}

/** Why a step cannot be run. With no `reason`, a finding has said so already. */
interface Gap {
  readonly span: Span;
  readonly reason?: string;
  /** The words at which reading stopped. */
  readonly stop?: Span;
}

/** The state of translating one algorithm. */
export class Scope {
  readonly variables = new Map<string, Variable>();
  readonly returned: Typed[] = [];
  /** What "it" may mean, the likeliest first. */
  topics: readonly Topic[] = [];
  /** What "that" means, and the words that gave it. */
  result?: Typed;
  resultSource?: Span;
  /** The item that each enclosing quantifier has reached, and its position. */
  readonly items: { readonly item: Typed; readonly position?: Expression }[] = [];
  sentence?: StatementOf<'sentence'>;
  /** The latest sentence to begin, and the one before it. */
  latest?: Span;
  previous?: Span;
  loops = 0;
  /** One for each enclosing branch and loop, with what holds in it. */
  blocks: readonly { readonly guard?: Expression }[] = [];
  /** Under a step that was not read, which may be a loop or give "it" a meaning. */
  underUnread = false;
  /** Under a test of the graph's state, which the step tree cannot hold. */
  onGraphState = false;
  /** Steps that evaluate what the current step hands to the graph. */
  handed: Step[] = [];
  gap?: Gap;
  /** The current step uses a misspelt name in its evident meaning. */
  guessing = false;
  /** The words of the current sentence that have another reading. */
  doubts: Span[] = [];
  /** The current step was given up for such a reading. What else does not fit in it is no fault either. */
  misread = false;
  /** Some step so far could not be run. */
  incomplete = false;
  /** Some step so far could not even be read. */
  hasUnread = false;
  /** What holds in the branch that is being translated. */
  guard?: Expression;

  constructor(
    readonly translation: Translation,
    readonly definition: Definition,
    /** False in a branch that this operator never takes. */
    public reached: boolean,
  ) {}

  report(problem: Problem): void {
    this.translation.log.report(problem, this.translation.operator.name, this.reached);
  }

  record(fact: Fact): void {
    const { operator, log } = this.translation;
    log.facts.push({ ...fact, operator, algorithm: this.definition.span, reached: this.reached });
  }

  /** Records a value that does not fit its use. After a guess at a name or a reading, that shows only that the guess was wrong. */
  recordMisfit(fact: Fact, span: Span = fact.span): void {
    if (this.guessing) this.giveUp(span);
    else if (!this.doubts.some(({ start, end }) => start < span.end && span.start < end)) this.record(fact);
    else {
      this.giveUp(span, 'It has more than one reading, and the likeliest uses a value of the wrong type. Reword it.');
      this.misread = true;
    }
  }

  /** Marks the current step as one that cannot be run, and gives a value to go on with. */
  giveUp(span: Span, reason?: string, stop?: Span): Typed {
    if (!this.gap || (reason === undefined && !this.misread)) this.gap = { span, reason, stop };
    return { expression: { kind: 'absent', span }, type: UNKNOWN };
  }

  /** Runs `work` with other values for some of the state. */
  within<Result>(
    state: Partial<
      Pick<
        Scope,
        'topics' | 'reached' | 'loops' | 'blocks' | 'underUnread' | 'onGraphState' | 'gap' | 'sentence' | 'guard'
      >
    >,
    work: () => Result,
  ): Result {
    const saved: Record<string, unknown> = {};
    for (const key in state) saved[key] = this[key as keyof typeof state];
    Object.assign(this, state);
    const result = work();
    Object.assign(this, saved);
    return result;
  }
}
