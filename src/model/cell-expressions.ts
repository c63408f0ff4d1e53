import { withOperands } from './rewrite.js';
import { type Expression, operandsOf } from './steps.js';
import { type RankCell, type Row, sameAsNames, type Table, type TypeCell } from './table.js';

type Bindings = ReadonlyMap<string, Expression>;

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
  if (cell.kind === 'exactly') return [cell.rank];
  return cell.kind === 'between' ? [cell.min, ...(cell.max ? [cell.max] : [])] : [];
}

export function namesInCell(cell: TypeCell | RankCell): string[] {
  return [...sameAsNames(cell), ...expressionsIn(cell).flatMap(freeNames)];
}

class Inliner {
  private nodes = 0;

  get exhausted(): boolean {
    return this.nodes > MAX_NODES;
  }

  substitute(node: Expression, bindings: Bindings): Expression {
    const inner = (operand: Expression): Expression => this.substitute(operand, bindings);
    if (this.nodes++ > MAX_NODES) return node;
    switch (node.kind) {
      case 'name': {
        const value = bindings.get(node.name);
        // The value has been substituted already. It is traversed again only to count its nodes towards the limit.
        return value ? this.substitute(value, new Map()) : node;
      }
      case 'comprehension': {
        const taken = [...bindings].flatMap(([name, value]) => (name === node.variable ? [] : freeNames(value)));
        let { variable } = node;
        while (taken.includes(variable)) variable += '_';
        const local = new Map(bindings).set(node.variable, { kind: 'name', name: variable, span: node.span });
        const [item, filter] = [this.substitute(node.item, local), node.filter && this.substitute(node.filter, local)];
        return { ...node, variable, list: inner(node.list), item, filter };
      }
      case 'call':
        return this.result(node, node.args.map(inner));
      default:
        return withOperands(node, inner);
    }
  }

  /** Inlines a function's result. Its `require` steps are dropped, since they don't affect the value. */
  private result(call: Extract<Expression, { kind: 'call' }>, args: readonly Expression[]): Expression {
    const { routine, span } = call;
    const bindings = new Map(args.map((value, index) => [routine.parameters[index] ?? '', value]));
    for (const step of routine.body) {
      if (step.kind === 'return') return this.substitute(step.value, bindings);
      if (step.kind === 'assign' && step.target.kind === 'name') {
        bindings.set(step.target.name, this.substitute(step.value, bindings));
      } else if (step.kind === 'unpack') {
        const list = this.substitute(step.value, bindings);
        for (const [value, name] of step.names.entries()) {
          bindings.set(name, { kind: 'index', list, index: { kind: 'literal', value, span }, span });
        }
      }
    }
    return call;
  }
}

/**
 * Inlines the shared functions in a cell's expression, since the reader of a table cannot look them up. If the result
 * would be too large, it returns `node`.
 */
export function inlineCalls(node: Expression): Expression {
  const inliner = new Inliner();
  const inlined = inliner.substitute(node, new Map());
  return inliner.exhausted ? node : inlined;
}

type Replace = (node: Expression) => Expression;

function withRankFormulas(cell: RankCell, replace: Replace): RankCell {
  if (cell.kind === 'exactly') return { ...cell, rank: replace(cell.rank) };
  return cell.kind === 'between' ? { ...cell, min: replace(cell.min), max: cell.max && replace(cell.max) } : cell;
}

export function inlineRanks(cell: RankCell): RankCell {
  return withRankFormulas(cell, inlineCalls);
}

/** The table with each expression of its cells and conditions replaced. */
export function withFormulas(table: Table, replace: Replace): Table {
  const rowWith = (row: Row): Row => ({
    ...row,
    ranks: withRankFormulas(row.ranks, replace),
    when: row.when && replace(row.when),
  });
  return { ...table, inputs: table.inputs.map(rowWith), outputs: table.outputs.map(rowWith) };
}
