import { groupBy } from '../../base/collections.js';
import { compare, formatNumber, type Num } from '../../base/number.js';
import type { Broadcast, ExampleRun } from '../../model/call.js';
import { allowedTypes, operandLimits } from '../../model/operand-limits.js';
import { printAttributeType, printCall, printConditions, printExpression, printOutputs } from '../../model/print.js';
import type { Report } from '../../model/report.js';
import type { Algorithm, Example, Operator, Specification, Universe } from '../../model/specification.js';
import { isOperand } from '../../model/specification.js';
import { type Row, sameAsChain, type Table, variableIn } from '../../model/table.js';
import { formatValue } from '../../model/value.js';
import type { Marked, Markup } from '../engine.js';
import { shownType, statesRequired, tableView, withDisplayNames } from '../table-view.js';
import type { ProseWriter } from './prose-view.js';

export interface PageSource {
  readonly spec: Specification;
  readonly report: Report;
  /** Runs an example. The caller passes this in, because the render layer may not import the interpreter. */
  explain(universe: Universe, operator: Operator, example: Example): ExampleRun;
}

export interface PageContext extends PageSource {
  readonly markup: Markup;
  readonly prose: ProseWriter;
  steps(algorithm: Pick<Algorithm, 'span' | 'form'>): Marked;
}

/** Prints a signature such as `join(parts, axis, bias?) → output`. */
function signatureOf({ name, parameters, table }: Operator): string {
  const shown = parameters.map((parameter) => (parameter.optional ? `${parameter.name}?` : parameter.name));
  const outputs = (table?.outputs ?? []).map((row) => (row.when || row.optional ? `${row.name}?` : row.name));
  return `${name}(${shown.join(', ')})${outputs.length > 0 ? ` → ${outputs.join(', ')}` : ''}`;
}

/** The attributes of a table's operators. `only` names the members of a family that have one, unless all do. */
export function attributeViews(spec: Specification, table: Table, prose: ProseWriter): { description: Marked }[] {
  const operators = table.ops.flatMap((op) => spec.operators.get(op) ?? []);
  const shown = (code: string): string => code.replace(/"(?:[^"\\]|\\.)*"|[\w.-]+/g, (word) => shownType(word, spec));
  const all = operators.flatMap(({ name: op, parameters }) =>
    parameters
      .filter((parameter) => !isOperand(parameter))
      .map(({ name, type, optional, default: value }) => {
        const typed = table.typedAttributes?.find((row) => row.name === name);
        const written = printAttributeType(type).replace(/\[.*\]/, shown);
        const initial = value === undefined ? '' : shown(formatValue(value, spec.dataTypes));
        return { op, view: { name, type: (typed && variableIn(typed.types)) ?? written, optional, default: initial } };
      }),
  );
  return [...groupBy(all, ({ view }) => JSON.stringify(view)).values()].map((same) => ({
    ...same[0].view,
    only: same.length < operators.length ? same.map(({ op }) => op) : [],
    description: prose(spec.documentation.get(table)?.argumentDescriptions.get(same[0].view.name)),
  }));
}

/** An operator's rows in the support matrix, which says of each data type whether it is allowed and required. */
function supportView(spec: Specification, table: Table): object | null {
  const { inputs, outputs } = table;
  // The first row is for the input whose data type the output takes, or else for the first operand.
  const main = (outputs[0] && sameAsChain(outputs[0], 'types', inputs).rows[1]) ?? inputs[0] ?? outputs[0];
  if (!main) return null;
  const support = (row: Row): object => {
    const allowed = allowedTypes(spec, table, row);
    const required = spec.tables.some(statesRequired) ? operandLimits(spec, table, row).dataTypes : [];
    const cellOf = (type: string): object => ({ allowed: allowed.includes(type), required: required.includes(type) });
    return { operand: row.name, dataTypes: spec.dataTypes.map(cellOf) };
  };
  // Operands that `same as` or a type variable ties to one data type form a group. Only the first of each is shown.
  const [, ...others] = groupBy([main, ...inputs, ...outputs], (row) => {
    const { last } = sameAsChain(row, 'types', inputs);
    return variableIn(last.types) ?? last;
  }).values();
  return { ...support(main), others: others.map(([first]) => support(first)) };
}

