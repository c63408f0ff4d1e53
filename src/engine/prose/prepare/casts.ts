// Compares a document's numeric cast algorithm with the built-in cast, for each data type and on every number.
// It interprets the algorithm over intervals, splitting the number line until the steps take one path on each piece.
import { isEqual } from '../../../base/deep-equal.js';
import type { Num } from '../../../base/number.js';
import * as exact from '../../../base/number.js';
import type { Span } from '../../../base/source.js';
import { binary, builtin, conditional, literal, OPPOSITE_COMPARISONS, variable } from '../../../model/constructors.js';
import { castNumber, edgesOf, formatOf, type NumberFormat } from '../../../model/number-formats.js';
import { printExpression } from '../../../model/print.js';
import { withOperands } from '../../../model/rewrite.js';
import type { Universe } from '../../../model/specification.js';
import { type Expression, operandsOf, type Routine, type StandIn } from '../../../model/steps.js';
import { Between, isList, type Value, valuesEqual } from '../../../model/value.js';
import { OPERATORS } from '../../run/builtins.js';
import { fault } from '../../run/halt.js';
import { asString } from '../../run/kinds.js';
import { Machine } from '../../run/machine.js';
import { type Trial, tryRoutine } from './trial.js';

/** A wrong cast: the steps change a number that the data type can represent, or return one that it can't. */
export interface Miscast {
  readonly dataType: string;
  readonly value: Num;
  readonly result: Num;
  /** True if the data type can represent `value`, so that the cast should have left it unchanged. */
  readonly changes: boolean;
  /** The step that returns the wrong result. */
  readonly span: Span;
}

export interface Cast {
  readonly standIn: StandIn;
  /** The data types for which every number reaches a step that was not read. */
  readonly unread: readonly string[];
  readonly miscasts: readonly Miscast[];
}

/** The numbers strictly between `min` and `max`. If `rounded` is set, the values of that format from `min` to `max`. */
class NumberRange extends Between {
  constructor(
    min: Num,
    max: Num,
    readonly rounded?: NumberFormat,
  ) {
    super(min, max);
  }
}

/** The result for one interval or number. It has no `value` if the steps break there or could not be interpreted. */
interface Piece extends Trial {
  readonly numbers: NumberRange | Num;
}

/** Thrown when the steps take more than one path within an interval. `near` suggests where to split it. */
class NeedsSplit {
  constructor(readonly near: readonly Num[]) {}
}

const INTEGERS: NumberFormat = { kind: 'integer', min: -Infinity, max: Infinity };

const MAX_PIECES = 200;
const HALF = exact.ratio(1n, 2n);

/**
 * These are the expressions that the prose reader produces for "round a to the nearest integer, ties to even" and for
 * "a is at least as close to c as b is".
 */
const ROUNDING =
  'if floor(a + 1 / 2) - a == 1 / 2 and floor(a + 1 / 2) % 2 != 0 then floor(a + 1 / 2) - 1 else floor(a + 1 / 2)';
const CLOSER = 'if a > b then c >= (b + a) / 2 else c <= (b + a) / 2';

const withNegatives = (numbers: readonly Num[]): Num[] => numbers.flatMap((each) => [each, exact.negate(each)]);
const isBelow = (a: Num, b: Num): boolean => exact.compare(a, b) < 0;
const holds = ({ min, max }: NumberRange, value: Num): boolean => isBelow(min, value) && isBelow(value, max);
const varies = (value: Value): boolean => value instanceof NumberRange || (isList(value) && value.some(varies));

/** Rounds an interval. Rounding is monotonic, so the results just inside its two ends enclose all the others. */
function rounded({ min, max }: NumberRange, format: NumberFormat): NumberRange | Num {
  const bits = format.kind === 'float' ? format.precision - format.minExponent : 1;
  const inside = (end: Num, sign: bigint): Num => {
    if (!exact.isFiniteNum(end)) return format === INTEGERS ? end : castNumber(end, format);
    // Rounding ties are multiples of 2^-bits, so this nudge is too small to move the end past a tie.
    const nudge = exact.ratio(sign, (typeof end === 'number' ? 1n : end.d) << BigInt(bits + 1));
    return castNumber(exact.add(end, nudge), format);
  };
  const [least, greatest] = [inside(min, 1n), inside(max, -1n)];
  return isBelow(least, greatest) ? new NumberRange(least, greatest, format) : least;
}

