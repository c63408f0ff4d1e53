import { tracked } from '../../base/progress.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import { inlineRanks } from '../../model/cell-expressions.js';
import { printCell } from '../../model/print.js';
import { argumentNames, type Specification } from '../../model/specification.js';
import type { Table } from '../../model/table.js';
import { columnOf, parseRanks, parseTypes } from '../../read/bikeshed/tables/parse-cell.js';
import { createEngine, type Templates } from '../engine.js';
import { type TableView, tableView } from '../table-view.js';
import { bikeshedMarkup, escapeAttribute, methodTarget } from './markup.js';

const attributeValue = (id: string): string => (/^[^\s"'=<>`&[]+$/.test(id) ? id : `"${escapeAttribute(id)}"`);

/** Users' templates read these fields, which docs/templates.md lists. A field may be added, but never changed. */
function templateData({ links, operators }: Specification, view: TableView<string>): object {
  const targets = view.operators
    .flatMap((op) => operators.get(op) ?? [])
    .map((operator) => methodTarget(`${operator.name}(${argumentNames(operator).join(', ')})`, links));
  return {
    id: attributeValue(view.id),
    operators: view.operators,
    linkFor: links.interface ? escapeAttribute(targets.join(', ')) : '',
    caption: view.caption,
    methods: view.operators.map((name) => bikeshedMarkup([{ kind: 'method', name, text: `${name}()` }], links)),
    headings: view.headings,
    rows: view.rows.map(({ name, cells }) => ({ name, cells })),
  };
}

/** Parses each rendered cell as a document's cell is parsed, and reports those that then differ from their definition. */
function misreadCells(table: Table, { headings, rows }: TableView<string>): Finding[] {
  const columns = headings.slice(1).map((markup) => columnOf({ markup }));
  return [...table.inputs, ...table.outputs].flatMap((row, index) =>
    columns.flatMap((column = 'name', at) => {
      const cell = column === 'name' ? undefined : { ...row, ranks: inlineRanks(row.ranks) }[column];
      if (!cell || cell.kind === 'open') return [];
      const markup = rows[index]?.cells[at] ?? '';
      const read = (/types/i.test(column) ? parseTypes : parseRanks)({ markup, span: cell.span });
      if (read && printCell(read) === printCell(cell)) return [];
      const fault = read ? `would read back as \`${printCell(read)}\`` : 'could not be read back';
      const message = `In a Bikeshed table, this cell ${fault}. Simplify it, or give --force to write it anyway.`;
      return newFinding('not-written', cell.span, message, { ops: table.ops });
    }),
  );
}

/** One `<table>` element. A definition with combinations of type variables gives two of these. */
export interface BikeshedTable extends Pick<Table, 'id' | 'span' | 'ops'> {
  readonly text: string;
  /** Gives an error for each cell that would not read back as its definition. */
  misread(): Finding[];
}

/** Renders each table in Bikeshed's markup, followed by its table of combinations if it has one. @throws TemplateError */
export function bikeshedTables(spec: Specification, templates: Templates): Map<Table, BikeshedTable[]> {
  // A link must have the method's arguments as the document's WebIDL declares them, so the document's operators win.
  const declared = { ...spec, operators: new Map([...spec.operators, ...(spec.linked?.operators ?? [])]) };
  const engine = createEngine(templates, 'bikeshed');
  const elementsOf = (table: Table): BikeshedTable[] => {
    const { id, span, ops } = table;
    const view = tableView(declared, table, (parts) => bikeshedMarkup(parts, declared.links));
    const text = engine('table', templateData(declared, view));
    const main = { id, span, ops, text, misread: () => misreadCells(table, view) };
    const { combinations } = view;
    if (!combinations) return [main];
    const second = engine('combinations', { ...combinations, id: attributeValue(combinations.id) });
    return [main, { id: combinations.id, span, ops, text: second, misread: () => [] }];
  };
  return new Map(Array.from(tracked('Rendering', spec.tables), (table) => [table, elementsOf(table)]));
}
