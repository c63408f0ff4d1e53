import type { Span } from '../../../../base/source.js';
import type { Operator } from '../../../../model/specification.js';
import type { Expression } from '../../../../model/steps.js';
import { UNKNOWN } from '../../../../model/types.js';
import type { Fact } from '../facts.js';
import type { Library } from '../library.js';
import type { Definition } from '../parse/find-definitions.js';
import { type Problem, type ReadingLog, unreadDefinitionMessage } from '../reading-log.js';
import { Resolution } from './resolution.js';
import { placeholder, type Typed } from './typed.js';

/** A branch, a loop's body or a whole algorithm. A block inherits each property that it does not set. */
export interface Block {
  /** This has a unique mark for the block and for each one that encloses it. */
  readonly path: readonly symbol[];
  /** This is false in a branch that no call of the current operator takes. */
  readonly reached: boolean;
  /** These are the conditions of the enclosing branches, outermost first. */
  readonly conditions: readonly Expression[];
  readonly inLoop?: boolean;
  /** An enclosing step could not be translated. That step may be a loop, or may give "it" a meaning. */
  readonly underUnread?: boolean;
  /** An enclosing "If" tests the state of the graph, which the step tree cannot express. */
  readonly onGraphState?: boolean;
}

/** What all the algorithms of one operator are read with. */
export interface Reader {
  readonly operator: Operator;
  readonly library: Library;
  readonly log: ReadingLog;
}

/** Gives a property a value for as long as `work` runs, and then restores its earlier value. */
export function withValue<Owner, Key extends keyof Owner, Result>(
  owner: Owner,
  key: Key,
  value: Owner[Key],
  work: () => Result,
): Result {
  const outer = owner[key];
  owner[key] = value;
  const result = work();
  owner[key] = outer;
  return result;
}

/** Where the current step of an algorithm stands, and whether it can be run. Problems and facts are logged here. */
export class Context<Shared extends Reader = Reader> {
  readonly operator: Operator;
  readonly library: Library;
  readonly resolution: Resolution;
  /** These are the algorithms being translated, from the method down to this one. */
  readonly callers: readonly Definition[];
  block: Block;
  /** Why the step cannot be run, and where parsing stopped. It has no `reason` if another finding explains that. */
  obstacle?: Readonly<{ span: Span; reason?: string; stop?: Span }>;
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
    readonly translation: Shared,
    readonly definition: Definition,
    caller?: Context,
  ) {
    this.operator = translation.operator;
    this.library = translation.library;
    this.resolution = new Resolution(definition, this.library.bodyOf(definition));
    this.callers = [...(caller?.callers ?? []), definition];
    this.block = { path: [Symbol()], reached: caller?.block.reached ?? true, conditions: [] };
  }

  /** Runs `work` in a block that is nested in the current one. */
  enter<Result>(block: Partial<Block>, work: () => Result): Result {
    return withValue(this, 'block', { ...this.block, ...block, path: [...this.block.path, Symbol()] }, work);
  }

  report(rule: Problem['rule'], span: Span, message: string, details?: Partial<Problem>): void {
    this.translation.log.report({ rule, span, message, ...details }, this.operator.name, this.block.reached);
  }

  record(fact: Fact): void {
    const { operator, definition, block } = this;
    this.translation.log.facts.push({ ...fact, operator, algorithm: definition.span, reached: block.reached });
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
