// Prints a solver term in the step language, in the form that a person would write.

import { add, compare, isFiniteNum, multiply, type Num } from '../../base/number.js';
import { type Span, spanAt } from '../../base/source.js';
import type { BuiltinName } from '../../model/builtins.js';
import { binary, chain, conditional } from '../../model/constructors.js';
import { printExpression } from '../../model/print.js';
import type { BinaryOperator, Expression } from '../../model/steps.js';
import { Linear, negate, shift } from '../solver/linear.js';
import { isBoolean, not } from '../solver/logic.js';
import { constant, GiveUp, type Term } from '../solver/term.js';
import { equality, type Formula, formula, negation, type Sizes, variablesOf } from './sizes.js';

/** Text repeats shared subterms, so it can grow exponentially. Past this size it might not parse again. */
const MAX_PARTS = 120;

const span: Span = spanAt({ path: '', text: '' }, 0, 0);

const literal = (value: Num | boolean | string): Expression => ({ kind: 'literal', value, span });
const list = (items: readonly Expression[]): Expression => ({ kind: 'list', items, span });
const call = (name: BuiltinName, ...args: Expression[]): Expression => ({ kind: 'builtin', name, args, span });
const unary = (operator: '-' | 'not', operand: Expression): Expression => ({ kind: 'unary', operator, operand, span });

/** Multiplies from the left, so that `2 * (a * b)` prints without brackets. */
function times(left: Expression, right: Expression): Expression {
  return right.kind === 'binary' && right.operator === '*'
    ? times(times(left, right.left), right.right)
    : binary('*', left, right);
}

/** Recognises `min(a, b)`, which the solver represents as `-max(-a, -b)`. */
function isNegatedMin({ operation, args }: Term): boolean {
  return operation === 'max' && args.some((arg) => arg.store && Linear.of(arg).factors.every((factor) => factor < 0));
}

/** Orders terms by how many names they use, and then by where their first name appears in the call. */
function byNames(a: Term, b: Term): number {
  const [first, second] = [variablesOf(a), variablesOf(b)];
  return first.length - second.length || Math.min(...first) - Math.min(...second);
}

interface Addend {
  readonly factor: number;
  readonly expression: Expression;
}

function sumOf(addends: readonly Addend[], offset: Num): Expression {
  const scaled = ({ factor, expression }: Addend): Expression =>
    Math.abs(factor) === 1 ? expression : times(literal(Math.abs(factor)), expression);
  const parts = addends.map((addend) => ({ adds: addend.factor > 0, expression: scaled(addend) }));
  const sign = Math.sign(compare(offset, 0));
  if (sign !== 0) parts.push({ adds: sign > 0, expression: literal(multiply(offset, sign)) });
  const first = parts.find(({ adds }) => adds) ?? parts[0];
  const rest = parts.filter((part) => part !== first);
  if (!first || addends.length === 0) return literal(offset);
  const start = first.adds ? first.expression : unary('-', first.expression);
  return rest.reduce((sum, { adds, expression }) => binary(adds ? '+' : '-', sum, expression), start);
}

/** `sizes` are those for which the written expression will be evaluated. It must not divide by zero for them. */
class Writer {
  constructor(
    private readonly sizes: Sizes,
    private readonly written = { parts: 0 },
  ) {}

  number(term: Term): Expression {
    if (term.value !== undefined || term.unbounded) return this.atom(term);
    const sum = Linear.of(term);
    const [only] = sum.atoms;
    if (only?.operation === 'quotient' && sum.atoms.length === 1 && sum.factors[0] === 1) {
      const [a, b] = only.args as [Term, Term];
      if (typeof b.value === 'number') return this.quotient(shift(a, sum.offset * b.value), b);
      if (b.lo > 0 && sum.offset === 1 && Linear.of(a).offset === -1) return this.roundedUp(shift(a, 1), b);
    }
    return sumOf(this.addends(sum), sum.offset);
  }

  condition(term: Term, holds = true): Expression {
    const [a, b] = term.args as [Term, Term];
    const test = (expression: Expression): Expression => (holds ? expression : unary('not', expression));
    switch (term.operation) {
      case 'not':
        return this.condition(a, !holds);
      case 'and':
        return this.junction(term.args, holds);
      case 'atMost':
      case 'equals':
        return this.comparison(term, holds);
      case 'ordered':
        return binary(holds ? '<=' : '>', this.number(a), this.number(b));
      case 'member':
        return test(binary('in', this.number(a), list(term.numbers.map(literal))));
      case 'distinct':
        return test(call('distinct', list(term.args.map((arg) => this.number(arg)))));
      default:
        return term.value === undefined
          ? binary('==', this.number(term), literal(Number(holds)))
          : literal((term.value === 1) === holds);
    }
  }

  private where(...conditions: readonly Formula[]): Writer {
    return new Writer(this.sizes.where(...conditions), this.written);
  }

  /** Writes a conjunction or its negation. Both short-circuit, so each part may assume the conjuncts before it. */
  private junction(terms: readonly Term[], holds: boolean): Expression {
    const parts = terms.toSorted(byNames);
    const written = parts.map((part, at) => this.where(...parts.slice(0, at)).condition(part, holds));
    return chain(holds ? 'and' : 'or', written);
  }

