import type { Num } from '../../base/number.js';
import type { Universe } from '../../model/specification.js';
import type { Dimension } from '../../model/value.js';
import { product } from '../solver/arithmetic.js';
import type { Budget } from '../solver/budget.js';
import { valueAt } from '../solver/exact-bounds.js';
import { atMost } from '../solver/logic.js';
import { rebuild } from '../solver/rewrite.js';
import { search } from '../solver/search.js';
import { Store } from '../solver/store.js';
import type { Strings } from '../solver/strings.js';
import { constant, settled, type Term } from '../solver/term.js';
import { type Formula, negation } from './formula.js';

/** The names of one call, and what all questions about them share. */
export interface Names {
  readonly universe: Universe;
  readonly names: readonly string[];
  /** Of its inputs, which the limit on elements binds. */
  readonly shapes: readonly (readonly Dimension[])[];
  readonly budget: Budget;
  readonly strings: Strings;
}

/** A question that only makes a formula shorter gets less time than one that decides the answer. */
const STEPS_TO_SIMPLIFY = 20_000;
const STEPS_TO_DECIDE = 1_000_000;

/** Gives a new store one variable for each name, and keeps it to the sizes that make every input valid. */
export function declare(store: Store, { universe: { limits }, names, shapes }: Names): Term[] {
  store.budget.spend(names.length + shapes.length);
  const variables = names.map(() => store.variable(limits.minDimension, limits.maxDimension));
  const termOf = (dimension: Dimension): Term =>
    typeof dimension === 'string' ? (variables[names.indexOf(dimension)] as Term) : constant(dimension as Num);
  for (const shape of shapes) store.assume(atMost(product(shape.map(termOf)), constant(limits.maxElements)));
  return variables;
}

/** Sizes that differ from one another and from 1 are the least likely to hide a difference. */
const usualSize = ({ id }: Term): number => id + 2;

interface State {
  readonly store: Store;
  readonly variables: readonly Term[];
  readonly terms: Map<Formula, Term>;
}

function termIn(state: State, formula: Formula): Term {
  const { store, variables, terms } = state;
  if (formula.value !== undefined) return constant(formula.value);
  if (formula.operation === 'variable') return settled(variables[formula.id as number] as Term);
  let term = terms.get(formula);
  if (!term) {
    store.budget.spend(1);
    const args = formula.args.map((arg) => termIn(state, arg));
    term = rebuild(store, formula, args);
    terms.set(formula, term);
  }
  return settled(term);
}

/** The valid sizes of a call's names that meet some conditions. */
export class Sizes {
  private built: State | undefined;

  constructor(
    readonly of: Names,
    private readonly conditions: readonly Formula[] = [],
  ) {}

  where(...conditions: readonly Formula[]): Sizes {
    return new Sizes(this.of, [...this.conditions, ...conditions]);
  }

  /** A term that has the formula's value for these sizes. */
  termOf(formula: Formula): Term {
    return termIn(this.state, formula);
  }

  /** Its interval holds every size that the name has here. */
  variable(index: number): Term {
    return this.state.variables[index] as Term;
  }

  /** One size for each name. */
  find(steps: number = STEPS_TO_DECIDE): Num[] | 'impossible' | 'unknown' {
    const { store, variables } = this.state;
    return store.tentatively(() => {
      const answer = search(store, (variable) => [usualSize(variable)], steps);
      if (answer !== 'possible') return answer;
      return variables.map((variable) =>
        valueAt(variable, Math.max(variable.lo, Math.min(variable.hi, usualSize(variable)))),
      );
    });
  }

  /** False also where the solver can't tell soon, and once a good part of the budget is spent. */
  proves(condition: Formula): boolean {
    const { budget } = this.of;
    if (budget.spent > budget.limit / 5) return false;
    return this.where(negation(condition)).find(STEPS_TO_SIMPLIFY) === 'impossible';
  }

  private get state(): State {
    if (!this.built) {
      const store = new Store(this.of.budget, this.of.strings);
      this.built = { store, variables: declare(store, this.of), terms: new Map() };
      for (const condition of this.conditions) if (!store.failed) store.assume(this.termOf(condition));
    }
    return this.built;
  }
}
