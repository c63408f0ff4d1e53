// Compares a document's numeric cast algorithm with the built-in cast, for each data type and on every number.

import { isEqual } from '../../../base/deep-equal.js';
import type { Num } from '../../../base/number.js';
import * as exact from '../../../base/number.js';
import type { Span } from '../../../base/source.js';
import { binary, builtin, conditional, literal, variable } from '../../../model/constructors.js';
import { castNumber, edgesOf, formatOf, type NumberFormat } from '../../../model/number-formats.js';
import type { Universe } from '../../../model/specification.js';
import type { Expression, Routine, StandIn } from '../../../model/steps.js';
import { valuesEqual } from '../../../model/value.js';
import { INTEGERS, NumberRange, type Piece, piecesOf, rounded, withNegatives } from './intervals.js';
import { tryRoutine } from './trial.js';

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

/** Whether the built-in cast gives the same result as the steps for every number in the piece. */
function agrees({ numbers, value }: Piece, format: NumberFormat | undefined): boolean {
  if (!format) return false;
  if (!(numbers instanceof NumberRange) || !(value instanceof NumberRange)) {
    const expected = numbers instanceof NumberRange ? rounded(numbers, format) : castNumber(numbers, format);
    return exact.isNum(value) && valuesEqual(value, expected);
  }
  if (value.rounded !== INTEGERS) return isEqual(value.rounded, format);
  return (
    format.kind === 'integer' && exact.compare(format.min, value.min) <= 0 && exact.compare(value.max, format.max) <= 0
  );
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