  /** Writes a comparison with the subtracted terms moved to the other side: `a <= b` rather than `a - b <= 0`. */
  private comparison({ operation, args, offset }: Term, holds: boolean): Expression {
    const compared = args[0] as Term;
    const sum = Linear.of(compared);
    // A sum stores an integer constant past 2^53 as an atom, not in its offset, so that is extracted here.
    const large = sum.extract(({ value, integer }) => value !== undefined && integer).toTerm().value as Num;
    const addends = this.addends(sum);
    const sign = addends.some(({ factor }) => factor > 0) ? 1 : -1;
    const left = addends.flatMap((each) => (each.factor * sign > 0 ? { ...each, factor: each.factor * sign } : []));
    const right = addends.filter(({ factor }) => factor * sign < 0).map((each) => ({ ...each, factor: -each.factor }));
    const limit = multiply(add(large, sum.offset - offset), -sign);
    const against = (operator: BinaryOperator, extra = 0): Expression =>
      binary(operator, sumOf(left, 0), sumOf(right, add(limit, extra)));
    if (operation === 'equals') return against(holds ? '==' : '!=');
    const [weak, strict] = holds === sign > 0 ? (['<=', '<'] as const) : (['>=', '>'] as const);
    if (holds) return compared.integer && right.length > 0 && limit === -1 ? against(strict, 1) : against(weak);
    return compared.integer && (right.length === 0 || limit !== 0) ? against(weak, sign) : against(strict);
  }

  private addends({ atoms, factors }: Linear): Addend[] {
    return atoms.map((atom, at) => {
      const factor = factors[at] as number;
      if (isNegatedMin(atom)) return { factor: -factor, expression: this.extreme('min', atom.args.map(negate)) };
      const [a, b] = atom.args as [Term, Term];
      const isNegatedCeiling = atom.operation === 'quotient' && factor < 0 && a.hi <= 0 && b.lo > 0;
      if (isNegatedCeiling) return { factor: -factor, expression: this.roundedUp(negate(a), b) };
      return { factor, expression: this.atom(atom) };
    });
  }

  private extreme(name: 'min' | 'max', args: readonly Term[]): Expression {
    const numbersLast = [...args.filter(({ store }) => store), ...args.filter(({ store }) => !store)];
    return call(name, ...numbersLast.map((arg) => this.number(arg)));
  }

  private atom(term: Term): Expression {
    if (++this.written.parts > MAX_PARTS) throw new GiveUp(`the formula has more than ${MAX_PARTS} parts`);
    if (isBoolean(term)) return conditional(this.condition(term), literal(1), literal(0));
    const [a, b] = term.args as [Term, Term];
    switch (term.operation) {
      case 'variable':
        return { kind: 'name', name: this.sizes.of.names[term.id] as string, span };
      case 'product':
        return term.args.map((arg) => this.number(arg)).reduce(times);
      case 'divide':
      case 'remainder':
        return this.dividing(b, binary(term.operation === 'divide' ? '/' : '%', this.number(a), this.number(b)));
      case 'quotient':
        return this.quotient(a, b);
      case 'floor':
        return call('floor', this.number(a));
      case 'max':
        return this.extreme('max', term.args);
      case 'select':
        return this.select(a, term.args.slice(1), term.offset);
      case 'cast':
        if (b.value === undefined) break;
        return call('cast', this.number(a), literal(this.sizes.of.strings.textOf(b.lo)));
      case 'constant':
        if (isFiniteNum(term.value as Num)) return literal(term.value as Num);
    }
    throw new GiveUp('the step language has no way to write the formula');
  }

  private roundedUp(a: Term, b: Term): Expression {
    return call('ceilDiv', this.number(a), this.number(b));
  }

  private quotient(a: Term, b: Term): Expression {
    if (this.sizes.proves(formula('equals', [formula('remainder', [a, b])]))) {
      return this.dividing(b, binary('/', this.number(a), this.number(b)));
    }
    const roundsUp = typeof b.value === 'number' && b.value > 1 && Linear.of(a).offset === b.value - 1;
    if (roundsUp) return this.roundedUp(shift(a, 1 - b.lo), b);
    return this.dividing(b, call('floorDiv', this.number(a), this.number(b)));
  }

  /** Guards a division whose divisor may be zero. The solver's term is 0 there, but the step language would break. */
  private dividing(divisor: Term, division: Expression): Expression {
    if (divisor.lo > 0 || this.sizes.proves(negation(equality(divisor, constant(0))))) return division;
    return conditional(binary('==', this.number(divisor), literal(0)), literal(0), division);
  }

  private select(index: Term, items: readonly Term[], first: number, isFirst = true): Expression {
    const [item, next] = items as [Term, Term];
    if (items.length === 1) return this.number(item);
    if (isBoolean(index)) {
      return conditional(this.condition(index), this.where(index).number(next), this.where(not(index)).number(item));
    }
    const test = formula('atMost', [index], first);
    const isItem = binary(index.lo < first && isFirst ? '<=' : '==', this.number(index), literal(first));
    const chosen = this.where(test).number(item);
    return conditional(isItem, chosen, this.where(negation(test)).select(index, items.slice(1), first + 1, false));
  }
}

/** Returns the dimension as a number if it depends on no name, and as the text of a formula otherwise. */
export function writeDimension(sizes: Sizes, dimension: Formula): Num | string {
  const term = sizes.termOf(dimension);
  return term.value ?? printExpression(new Writer(sizes).number(term), sizes.of.universe.dataTypes);
}

/** Prints the conditions. Each may rely on the earlier ones, as `a % b == 0` relies on `b >= 1`. */
export function writeConditions(sizes: Sizes, conditions: readonly Formula[]): string[] {
  return conditions.map((condition, at) => {
    const earlier = sizes.where(...conditions.slice(0, at));
    return printExpression(new Writer(earlier).condition(sizes.termOf(condition)), sizes.of.universe.dataTypes);
  });
}
