// Writes a definition's steps, and the shared functions that they call, as a document's numbered steps.

import { expressionsIn } from '../../model/cell-expressions.js';
import { binary, builtin, given, itemAt, list, literal, member, variable } from '../../model/constructors.js';
import { printCell } from '../../model/print.js';
import { allowsRank } from '../../model/ranks.js';
import { withOperands } from '../../model/rewrite.js';
import { givesList, type Operator, type Parameter, positionalNames } from '../../model/specification.js';
import type { Expression, Step } from '../../model/steps.js';
import { hasComputedRanks, listedTypes, type Row, rowsNaming, type Table, variableIn } from '../../model/table.js';
import { typeOfParameter } from '../../model/types.js';
import { isList, type Value } from '../../model/value.js';
import { Algorithms, type SharedAlgorithm, type ValueInfo } from './algorithms.js';
import { mayReject, needsName, negated } from './forms.js';
import { type PlainStep, Planner, REJECT } from './plan.js';
import { namesRead, type Sentence, sentencesFor } from './sentences.js';
import { type StepScope, stepPhrase } from './step-phrases.js';
import { type Binding, testedNames } from './variables.js';

export interface MethodSteps {
  /** The first steps. They enforce the table's input cells, and set the defaults that WebIDL cannot express. */
  readonly checks: readonly Sentence[];
  readonly steps: readonly Sentence[];
  /**
   * The variable that holds the result: the output's descriptor, a list of descriptors, or an operand whose type and
   * shape the output copies.
   */
  readonly result: { readonly kind: 'descriptor' | 'list' | 'operand'; readonly name: string };
  /** Maps each variable name that the caller asked for to a similar name that the steps don't use. */
  readonly spare: Readonly<Record<string, string>>;
}

export interface AlgorithmSteps extends SharedAlgorithm {
  readonly steps: readonly Sentence[];
  readonly unused: readonly string[];
}

/** Whether a step must set the parameter's default. WebIDL cannot express a default that is a non-empty list. */
export function isDefaultedInSteps({ default: value }: Parameter): boolean {
  return isList(value) && value.length > 0;
}

export function expressionOf(value: Value, span: Expression['span']): Expression {
  if (!isList(value)) return { kind: 'literal', value, span } as Expression;
  return { kind: 'list', items: value.map((item) => expressionOf(item, span)), span };
}

function nameOf({ name, span }: Row | Parameter): Expression {
  return variable(name, span);
}

/**
 * Builds the tests that are true if an operand violates its cell. A formula that can reject the call is written out,
 * because the table's wording omits its requirements.
 */
function breaches(row: Row, column: 'types' | 'ranks', tensor: Expression): Expression[] {
  const cell = row[column];
  const { span } = cell;
  const value = member(tensor, column === 'types' ? 'type' : 'rank', span);
  if (cell.kind === 'any' || cell.kind === 'open') return [];
  if (cell.kind === 'range' && printCell(cell) === 'N') return [];
  if (expressionsIn(cell).some(mayReject)) return [negated(allowsRank(cell, value))];
  return [negated({ kind: 'allows', row: row.name, column, value, span })];
}

function enforce(planner: Planner, row: Row, column: 'types' | 'ranks'): void {
  const [operand, { span }] = [nameOf(row), row];
  const item = row.name.replace(/(?<=..)s$|$/, (ending) => (ending ? '' : 'Item'));
  const tests = breaches(row, column, row.variadic ? variable(item, span) : operand);
  const check = (): void => {
    for (const test of tests)
      planner.when(planner.simplified(row.variadic ? test : binary('and', given(operand), test)), REJECT);
  };
  const checkItems = (): void => {
    const isEmpty = binary('==', builtin('size', [operand], span), literal(0, span));
    if (column === 'types') planner.when(isEmpty, REJECT);
    planner.loop({ kind: 'comprehension', item: operand, variable: item, list: operand, span }, check);
  };
  if (!row.variadic) check();
  else if (planner.known(operand).optional) planner.branch(given(operand), checkItems);
  else checkItems();
}

