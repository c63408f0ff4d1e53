import type { Part } from '../english/word-parts.js';
import type { Specification } from '../model/specification.js';
import type { Table } from '../model/table.js';
import { type CombinationWords, tableWords } from './cell-words.js';
import type { Marked, Markup } from './markup.js';

/** Users' templates read the views, so a field may be added but never changed. docs/templates.md lists them. */
export interface TableView {
  readonly id: string;
  readonly operators: readonly string[];
  readonly caption: Marked;
  readonly headings: readonly Marked[];
  readonly rows: readonly {
    readonly name: Marked;
    readonly cells: readonly Marked[];
    readonly shortCells: readonly Marked[];
  }[];
  readonly variables: readonly { readonly name: Marked; readonly types: Marked }[];
  readonly combinations: CombinationsView | null;
}

interface CombinationsView {
  readonly id: string;
  readonly caption: Marked;
  readonly headings: readonly Marked[];
  readonly rows: readonly (readonly Marked[])[];
}

export function combinationsView(
  { id, caption, headings, rows }: CombinationWords,
  mark: (parts: readonly Part[]) => Marked,
): CombinationsView {
  return { id, caption: mark(caption), headings: headings.map(mark), rows: rows.map((cells) => cells.map(mark)) };
}

export function tableView(spec: Specification, table: Table, markup: Markup, linked: boolean): TableView {
  const { id, caption, headings, rows, variables, combinations } = tableWords(spec, table, linked);
  const mark = (parts: readonly Part[]): Marked => markup.words(parts, linked);
  return {
    id,
    operators: table.ops,
    caption: mark(caption),
    headings: headings.map(mark),
    rows: rows.map(({ name, cells, shortCells }) => ({
      name: mark(name),
      cells: cells.map(mark),
      shortCells: shortCells.map(mark),
    })),
    variables: variables.map(({ name, types }) => ({ name: mark(name), types: mark(types) })),
    combinations: combinations ? combinationsView(combinations, mark) : null,
  };
}
