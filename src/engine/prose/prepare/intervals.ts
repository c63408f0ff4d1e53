// Runs an algorithm on every number, by cutting the number line until the steps take one course on each piece.
// The number may be compared with constants, clamped and rounded. Any other use of it ends the attempt.
import type { Num } from '../../../base/number.js';
import * as exact from '../../../base/number.js';
import { castNumber, edgesOf, formatOf, type NumberFormat } from '../../../model/number-formats.js';
import { printExpression } from '../../../model/print.js';
import { withOperands } from '../../../model/rewrite.js';
import type { Universe } from '../../../model/specification.js';
import { type Expression, OPPOSITE_COMPARISONS, operandsOf, type Routine } from '../../../model/steps.js';
import { Between, isList, type Value } from '../../../model/value.js';
import { applyOperator } from '../../run/builtins.js';
import { asString, fault } from '../../run/halt.js';
import { Machine } from '../../run/machine.js';
import { type Trial, tryRoutine } from './trial.js';

/** The numbers strictly between `min` and `max`. If it is `rounded`, the values from `min` to `max` that they round to. */
export class Varying extends Between {
  constructor(
    min: Num,
    max: Num,
    readonly rounded?: NumberFormat,
  ) {
    super(min, max);
  }
}

/** With no `value`, the steps break for these numbers, or could not be followed. */
export interface Piece extends Trial {
  readonly numbers: Varying | Num;
}

/** The steps take several courses on a piece. It may help to cut it at or beside these numbers. */
class Undecided {
  constructor(readonly near: readonly Num[]) {}
}

export const INTEGERS: NumberFormat = { kind: 'integer', min: -Infinity, max: Infinity };

const MAX_PIECES = 200;
const HALF = exact.ratio(1n, 2n);

/** How the reader writes "round a to the nearest integer, ties to even", and "a is at least as close to c as b is". */
const ROUNDING =
  'if floor(a + 1 / 2) - a == 1 / 2 and floor(a + 1 / 2) % 2 != 0 then floor(a + 1 / 2) - 1 else floor(a + 1 / 2)';
const CLOSER = 'if a > b then c >= (b + a) / 2 else c <= (b + a) / 2';

const isBelow = (a: Num, b: Num): boolean => exact.compare(a, b) < 0;
const holds = ({ min, max }: Varying, value: Num): boolean => isBelow(min, value) && isBelow(value, max);
const varies = (value: Value): boolean => value instanceof Varying || (isList(value) && value.some(varies));

/** Rounding keeps the order of numbers, so the results just inside the two ends enclose all others. */
export function rounded({ min, max }: Varying, format: NumberFormat): Varying | Num {
  const bits = format.kind === 'float' ? format.precision - format.minExponent : 1;
  const inside = (end: Num, sign: bigint): Num => {
    if (!exact.isFiniteNum(end)) return format === INTEGERS ? end : castNumber(end, format);
    // Ties are multiples of 2^-bits, so none lies this near to the end without being the end.
    const nudge = exact.ratio(sign, (typeof end === 'number' ? 1n : end.d) << BigInt(bits + 1));
    return castNumber(exact.add(end, nudge), format);
  };
  const [least, greatest] = [inside(min, 1n), inside(max, -1n)];
  return isBelow(least, greatest) ? new Varying(least, greatest, format) : least;
}

/** The expression's text with its variables named a, b, c in turn, and those variables. */
function patternOf(root: Expression): [string, Expression[]] {
  const variables = new Map<string, Expression>();
  const rename = (node: Expression): Expression => {
    // A document's own algorithm would be printed like the built-in of its name.
    if (node.kind === 'call') return { kind: 'absent', span: node.span };
    if (node.kind !== 'name') return withOperands(node, rename);
    variables.set(node.name, node);
    return { ...node, name: 'abc'.charAt([...variables.keys()].indexOf(node.name)) };
  };
  return [printExpression(rename(root)), [...variables.values()]];
}

