// Writes a definition's steps, and the shared functions that they call, as a document's numbered steps.

import { expressionsIn } from '../../../model/cell-expressions.js';
import * as make from '../../../model/constructors.js';
import { printCell } from '../../../model/print.js';
import { allowsRank } from '../../../model/ranks.js';
import { withOperands } from '../../../model/rewrite.js';
import { givesList, type Parameter, positionalNames } from '../../../model/specification.js';
import { type Expression, nodesIn, type Step } from '../../../model/steps.js';
import { hasComputedRanks, listedTypes, type Row, rowsNaming, type Table, variableIn } from '../../../model/table.js';
import { type Type, typeOfParameter } from '../../../model/types.js';
import type { Value } from '../../../model/value.js';
import { type Family, inSeries, isDefaultedInSteps } from '../declarations.js';
import { mayReject, needsName, negated } from './forms.js';
import { namesRead, type PlainStep, Planner, REJECT } from './plan.js';
import { sentencesFor } from './sentences.js';
import { type Binding, nameIn } from './variables.js';
import { type StepsContext, StepWords } from './words.js';

export interface MethodSteps {
  /** The first steps. They enforce the table's input cells, and set the defaults that WebIDL cannot express. */
  readonly checks: readonly string[];
  readonly steps: readonly string[];
  /** The variable that holds the outputs' descriptors, or with `isCopy`, an operand that the only output copies. */
  readonly result: { readonly name: string; readonly isCopy: boolean };
  /** Maps each variable of the templates to a similar name that the steps don't use. */
  readonly spare: Readonly<Record<string, string>>;
}

/** Users' templates read these fields, which docs/templates.md lists. A field may be added, but never changed. */
type AlgorithmView = { readonly name: string; readonly given: string; readonly steps: readonly string[] };

/** The templates' own steps declare these variables, so the drafted steps must use other names. */
const TEMPLATE_VARIABLES = ['op', 'operator', 'output', 'outputs', 'outputDesc'];

const nameOf = ({ name, span }: Row | Parameter): Expression => make.variable(name, span);

/**
 * Builds the test that is true if an operand violates its cell. A formula that can reject the call is written out,
 * because the table's wording omits its requirements.
 */
function breach(row: Row, column: 'types' | 'ranks', tensor: Expression): Expression {
  const cell = row[column];
  const { span } = cell;
  const value = make.member(tensor, column === 'types' ? 'type' : 'rank', span);
  if (cell.kind === 'any' || cell.kind === 'open' || (cell.kind === 'range' && printCell(cell) === 'N'))
    return make.literal(false, span);
  if (expressionsIn(cell).some(mayReject)) return negated(allowsRank(cell, value));
  return negated({ kind: 'allows', row: row.name, column, value, span });
}

/** Plans a step that rejects the call if it gives the argument and the test holds. */
function rejectIfGiven(planner: Planner, argument: Expression, test: Expression): void {
  planner.when(planner.simplified(make.binary('and', make.given(argument), test)), REJECT);
}

function enforce(planner: Planner, row: Row, column: 'types' | 'ranks'): void {
  const [operand, { span }] = [nameOf(row), row];
  const item = row.name.replace(/(?<=..)s$|$/, (ending) => (ending ? '' : 'Item'));
  const tensor = row.variadic ? make.variable(item, span) : operand;
  const check = (): void => rejectIfGiven(planner, tensor, breach(row, column, tensor));
  const checkItems = (): void => {
    if (column === 'types')
      planner.when(make.binary('==', make.builtin('size', [operand], span), make.literal(0, span)), REJECT);
    planner.loop({ variable: item, list: operand }, check);
  };
  if (!row.variadic) check();
  else if (planner.known(operand).optional) planner.branch(make.given(operand), checkItems);
  else checkItems();
}

/** Writes out the checks for an attribute whose type is a type variable, as the table has no row for it. */
function enforceAttribute(planner: Planner, row: Row, table: Table): void {
  const [own, { span }] = [nameOf(row), row];
  const allowed = make.constant(listedTypes(row.types, table) ?? [], span);
  rejectIfGiven(planner, own, negated(make.binary('in', own, allowed)));
  for (const other of rowsNaming(variableIn(row.types) ?? '', table, row)) {
    const tensor = other.variadic ? make.itemAt(nameOf(other), make.literal(0, span)) : nameOf(other);
    const type = table.inputs.includes(other) ? make.member(tensor, 'type', span) : tensor;
    rejectIfGiven(planner, own, make.binary('and', make.given(nameOf(other)), make.binary('!=', own, type)));
  }
}

/** Plans the checks of all input cells. Computed ranks come last, as they may assume that the other cells hold. */
function enforceTable(planner: Planner, table: Table): void {
  for (const row of table.inputs) enforce(planner, row, 'types');
  for (const row of table.inputs.filter((each) => !hasComputedRanks(each))) enforce(planner, row, 'ranks');
  for (const row of table.typedAttributes ?? []) enforceAttribute(planner, row, table);
  for (const row of table.inputs.filter(hasComputedRanks)) enforce(planner, row, 'ranks');
}

/** Wraps a tensor in a list, or unwraps a list of one, to match the WebIDL return type. Definitions allow either. */
function asDeclared(planner: Planner, node: Expression, isList: boolean): Expression {
  const { kind } = planner.typeOf(node);
  const { span } = node;
  if (node.kind === 'conditional' && kind !== (isList ? 'list' : 'tensor')) {
    return withOperands(node, (operand) => (operand === node.test ? operand : asDeclared(planner, operand, isList)));
  }
  if (isList) return kind === 'tensor' ? make.list([node], span) : node;
  if (kind === 'tensor') return node;
  return (node.kind === 'list' && node.items[0]) || make.itemAt(node, make.literal(0, span));
}

