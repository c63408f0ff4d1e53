// Writes operators' sections, or a whole document, through the templates in templates/draft.

import { formatNumber } from '../../base/number.js';
import { tracked } from '../../base/progress.js';
import { capital } from '../../base/wording.js';
import { withArticle } from '../../english/write/step-phrases.js';
import { StepWriter } from '../../english/write/write-steps.js';
import { FindingError, newFinding } from '../../findings/finding.js';
import { formatOf } from '../../model/number-formats.js';
import { isConstant, type Operator, type Specification } from '../../model/specification.js';
import { type Expression, isBuiltin, type Step, someIn, walk } from '../../model/steps.js';
import type { Table } from '../../model/table.js';
import { readDeclarations } from '../../read/bikeshed/idl/declarations.js';
import { expand } from '../../read/bikeshed/markup/expand.js';
import { outlineOf } from '../../read/bikeshed/outline.js';
import { bikeshedTables } from '../bikeshed/tables.js';
import { createEngine, type Templates } from '../engine.js';
import { type Family, familiesOf, type Names, namesOf } from './declarations.js';
import { paragraphsOf, plain } from './description.js';
import { sectionView, TEMPLATE_VARIABLES } from './section-view.js';
import { algorithmView, inSeries } from './steps-markup.js';

export interface Draft {
  readonly families: readonly Family[];
  /** Writes a whole document, or only the operators' sections followed by the algorithms that they share. */
  write(form: 'document' | 'sections', templates: Templates): string;
}

/** `idl` writes a `{{link}}`, which Handlebars would read as its own tag. It drops the options that Handlebars appends. */
const HELPERS = {
  idl: (...pieces: unknown[]): string => `{{${pieces.slice(0, -1).join('')}}}`,
  an: (name: string): string => withArticle(name),
  article: (name: string): string => capital(withArticle(name).replace(/ .*/, '')),
  series: (items: readonly Record<string, string>[], key: string): string =>
    inSeries(items.map((item) => item[key] ?? '')),
};

function refuseUnworded(node: Expression): void {
  const hasElements = node.kind === 'builtin' && node.name === 'tensor' && node.args.length === 3;
  if (!hasElements && !(node.kind === 'call' && node.routine.callee)) return;
  const message = `Steps in prose cannot ${hasElements ? 'give a tensor elements' : 'call an operator'}. Write these steps out, or write this section by hand.`;
  throw new FindingError(newFinding('not-drafted', node.span, message));
}

function bodyOf({ name, span, algorithm, parameters, table }: Operator): readonly Step[] {
  const [combination] = table?.combinations ?? [];
  if (combination) {
    const message =
      'Steps in prose cannot refer to a table of combinations. State them with `require`, or write this section by hand.';
    throw new FindingError(newFinding('not-drafted', combination.span, message));
  }
  const constant = parameters.find(({ type }) => isConstant(type));
  if (constant) {
    const message = `WebIDL can't say that a call gives the elements of \`${constant.name}\`. Make it an attribute, or write this section by hand.`;
    throw new FindingError(newFinding('not-drafted', constant.span, message));
  }
  walk(algorithm?.body ?? [], { expression: refuseUnworded });
  if (algorithm?.form === 'yaml') return algorithm.body;
  const message = `The steps of ${name} are already prose. To draft it, give its definition \`steps\`.`;
  throw new FindingError(newFinding('not-drafted', span, message));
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
function limitsIn(text: string, { prefix }: Names): Map<string, string[]> {
  const { dictionaries } = readDeclarations(outlineOf(expand({ path: 'draft.bs', text })));
  const limits = [...dictionaries.values()].filter(
    ({ parent, members }) =>
      !parent && [...members.values()].every(({ type }) => type.idlType === `${prefix}TensorLimits`),
  );
  return new Map(limits.map(({ name, members }) => [name, [...members.keys()]]));
}

/** @throws FindingError for a definition that can't be put in prose. Writing the draft throws TemplateError. */
export function draftOf(source: Specification, tables: readonly Table[]): Draft {
  const names = namesOf(source);
  const families = familiesOf(source, tables, names);
  const spec: Specification = {
    ...source,
    linked: undefined,
    links: { interface: names.builder, tensorInterface: names.tensor, dataTypeEnum: names.dataType },
    // Tables that are not drafted stay, because any table with a "required" cell gives all tables those columns.
    tables: source.tables.map((table) => families[tables.indexOf(table)]?.table ?? table),
    operators: new Map([
      ...source.operators,
      ...families.flatMap(({ operators }) => operators.map((each) => [each.name, each] as const)),
    ]),
  };
  const writer = new StepWriter(spec.dataTypes, names.descriptor);
  const worded = Array.from(tracked('Drafting', families), (family) => {
    const [first] = family.operators;
    return { family, steps: writer.method(first, family.table, bodyOf(first), TEMPLATE_VARIABLES) };
  });
  const algorithms = writer.algorithmsUsed();

  const write: Draft['write'] = (form, templates) => {
    const engine = createEngine(templates, 'draft', HELPERS);
    const context = { spec, names, rejection: engine('rejection', names).trim() };
    const bodies = families.flatMap(({ operators }) => bodyOf(operators[0]));
    const common = {
      ...names,
      title: plain(spec.title ?? 'Operators'),
      credit: paragraphsOf(spec.credit),
      dataTypes: spec.dataTypes.map((name) => JSON.stringify(name)),
      ignoredArguments: spec.ignoredArguments,
      minDimension: formatNumber(spec.limits.minDimension),
      maxDimension: formatNumber(spec.limits.maxDimension),
      maxElements: formatNumber(spec.limits.maxElements),
      glossary: [...spec.glossary].map(([term, text]) => ({
        term: plain(term),
        meaning: paragraphsOf(text).join(' '),
      })),
      casts: someIn(bodies, { expression: (node) => isBuiltin(node, 'cast') }) ? castViews(spec) : [],
      algorithms: algorithms.map((each) =>
        engine('algorithm', { ...names, ...algorithmView(each, context) }).trimEnd(),
      ),
    };
    // The sections go into the linked document, or else into one that declares what a drafted document does.
    const host = (form === 'sections' && source.linked?.file.text) || engine('document', { ...common, sections: [] });
    // A user's template that doesn't ask whether to declare the dictionary always declares or describes one.
    const canShare = ['idl', 'section'].every((name) =>
      templates.get(`draft/${name}.hbs`)?.text.includes('declaresLimits'),
    );
    const sharedLimits = limitsIn(canShare ? host : '', names);
    const elements = bikeshedTables(spec, templates);
    const sections = Array.from(tracked('Drafting', worded), ({ family, steps }) => {
      const written = (elements.get(family.table) ?? []).map(({ text }) => text.trimEnd());
      return engine('section', sectionView({ ...context, family, steps, tables: written, sharedLimits })).trimEnd();
    });
    if (form === 'document') return engine('document', { ...common, sections });
    return `${[...sections, ...common.algorithms].join('\n\n')}\n`;
  };
  return { families, write };
}