/** Prints an expression with its variables renamed to a, b and c in order, and also returns those variables. */
function patternOf(root: Expression): [string, Expression[]] {
  const variables = new Map<string, Expression>();
  const rename = (node: Expression): Expression => {
    // A call is blanked out, because a document's algorithm named `floor` would print just like the built-in.
    if (node.kind === 'call') return { kind: 'absent', span: node.span };
    if (node.kind !== 'name') return withOperands(node, rename);
    variables.set(node.name, node);
    return { ...node, name: 'abc'.charAt([...variables.keys()].indexOf(node.name)) };
  };
  return [printExpression(rename(root)), [...variables.values()]];
}

/** The number may be compared with constants, clamped and rounded. Any other use leaves the piece without a result. */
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
      return this.decide(a, b, node, (sign) => OPERATORS[operator](sign, 0, node.span));
    }
    if ((name === 'max' || name === 'min') && values.length === 2) {
      const [first, second]: [Value, Value] = varies(a) ? [a, b] : [b, a];
      return this.decide(first, second, node, (sign) => (sign === (name === 'max' ? -1 : 1) ? second : first));
    }
    const format = name === 'cast' && formatOf(asString(b, node.span));
    if (format && a instanceof NumberRange && !a.rounded) return rounded(a, format);
    return fault(node.span, 'it is not followed');
  }

  private idiom(node: Expression): Value | undefined {
    const [pattern, variables] = patternOf(node);
    if (pattern !== ROUNDING && pattern !== CLOSER) return undefined;
    const [a, b, c] = variables.map((variable) => this.evaluate(variable));
    if (pattern === ROUNDING) return a instanceof NumberRange && !a.rounded ? rounded(a, INTEGERS) : undefined;
    if (!exact.isNum(a) || !(b instanceof NumberRange) || !b.rounded || !(c instanceof NumberRange) || c.rounded)
      return undefined;
    // For `c` within a format's range, its rounded value `b` is closer to it than any `a` outside that range.
    const { min, max } = b.rounded;
    if (isBelow(c.min, min) || isBelow(max, c.max)) throw new NeedsSplit([min, max]);
    return exact.isFiniteNum(a) && (isBelow(a, min) || isBelow(max, a)) ? false : undefined;
  }

  /** Applies `outcome` to each possible sign of `a - b`. If the results differ, the interval must be split. */
  private decide(a: Value, b: Value, node: Expression, outcome: (sign: number) => Value): Value {
    if (a === b && a instanceof NumberRange) return outcome(0);
    if (exact.isNum(a)) return this.decide(b, a, node, (sign) => outcome(-sign));
    if (!(a instanceof NumberRange) || !exact.isNum(b)) return fault(node.span, 'it is not followed');
    const mayEqual = a.rounded ? !isBelow(b, a.min) && !isBelow(a.max, b) : holds(a, b);
    const signs = [isBelow(a.min, b) && -1, mayEqual && 0, isBelow(b, a.max) && 1].filter((sign) => sign !== false);
    const [result, ...others] = new Set(signs.map(outcome));
    if (others.length === 0) return result as Value;
    throw new NeedsSplit([b]);
  }
}

/** Splits the number line, with both infinities, into pieces, and runs the routine on each for this data type. */
function piecesOf(routine: Routine, dataType: string, universe: Universe): Piece[] {
  const format = formatOf(dataType);
  // A cast to a float changes behaviour where it underflows and overflows, although no step names those numbers.
  const edges = format?.kind === 'float' ? withNegatives(edgesOf(format)) : [];
  const waiting: (NumberRange | Num)[] = [-Infinity, new NumberRange(-Infinity, Infinity), Infinity];
  const pieces: Piece[] = [];
  // The loop also visits the pieces that it appends to `waiting`.
  for (const numbers of waiting) {
    try {
      pieces.push({ numbers, ...tryRoutine(routine, [numbers, dataType], universe, IntervalMachine) });
    } catch (signal) {
      if (!(signal instanceof NeedsSplit) || !(numbers instanceof NumberRange)) throw signal;
      const near = signal.near.filter(exact.isFiniteNum);
      const ties = near.flatMap((each) => [exact.add(each, HALF), exact.subtract(each, HALF)]);
      const cut = [...near, ...edges, ...ties].find((each) => holds(numbers, each));
      if (cut === undefined || waiting.length > MAX_PIECES) pieces.push({ numbers });
      else waiting.push(new NumberRange(numbers.min, cut), cut, new NumberRange(cut, numbers.max));
    }
  }
  return pieces;
}

