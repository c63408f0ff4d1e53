import { itemAt, literal } from './constructors.js';
import { type Replace, withOperands } from './rewrite.js';
import { type Expression, type ExpressionOf, operandsOf } from './steps.js';
import { type RankCell, type Row, sameAsNames, type Table, type TypeCell } from './table.js';

type Substitute = (node: Expression, bindings: ReadonlyMap<string, Expression>) => Expression;

/** The limit on an inlined expression's size. Each `let` can double it, and a long one is unreadable in a table. */
const MAX_NODES = 200;

/** The variables and arguments that an expression reads. */
export function freeNames(node: Expression): string[] {
  if (node.kind === 'name') return [node.name];
  const names = operandsOf(node).map(freeNames);
  if (node.kind !== 'comprehension') return names.flat();
  return names.flatMap((each, index) => each.filter((name) => index === 0 || name !== node.variable));
}

export function expressionsIn(cell: TypeCell | RankCell): Expression[] {
  if (cell.kind !== 'formula') return [];
  return cell.alternatives.flatMap(({ from, to }) => (to && to !== 'N' ? [from, to] : [from]));
}

/** The expressions of a table's cells and conditions. */
export function formulasOf({ inputs, outputs }: Table): Expression[] {
  return [...inputs, ...outputs].flatMap(({ ranks, when }) => expressionsIn(ranks).concat(when ?? []));
}

export function namesInCell(cell: TypeCell | RankCell): string[] {
  return [...sameAsNames(cell), ...expressionsIn(cell).flatMap(freeNames)];
}

/** Inlines a function's result. Its `require` steps are dropped, since they don't affect the value. */
function resultOf(call: ExpressionOf<'call'>, args: readonly Expression[], substitute: Substitute): Expression {
  const { routine, span } = call;
  const bindings = new Map(args.map((value, index) => [routine.parameters[index] ?? '', value]));
  for (const step of routine.body) {
    if (step.kind === 'return') return substitute(step.value, bindings);
    if (step.kind === 'assign' && step.target.kind === 'name') {
      bindings.set(step.target.name, substitute(step.value, bindings));
    } else if (step.kind === 'unpack') {
      const list = substitute(step.value, bindings);
      for (const [at, name] of step.names.entries()) bindings.set(name, { ...itemAt(list, literal(at, span)), span });
    }
  }
  return call;
}

/**
 * Inlines the shared functions in a cell's expression, since the reader of a table cannot look them up. If the result
 * would be too large, it returns `formula`.
 */
export function inlineCalls(formula: Expression): Expression {
  let nodes = 0;
  const substitute: Substitute = (node, bindings) => {
    const inner = (operand: Expression): Expression => substitute(operand, bindings);
    if (nodes++ > MAX_NODES) return node;
    const value = node.kind === 'name' && bindings.get(node.name);
    // The value has been substituted already. It is traversed again only to count its nodes towards the limit.
    if (value) return substitute(value, new Map());
    if (node.kind === 'call') return resultOf(node, node.args.map(inner), substitute);
    if (node.kind !== 'comprehension') return withOperands(node, inner);
    const taken = [...bindings].flatMap(([name, value]) => (name === node.variable ? [] : freeNames(value)));
    let { variable } = node;
    while (taken.includes(variable)) variable += '_';
    const local = new Map(bindings).set(node.variable, { kind: 'name', name: variable, span: node.span });
    const [item, filter] = [substitute(node.item, local), node.filter && substitute(node.filter, local)];
    return { ...node, variable, list: inner(node.list), item, filter };
  };
  const inlined = substitute(formula, new Map());
  return nodes > MAX_NODES ? formula : inlined;
}

function withRankFormulas(cell: RankCell, replace: Replace): RankCell {
  if (cell.kind !== 'formula') return cell;
  const upper = (to?: Expression | 'N'): typeof to => (to && to !== 'N' ? replace(to) : to);
  return { ...cell, alternatives: cell.alternatives.map(({ from, to }) => ({ from: replace(from), to: upper(to) })) };
}

export const inlineRanks = (cell: RankCell): RankCell => withRankFormulas(cell, inlineCalls);

/** The table with each expression of its cells and conditions replaced. */
export function withFormulas(table: Table, replace: Replace): Table {
  const rowWith = (row: Row): Row => ({
    ...row,
    ranks: withRankFormulas(row.ranks, replace),
    when: row.when && replace(row.when),
  });
  return { ...table, inputs: table.inputs.map(rowWith), outputs: table.outputs.map(rowWith) };
}