/** Aligns a shape with the last dimensions of a broadcast's result. `size` is empty where the shape is too short. */
function aligned(shape: readonly Num[], result: readonly Num[]): { size: string; stretched: boolean }[] {
  return result.map((target, index) => {
    const size = shape[index - (result.length - shape.length)];
    if (size === undefined) return { size: '', stretched: true };
    return { size: formatNumber(size), stretched: compare(size, target) !== 0 };
  });
}

/** A broadcast in which no dimension stretches is left out, as its diagram would show nothing. */
function broadcastViews(broadcasts: readonly Broadcast[]): object[] {
  return broadcasts
    .map(({ shapes, result }) => ({
      shapes: shapes.map(({ name, shape }) => ({ name, dimensions: aligned(shape, result) })),
      result: result.map(formatNumber),
    }))
    .filter(({ shapes }) => shapes.some(({ dimensions }) => dimensions.some(({ stretched }) => stretched)));
}

function exampleView({ spec, explain }: PageSource, example: Example): object | [] {
  const { call, gives } = example;
  const operator = spec.operators.get(call.op);
  if (!operator) return [];
  const { outcome, broadcasts, agrees } = explain(spec, operator, example);
  const stated = example.provided?.map((condition) => printExpression(condition, spec.dataTypes));
  const accepted = outcome.kind === 'accepted';
  return {
    call: printCall(call, operator, spec),
    gives: gives === 'error' ? '' : printOutputs(gives, spec.dataTypes),
    provided: printConditions(stated ?? (accepted && agrees ? outcome.provided : undefined) ?? []),
    reason: outcome.kind === 'rejected' ? outcome.reason : '',
    // An example that the steps contradict reaches the page only if a baseline excuses its error.
    checked: agrees,
    broadcasts: accepted ? broadcastViews(broadcasts) : [],
  };
}

/** The data for one entry of the page: a table, with all that is said about its operator or family of operators. */
export function entryView(table: Table, context: PageContext): object {
  const { spec, report, markup } = context;
  const documentation = spec.documentation.get(table);
  const operators = table.ops.flatMap((op) => spec.operators.get(op) ?? []);
  const rows = [...table.inputs, ...table.outputs];
  const parameters = operators.flatMap((operator) => operator.parameters);
  const ownNames = new Set([...operators, ...parameters, ...rows].map(({ name }) => name));
  const prose: ProseWriter = (text) => context.prose(text, ownNames);
  // A family has several listings if its members have different steps.
  const listings = (field: 'algorithm' | 'decomposition'): object[] =>
    [...groupBy(operators, (operator) => operator[field])].flatMap(([algorithm, users]) =>
      algorithm ? { operators: users.map(({ name }) => name), listing: context.steps(algorithm) } : [],
    );
  const verdictOf = (name: string): object => {
    const { verdict = 'undecided', ranks = report.bounds.rank } = report.operators.find(({ op }) => op === name) ?? {};
    const covers = ranks === 'all' ? 'all ranks' : `ranks to ${ranks}`;
    return { verdict, covers: verdict === 'passed' ? covers : '' };
  };
  const describe = (name: string): Marked => prose(documentation?.argumentDescriptions.get(name));

  return {
    operators: operators.map((operator) => ({
      name: operator.name,
      // An id must be unique, so a table that has the operator's name as its id serves as the operator's anchor.
      id: spec.tables.some(({ id }) => id === operator.name) ? '' : operator.name,
      signature: signatureOf(operator),
      summary: prose(documentation?.memberSummaries.get(operator.name)),
      ...verdictOf(operator.name),
    })),
    family: operators.length > 1,
    since: documentation?.since ?? '',
    dataTypes: [...new Set(rows.flatMap((row) => allowedTypes(spec, table, row)))],
    summary: prose(documentation?.summary),
    description: prose(documentation?.description),
    table: tableView(spec, table, (parts) => markup.words(withDisplayNames(parts, spec), true), spec.typeSets),
    support: supportView(spec, table),
    operands: rows.map(({ name }) => ({ name, description: describe(name) })).filter((row) => row.description),
    attributes: attributeViews(spec, table, prose),
    steps: listings('algorithm'),
    decompositions: listings('decomposition'),
    examples: documentation?.examples.flatMap((example) => exampleView(context, example)) ?? [],
  };
}