class IntervalMachine extends Machine {
  protected override evaluate(node: Expression): Value {
    if (node.kind === 'conditional') return this.idiom(node) ?? super.evaluate(node);
    const computes = node.kind === 'builtin' || (node.kind === 'binary' && !['and', 'or'].includes(node.operator));
    if (!computes) return super.evaluate(node);
    const values = operandsOf(node).map((operand) => this.evaluate(operand));
    const [a, b] = values as [Value, Value];
    const name = node.kind === 'builtin' ? node.name : '';
    if (name === 'concat' || !values.some(varies)) {
      const known = withOperands(node, ({ span }) => ({ kind: 'literal', value: values.shift() as Num, span }));
      return super.evaluate(known);
    }
    if (node.kind === 'binary' && node.operator in OPPOSITE_COMPARISONS) {
      const operator = node.operator as '<';
      return this.decide(a, b, node, (sign) => applyOperator(operator, sign, 0, node.span));
    }
    if ((name === 'max' || name === 'min') && values.length === 2) {
      const [first, second]: [Value, Value] = varies(a) ? [a, b] : [b, a];
      return this.decide(first, second, node, (sign) => (sign === (name === 'max' ? -1 : 1) ? second : first));
    }
    const format = name === 'cast' && formatOf(asString(b, node.span));
    return format && a instanceof Varying && !a.rounded ? rounded(a, format) : fault(node.span, 'it is not followed');
  }

  private idiom(node: Expression): Value | undefined {
    const [pattern, variables] = patternOf(node);
    if (pattern !== ROUNDING && pattern !== CLOSER) return undefined;
    const [a, b, c] = variables.map((variable) => this.evaluate(variable));
    if (pattern === ROUNDING) return a instanceof Varying && !a.rounded ? rounded(a, INTEGERS) : undefined;
    if (!exact.isNum(a) || !(b instanceof Varying) || !b.rounded || !(c instanceof Varying) || c.rounded)
      return undefined;
    // Within a format's range, the nearest value of the format is nearer than any number outside that range.
    const { min, max } = b.rounded;
    if (isBelow(c.min, min) || isBelow(max, c.max)) throw new Undecided([min, max]);
    return exact.isFiniteNum(a) && (isBelow(a, min) || isBelow(max, a)) ? false : undefined;
  }

  /** The one result that `outcome` gives for each sign that `a - b` can have. */
  private decide(a: Value, b: Value, node: Expression, outcome: (sign: number) => Value): Value {
    if (a === b && a instanceof Varying) return outcome(0);
    if (exact.isNum(a)) return this.decide(b, a, node, (sign) => outcome(-sign));
    if (!(a instanceof Varying) || !exact.isNum(b)) return fault(node.span, 'it is not followed');
    const mayEqual = a.rounded ? !isBelow(b, a.min) && !isBelow(a.max, b) : holds(a, b);
    const signs = [isBelow(a.min, b) && -1, mayEqual && 0, isBelow(b, a.max) && 1].filter((sign) => sign !== false);
    const [result, ...others] = new Set(signs.map(outcome));
    if (others.length === 0) return result as Value;
    throw new Undecided([b]);
  }
}

/** Covers the number line and both infinities, with what the routine gives for each piece and the data type. */
export function piecesOf(routine: Routine, dataType: string, universe: Universe): Piece[] {
  const format = formatOf(dataType);
  // A float's result changes course at the ties next to zero and to infinity, which no step names.
  const edges = format?.kind === 'float' ? edgesOf(format).flatMap((edge) => [edge, exact.negate(edge)]) : [];
  const waiting: (Varying | Num)[] = [-Infinity, new Varying(-Infinity, Infinity), Infinity];
  const pieces: Piece[] = [];
  // The list grows while it is walked.
  for (const numbers of waiting) {
    try {
      pieces.push({ numbers, ...tryRoutine(routine, [numbers, dataType], universe, IntervalMachine) });
    } catch (signal) {
      if (!(signal instanceof Undecided) || !(numbers instanceof Varying)) throw signal;
      const near = signal.near.filter(exact.isFiniteNum);
      const ties = near.flatMap((each) => [exact.add(each, HALF), exact.subtract(each, HALF)]);
      const cut = [...near, ...edges, ...ties].find((each) => holds(numbers, each));
      if (cut === undefined || waiting.length > MAX_PIECES) pieces.push({ numbers });
      else waiting.push(new Varying(numbers.min, cut), cut, new Varying(cut, numbers.max));
    }
  }
  return pieces;
}