function planResult(planner: Planner, returned: Expression, table: Table): MethodSteps['result'] {
  const isList = givesList({ table }) ?? true;
  const node = asDeclared(planner, returned, isList);
  const isCopy = !isList && node.kind === 'name' && !planner.known(node).made;
  const described = isCopy ? node : planner.described(node);
  const outputs = table.outputs.map(({ name }) => (/^\w+$/.test(name) ? `${name}Desc` : undefined));
  const isPerOutput = described.kind === 'list' && described.items.length === outputs.length;
  const namedItem = (item: Expression, at: number): Expression =>
    needsName(item) ? planner.named(item, outputs[at]) : item;
  const value = isPerOutput ? make.list(described.items.map(namedItem), node.span) : described;
  const written = value.kind === 'name' ? planner.operand(value) : undefined;
  const wanted = isList ? 'outputDescs' : isCopy ? 'operand' : 'desc';
  const { name } = (written?.kind === 'name' ? written : planner.named(value, wanted)) as { name: string };
  return { name, isCopy };
}

/** Names a parameter's type, or gives '' if callers pass different types. An `ending` of "s" makes it plural. */
function typeWords(type: Type, made: boolean, context: StepsContext, ending = ''): string {
  const { names, spec } = context;
  const isDataType = (value: string): boolean => spec.dataTypes.includes(value);
  if (type.kind === 'number') return (type.whole ? 'integer' : 'number') + ending;
  if (type.kind === 'bool') return `[=boolean${ending}=]`;
  if (type.kind === 'text') return (type.values?.every(isDataType) ? `{{${names.dataType}}}` : 'string') + ending;
  if (type.kind === 'tensor') return `{{${made ? names.descriptor : names.tensor}}}${ending}`;
  if (type.kind !== 'list') return '';
  const items = typeWords(type.item, made, context, 's');
  return `[=/list${ending}=]${items && ` of ${items}`}`;
}

/** @throws FindingError for an expression that prose cannot word. */
export function methodSteps(family: Family, body: readonly Step[], context: StepsContext): MethodSteps {
  const { table, operators } = family;
  const [{ parameters, options }] = operators;
  const bindingOf = (parameter: Parameter): Binding => ({
    value: { kind: parameter.inOptions ? 'option' : 'name', name: parameter.name, span: parameter.span },
    type: typeOfParameter(parameter.type, context.spec.dataTypes),
    made: false,
    optional: parameter.optional && parameter.default === undefined,
    fixed: true,
    unsigned: (parameter.type.kind === 'list' ? parameter.type.item : parameter.type).kind === 'uint',
  });
  const bindings = new Map(parameters.map((parameter) => [parameter.name, bindingOf(parameter)]));
  const positional = positionalNames(parameters);
  const planner = new Planner(context.algorithms, bindings, [...positional, options?.name ?? ''], body);
  const defaults = parameters.filter(isDefaultedInSteps).map((each): PlainStep => {
    const target = bindingOf(each).value;
    const set: PlainStep = { kind: 'set', target, value: make.constant(each.default as Value, each.span) };
    return { kind: 'if', test: negated(make.given(target)), ifTrue: [set], ifFalse: [] };
  });
  enforceTable(planner, table);
  const checks = planner.steps.splice(0);
  const isFirst = table.inputs.some(hasComputedRanks);
  const result = planResult(planner, planner.planUntilReturn(body), table);
  const read = new Set([...namesRead([...checks, ...planner.steps]), ...positional, result.name]);
  const words = new StepWords({ ...context, family }, planner, read);
  return {
    checks: sentencesFor(isFirst ? [...defaults, ...checks] : [...checks, ...defaults], words),
    steps: sentencesFor(planner.steps, words),
    result,
    spare: Object.fromEntries(TEMPLATE_VARIABLES.map((name) => [name, `|${planner.freeName(name)}|`])),
  };
}

/**
 * Writes the algorithms that the methods use, each before those that it calls. Write all the methods first, because
 * their calls determine the algorithms' parameter types. @throws FindingError
 */
export function algorithmViews(context: StepsContext): AlgorithmView[] {
  const { algorithms } = context;
  const views: AlgorithmView[] = [];
  for (let next = algorithms.next(); next; next = algorithms.next()) {
    const { parameters: names, body, span } = next.routine;
    const tested = nodesIn(body, () => false).flatMap((node) => (node.kind === 'given' ? nameIn(node.operand) : []));
    const bindings = next.parameters.map((known, at): [string, Binding] => {
      const name = names[at] as string;
      return [name, { ...known, optional: known.optional || tested.includes(name), value: make.variable(name, span) }];
    });
    const planner = new Planner(algorithms, new Map(bindings), names, body);
    planner.put(planner.planUntilReturn(body), { kind: 'return' });
    const words = new StepWords(context, planner, new Set(namesRead(planner.steps)));
    const formals = bindings.map(([name, { type, made, optional }]) =>
      [optional ? 'optional' : '', typeWords(type, made, context), words.variable(name)].filter(Boolean).join(' '),
    );
    const given = formals.length > 0 ? ` ${next.preposition} ${inSeries(formals)}` : '';
    views.push({ name: `${next.verb} ${next.object}`, given, steps: sentencesFor(planner.steps, words) });
  }
  return views;
}
