import type { OperatorStatus, Verdict } from '../../base/public-data.js';
import { printAttributeType } from '../../language/attribute-type.js';
import { type Algorithm, isOperand, type Operator, type Specification } from '../../model/specification.js';
import { type Table, variableIn } from '../../model/table.js';
import { formatValue } from '../../model/value.js';
import { allowedTypes } from '../limits.js';
import type { Marked, Markup } from '../markup.js';
import { type TableView, tableView } from '../table-view.js';
import { type ExampleView, type Explain, exampleView } from './example-view.js';
import type { ProseWriter } from './prose-view.js';
import { type Support, supportOf } from './support-view.js';

interface OperatorView {
  readonly name: string;
  /** Its name, or nothing where a table has that id and so serves as its anchor. */
  readonly id: string;
  readonly signature: string;
  /** A family member's own. */
  readonly summary: Marked;
  readonly verdict: Verdict;
  /** For a pass, such as `all ranks` or `ranks to 6`. */
  readonly covers: string;
}

interface AttributeView {
  readonly name: string;
  readonly type: string;
  readonly optional: boolean;
  readonly default: string;
  readonly description: Marked;
}

/** One table, with all that is said about its operator or family. */
export interface EntryView {
  readonly operators: readonly OperatorView[];
  readonly family: boolean;
  readonly since: string;
  /** Those that some operand may have. */
  readonly dataTypes: readonly string[];
  readonly summary: Marked;
  readonly description: Marked;
  readonly table: TableView;
  readonly support: Support | null;
  /** Only those that have a description. */
  readonly operands: readonly { readonly name: string; readonly description: Marked }[];
  readonly attributes: readonly AttributeView[];
  /** More than one only where a document gives a family's members steps of their own. */
  readonly steps: readonly { readonly operators: readonly string[]; readonly listing: Marked }[];
  readonly examples: readonly ExampleView[];
}

export interface PageContext {
  readonly spec: Specification;
  readonly markup: Markup;
  readonly prose: ProseWriter;
  readonly explain: Explain;
  readonly statesRequired: boolean;
  readonly tableIds: ReadonlySet<string>;
  statusOf(op: string): OperatorStatus;
  steps(algorithm: Pick<Algorithm, 'span' | 'form'>): Marked;
}

/** Such as `join(parts, axis, bias?) → output`. */
function signatureOf({ name, parameters, table }: Operator): string {
  const shown = parameters.map((parameter) => (parameter.optional ? `${parameter.name}?` : parameter.name));
  const outputs = (table?.outputs ?? []).map((row) => (row.when || row.optional ? `${row.name}?` : row.name));
  return `${name}(${shown.join(', ')})${outputs.length > 0 ? ` → ${outputs.join(', ')}` : ''}`;
}

function stepViews(operators: readonly Operator[], context: PageContext): EntryView['steps'] {
  const users = new Map<Algorithm, string[]>();
  for (const { name, algorithm } of operators) {
    if (algorithm) users.set(algorithm, [...(users.get(algorithm) ?? []), name]);
  }
  return [...users].map(([algorithm, names]) => ({ operators: names, listing: context.steps(algorithm) }));
}

function verdictView({ verdict, ranks }: OperatorStatus): Pick<OperatorView, 'verdict' | 'covers'> {
  const covers = ranks === 'all' ? 'all ranks' : `ranks to ${ranks}`;
  return { verdict, covers: verdict === 'passed' ? covers : '' };
}

export function entryView(table: Table, context: PageContext): EntryView {
  const { spec, markup, explain } = context;
  const documentation = spec.documentation.get(table);
  const operators = table.ops.flatMap((op) => spec.operators.get(op) ?? []);
  const parameters = new Map(operators.flatMap((operator) => operator.parameters).map((each) => [each.name, each]));
  const rows = [...table.inputs, ...table.outputs];
  const ownNames = new Set([...table.ops, ...parameters.keys(), ...rows.map(({ name }) => name)]);
  const prose: ProseWriter = (text) => context.prose(text, ownNames);
  const variableOf = (name: string): string | undefined => {
    const row = table.typedAttributes?.find((each) => each.name === name);
    return row && variableIn(row.types);
  };
  const describe = (name: string): Marked => prose(documentation?.argumentDescriptions.get(name));

  return {
    operators: operators.map((operator) => ({
      name: operator.name,
      id: context.tableIds.has(operator.name) ? '' : operator.name,
      signature: signatureOf(operator),
      summary: prose(documentation?.memberSummaries.get(operator.name)),
      ...verdictView(context.statusOf(operator.name)),
    })),
    family: operators.length > 1,
    since: documentation?.since ?? '',
    dataTypes: [...new Set(rows.flatMap((row) => allowedTypes(spec, table, row)))],
    summary: prose(documentation?.summary),
    description: prose(documentation?.description),
    table: tableView(spec, table, markup, true),
    support: supportOf(spec, table, context.statesRequired),
    operands: rows.map(({ name }) => ({ name, description: describe(name) })).filter((row) => row.description),
    attributes: [...parameters.values()]
      .filter((parameter) => !isOperand(parameter))
      .map((parameter) => ({
        name: parameter.name,
        type: variableOf(parameter.name) ?? printAttributeType(parameter.type),
        optional: parameter.optional,
        default: parameter.default === undefined ? '' : formatValue(parameter.default, spec.dataTypes),
        description: describe(parameter.name),
      })),
    steps: stepViews(operators, context),
    examples: (documentation?.examples ?? []).flatMap((example) => {
      const operator = spec.operators.get(example.call.op);
      return operator ? exampleView(spec, operator, example, explain) : [];
    }),
  };
}
