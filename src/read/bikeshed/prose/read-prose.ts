import { groupBy } from '../../../base/collections.js';
import { isEqual } from '../../../base/deep-equal.js';
import { type Memo, MemoKey } from '../../../base/memo.js';
import { tracked } from '../../../base/progress.js';
import type { Span } from '../../../base/source.js';
import { didYouMean } from '../../../base/wording.js';
import { type Algorithm, argumentNames, type Operator, type Specification } from '../../../model/specification.js';
import { inheritanceChain, printType } from '../idl/declarations.js';
import { sectionOf as sectionAt } from '../outline.js';
import type { Fact, Recorded } from './facts.js';
import type { Library } from './library.js';
import type { Definition } from './parse/find-definitions.js';
import type { Item } from './parse/step-list.js';
import { readLimits } from './ranges.js';
import { findingsIn, ReadingLog, stepsIn, unreadDefinitionMessage } from './reading-log.js';
import { translateMethod } from './translate/method.js';

export interface Prose
  extends Pick<Specification, 'findings' | 'steps' | 'limits'>,
    Pick<Library, 'definitions' | 'quote'> {
  readonly declared: Library['input'];
  /** These are keyed by operator name. An operator whose steps are missing has an `unread-step` finding instead. */
  readonly algorithms: ReadonlyMap<string, Algorithm>;
  /** These are the top-level steps of each algorithm that was read. */
  readonly stepLists: readonly (readonly Item[])[];
  /** This is the place where the document allows a dimension to be something other than a number, if it does. */
  readonly otherDimension?: Span;
  facts<Kind extends Fact['kind']>(kind: Kind): readonly Recorded<Kind>[];
  /** Names the operators that depend on a definition. For a range or a standard term such as "rank", all count. */
  usersOf(definition: Definition): string[];
}

const READINGS = new MemoKey<Reading>();

interface Reading {
  readonly algorithm: Algorithm;
  readonly log: ReadingLog;
  /** This maps the operator's own definition, and each definition that it uses, to its top-level steps. */
  readonly consulted: ReadonlyMap<Definition, readonly Item[]>;
  readonly enums: Library['consultedEnums'];
}

/** Pairs each operator with its steps. One with none takes unclaimed steps in its section, as probably misnamed. */
export function matchMethods(library: Library, log: ReadingLog): Map<Operator, Definition> {
  const { operators, outline } = library.input;
  const sectionOf = ({ span }: Operator | Definition): number => sectionAt(outline, span);
  const placeOf = ({ span }: Definition, operator: Operator) => ({ span, algorithm: span, operator, reached: true });
  const byName = groupBy(library.methods, ({ names }) => names[0]);
  const matches = new Map<Operator, Definition>();
  for (const operator of operators.values()) {
    const named = byName.get(operator.name) ?? [];
    const own = named.find((method) => sectionOf(method) === sectionOf(operator)) ?? named[0];
    if (own) matches.set(operator, own);
  }
  const taken = new Set(matches.values());
  const bySection = groupBy(library.methods, sectionOf);
  for (const operator of [...operators.values()].filter((candidate) => !matches.has(candidate))) {
    const isMisnamed = (method: Definition): boolean =>
      operators.has(method.names[0]) ||
      didYouMean(method.names[0], [operator.name]) !== '' ||
      library.formalsOf(method).length === argumentNames(operator).length;
    let method = bySection.get(sectionOf(operator))?.find((each) => !taken.has(each) && isMisnamed(each));
    if (!method) {
      const message = `No steps were found for ${operator.name}(), so it is not checked. Add “The <dfn method>${operator.name}(…)</dfn> method steps are:” and a numbered list.`;
      log.report({ rule: 'unread-step', span: operator.span, message, cause: operator.name }, operator.name);
      continue;
    }
    taken.add(method);
    // Two algorithms in one section have the same name. If this operator is declared first, the first algorithm is the
    // misnamed one.
    const namesake = operators.get(method.names[0]);
    const earlier = namesake && matches.get(namesake);
    if (earlier && sectionOf(earlier) === sectionOf(method) && operator.span.start < namesake.span.start) {
      matches.set(namesake, method);
      method = earlier;
    }
    matches.set(operator, method);
    log.facts.push({ kind: 'misnamedSteps', name: method.names[0], ...placeOf(method, operator) });
  }
  for (const method of library.methods.filter((candidate) => !taken.has(candidate))) {
    const operator = operators.get(method.names[0]);
    const first = operator && matches.get(operator);
    // Steps with a different number of arguments belong to an overload, and are not a duplicate.
    if (!first || library.formalsOf(first).length !== library.formalsOf(method).length) continue;
    log.facts.push({ kind: 'doubledSteps', first: first.span, ...placeOf(method, operator) });
  }
  return matches;
}

