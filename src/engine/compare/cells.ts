import { remember, without } from '../../base/collections.js';
import type { Span } from '../../base/source.js';
import { inlineCalls, inlineRanks, withFormulas } from '../../model/cell-expressions.js';
import { printCell, printCombination, printExpression } from '../../model/print.js';
import { withOperands } from '../../model/rewrite.js';
import type { Parameter, Specification } from '../../model/specification.js';
import type { Expression } from '../../model/steps.js';
import { type Combination, emptyCell, type Row, rowsNaming, type Table } from '../../model/table.js';
import { formatValue } from '../../model/value.js';
import type { Effect, RowInTable, TableContext } from './cells-effect.js';
import { combinationsEffect, ranksEffect, typesEffect } from './cells-effect.js';

type Column = `${'allowed' | 'required'} ${'data types' | 'ranks'}`;

/** What changed: either the column of a cell, or another part of a row or a table. */
type Subject = Column | 'combinations' | 'condition' | 'constant' | 'link' | 'name' | 'row' | 'id' | 'table';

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
type RowPair = readonly [old: Row | undefined, now: Row | undefined];

/** Gives one change if the two sides' texts differ. `effect` is called only if both sides have a text. */
function changeOf(subject: Subject, old: Side, now: Side, effect: () => Effect): Change[] {
  if (old.text === now.text) return [];
  const presence = now.text === undefined ? 'removed' : 'added';
  return [{ subject, old, new: now, effect: old.text === undefined || now.text === undefined ? presence : effect() }];
}

function typesSide({ row, table }: RowInTable): Side {
  const { types: cell } = row;
  if (cell.kind !== 'list') return { text: printCell(cell) || undefined, span: cell.span };
  const { variable, span } = cell;
  const list = printCell({ ...cell, variable: undefined, types: [...cell.types, ...(cell.undeclared ?? [])] });
  if (variable === undefined) return { text: list, span };
  // Only the first row that uses a type variable prints its types, so that a change to them is reported once.
  return { text: rowsNaming(variable, table, row).length > 0 ? variable : `${variable}: ${list}`, span };
}

function ranksSide({ row: { ranks } }: RowInTable): Side {
  return { text: printCell(inlineRanks(ranks)) || undefined, span: ranks.span };
}

/** Moves a row's "required" cells to the place of its "allowed" ones, so that both kinds are compared in one way. */
function asRequired({ row, ...source }: RowInTable): RowInTable {
  const { span, requiredTypes: types = emptyCell(span), requiredRanks: ranks = emptyCell(span) } = row;
  return { ...source, row: { ...row, types, ranks } };
}

function compareRows(old: RowInTable, now: RowInTable): Change[] {
  const part = (subject: Subject, effect: Effect, textOf: (row: Row) => string | undefined): Change[] => {
    const side = ({ row }: RowInTable): Side => ({ text: textOf(row), span: row.span });
    return changeOf(subject, side(old), side(now), () => effect);
  };
  const condition = ({ optional, when }: Row): string | undefined =>
    [optional && 'optional', when && printExpression(inlineCalls(when))].filter(Boolean).join(', ') || undefined;
  const [before, after] = [asRequired(old), asRequired(now)];
  return [
    ...part('name', 'none', ({ name }) => name),
    // A definition may omit the dictionary that a row links to, so links are compared only if both sides have one.
    ...(old.row.dictionary && now.row.dictionary ? part('link', 'none', (row) => `${row.dictionary}/${row.name}`) : []),
    ...part('condition', 'unknown', condition),
    ...part('constant', 'unknown', ({ constant }) => (constant ? 'constant' : undefined)),
    ...changeOf('allowed data types', typesSide(old), typesSide(now), () => typesEffect(old, now)),
    ...changeOf('required data types', typesSide(before), typesSide(after), () => typesEffect(before, after)),
    ...changeOf('allowed ranks', ranksSide(old), ranksSide(now), () => ranksEffect(old, now)),
    ...changeOf('required ranks', ranksSide(before), ranksSide(after), () => ranksEffect(before, after)),
  ];
}

