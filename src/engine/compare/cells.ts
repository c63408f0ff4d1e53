import type { Span } from '../../base/source.js';
import { inlineCalls, inlineRanks, withFormulas } from '../../model/cell-expressions.js';
import { printCombination, printExpression, printRankCell, printTypeCell } from '../../model/print.js';
import { withOperands } from '../../model/rewrite.js';
import type { Parameter, Specification } from '../../model/specification.js';
import type { Expression } from '../../model/steps.js';
import { type RankCell, type Row, rowsNaming, type Table, type TypeCell } from '../../model/table.js';
import { formatValue } from '../../model/value.js';
import {
  type CellInTable,
  combinationsEffect,
  type Effect,
  ranksEffect,
  type TableContext,
  typesEffect,
} from './cells-effect.js';

/** What changed: either the column of a cell, or another part of a row or a table. */
type Subject =
  | 'allowed data types'
  | 'required data types'
  | 'allowed ranks'
  | 'required ranks'
  | 'combinations'
  | 'condition'
  | 'constant'
  | 'link'
  | 'name'
  | 'row'
  | 'id'
  | 'table';

export interface Side {
  /** The text is absent if this version has no such cell, row or table. */
  readonly text?: string;
  /** The place of the cell, or of what would contain it. It is absent only if this version lacks the operator. */
  readonly span?: Span;
}

export interface CellChange {
  /** Operators that share a table share one change, so it lists them all. */
  readonly ops: readonly string[];
  readonly table: string;
  readonly operand?: string;
  readonly subject: Subject;
  readonly old: Side;
  readonly new: Side;
  readonly effect: Effect | 'added' | 'removed';
}

type Change = Omit<CellChange, 'ops' | 'table'>;
type Pair<Item> = readonly [old: Item, now: Item];

function changeOf(subject: Subject, old: Side, now: Side, effect: () => Effect): Change[] {
  if (old.text === now.text) return [];
  const presence = now.text === undefined ? 'removed' : 'added';
  return [{ subject, old, new: now, effect: old.text === undefined || now.text === undefined ? presence : effect() }];
}

function compareRows(rows: Pair<Row>, sources: Pair<TableContext>): Change[] {
  const part = (subject: Subject, effect: Effect, textOf: (row: Row) => string | undefined): Change[] => {
    const side = (index: 0 | 1): Side => ({ text: textOf(rows[index]), span: rows[index].span });
    return changeOf(subject, side(0), side(1), () => effect);
  };
  const column = <Cell extends TypeCell | RankCell>(
    subject: Subject,
    pick: (row: Row) => Cell | undefined,
    textOf: (cell: Cell, row: Row, source: TableContext) => string,
    effect: (old: CellInTable<Cell>, now: CellInTable<Cell>) => Effect,
  ): Change[] => {
    const [old, now] = rows.map(pick);
    const side = (cell: Cell | undefined, index: 0 | 1): Side => ({
      text: (cell && textOf(cell, rows[index], sources[index])) || undefined,
      span: (cell ?? rows[index]).span,
    });
    const placed = (cell: Cell, index: 0 | 1): CellInTable<Cell> => ({ ...sources[index], row: rows[index], cell });
    return changeOf(subject, side(old, 0), side(now, 1), () =>
      old && now ? effect(placed(old, 0), placed(now, 1)) : 'unknown',
    );
  };
  const types = (cell: TypeCell, row: Row, { table }: TableContext): string => {
    if (cell.kind !== 'list') return printTypeCell(cell);
    const list = printTypeCell({ ...cell, variable: undefined, types: [...cell.types, ...(cell.undeclared ?? [])] });
    if (cell.variable === undefined) return list;
    // Only the first row that uses a type variable prints its types, so that a change to them is reported once.
    return rowsNaming(cell.variable, table, row).length > 0 ? cell.variable : `${cell.variable}: ${list}`;
  };
  const condition = ({ optional, when }: Row): string | undefined =>
    [optional && 'optional', when && printExpression(inlineCalls(when))].filter(Boolean).join(', ') || undefined;
  const ranks = (cell: RankCell): string => printRankCell(inlineRanks(cell));
  return [
    ...part('name', 'none', ({ name }) => name),
    // A definition may omit the dictionary that a row links to, so links are compared only if both sides have one.
    ...(rows.every((row) => row.dictionary) ? part('link', 'none', (row) => `${row.dictionary}/${row.name}`) : []),
    ...part('condition', 'unknown', condition),
    ...part('constant', 'unknown', ({ constant }) => (constant ? 'constant' : undefined)),
    ...column('allowed data types', (row) => row.types, types, typesEffect),
    ...column<TypeCell>('required data types', (row) => row.requiredTypes, types, typesEffect),
    ...column('allowed ranks', (row) => row.ranks, ranks, ranksEffect),
    ...column<RankCell>('required ranks', (row) => row.requiredRanks, ranks, ranksEffect),
  ].map((change) => ({ ...change, operand: rows[1].name }));
}