/** Whether the built-in cast gives the same result as the steps for every number in the piece. */
function agrees({ numbers, value }: Piece, format: NumberFormat | undefined): boolean {
  if (!format) return false;
  if (!(numbers instanceof NumberRange) || !(value instanceof NumberRange)) {
    const expected = numbers instanceof NumberRange ? rounded(numbers, format) : castNumber(numbers, format);
    return exact.isNum(value) && valuesEqual(value, expected);
  }
  if (value.rounded !== INTEGERS) return isEqual(value.rounded, format);
  return format.kind === 'integer' && !isBelow(value.min, format.min) && !isBelow(format.max, value.max);
}

/** Lists numbers in the piece that may show a wrong cast. */
function probesIn({ numbers }: Piece, format: NumberFormat): Num[] {
  if (!(numbers instanceof NumberRange)) return [numbers];
  const ends = [numbers.min, numbers.max].filter(exact.isFiniteNum);
  const middle = exact.divide(ends.reduce(exact.add, 0), 2);
  return [castNumber(middle, format), middle];
}

/** Tries simple numbers first, and then some from each piece on which the steps and the built-in differ. */
function miscastIn(routine: Routine, dataType: string, pieces: readonly Piece[], universe: Universe): Miscast[] {
  const format = formatOf(dataType);
  const probes = format ? pieces.flatMap((piece) => (agrees(piece, format) ? [] : probesIn(piece, format))) : [];
  if (!format || probes.length === 0) return [];
  for (const value of [...withNegatives([1, ...edgesOf(format)]), ...probes]) {
    const { value: result, span = routine.span } = tryRoutine(routine, [value, dataType], universe);
    const expected = castNumber(value, format);
    if (!exact.isNum(result) || valuesEqual(result, expected)) continue;
    const changes = valuesEqual(value, expected) && exact.isFiniteNum(value);
    if (changes || !valuesEqual(result, castNumber(result, format)))
      return [{ dataType, value, result, changes, span }];
  }
  return [];
}

/**
 * `routine` must be pure and take two arguments. It is taken for a cast if, for some data type, it matches the built-in
 * on a few sample numbers. Equality is then proved separately for each data type.
 */
export function castFor(routine: Routine, universe: Universe): Cast | undefined {
  const { parameters, span } = routine;
  const { dataTypes } = universe;
  const looksLikeCast = (dataType: string): boolean => {
    const format = formatOf(dataType);
    if (!format) return false;
    return withNegatives([1, exact.ratio(3n, 4n), ...edgesOf(format)]).every((number) =>
      valuesEqual(tryRoutine(routine, [number, dataType], universe).value ?? [], castNumber(number, format)),
    );
  };
  if (!dataTypes.some(looksLikeCast)) return undefined;
  const [number, type] = parameters.map((name) => variable(name, span)) as [Expression, Expression];
  const [proved, unread, miscasts]: [string[], string[], Miscast[]] = [[], [], []];
  let target = type;
  for (const dataType of dataTypes) {
    const pieces = piecesOf(routine, dataType, universe);
    miscasts.push(...miscastIn(routine, dataType, pieces, universe));
    if (pieces.every((piece) => piece.unread)) unread.push(dataType);
    // Steps that cast to the wrong data type still equal the built-in cast to that other type, so all types are tried.
    const actual = [dataType, ...dataTypes].find((each) => pieces.every((piece) => agrees(piece, formatOf(each))));
    if (actual) proved.push(dataType);
    if (!actual || actual === dataType) continue;
    target = conditional(binary('==', type, literal(dataType, span)), literal(actual, span), target);
  }
  return { standIn: { value: builtin('cast', [number, target], span), domains: ['number', proved] }, unread, miscasts };
}
