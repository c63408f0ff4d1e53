// What a loop carries from round to round is known by a few guesses, such as "it grows by one item in each round". A
// guess counts only if it holds before the first round and after any round that starts with all the guesses true.
import type { StepOf } from '../../model/steps.js';
import { add } from '../solver/linear.js';
import { atMost, equal, isWhole } from '../solver/logic.js';
import { FALSE, type Term, ZERO } from '../solver/term.js';
import { validDimension } from '../symbolic/builtins.js';
import type { Context } from '../symbolic/context.js';
import { namesSetBy } from '../symbolic/flow.js';
import { always, type List, numberOf, type Scalar, type Symbolic, type Variables } from '../symbolic/values.js';
import type { Facts } from './facts.js';
import { everyIndex, numberAt, unknownList } from './lists.js';

/** A guess's name, and whether it holds. */
export type Guess = readonly [string, () => Term];

function canBeGuessed(value: Symbolic): boolean {
  if (value.kind === 'list') return value.numeric;
  return value.kind === 'tensor' || ('term' in value && !value.term.unbounded);
}

export class Invariants {
  /** The variables that the loop may set. */
  readonly assigned: ReadonlySet<string>;
  /** Those of them whose value is followed from round to round, as they are before the loop. */
  private readonly carried = new Map<string, Symbolic>();

  constructor(
    private readonly context: Context,
    loop: StepOf<'each' | 'while'>,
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

  /** The variables that the loop sets and that are not followed. They have no value at the start of a round. */
  get forgotten(): string[] {
    return [...this.assigned].filter((name) => !this.carried.has(name));
  }

  /** The variables after any number of rounds, of which only the guesses are known. */
  after(facts: Facts, rounds: Term): Variables {
    const variables = new Map(this.before);
    for (const name of this.forgotten) variables.delete(name);
    for (const [name, first] of this.carried) variables.set(name, always(this.unknown(facts, name, first, rounds)));
    for (const [, holds] of this.guesses(facts, variables, rounds)) facts.state(holds());
    return variables;
  }

  /** The guesses that still stand, for the variables as they are after that many rounds. */
  guesses(facts: Facts, variables: Variables, rounds: Term): Guess[] {
    const guesses = [...this.carried].flatMap(([name, first]): Guess[] => {
      const binding = variables.get(name);
      if (binding?.given.lo !== 1 || binding.value.kind !== first.kind || !canBeGuessed(binding.value))
        return [[name, () => FALSE]];
      return this.about(facts, name, first, binding.value, rounds);
    });
    return guesses.filter(([name]) => !this.refuted.has(name));
  }

  private about(facts: Facts, name: string, first: Symbolic, value: Symbolic, rounds: Term): Guess[] {
    if (first.kind === 'tensor' && value.kind === 'tensor') {
      return [
        [`${name} type stays`, () => equal(first.type, value.type)],
        ...this.about(facts, name, first.shape, value.shape, rounds),
      ];
    }
    if (first.kind === 'list' && value.kind === 'list') {
      const eachItem = (test: (term: Term) => Term): Term =>
        everyIndex(facts, value.length, (index) => test(numberAt(value, index)));
      return [
        ...this.aboutGrowth(`${name} length`, first.length, value.length, rounds),
        ...this.aboutRange(name).map(([guess, test]): Guess => [guess, () => eachItem(test)]),
      ];
    }
    const [start, now] = [(first as Scalar).term, (value as Scalar).term];
    if (first.kind !== 'number') return [[`${name} stays`, () => equal(start, now)]];
    return [
      ...this.aboutGrowth(name, start, now, rounds),
      ...this.aboutRange(name).map(([guess, test]): Guess => [guess, () => test(now)]),
    ];
  }

  private aboutGrowth(name: string, start: Term, now: Term, rounds: Term): Guess[] {
    return [
      [`${name} stays`, () => equal(now, start)],
      [`${name} counts`, () => equal(now, add(start, rounds))],
      [`${name} never falls`, () => atMost(start, now)],
      [`${name} rises by one at most`, () => atMost(now, add(start, rounds))],
    ];
  }

  private aboutRange(name: string): [string, (term: Term) => Term][] {
    return [
      [`${name} is whole`, isWhole],
      [`${name} is not negative`, (term) => atMost(ZERO, term)],
      [`${name} is valid`, (term) => validDimension(this.context, term)],
    ];
  }

  /** Where a guess gives a number outright, that term is plainer than a new variable that equals it. */
  private number(name: string, start: Term, rounds: Term, fresh: () => Term): Term {
    if (!this.refuted.has(`${name} stays`)) return start;
    return this.refuted.has(`${name} counts`) ? fresh() : add(start, rounds);
  }

  private unknown(facts: Facts, name: string, first: Symbolic, rounds: Term): Symbolic {
    const stands = (guess: string): boolean => !this.refuted.has(`${name} ${guess}`);
    const anyNumber = (): Term => facts.variable(-Infinity, Infinity, stands('is whole'));
    const anyCode = (): Term => facts.variable(0, first.kind === 'boolean' ? 1 : Infinity);
    if (first.kind === 'tensor') {
      const shape = this.unknown(facts, name, first.shape, rounds) as List;
      return { kind: 'tensor', type: stands('type stays') ? first.type : anyCode(), shape };
    }
    if (first.kind === 'list') {
      const length = this.number(`${name} length`, first.length, rounds, () => facts.variable(0, Infinity));
      const { minDimension, maxDimension } = this.context.universe.limits;
      const anyItem = stands('is valid') ? () => facts.variable(minDimension, maxDimension) : anyNumber;
      return unknownList(facts, length, 'number', anyItem);
    }
    const { kind, term } = first as Scalar;
    if (kind === 'number') return numberOf(this.number(name, term, rounds, anyNumber));
    return { kind, term: stands('stays') ? term : anyCode() };
  }
}
