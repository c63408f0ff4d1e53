// Infers loop invariants from a fixed set of guesses, such as "the list grows by one item in each iteration". A guess
// is kept only if it holds before the loop, and after any iteration that starts with all the guesses true.
import type { StepOf } from '../../model/steps.js';
import { add } from '../solver/linear.js';
import { atMost, equal, isWhole } from '../solver/logic.js';
import { FALSE, type Term, ZERO } from '../solver/term.js';
import { validDimension } from '../symbolic/builtins.js';
import type { Context } from '../symbolic/context.js';
import { namesSetBy } from '../symbolic/flow.js';
import { always, type List, numberOf, type Scalar, type Symbolic, type Variables } from '../symbolic/values.js';
import type { Facts } from './knowledge.js';
import { everyIndex, numberAt, unknownList } from './lists.js';

/** A guessed invariant: its name, and a builder of the condition that it holds. */
export type Guess = readonly [string, () => Term];

export type Loop = StepOf<'each' | 'while'>;

/** Keeps track of the guessed invariants that have been refuted, across restarts of the proof. */
export interface Guessing {
  refuted(loop: Loop): Set<string>;
  /** Returns if all the guesses hold. Otherwise it throws, and the proof restarts without those that failed. */
  check(loop: Loop, guesses: readonly Guess[]): void;
}

function canBeGuessed(value: Symbolic): boolean {
  if (value.kind === 'list') return value.numeric;
  return value.kind === 'tensor' || ('term' in value && !value.term.unbounded);
}

export class Invariants {
  /** The variables that the loop may set. */
  readonly assigned: ReadonlySet<string>;
  /** The assigned variables that are tracked between iterations, with their values before the loop. */
  private readonly carried = new Map<string, Symbolic>();

  constructor(
    private readonly context: Context,
    loop: Loop,
    private readonly before: Variables,
    private readonly refuted: ReadonlySet<string>,
  ) {
    this.assigned = new Set(namesSetBy(loop));
    for (const name of this.assigned) {
      const binding = before.get(name);
      if (binding?.given.lo !== 1 || !canBeGuessed(binding.value) || refuted.has(name)) continue;
      if (loop.kind !== 'each' || name !== loop.variable) this.carried.set(name, binding.value);
    }
  }

  /** The variables that the loop sets but that are not tracked. They count as unset at the start of an iteration. */
  get forgotten(): string[] {
    return [...this.assigned].filter((name) => !this.carried.has(name));
  }

  /** Returns the variables after that many iterations, as fresh unknowns constrained only by the guesses. */
  after(facts: Facts, iterations: Term): Variables {
    const variables = new Map(this.before);
    for (const name of this.forgotten) variables.delete(name);
    for (const [name, first] of this.carried) variables.set(name, always(this.unknown(facts, name, first, iterations)));
    for (const [, holds] of this.guesses(facts, variables, iterations)) facts.state(holds());
    return variables;
  }

  /** Lists the guesses that are not refuted, applied to the variables as they are after that many iterations. */
  guesses(facts: Facts, variables: Variables, iterations: Term): Guess[] {
    const guesses = [...this.carried].flatMap(([name, first]): Guess[] => {
      const binding = variables.get(name);
      if (binding?.given.lo !== 1 || binding.value.kind !== first.kind || !canBeGuessed(binding.value))
        return [[name, () => FALSE]];
      return this.about(facts, name, first, binding.value, iterations);
    });
    return guesses.filter(([name]) => !this.refuted.has(name));
  }

  private about(facts: Facts, name: string, first: Symbolic, value: Symbolic, iterations: Term): Guess[] {
    if (first.kind === 'tensor' && value.kind === 'tensor') {
      const typeStays: Guess = [`${name} type stays`, () => equal(first.type, value.type)];
      return [typeStays, ...this.about(facts, name, first.shape, value.shape, iterations)];
    }
    if (first.kind === 'list' && value.kind === 'list') {
      const eachItem = (test: (term: Term) => Term): Term =>
        everyIndex(facts, value.length, (index) => test(numberAt(value, index)));
      const growth = this.aboutGrowth(`${name} length`, first.length, value.length, iterations);
      return [...growth, ...this.aboutRange(name, eachItem)];
    }
    const [start, now] = [(first as Scalar).term, (value as Scalar).term];
    if (first.kind !== 'number') return [[`${name} stays`, () => equal(start, now)]];
    return [...this.aboutGrowth(name, start, now, iterations), ...this.aboutRange(name, (test) => test(now))];
  }

  private aboutGrowth(name: string, start: Term, now: Term, iterations: Term): Guess[] {
    return [
      [`${name} stays`, () => equal(now, start)],
      [`${name} counts`, () => equal(now, add(start, iterations))],
      [`${name} never falls`, () => atMost(start, now)],
      [`${name} rises by one at most`, () => atMost(now, add(start, iterations))],
    ];
  }

  /** `passes` applies a test to the variable's number, or to each of its items. */
  private aboutRange(name: string, passes: (test: (term: Term) => Term) => Term): Guess[] {
    return [
      [`${name} is whole`, () => passes(isWhole)],
      [`${name} is not negative`, () => passes((term) => atMost(ZERO, term))],
      [`${name} is valid`, () => passes((term) => validDimension(this.context, term))],
    ];
  }

  /** Uses the exact value where a guess determines it, since that is easier to solve than a fresh variable. */
  private number(name: string, start: Term, iterations: Term, fresh: () => Term): Term {
    if (!this.refuted.has(`${name} stays`)) return start;
    return this.refuted.has(`${name} counts`) ? fresh() : add(start, iterations);
  }

  private unknown(facts: Facts, name: string, first: Symbolic, iterations: Term): Symbolic {
    const stands = (guess: string): boolean => !this.refuted.has(`${name} ${guess}`);
    const anyNumber = (): Term => facts.variable(-Infinity, Infinity, stands('is whole'));
    const anyCode = (): Term => facts.variable(0, first.kind === 'boolean' ? 1 : Infinity);
    if (first.kind === 'tensor') {
      const shape = this.unknown(facts, name, first.shape, iterations) as List;
      return { kind: 'tensor', type: stands('type stays') ? first.type : anyCode(), shape };
    }
    if (first.kind === 'list') {
      const length = this.number(`${name} length`, first.length, iterations, () => facts.variable(0, Infinity));
      const { minDimension, maxDimension } = this.context.universe.limits;
      const anyItem = stands('is valid') ? () => facts.variable(minDimension, maxDimension) : anyNumber;
      return unknownList(facts, length, 'number', anyItem);
    }
    const { kind, term } = first as Scalar;
    if (kind === 'number') return numberOf(this.number(name, term, iterations, anyNumber));
    return { kind, term: stands('stays') ? term : anyCode() };
  }
}