/** Pairs rows by name. With `byPosition`, as for outputs, a renamed row is paired with the one at its position. */
function pairRows(old: readonly Row[] = [], now: readonly Row[] = [], byPosition = false): RowPair[] {
  const isIn = (rows: readonly Row[], row: Row): Row | undefined => rows.find(({ name }) => name === row.name);
  const pairs = now.map((row, index): RowPair => {
    const neighbour = byPosition ? old[index] : undefined;
    return [isIn(old, row) ?? (neighbour && !isIn(now, neighbour) ? neighbour : undefined), row];
  });
  const dropped = old.filter((row) => !pairs.some(([partner]) => partner === row));
  return [...pairs, ...dropped.map((row): RowPair => [row, undefined])];
}

/** Compares the allowed combinations of types. Each side's text lists only the combinations that the other lacks. */
function compareCombinations(old: Table, now: Table): Change[] {
  const printed = (row: Combination): string =>
    printCombination({ ...row, cells: row.cells.map((cell) => ({ ...cell, written: undefined })) });
  const side = ({ combinations = [], span }: Table, other: Table): Side => {
    const own = without(combinations.map(printed), other.combinations?.map(printed) ?? []);
    return { text: own.join(', ') || undefined, span: combinations[0]?.span ?? span };
  };
  const [before, after] = [side(old, now), side(now, old)];
  if (before.text === after.text) return [];
  return [{ subject: 'combinations', old: before, new: after, effect: combinationsEffect(old, now) }];
}

function compareTables(oldSource: TableContext, newSource: TableContext): Change[] {
  const [{ table: old }, { table: now }] = [oldSource, newSource];
  /** A row that only one side has is a single change, which `sideOf` describes. */
  const comparePairs = (pairs: RowPair[], subject: Subject, sideOf: (row: Row) => Side): Change[] =>
    pairs.flatMap(([a, b]) => {
      const side = (row: Row | undefined, { span }: Table): Side => (row ? sideOf(row) : { text: undefined, span });
      const changes =
        a && b
          ? compareRows({ ...oldSource, row: a }, { ...newSource, row: b })
          : changeOf(subject, side(a, old), side(b, now), () => 'unknown');
      return changes.map((change) => ({ ...change, operand: (b ?? a)?.name }));
    });
  const wholeRow = ({ types, ranks, span }: Row): Side => ({ text: `${printCell(types)}; ${printCell(ranks)}`, span });
  const typeCell = ({ types }: Row): Side => ({ text: printCell(types), span: types.span });
  return [
    ...changeOf('id', { text: old.id, span: old.span }, { text: now.id, span: now.span }, () => 'none'),
    ...comparePairs(pairRows(old.inputs, now.inputs), 'row', wholeRow),
    ...comparePairs(pairRows(old.outputs, now.outputs, true), 'row', wholeRow),
    ...comparePairs(pairRows(old.typedAttributes, now.typedAttributes), 'allowed data types', typeCell),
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
  const hidden = [old.kind, now.kind].includes('document') && { typedAttributes: undefined, combinations: undefined };
  for (const op of new Set([...now.operators.keys(), ...old.operators.keys()])) {
    const parameters = [old, now].flatMap(({ operators }) => operators.get(op)?.parameters ?? []);
    const plain = (table: Table): Table =>
      withFormulas({ ...table, ...hidden }, (node) => withoutDefaults(node, parameters));
    const versionIn = ({ operators, dataTypes }: Specification): { side: Side; source?: TableContext } => {
      const operator = operators.get(op);
      const side: Side = { text: operator?.table?.id, span: (operator?.table ?? operator)?.span };
      if (!operator?.table) return { side };
      const absent = operator.parameters.filter((each) => each.optional && each.default === undefined);
      return { side, source: { table: plain(operator.table), dataTypes, absent: absent.map(({ name }) => name) } };
    };
    const [a, b] = [versionIn(old), versionIn(now)];
    const found =
      a.source && b.source ? compareTables(a.source, b.source) : changeOf('table', a.side, b.side, () => 'none');
    const table = b.side.text ?? a.side.text ?? '';
    for (const change of found) {
      const { subject, operand, effect } = change;
      const key = JSON.stringify([table, subject, operand, effect, change.old.text, change.new.text]);
      remember(changes, key, () => ({ ops: [], table, ...change })).ops.push(op);
    }
  }
  return [...changes.values()];
}
