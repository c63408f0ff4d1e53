import { groupBy } from '../../base/collections.js';
import { formatNumber } from '../../base/number.js';
import { tracked } from '../../base/progress.js';
import { ALL_RANKS, countAllRanks, countVerdicts, describeBounds } from '../../model/report.js';
import type { Algorithm, Specification } from '../../model/specification.js';
import { type Routine, routinesIn } from '../../model/steps.js';
import { slug } from '../../read/markdown/link-targets.js';
import { type Markup, typeSetAnchor } from '../engine.js';
import { shownType, statesRequired } from '../table-view.js';
import { entryView, type PageContext, type PageSource } from './entry-view.js';
import { proseWriter } from './prose-view.js';
import { stepsText } from './steps-text.js';

/** Makes unique anchors. Names that differ only in case or punctuation have the same slug, so later ones get a number. */
function anchors(prefix: string): (name: string) => string {
  const taken = new Set<string>();
  return (name) => {
    let anchor = `${prefix}-${slug(name)}`;
    for (let count = 2; taken.has(anchor); count++) anchor = `${prefix}-${slug(name)}-${count}`;
    taken.add(anchor);
    return anchor;
  };
}

/** The shared functions that some operator calls. A prose algorithm is translated once per caller, but listed once. */
function routinesOf({ operators }: Specification): (Routine & Pick<Algorithm, 'form'>)[] {
  const routines = new Map<string, Routine & Pick<Algorithm, 'form'>>();
  const algorithms = [...operators.values()].flatMap((each) => [each.algorithm ?? [], each.decomposition ?? []].flat());
  // An operator that is called has its own entry, so its steps are skipped here.
  const isShared = ({ callee }: Routine): boolean => !callee;
  for (const { body, form } of new Set(algorithms)) {
    for (const routine of routinesIn(body, isShared).filter(isShared)) routines.set(routine.name, { ...routine, form });
  }
  return [...routines.values()];
}

/** Groups the entries by category. Those with no category come last. */
function categoriesOf(context: PageContext): object[] {
  const { tables, documentation } = context.spec;
  const groups = groupBy(tables, (table) => documentation.get(table)?.category ?? '');
  const fallback = groups.size > 1 ? 'Other operators' : 'Operators';
  const anchorOf = anchors('category');
  return [...groups]
    .sort(([a], [b]) => Number(!a) - Number(!b))
    .map(([category, members]) => ({
      name: category || fallback,
      anchor: anchorOf(category || fallback),
      entries: Array.from(tracked('Rendering', members), (table) => entryView(table, context)),
    }));
}

/** The data for the reference page. Users' templates read the fields, which docs/templates.md lists. A field may be added, but never changed. */
export function pageView(source: PageSource, markup: Markup): object {
  const { spec, report } = source;
  const anchorOf = anchors('function');
  const routines = routinesOf(spec).map((routine) => ({ ...routine, anchor: anchorOf(routine.name) }));
  const shown = (types: readonly string[]): string[] => types.map((type) => shownType(type, spec));
  const sets = [...(spec.typeSets ?? [])];
  const typeSets = sets.map(([name, types]) => ({ name, anchor: typeSetAnchor(name), types: shown(types) }));
  const links = new Map([...typeSets, ...routines].map(({ name, anchor }) => [name, anchor]));
  for (const name of spec.operators.keys()) links.set(`op.${name}`, markup.anchorOf({ kind: 'operator', name }));
  const prose = proseWriter(spec, markup);
  const steps: PageContext['steps'] = ({ span, form }) => markup.steps(stepsText(span, form), form, links);
  const operators = report.operators.filter(({ op }) => spec.operators.has(op));
  const { passed, total } = countVerdicts({ operators });
  const notPassed = operators.filter(({ verdict }) => verdict !== 'passed');
  const byVerdict = groupBy(notPassed, ({ verdict }) => verdict);
  const allRanks = countAllRanks({ operators });

  return {
    title: spec.title ?? 'Operator reference',
    url: /^https?:\/\//i.test(spec.links.url ?? '') ? (spec.links.url ?? '') : '',
    credit: prose(spec.credit),
    verdict: {
      passed,
      total,
      all: passed === total,
      bounds: describeBounds(report.bounds),
      allRanks,
      bounded: passed - allRanks,
      unbounded: ALL_RANKS,
      others: [...byVerdict].map(([verdict, own]) => ({ verdict, operators: own.map(({ op }) => op) })),
    },
    dataTypes: spec.dataTypes,
    displayNames: shown(spec.dataTypes),
    typeSets,
    hasTypeVariables: spec.tables.some(({ typeVariables }) => typeVariables),
    statesRequired: spec.tables.some(statesRequired),
    categories: categoriesOf({ ...source, markup, prose, steps }),
    functions: routines.map(({ name, anchor, parameters, ...own }) => ({
      name,
      anchor,
      parameters,
      listing: steps(own),
    })),
    constants: [...(spec.constants ?? [])].map(([name, value]) => ({ name, value: formatNumber(value) })),
    hasConstantInputs: spec.tables.some(({ inputs }) => inputs.some((row) => row.constant)),
    glossary: [...spec.glossary].map(([name, definition]) => ({
      name,
      anchor: markup.anchorOf({ kind: 'term', name }),
      definition: prose(definition),
    })),
  };
}
