import type { Span } from '../../../../base/source.js';
import { UNKNOWN } from '../../../../model/types.js';
import type { Fact } from '../facts.js';
import type { Definition } from '../parse/find-definitions.js';
import { type Problem, type ReadingLog, unreadDefinitionMessage } from '../reading-log.js';
import { type Position, withValue } from './blocks.js';
import { placeholder, type Typed } from './typed.js';

/** Says why a step cannot be run. It has no `reason` if another finding already explains that. */
interface Obstacle {
  readonly span: Span;
  readonly reason?: string;
  /** These are the words at which parsing stopped. */
  readonly stop?: Span;
}

/** Logs the problems and facts of one algorithm, and tracks whether its current step can be run. */
export class Reporter {
  obstacle?: Obstacle;
  /** The current step uses a misspelt name, which was taken to mean the variable that it resembles. */
  guessing = false;
  /** These are the ambiguous words of the current sentence. */
  doubts: Span[] = [];
  /** The likeliest reading of the current step has a type error, so its other errors are not blamed on the document. */
  misread = false;
  /** Some step so far cannot be run, either because it has a fault or because it was not understood. */
  incomplete = false;
  /** Some step so far was not understood, so it may have declared or set any variable. */
  hasUnread = false;

  constructor(
    private readonly log: ReadingLog,
    private readonly position: Position,
  ) {}

  report(rule: Problem['rule'], span: Span, message: string, details?: Partial<Problem>): void {
    this.log.report({ rule, span, message, ...details }, this.position.operator.name, this.position.block.reached);
  }

  record(fact: Fact): void {
    const { operator, definition, block } = this.position;
    this.log.facts.push({ ...fact, operator, algorithm: definition.span, reached: block.reached });
  }

  /** Records a type error. If it follows a guess at a name or at ambiguous words, the step is only given up. */
  recordTypeError(fact: Fact, span: Span = fact.span): void {
    if (this.guessing) this.giveUp(span);
    else if (!this.doubts.some(({ start, end }) => start < span.end && span.start < end)) this.record(fact);
    else {
      this.giveUp(span, 'It has more than one reading, and the likeliest uses a value of the wrong type.', span);
      this.misread = true;
    }
  }

  reportAmbiguity(span: Span, explanation: string): void {
    this.doubts.push(span);
    this.report('ambiguous-step', span, `This step has two readings. ${explanation}`);
  }

  /** Marks the current step as one that cannot be run, and returns a placeholder so that translation can go on. */
  giveUp(span: Span, reason?: string, stop?: Span): Typed {
    if (!this.obstacle || (reason === undefined && !this.misread)) this.obstacle = { span, reason, stop };
    return placeholder(UNKNOWN, span);
  }

  /** Gives up the step at `span` because it uses an unreadable definition, which is reported once for all its uses. */
  giveUpOn(definition: Definition, span: Span, reason?: string): Typed {
    this.report('unread-step', definition.span, unreadDefinitionMessage(definition, reason));
    return this.giveUp(span);
  }

  /** Runs `work` in such a way that the current step can still be run if `work` gives up. */
  tentatively<Result>(work: () => Result): Result {
    return withValue(this, 'obstacle', undefined, work);
  }
}