/** Returns a reader that translates an operator again only if something that the translation depends on has changed. */
function operatorReader(library: Library, memo: Memo): (operator: Operator, method: Definition) => Reading {
  const { idl, methods, outline } = library.input;
  const { file } = outline;
  const common = memo.intern('common', file.path, library.common);
  const byStart = new Map([...library.methods, ...library.definitions].map((each) => [each.span.start, each]));
  const holds = ({ consulted, enums }: Reading): boolean =>
    [...enums].every(([name, values]) => isEqual(values, idl.enums.get(name))) &&
    [...consulted.keys()].every((definition) => isEqual(definition, byStart.get(definition.span.start)));
  return (operator, method) => {
    const declared = methods.get(operator.name);
    const options = inheritanceChain(idl, operator.options?.dictionary);
    const own = memo.intern('declared', `${file.path} ${operator.name}`, {
      operator,
      method,
      declared: declared && [declared.span, printType(declared.returns)],
      options: options.map(({ name, parent, members }) => [name, parent, ...members.keys()]),
    });
    const read = (): Reading => {
      const log = new ReadingLog();
      library.consulted.clear();
      library.consultedEnums.clear();
      const algorithm = translateMethod({ operator: own.operator, library, log }, method);
      const consulted = new Map([...library.consulted].map((each) => [each, each.inline ? [] : library.itemsOf(each)]));
      return { algorithm, log, consulted, enums: new Map(library.consultedEnums) };
    };
    return memo.get(READINGS, `${file.path} ${operator.name}`, [common, own], read, holds);
  };
}

/** Reads the steps of these operators, and of every algorithm that they call. */
export function readProse(library: Library, operators: Iterable<Operator>, memo: Memo): Prose {
  const log = new ReadingLog();
  const methods = matchMethods(library, log);
  const read = operatorReader(library, memo);
  const readings = new Map<string, Reading>();
  for (const operator of tracked('Reading', [...operators])) {
    const method = methods.get(operator);
    if (method) readings.set(operator.name, read(operator, method));
  }
  const { limits, other, unread } = readLimits(library);
  // Every proof depends on the range of valid dimensions, so an unreadable definition of it affects every operator.
  if (unread) {
    const message = unreadDefinitionMessage(unread);
    for (const name of readings.keys()) log.report({ rule: 'unread-step', span: unread.span, message }, name);
  }
  const logs = [log, ...[...readings.values()].map((reading) => reading.log)];
  const facts = logs.flatMap((each) => each.facts);
  const byKind = groupBy(facts, ({ kind }) => kind);
  const lists = [...readings.values()].flatMap(({ consulted }) => [...consulted]);
  return {
    declared: library.input,
    algorithms: new Map([...readings].map(([name, { algorithm }]) => [name, algorithm])),
    findings: findingsIn(logs),
    steps: stepsIn(logs),
    stepLists: [...new Map(lists.map(([{ span }, items]) => [span.start, items])).values()],
    limits,
    otherDimension: other ?? library.types.openShape,
    facts: ((kind) => byKind.get(kind) ?? []) as Prose['facts'],
    definitions: library.definitions,
    usersOf: ({ form, span }) => {
      const isGeneral = form === 'range' || library.wordsIn(span).every((word) => word.startsWith('<'));
      const uses = ({ consulted }: Reading): boolean =>
        [...consulted.keys()].some((each) => each.span.start === span.start);
      return [...readings].flatMap(([name, reading]) => (isGeneral || uses(reading) ? name : []));
    },
    quote: library.quote,
  };
}
