import { groupBy } from '../../../base/collections.js';
import type { Memo } from '../../../base/memo.js';
import type { OnProgress } from '../../../base/progress.js';
import type { Span } from '../../../base/source.js';
import type { Finding } from '../../../findings/finding.js';
import {
  type Algorithm,
  DEFAULT_TENSOR_LIMITS,
  type Operator,
  type StepCounts,
  type TensorLimits,
} from '../../../model/specification.js';
import type { Fact, Recorded } from './facts.js';
import type { Library } from './library.js';
import { matchMethods } from './methods.js';
import type { Definition } from './parse/find-definitions.js';
import type { Item } from './parse/step-list.js';
import { dimensionOf, limitsOf, rangeOf } from './ranges.js';
import { operatorReader, type Reading } from './read-operator.js';
import { findingsIn, ReadingLog, stepsIn, unreadProblem } from './reading-log.js';

export interface Prose {
  /** These are keyed by operator name. An operator whose steps are missing has an `unread-step` finding instead. */
  readonly algorithms: ReadonlyMap<string, Algorithm>;
  readonly findings: readonly Finding[];
  readonly steps: StepCounts;
  /** These are the top-level steps of each algorithm that was read. */
  readonly stepLists: readonly (readonly Item[])[];
  readonly limits: TensorLimits;
  /** This is the place where the document allows a dimension to be something other than a number, if it does. */
  readonly otherDimension?: Span;
  facts<Kind extends Fact['kind']>(kind: Kind): readonly Recorded<Kind>[];
  /** These are all the definitions except those of methods. */
  readonly definitions: readonly Definition[];
  /**
   * Names the operators that depend on a definition. All are taken to depend on a range or a standard term such as
   * "rank".
   */
  usersOf(definition: Definition): string[];
  /** Quotes a part of a step for a message. */
  quote(span: Span): string;
}

/** Reads the steps of these operators, and of every algorithm that they call. */
export function readProse(library: Library, operators: Iterable<Operator>, memo: Memo, onProgress?: OnProgress): Prose {
  const log = new ReadingLog();
  const methods = matchMethods(library, log);
  const read = operatorReader(library, memo);
  const readings = new Map<string, Reading>();
  for (const operator of operators) {
    onProgress?.(readings.size, methods.size, 'operators read');
    const method = methods.get(operator);
    if (method) readings.set(operator.name, read(operator, method));
  }
  const dimension = dimensionOf(library);
  const limits = limitsOf(library, dimension);
  // Every proof depends on the range of valid dimensions, so an unreadable definition of it affects every operator.
  if (dimension && !limits) for (const name of readings.keys()) log.report(unreadProblem(dimension), name);
  const logs = [log, ...[...readings.values()].map((reading) => reading.log)];
  const byKind = groupBy(
    logs.flatMap(({ facts }) => facts),
    ({ kind }) => kind,
  );
  const lists = [...readings.values()].flatMap(({ consulted }) => [...consulted]);
  return {
    algorithms: new Map([...readings].map(([name, { algorithm }]) => [name, algorithm])),
    findings: findingsIn(logs),
    steps: stepsIn(logs),
    stepLists: [...new Map(lists.map(([{ span }, items]) => [span.start, items])).values()],
    limits: limits ?? DEFAULT_TENSOR_LIMITS,
    otherDimension: (dimension && rangeOf(library, dimension)?.other) ?? library.types.openShape,
    facts: <Kind extends Fact['kind']>(kind: Kind) =>
      (byKind.get(kind) ?? []) as readonly Recorded[] as Recorded<Kind>[],
    definitions: library.definitions,
    usersOf: ({ form, span }) => {
      const isGeneral = form === 'range' || library.tokens(span).every(({ word }) => word.startsWith('<'));
      const uses = ({ consulted }: Reading): boolean =>
        [...consulted.keys()].some((each) => each.span.start === span.start);
      return [...readings].flatMap(([name, reading]) => (isGeneral || uses(reading) ? name : []));
    },
    quote: (span) => library.quote(span),
  };
}
