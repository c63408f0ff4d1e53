// Holds a document's numeric cast against the built-in one, for each data type and on every number.
import type { Num } from '../../../base/number.js';
import * as exact from '../../../base/number.js';
import { isEqual } from '../../../base/plain-data.js';
import type { Span } from '../../../base/source.js';
import { castNumber, edgesOf, formatOf, type NumberFormat } from '../../../model/number-formats.js';
import type { Universe } from '../../../model/specification.js';
import { builtin, type Expression, literal, type Routine, type StandIn } from '../../../model/steps.js';
import { valuesEqual } from '../../../model/value.js';
import { INTEGERS, type Piece, piecesOf, rounded, Varying } from './intervals.js';
import { tryRoutine } from './trial.js';

/** The steps change a number that the data type holds, or give one that it cannot hold. */
export interface Miscast {
  readonly dataType: string;
  readonly value: Num;
  readonly result: Num;
  /** The data type holds `value`. */
  readonly changes: boolean;
  /** The step that returns it. */
  readonly span: Span;
}

export interface Cast {
  readonly standIn: StandIn;
  /** The data types for which every number comes to a step that was not read. */
  readonly unread: readonly string[];
  readonly miscasts: readonly Miscast[];
}

const withNegatives = (numbers: readonly Num[]): Num[] => numbers.flatMap((number) => [number, exact.negate(number)]);

/** Whether the built-in gives the same as the steps for each number of the piece. */
function agrees({ numbers, value }: Piece, format: NumberFormat): boolean {
  if (!(numbers instanceof Varying) || !(value instanceof Varying)) {
    const expected = numbers instanceof Varying ? rounded(numbers, format) : castNumber(numbers, format);
    return exact.isNum(value) && valuesEqual(value, expected);
  }
  if (value.rounded !== INTEGERS) return isEqual(value.rounded, format);
  return (
    format.kind === 'integer' && exact.compare(format.min, value.min) <= 0 && exact.compare(value.max, format.max) <= 0
  );
}

/** Numbers to show a fault with. The plainest come first, and then those of the pieces on which the two differ. */
function probesFor(format: NumberFormat, pieces: readonly Piece[]): Num[] {
  const differing = pieces.flatMap((piece) => {
    const { numbers } = piece;
    if (agrees(piece, format)) return [];
    if (!(numbers instanceof Varying)) return [numbers];
    const ends = [numbers.min, numbers.max].filter(exact.isFiniteNum);
    const middle = exact.divide(ends.reduce(exact.add, 0), 2);
    return [castNumber(middle, format), middle];
  });
  return [...withNegatives([1, ...edgesOf(format)]), ...differing];
}

function miscastIn(routine: Routine, dataType: string, pieces: readonly Piece[], universe: Universe): Miscast[] {
  const format = formatOf(dataType);
  if (!format || pieces.every((piece) => agrees(piece, format))) return [];
  for (const value of probesFor(format, pieces)) {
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
 * `routine` must be pure, and take two arguments. It is a cast if, for some data type, it gives the built-in's result
 * for 1, for -1 and at the ends of the type's range. That only picks the candidate, which must then be proved.
 */
export function castFor(routine: Routine, universe: Universe): Cast | undefined {
  const { parameters, span } = routine;
  const { dataTypes } = universe;
  const looksLikeCast = (dataType: string): boolean => {
    const format = formatOf(dataType);
    const isCast = (number: Num): boolean =>
      valuesEqual(
        tryRoutine(routine, [number, dataType], universe).value ?? [],
        castNumber(number, format as NumberFormat),
      );
    return format !== undefined && withNegatives([1, exact.ratio(3n, 4n), ...edgesOf(format)]).every(isCast);
  };
  if (!dataTypes.some(looksLikeCast)) return undefined;
  const [number, type] = parameters.map((name): Expression => ({ kind: 'name', name, span })) as [
    Expression,
    Expression,
  ];
  const [proved, unread, miscasts]: [string[], string[], Miscast[]] = [[], [], []];
  let target = type;
  for (const dataType of dataTypes) {
    const pieces = piecesOf(routine, dataType, universe);
    miscasts.push(...miscastIn(routine, dataType, pieces, universe));
    if (pieces.every((piece) => piece.unread)) unread.push(dataType);
    // Steps that cast to the wrong type still equal a built-in.
    const actual = [dataType, ...dataTypes].find((each) => {
      const format = formatOf(each);
      return format && pieces.every((piece) => agrees(piece, format));
    });
    if (actual) proved.push(dataType);
    if (!actual || actual === dataType) continue;
    const test: Expression = { kind: 'binary', operator: '==', left: type, right: literal(dataType, span), span };
    target = { kind: 'conditional', test, ifTrue: literal(actual, span), ifFalse: target, span };
  }
  return { standIn: { value: builtin('cast', [number, target], span), domains: ['number', proved] }, unread, miscasts };
}
