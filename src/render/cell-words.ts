import { conditionWords, expressionWords, Level, type Scope } from '../english/expression-words.js';
import { dataType, joined, type Part, term, text } from '../english/word-parts.js';
import { inlineCalls, inlineRanks } from '../model/cell-expressions.js';
import type { Specification } from '../model/specification.js';
import type { RankCell, Row, Table, TypeCell } from '../model/table.js';

export interface RowWords {
  readonly name: readonly Part[];
  /** One for each heading but the first. */
  readonly cells: readonly (readonly Part[])[];
}

/** A table as its reader sees it, in no particular format. */
export interface TableWords {
  readonly id: string;
  readonly caption: readonly Part[];
  /** Five, or three where the specification requires nothing of implementations. */
  readonly headings: readonly (readonly Part[])[];
  /** Inputs, then outputs. */
  readonly rows: readonly RowWords[];
}

const ANY_RANK = term('any rank', 'N');

/** An operand with no required cell must be supported in all that it allows. */
const AS_ALLOWED = [text('as allowed')];

export function tableWords(spec: Specification, table: Table): TableWords {
  const scope = scopeOf(spec, table);
  const required = spec.tables.some(statesRequired);
  const shown = <Cell>(cells: readonly Cell[]): readonly Cell[] =>
    cells.filter((_, index) => required || index % 2 === 0);
  const headings = shown(['allowed data types', 'required data types', 'allowed ranks', 'required ranks'] as const);
  const rowWords = (row: Row): RowWords => ({
    name: rowName(row, table, scope),
    cells: shown([
      typeCellWords(row.types, table, scope),
      row.requiredTypes ? typeCellWords(row.requiredTypes, table, scope) : AS_ALLOWED,
      rankCellWords(inlineRanks(row.ranks), table, scope),
      row.requiredRanks ? rankCellWords(row.requiredRanks, table, scope) : AS_ALLOWED,
    ]),
  });
  return {
    id: table.id,
    caption: captionWords(table),
    headings: [[text('operand')], ...headings.map((heading) => [term(heading)])],
    rows: [...table.inputs, ...table.outputs].map(rowWords),
  };
}

export function statesRequired({ inputs, outputs }: Table): boolean {
  return [...inputs, ...outputs].some((row) => row.requiredTypes || row.requiredRanks);
}

/** Links each name that a cell of `table` may use. */
function scopeOf(spec: Specification, table: Table): Scope {
  const operators = table.ops.flatMap((op) => spec.operators.get(op) ?? []);
  const dictionaryOf = (name: string): string | undefined =>
    table.inputs.find((row) => row.name === name)?.dictionary ??
    operators.find(({ parameters }) => parameters.some((each) => each.name === name && each.inOptions))?.options
      ?.dictionary;
  return {
    dataTypes: spec.dataTypes,
    named: (name) => ({ kind: 'argument', text: name, dictionary: dictionaryOf(name) }),
  };
}

function captionWords({ caption, ops }: Table): Part[] {
  if (caption !== undefined) return [text(caption)];
  const methods = ops.map((name): Part[] => [{ kind: 'method', name, text: `${name}()` }]);
  return [text('Tensor limits for '), ...joined(methods, '/')];
}

function inputWords(name: string, table: Table, scope: Scope): Part[] {
  const variadic = table.inputs.some((row) => row.name === name && row.variadic);
  return variadic ? [scope.named(name), text("'s "), term('items')] : [scope.named(name)];
}

function rowName(row: Row, table: Table, scope: Scope): Part[] {
  if (table.inputs.includes(row)) return inputWords(row.name, table, scope);
  const name: Part = { kind: 'local', text: row.name };
  return row.when ? [name, text(' if '), ...conditionWords(inlineCalls(row.when), scope)] : [name];
}

function typeCellWords(cell: TypeCell, table: Table, scope: Scope): readonly Part[] {
  switch (cell.kind) {
    case 'any':
      return [term('any data type', 'any')];
    case 'list':
      return joined(
        cell.types.map((name) => [dataType(name)]),
        ', ',
      );
    case 'same':
      return [term('same type as', 'same as'), text(' '), ...inputWords(cell.as, table, scope)];
    case 'open':
      return [text(cell.text)];
  }
}

function rankCellWords(cell: RankCell, table: Table, scope: Scope): readonly Part[] {
  switch (cell.kind) {
    case 'range':
      if (cell.max === undefined) return cell.min === 0 ? [ANY_RANK] : [text(`${cell.min} to `), ANY_RANK];
      return [text(cell.min === cell.max ? `${cell.min}` : `${cell.min} to ${cell.max}`)];
    case 'same':
      return [term('same rank as', 'same as'), text(' '), ...inputWords(cell.as, table, scope)];
    case 'exactly':
      return expressionWords(cell.rank, scope);
    case 'between': {
      const max = cell.max ? expressionWords(cell.max, scope, Level.sum) : [ANY_RANK];
      return [...expressionWords(cell.min, scope, Level.sum), text(' to '), ...max];
    }
    case 'open':
      return [text(cell.text)];
  }
}
