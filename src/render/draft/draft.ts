// Writes operators' sections, or a whole document, through the templates in templates/draft.

import { formatNumber } from '../../base/number.js';
import { tracked } from '../../base/progress.js';
import { capital } from '../../base/wording.js';
import { formatOf } from '../../model/number-formats.js';
import { isConstant, type Specification } from '../../model/specification.js';
import { isBuiltin, nodesIn, type Step } from '../../model/steps.js';
import type { Table } from '../../model/table.js';
import { readDeclarations } from '../../read/bikeshed/idl/declarations.js';
import { expand } from '../../read/bikeshed/markup/expand.js';
import { outlineOf } from '../../read/bikeshed/outline.js';
import { plain } from '../bikeshed/markup.js';
import { bikeshedTables } from '../bikeshed/tables.js';
import { createEngine, type Templates } from '../engine.js';
import { type Family, familiesOf, inSeries, namesOf, withArticle } from './declarations.js';
import { paragraphsOf, sectionView } from './section-view.js';
import { Algorithms } from './steps/algorithms.js';
import { REJECTION } from './steps/sentences.js';
import { refusal } from './steps/words.js';
import { algorithmViews, type MethodSteps, methodSteps } from './steps/write-steps.js';

export interface Draft {
  readonly families: readonly Family[];
  /** Writes a whole document, or only the operators' sections followed by the algorithms that they share. */
  write(form: 'document' | 'sections', templates: Templates): string;
}

/** `idl` writes a `{{link}}`, which Handlebars would read as its own tag. It drops the options that Handlebars appends. */
const HELPERS = {
  idl: (...pieces: unknown[]): string => `{{${pieces.slice(0, -1).join('')}}}`,
  an: withArticle,
  article: (name: string): string => capital(withArticle(name).replace(/ .*/, '')),
  series: (items: readonly Record<string, string>[], key: string): string =>
    inSeries(items.map((item) => item[key] ?? '')),
};

/** Gives the steps to draft, or refuses a definition with a part that prose can't express. */
function bodyOf({ operators: [{ name, span, algorithm, parameters }], table }: Family): readonly Step[] {
  const [combination] = table.combinations ?? [];
  if (combination)
    throw refusal(combination, 'Steps in prose cannot refer to a table of combinations', 'State them with `require`');
  const input = parameters.find(({ type }) => isConstant(type));
  if (input) {
    const problem = `WebIDL can't say that a call gives the elements of \`${input.name}\``;
    throw refusal(input, problem, 'Make it an attribute');
  }
  for (const node of nodesIn(algorithm?.body ?? [])) {
    if (node.kind === 'call' && node.routine.callee)
      throw refusal(node, 'Steps in prose cannot call an operator', 'Write these steps out');
    if (node.kind === 'builtin' && node.name === 'tensor' && node.args.length === 3)
      throw refusal(node, 'Steps in prose cannot give a tensor elements', 'Write these steps out');
  }
  if (algorithm?.form === 'yaml') return algorithm.body;
  throw refusal({ span }, `The steps of ${name} are already prose`, 'To draft it, give its definition `steps`');
}

/** The data for the casting algorithm: the range of each integer type, and where each IEEE 754 float type overflows. */
function castViews({ dataTypes, numberFormats }: Specification): object[] {
  return dataTypes.flatMap((name): object[] => {
    const format = formatOf(name, numberFormats);
    if (format?.kind === 'integer')
      return [{ name, bound: '', min: formatNumber(format.min), max: formatNumber(format.max) }];
    return format?.hasInfinity ? [{ name, bound: `2<sup>${2 - format.minExponent}</sup>` }] : [];
  });
}

/** Finds the dictionaries of a document that hold only the limits of operands, and lists the members of each. */
function limitsIn(text: string, limitsType: string): Map<string, string[]> {
  const { dictionaries } = readDeclarations(outlineOf(expand({ path: 'draft.bs', text })));
  const limits = [...dictionaries.values()].filter(
    ({ parent, members }) => !parent && [...members.values()].every(({ type }) => type.idlType === limitsType),
  );
  return new Map(limits.map(({ name, members }) => [name, [...members.keys()]]));
}

/** @throws FindingError for a definition that can't be put in prose. `write` throws it for a faulty template. */
export function draftOf(source: Specification, tables: readonly Table[]): Draft {
  const names = namesOf(source);
  const families = familiesOf(source, tables, names);
  const drafted = families.flatMap(({ operators }) => operators.map((each) => [each.name, each] as const));
  const spec: Specification = {
    ...source,
    linked: undefined,
    links: { interface: names.builder, tensorInterface: names.tensor, dataTypeEnum: names.dataType },
    operators: new Map([...source.operators, ...drafted]),
  };
  const context = { spec, names, algorithms: new Algorithms(spec.dataTypes) };
  const methods = Array.from(tracked('Drafting', families), (family) => methodSteps(family, bodyOf(family), context));
  const shared = algorithmViews(context);

  const write: Draft['write'] = (form, templates) => {
    const engine = createEngine(templates, 'draft', HELPERS);
    const rejection = engine('rejection', names).trim();
    const filled = (lines: readonly string[]): string[] =>
      lines.map((line) => line.replace(REJECTION, () => rejection));
    const common = {
      ...names,
      title: plain(spec.title ?? 'Operators'),
      credit: paragraphsOf(spec.credit),
      dataTypes: spec.dataTypes.map((name) => JSON.stringify(name)),
      ignoredArguments: spec.ignoredArguments,
      minDimension: formatNumber(spec.limits.minDimension),
      maxDimension: formatNumber(spec.limits.maxDimension),
      maxElements: formatNumber(spec.limits.maxElements),
      glossary: [...spec.glossary].map(([term, own]) => ({ term: plain(term), meaning: paragraphsOf(own).join(' ') })),
      casts: nodesIn(families.flatMap(bodyOf)).some((node) => isBuiltin(node, 'cast')) ? castViews(spec) : [],
      algorithms: shared.map((view) => engine('algorithm', { ...names, ...view, steps: filled(view.steps) }).trimEnd()),
    };
    // The sections go into the linked document, or else into one that declares what a drafted document does.
    const host = (form === 'sections' && source.linked?.file.text) || engine('document', { ...common, sections: [] });
    // A user's template that doesn't ask whether to declare the dictionary always declares or describes one.
    const asks = (name: string): boolean => /declaresLimits/.test(templates.get(`draft/${name}.hbs`)?.text ?? '');
    const sharedLimits = limitsIn(asks('idl') && asks('section') ? host : '', `${names.prefix}TensorLimits`);
    const elementsOf = bikeshedTables(spec, templates);
    const sections = Array.from(tracked('Drafting', families), (family, at) => {
      const own = methods[at] as MethodSteps;
      const steps = { ...own, checks: filled(own.checks), steps: filled(own.steps) };
      const written = elementsOf(family.table).map(({ text }) => text.trimEnd());
      return engine('section', sectionView({ ...context, family, steps, tables: written, sharedLimits })).trimEnd();
    });
    if (form === 'document') return engine('document', { ...common, sections });
    return `${[...sections, ...common.algorithms].join('\n\n')}\n`;
  };
  return { families, write };
}
