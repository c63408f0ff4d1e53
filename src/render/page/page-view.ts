import { groupBy } from '../../base/collections.js';
import { formatNumber } from '../../base/number.js';
import { ALL_RANKS, countAllRanks, countVerdicts, describeBounds, type Report } from '../../model/report.js';
import type { Algorithm, Specification } from '../../model/specification.js';
import { type Expression, type Routine, walk } from '../../model/steps.js';
import { slug } from '../../read/markdown/link-targets.js';
import { statesRequired } from '../cell-words.js';
import { type Marked, type Markup, typeSetAnchor } from '../markup.js';
import { type EntryView, entryView, type PageContext } from './entry-view.js';
import type { Explain } from './example-view.js';
import { proseWriter } from './prose-view.js';
import { stepsText } from './steps-text.js';

interface Named {
  readonly name: string;
  readonly anchor: string;
}

interface PageView {
  readonly title: string;
  readonly url: string;
  readonly credit: Marked;
  readonly verdict: {
    readonly passed: number;
    readonly total: number;
    readonly all: boolean;
    readonly bounds: string;
    /** How many passed for all ranks, and how many only within the bounds. */
    readonly allRanks: number;
    readonly bounded: number;
    readonly unbounded: string;
    /** Those that did not pass, under each other verdict that some have. */
    readonly others: readonly { readonly verdict: string; readonly operators: readonly string[] }[];
  };
  readonly dataTypes: readonly string[];
  readonly typeSets: readonly (Named & { readonly types: readonly string[] })[];
  readonly hasTypeVariables: boolean;
  readonly statesRequired: boolean;
  readonly hasConstantInputs: boolean;
  readonly categories: readonly (Named & { readonly entries: readonly EntryView[] })[];
  readonly functions: readonly (Named & { readonly parameters: readonly string[]; readonly listing: Marked })[];
  readonly constants: readonly { readonly name: string; readonly value: string }[];
  readonly glossary: readonly (Named & { readonly definition: Marked })[];
}

/** Names that differ only in case or punctuation still get an anchor each. */
function anchors(prefix: string): (name: string) => string {
  const taken = new Set<string>();
  return (name) => {
    let anchor = `${prefix}-${slug(name)}`;
    for (let count = 2; taken.has(anchor); count++) anchor = `${prefix}-${slug(name)}-${count}`;
    taken.add(anchor);
    return anchor;
  };
}

/** The shared functions that some operator calls. A prose algorithm has a routine for each caller, but one text. */
function routinesOf({ operators }: Specification): (Routine & Pick<Algorithm, 'form'>)[] {
  const routines = new Map<string, Routine & Pick<Algorithm, 'form'>>();
  const seen = new Set<Routine>();
  for (const { body, form } of new Set([...operators.values()].flatMap(({ algorithm }) => algorithm ?? []))) {
    const expression = (node: Expression): void => {
      if (node.kind === 'call') routines.set(node.routine.name, { ...node.routine, form });
    };
    walk(body, { expression }, seen);
  }
  return [...routines.values()];
}

function categoriesOf(context: PageContext): PageView['categories'] {
  const { tables, documentation } = context.spec;
  const named = new Map<string, EntryView[]>();
  const others: EntryView[] = [];
  for (const table of tables) {
    const category = documentation.get(table)?.category;
    if (category && !named.has(category)) named.set(category, []);
    (named.get(category ?? '') ?? others).push(entryView(table, context));
  }
  const groups = [...named];
  if (others.length > 0) groups.push([named.size > 0 ? 'Other operators' : 'Operators', others]);
  const anchorOf = anchors('category');
  return groups.map(([name, entries]) => ({ name, anchor: anchorOf(name), entries }));
}

export function pageView(spec: Specification, report: Report, markup: Markup, explain: Explain): PageView {
  const anchorOf = anchors('function');
  const routines = routinesOf(spec).map((routine) => ({ ...routine, anchor: anchorOf(routine.name) }));
  const typeSets = [...(spec.typeSets ?? [])].map(([name, types]) => ({ name, anchor: typeSetAnchor(name), types }));
  const links = new Map([...typeSets, ...routines].map(({ name, anchor }) => [name, anchor]));
  const statuses = new Map(report.operators.map((status) => [status.op, status]));
  const context: PageContext = {
    spec,
    markup,
    explain,
    prose: proseWriter(spec, markup),
    statesRequired: spec.tables.some(statesRequired),
    tableIds: new Set(spec.tables.map(({ id }) => id)),
    statusOf: (op) => statuses.get(op) ?? { op, verdict: 'undecided', ranks: report.bounds.rank },
    steps: ({ span, form }) => markup.steps(stepsText(span, form), form, links),
  };
  const operators = report.operators.filter(({ op }) => spec.operators.has(op));
  const { passed, total } = countVerdicts({ operators });
  const notPassed = operators.filter(({ verdict }) => verdict !== 'passed');
  const allRanks = countAllRanks({ operators });

  return {
    title: spec.title ?? 'Operator reference',
    url: /^https?:\/\//i.test(spec.links.url ?? '') ? (spec.links.url ?? '') : '',
    credit: context.prose(spec.credit),
    verdict: {
      passed,
      total,
      all: passed === total,
      bounds: describeBounds(report.bounds),
      allRanks,
      bounded: passed - allRanks,
      unbounded: ALL_RANKS,
      others: [...groupBy(notPassed, ({ verdict }) => verdict)].map(([verdict, own]) => ({
        verdict,
        operators: own.map(({ op }) => op),
      })),
    },
    dataTypes: spec.dataTypes,
    typeSets,
    hasTypeVariables: spec.tables.some(({ typeVariables }) => typeVariables),
    statesRequired: context.statesRequired,
    categories: categoriesOf(context),
    functions: routines.map((routine) => {
      const { name, anchor, parameters } = routine;
      return { name, anchor, parameters, listing: context.steps(routine) };
    }),
    constants: [...(spec.constants ?? [])].map(([name, value]) => ({ name, value: formatNumber(value) })),
    hasConstantInputs: spec.tables.some(({ inputs }) => inputs.some((row) => row.constant)),
    glossary: [...spec.glossary].map(([name, definition]) => ({
      name,
      anchor: markup.anchorOf({ kind: 'term', name }),
      definition: context.prose(definition),
    })),
  };
}