/** Pairs rows by name. With `byPosition`, as for outputs, a renamed row is paired with the one at its position. */
function pairRows([old, now]: Pair<readonly Row[]>, byPosition: boolean): Pair<Row | undefined>[] {
  const isIn = (rows: readonly Row[], row: Row): Row | undefined => rows.find(({ name }) => name === row.name);
  const pairs = now.map((row, index): Pair<Row | undefined> => {
    const neighbour = byPosition ? old[index] : undefined;
    return [isIn(old, row) ?? (neighbour && !isIn(now, neighbour) ? neighbour : undefined), row];
  });
  const dropped = old.filter((row) => !pairs.some(([partner]) => partner === row));
  return [...pairs, ...dropped.map((row): Pair<Row | undefined> => [row, undefined])];
}

/** Compares the allowed combinations of types. Each side's text lists only the combinations that the other lacks. */
function compareCombinations(old: Table, now: Table): Change[] {
  const textsOf = ({ combinations = [] }: Table): string[] =>
    combinations.map((row) =>
      printCombination({ ...row, cells: row.cells.map((cell) => ({ ...cell, written: undefined })) }),
    );
  const side = (table: Table, other: Table): Side => {
    const shared = new Set(textsOf(other));
    const own = textsOf(table).filter((text) => !shared.has(text));
    return { text: own.join(', ') || undefined, span: (table.combinations?.[0] ?? table).span };
  };
  const [before, after] = [side(old, now), side(now, old)];
  if (before.text === after.text) return [];
  return [{ subject: 'combinations', old: before, new: after, effect: combinationsEffect(old, now) }];
}

/** Compares paired rows. A row that only one side has is a single change, which `sideOf` describes. */
function comparePairs(
  pairs: Pair<Row | undefined>[],
  sources: Pair<TableContext>,
  subject: Subject,
  sideOf: (row: Row) => Side,
): Change[] {
  return pairs.flatMap(([a, b]) => {
    if (a && b) return compareRows([a, b], sources);
    const side = (row: Row | undefined, { table }: TableContext): Side =>
      row ? sideOf(row) : { text: undefined, span: table.span };
    const changes = changeOf(subject, side(a, sources[0]), side(b, sources[1]), () => 'unknown');
    return changes.map((change) => ({ ...change, operand: (a ?? b)?.name }));
  });
}

function compareTables(sources: Pair<TableContext>): Change[] {
  const [{ table: old }, { table: now }] = sources;
  const operands = [...pairRows([old.inputs, now.inputs], false), ...pairRows([old.outputs, now.outputs], true)];
  const attributes = pairRows([old.typedAttributes ?? [], now.typedAttributes ?? []], false);
  const wholeRow = ({ types, ranks, span }: Row): Side => ({
    text: `${printTypeCell(types)}; ${printRankCell(ranks)}`,
    span,
  });
  const typeCell = ({ types }: Row): Side => ({ text: printTypeCell(types), span: types.span });
  return [
    ...changeOf('id', { text: old.id, span: old.span }, { text: now.id, span: now.span }, () => 'none'),
    ...comparePairs(operands, sources, 'row', wholeRow),
    ...comparePairs(attributes, sources, 'allowed data types', typeCell),
    ...compareCombinations(old, now),
  ];
}

/** Rewrites "x if x is given, otherwise D" to `x` where D is x's default. Documents spell out list defaults so. */
function withoutDefaults(node: Expression, parameters: readonly Parameter[]): Expression {
  if (node.kind === 'conditional' && node.ifTrue.kind === 'name') {
    const { name } = node.ifTrue;
    const value = parameters.find((each) => each.name === name && each.default !== undefined)?.default;
    const isGiven = node.test.kind === 'given' && printExpression(node.test.operand) === name;
    if (isGiven && value !== undefined && formatValue(value) === printExpression(node.ifFalse)) return node.ifTrue;
  }
  return withOperands(node, (operand) => withoutDefaults(operand, parameters));
}

/** Compares cells by their printed text, operator by operator, since tables may be split, merged or renamed. */
export function compareCells(old: Specification, now: Specification): CellChange[] {
  const changes = new Map<string, CellChange & { ops: string[] }>();
  // A document's table can't express typed attributes or combinations, so they are ignored if either side is one.
  const hasDocument = old.kind === 'document' || now.kind === 'document';
  const shown = (table: Table): Table =>
    hasDocument ? { ...table, typedAttributes: undefined, combinations: undefined } : table;
  for (const op of new Set([...now.operators.keys(), ...old.operators.keys()])) {
    const parameters = [old, now].flatMap(({ operators }) => operators.get(op)?.parameters ?? []);
    const plain = (table: Table): Table => withFormulas(shown(table), (node) => withoutDefaults(node, parameters));
    const [a, b] = [old, now].map(({ operators, dataTypes }) => {
      const operator = operators.get(op);
      const side: Side = { text: operator?.table?.id, span: (operator?.table ?? operator)?.span };
      const absent = (operator?.parameters ?? [])
        .filter((each) => each.optional && each.default === undefined)
        .map(({ name }) => name);
      return { side, source: operator?.table && { table: plain(operator.table), dataTypes, absent } };
    });
    if (!a || !b) continue;
    const found =
      a.source && b.source ? compareTables([a.source, b.source]) : changeOf('table', a.side, b.side, () => 'none');
    const table = b.side.text ?? a.side.text ?? '';
    for (const change of found) {
      const { subject, operand, effect } = change;
      const key = JSON.stringify([table, subject, operand, effect, change.old.text, change.new.text]);
      const shared = changes.get(key) ?? { ops: [], table, ...change };
      shared.ops.push(op);
      changes.set(key, shared);
    }
  }
  return [...changes.values()];
}
