import type { Specification } from '../model/specification.js';
import type { Table } from '../model/table.js';
import { tableWords } from './cell-words.js';
import type { Marked, Markup } from './markup.js';

/** Users' templates read the views, so a field may be added but never changed. docs/rendering.md lists them. */
export interface TableView {
  readonly id: string;
  readonly operators: readonly string[];
  readonly caption: Marked;
  readonly headings: readonly Marked[];
  readonly rows: readonly { readonly name: Marked; readonly cells: readonly Marked[] }[];
}

export function tableView(spec: Specification, table: Table, markup: Markup, linked: boolean): TableView {
  const { id, caption, headings, rows } = tableWords(spec, table);
  return {
    id,
    operators: table.ops,
    caption: markup.words(caption, linked),
    headings: headings.map((heading) => markup.words(heading, linked)),
    rows: rows.map(({ name, cells }) => ({
      name: markup.words(name, linked),
      cells: cells.map((cell) => markup.words(cell, linked)),
    })),
  };
}