/** Writes out the checks for an attribute whose type is a type variable, as the table has no row for it. */
function enforceAttribute(planner: Planner, row: Row, table: Table): void {
  const [own, { span }] = [nameOf(row), row];
  const reject = (test: Expression): void => planner.when(planner.simplified(binary('and', given(own), test)), REJECT);
  reject(negated(binary('in', own, expressionOf(listedTypes(row.types, table) ?? [], span))));
  for (const other of rowsNaming(variableIn(row.types) ?? '', table, row)) {
    const tensor = other.variadic ? itemAt(nameOf(other), literal(0, span)) : nameOf(other);
    const type = table.inputs.includes(other) ? member(tensor, 'type', span) : tensor;
    reject(binary('and', given(nameOf(other)), binary('!=', own, type)));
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
  if (isList) return kind === 'tensor' ? list([node], span) : node;
  if (kind === 'tensor') return node;
  return (node.kind === 'list' && node.items[0]) || itemAt(node, literal(0, span));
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
  const value = isPerOutput ? list(described.items.map(namedItem), node.span) : described;
  const written = value.kind === 'name' ? planner.operand(value) : undefined;
  const wanted = isList ? 'outputDescs' : isCopy ? 'operand' : 'desc';
  const { name } = (written?.kind === 'name' ? written : planner.named(value, wanted)) as { name: string };
  return { kind: isList ? 'list' : isCopy ? 'operand' : 'descriptor', name };
}

/**
 * Call `method` for every operator before `algorithmsUsed`, because the methods' calls determine the algorithms'
 * parameter types. Both throw a FindingError for an expression that prose cannot word.
 */
export class StepWriter {
  private readonly algorithms: Algorithms;

  constructor(
    private readonly dataTypes: readonly string[],
    private readonly descriptor: string,
  ) {
    this.algorithms = new Algorithms(dataTypes);
  }

  private scopeOf(planner: Planner, read: ReadonlySet<string>, absent: readonly Expression[] = []): StepScope {
    const scope: StepScope = {
      dataTypes: this.dataTypes,
      descriptor: this.descriptor,
      named: (name) => ({ kind: 'variable', text: name, unused: !read.has(name) }),
      own: (node) => stepPhrase(node, scope),
      algorithmOf: (routine) => this.algorithms.of(routine),
      isDescriptor: (name) => planner.descriptors.has(name),
      mayBeAbsent: (option) => absent.includes(option),
    };
    return scope;
  }

  method(operator: Operator, table: Table, body: readonly Step[], spare: readonly string[]): MethodSteps {
    const { parameters, options } = operator;
    const bindingOf = (parameter: Parameter): Binding => ({
      value: { kind: parameter.inOptions ? 'option' : 'name', name: parameter.name, span: parameter.span },
      type: typeOfParameter(parameter.type, this.dataTypes),
      made: false,
      optional: parameter.optional && parameter.default === undefined,
      fixed: true,
      unsigned: (parameter.type.kind === 'list' ? parameter.type.item : parameter.type).kind === 'uint',
    });
    const bindings = new Map(parameters.map((parameter) => [parameter.name, bindingOf(parameter)]));
    const absent = [...bindings.values()].filter(({ optional }) => optional).map(({ value }) => value);
    const positional = positionalNames(parameters);
    const planner = new Planner(this.algorithms, bindings, [...positional, options?.name ?? ''], body);

    const defaults = parameters.filter(isDefaultedInSteps).map((parameter): PlainStep => {
      const [{ value: target }, { span }] = [bindingOf(parameter), parameter];
      const set: PlainStep = { kind: 'set', target, value: expressionOf(parameter.default as Value, span) };
      return { kind: 'if', test: negated(given(target)), ifTrue: [set], ifFalse: [] };
    });
    enforceTable(planner, table);
    const checks = planner.steps.splice(0);
    const isFirst = table.inputs.some(hasComputedRanks);
    const result = planResult(planner, planner.planUntilReturn(body), table);
    const read = new Set([...namesRead([...checks, ...planner.steps]), ...positional, result.name]);
    const scope = this.scopeOf(planner, read, absent);
    return {
      checks: sentencesFor(isFirst ? [...defaults, ...checks] : [...checks, ...defaults], scope),
      steps: sentencesFor(planner.steps, scope),
      result,
      spare: Object.fromEntries(spare.map((name) => [name, planner.freeName(name)])),
    };
  }

  /** Writes the algorithms that the methods use. Each comes before the algorithms that it calls. */
  algorithmsUsed(): AlgorithmSteps[] {
    const written: AlgorithmSteps[] = [];
    for (let next = this.algorithms.next(); next; next = this.algorithms.next()) written.push(this.algorithm(next));
    return written;
  }

  private algorithm(algorithm: SharedAlgorithm): AlgorithmSteps {
    const { parameters: names, body, span } = algorithm.routine;
    const tested = testedNames(body);
    const parameters = algorithm.parameters.map(
      (known, at): ValueInfo => ({ ...known, optional: known.optional || tested.has(names[at] as string) }),
    );
    const bindings = names.map(
      (name, at) => [name, { ...(parameters[at] as ValueInfo), value: variable(name, span) }] as const,
    );
    const planner = new Planner(this.algorithms, new Map(bindings), names, body);
    const returned = planner.planUntilReturn(body);
    planner.put(returned, { kind: 'return' });
    const read = new Set(namesRead(planner.steps));
    const steps = sentencesFor(planner.steps, this.scopeOf(planner, read));
    return { ...algorithm, parameters, steps, unused: names.filter((name) => !read.has(name)) };
  }
}
