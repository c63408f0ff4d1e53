// Holds a document's numeric cast against the built-in one, for each data type, by running both.
import { remember } from '../../base/collections.js';
import type { Num } from '../../base/number.js';
import * as exact from '../../base/number.js';
import type { Span } from '../../base/source.js';
import { castNumber, edgesOf, formatOf, type NumberFormat } from '../../model/number-formats.js';
import { withOperands, withParts } from '../../model/rewrite.js';
import type { Universe } from '../../model/specification.js';
import { type Expression, operandsOf, type Routine, type Step } from '../../model/steps.js';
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

/** A data type that is in neither list is cast as the steps say. */
export interface Cast {
  /** Those for which the two agree, and those that are miscast, as the built-in is then the evident meaning. */
  readonly builtIn: readonly string[];
  readonly unread: readonly string[];
  readonly miscasts: readonly Miscast[];
}

const HALF = exact.ratio(1n, 2n);

const readsVariable = (node: Expression): boolean => node.kind === 'name' || operandsOf(node).some(readsVariable);

/** The routine with its constants worked out once. They are added to `numbers`, as the steps may change course there. */
function withConstants(routine: Routine, numbers: Map<string, Num>, universe: Universe): Routine {
  const routines = new Map<Routine, Routine>();
  const replace = (node: Expression): Expression => {
    const { span } = node;
    if (node.kind === 'call')
      return {
        ...node,
        routine: remember(routines, node.routine, () => fold(node.routine)),
        args: node.args.map(replace),
      };
    if (readsVariable(node)) return withOperands(node, replace);
    const { value } = tryRoutine(
      { name: '', parameters: [], body: [{ kind: 'return', value: node, span }], span },
      [],
      universe,
    );
    if (!exact.isNum(value)) return withOperands(node, replace);
    if (exact.isFiniteNum(value)) numbers.set(exact.formatNumber(value), value);
    return { kind: 'literal', value, span };
  };
  const block = (steps: readonly Step[]): Step[] => steps.map((step) => withParts(step, replace, block));
  const fold = (each: Routine): Routine => ({ ...each, body: block(each.body) });
  return fold(routine);
}

function probesFor(format: NumberFormat | undefined, named: readonly Num[]): Num[] {
  const fractions = [1n, 2n, 3n, 6n, 10n].map((quarters) => exact.ratio(quarters, 4n));
  const numbers = [1, ...(format ? edgesOf(format) : []), ...named, ...fractions, exact.add(HALF, 100), Infinity];
  return numbers.flatMap((number) => [number, exact.negate(number)]);
}

function same(a: Num, b: Num): boolean {
  return exact.compare(a, b) === 0;
}

function compareFor(routine: Routine, dataType: string, named: readonly Num[], universe: Universe) {
  let verdict: 'agrees' | 'differs' = 'agrees';
  const format = formatOf(dataType);
  for (const value of probesFor(format, named)) {
    const { value: result, span = routine.span, unread } = tryRoutine(routine, [value, dataType], universe);
    if (unread) return 'unread';
    if (!exact.isNum(result) || !format) return 'differs';
    const expected = castNumber(value, format);
    if (same(result, expected)) continue;
    const changes = same(value, expected) && exact.isFiniteNum(value);
    if (changes || !same(result, castNumber(result, format))) return { dataType, value, result, changes, span };
    verdict = 'differs';
  }
  return verdict;
}

/** `routine` must be pure. It is a cast if it takes a number and a data type, and agrees with the built-in for one. */
export function castFor(routine: Routine, universe: Universe): Cast | undefined {
  if (routine.parameters.length !== 2) return undefined;
  const keepsOne = (dataType: string): boolean => tryRoutine(routine, [1, dataType], universe).value === 1;
  if (!universe.dataTypes.some(keepsOne)) return undefined;
  const named = new Map<string, Num>();
  const folded = withConstants(routine, named, universe);
  const verdicts = universe.dataTypes.map((dataType) => compareFor(folded, dataType, [...named.values()], universe));
  if (!verdicts.includes('agrees')) return undefined;
  return {
    builtIn: universe.dataTypes.filter((_, at) => verdicts[at] !== 'differs' && verdicts[at] !== 'unread'),
    unread: universe.dataTypes.filter((_, at) => verdicts[at] === 'unread'),
    miscasts: verdicts.filter((verdict) => typeof verdict === 'object'),
  };
}
