import { groupBy } from '../../base/collections.js';
import type { OperatorStatus } from '../../base/public-data.js';
import { printAttributeType } from '../../language/attribute-type.js';
import { type Algorithm, isOperand, type Operator, type Specification } from '../../model/specification.js';
import { type Table, variableIn } from '../../model/table.js';
import { formatValue } from '../../model/value.js';
import type { Marked, Markup } from '../engine.js';
import { allowedTypes } from '../limits.js';
import { tableView } from '../table-view.js';
import { type Explain, exampleView } from './example-view.js';
import type { ProseWriter } from './prose-view.js';
import { supportView } from './support-view.js';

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

/** Prints a signature such as `join(parts, axis, bias?) → output`. */
function signatureOf({ name, parameters, table }: Operator): string {
  const shown = parameters.map((parameter) => (parameter.optional ? `${parameter.name}?` : parameter.name));
  const outputs = (table?.outputs ?? []).map((row) => (row.when || row.optional ? `${row.name}?` : row.name));
  return `${name}(${shown.join(', ')})${outputs.length > 0 ? ` → ${outputs.join(', ')}` : ''}`;
}

/** A family has several listings only if a document gives its members different steps. */
function stepViews(operators: readonly Operator[], context: PageContext): object[] {
  return [...groupBy(operators, ({ algorithm }) => algorithm)].flatMap(([algorithm, users]) =>
    algorithm ? { operators: users.map(({ name }) => name), listing: context.steps(algorithm) } : [],
  );
}

function verdictView({ verdict, ranks }: OperatorStatus): object {
  const covers = ranks === 'all' ? 'all ranks' : `ranks to ${ranks}`;
  return { verdict, covers: verdict === 'passed' ? covers : '' };
}

/** The data for one entry of the page: a table, with all that is said about its operator or family of operators. */
export function entryView(table: Table, context: PageContext): object {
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
      // An id must be unique, so a table that has the operator's name as its id serves as the operator's anchor.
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
    table: tableView(spec, table, (parts) => markup.words(parts, true), true),
    support: supportView(spec, table, context.statesRequired),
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
