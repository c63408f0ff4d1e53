// Formulas in the named dimensions of a call, and the sets of sizes that they describe.
import { remember } from '../../base/collections.js';
import type { Num } from '../../base/number.js';
import type { Universe } from '../../model/specification.js';
import type { Dimension } from '../../model/value.js';
import { product } from '../solver/arithmetic.js';
import type { Budget } from '../solver/budget.js';
import { valueAt } from '../solver/exact-bounds.js';
import { atMost } from '../solver/logic.js';
import { type Form, rebuild } from '../solver/rewrite.js';
import { search } from '../solver/search.js';
import { Store } from '../solver/store.js';
import type { Strings } from '../solver/strings.js';
import { constant, type Operation, settled, type Term } from '../solver/term.js';

/**
 * The structure of a solver term, without the interval that it had on one path. Every term is a formula, but a formula
 * must be converted with `Sizes.termOf` before the solver can use it.
 */
export interface Formula extends Form {
  readonly args: readonly Formula[];
  /** For a variable, this is the index of its dimension's name. */
  readonly id?: number;
  readonly value?: Num;
}

export function formula(operation: Operation, args: readonly Formula[], offset = 0, numbers: number[] = []): Formula {
  return { operation, args, offset, numbers };
}

export const negation = (condition: Formula): Formula => formula('not', [condition]);
export const conjunction = (conditions: readonly Formula[]): Formula => formula('and', conditions);
export const disjunction = (conditions: readonly Formula[]): Formula => negation(conjunction(conditions.map(negation)));
export const difference = (a: Formula, b: Formula): Formula => formula('sum', [a, b], 0, [1, -1]);
export const equality = (a: Formula, b: Formula): Formula => formula('equals', [difference(a, b)]);
export const choice = (test: Formula, ifTrue: Formula, ifFalse: Formula): Formula =>
  formula('select', [test, ifFalse, ifTrue]);

/** Returns the indices of the named dimensions that a formula depends on. */
export function variablesOf(root: Formula): number[] {
  const parts = new Set([root]);
  for (const part of parts) for (const arg of part.args) parts.add(arg);
  return [...parts].flatMap(({ operation, id }) => (operation === 'variable' ? (id as number) : []));
}

/** The named dimensions of one call, and the state that all solver queries about them share. */
export interface Names {
  readonly universe: Universe;
  readonly names: readonly string[];
  /** The shapes of the call's inputs. The limit on an input's elements constrains the names in them. */
  readonly shapes: readonly (readonly Dimension[])[];
  readonly budget: Budget;
  readonly strings: Strings;
}

/** A query that only shortens a formula gets a smaller budget than one that decides the answer. */
const STEPS_TO_SIMPLIFY = 20_000;
const STEPS_TO_DECIDE = 1_000_000;

/** Declares a variable for each name in a new store, and restricts them to sizes that make every input valid. */
export function declare(store: Store, { universe: { limits }, names, shapes }: Names): Term[] {
  store.budget.spend(names.length + shapes.length);
  const variables = names.map(() => store.variable(limits.minDimension, limits.maxDimension));
  const termOf = (dimension: Dimension): Term =>
    typeof dimension === 'string' ? (variables[names.indexOf(dimension)] as Term) : constant(dimension as Num);
  for (const shape of shapes) store.assume(atMost(product(shape.map(termOf)), constant(limits.maxElements)));
  return variables;
}

/** The solver tries these sizes first. They differ from each other and from 1, so they rarely hide a mistake. */
const usualSize = ({ id }: Term): number => id + 2;

/** A set of sizes for a call's named dimensions: those that are valid and meet some conditions. */
export class Sizes {
  private built?: { readonly store: Store; readonly variables: readonly Term[] };
  private readonly terms = new Map<Formula, Term>();

  constructor(
    readonly of: Names,
    private readonly conditions: readonly Formula[] = [],
  ) {}

  where(...conditions: readonly Formula[]): Sizes {
    return new Sizes(this.of, [...this.conditions, ...conditions]);
  }

  /** Builds a solver term that has the formula's value for all the sizes in this set. */
  termOf(formula: Formula): Term {
    const { store, variables } = this.state;
    if (formula.value !== undefined) return constant(formula.value);
    if (formula.operation === 'variable') return settled(variables[formula.id as number] as Term);
    const build = (): Term => {
      store.budget.spend(1);
      const args = formula.args.map((arg) => this.termOf(arg));
      return rebuild(store, formula, args);
    };
    return settled(remember(this.terms, formula, build));
  }

  /** Returns the variable for a name. Its interval covers every size that the name has in this set. */
  variable(index: number): Term {
    return this.state.variables[index] as Term;
  }

  /** Finds one member of the set, as a size for each name. */
  find(steps: number = STEPS_TO_DECIDE): Num[] | 'impossible' | 'unknown' {
    const { store, variables } = this.state;
    return store.tentatively(() => {
      const answer = search(store, (variable) => [usualSize(variable)], steps);
      const nearUsual = (variable: Term): number => Math.max(variable.lo, Math.min(variable.hi, usualSize(variable)));
      return answer === 'possible' ? variables.map((variable) => valueAt(variable, nearUsual(variable))) : answer;
    });
  }

  /** Whether the condition is proved for the whole set. It stops trying once a fifth of the budget is spent. */
  proves(condition: Formula): boolean {
    const { budget } = this.of;
    if (budget.spent > budget.limit / 5) return false;
    return this.where(negation(condition)).find(STEPS_TO_SIMPLIFY) === 'impossible';
  }

  private get state(): NonNullable<Sizes['built']> {
    if (!this.built) {
      const store = new Store(this.of.budget, this.of.strings);
      this.built = { store, variables: declare(store, this.of) };
      for (const condition of this.conditions) if (!store.failed) store.assume(this.termOf(condition));
    }
    return this.built;
  }
}
