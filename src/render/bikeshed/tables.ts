import type { Part } from '../../english/word-parts.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import { inlineRanks } from '../../model/cell-expressions.js';
import { printCell } from '../../model/print.js';
import { argumentNames, type Operator, type Specification } from '../../model/specification.js';
import type { Table } from '../../model/table.js';
import { columnOf } from '../../read/bikeshed/tables/columns.js';
import { parseRanks, parseTypes } from '../../read/bikeshed/tables/parse-cell.js';
import { tableWords } from '../cell-words.js';
import { createEngine, type Templates } from '../engine.js';
import { combinationsView } from '../table-view.js';
import { bikeshedMarkup, escapeAttribute, methodTarget } from './markup.js';

function signatureOf(operator: Operator): string {
  return `${operator.name}(${argumentNames(operator).join(', ')})`;
}

const attributeValue = (id: string): string => (/^[^\s"'=<>`&[]+$/.test(id) ? id : `"${escapeAttribute(id)}"`);

/** Users' templates read this, so a field may be added but never changed. docs/templates.md lists them. */
function viewOf(spec: Specification, table: Table): object {
  const { links, operators } = spec;
  const markup = (parts: readonly Part[]): string => bikeshedMarkup(parts, links);
  const { id, caption, headings, rows } = tableWords(spec, table);
  const methods = table.ops.flatMap((op) => operators.get(op) ?? []).map(signatureOf);
  return {
    id: attributeValue(id),
    operators: table.ops,
    linkFor: links.interface ? escapeAttribute(methods.map((method) => methodTarget(method, links)).join(', ')) : '',
    caption: markup(caption),
    methods: table.ops.map((name) => markup([{ kind: 'method', name, text: `${name}()` }])),
    headings: headings.map(markup),
    rows: rows.map(({ name, cells }) => ({ name: markup(name), cells: cells.map(markup) })),
  };
}

/** Reads each cell of the table back as a document's reader would, and reports those that then say something else. */
function misreadCells(spec: Specification, table: Table): Finding[] {
  const { headings, rows } = tableWords(spec, table);
  const columns = headings.slice(1).map((parts) => columnOf({ markup: bikeshedMarkup(parts, spec.links) }));
  return [...table.inputs, ...table.outputs].flatMap((row, index) =>
    columns.flatMap((column = 'name', at) => {
      const cell = column === 'name' ? undefined : { ...row, ranks: inlineRanks(row.ranks) }[column];
      if (!cell || cell.kind === 'open') return [];
      const markup = bikeshedMarkup(rows[index]?.cells[at] ?? [], spec.links);
      const read = (/types/i.test(column) ? parseTypes : parseRanks)({ markup, span: cell.span });
      if (read && printCell(read) === printCell(cell)) return [];
      const fault = read ? `would read back as \`${printCell(read)}\`` : 'could not be read back';
      const message = `In a Bikeshed table, this cell ${fault}. Simplify it, or give --force to write it anyway.`;
      return newFinding('not-written', cell.span, message, { ops: table.ops });
    }),
  );
}

/** An element of its own in a document, and so a table's combinations are one too. */
export interface BikeshedTable extends Pick<Table, 'id' | 'span' | 'ops'> {
  readonly text: string;
  /** An error for each cell that would not read back as its definition. */
  misread(): Finding[];
}

/** Each table in Bikeshed's markup, then its combinations if it has any. @throws TemplateError */
export function bikeshedTables(spec: Specification, templates: Templates): Map<Table, BikeshedTable[]> {
  // A link must name a method as the document declares it.
  const declared = { ...spec, operators: new Map([...spec.operators, ...(spec.linked?.operators ?? [])]) };
  const engine = createEngine(templates, { folder: 'bikeshed', escapeHtml: false });
  const elementsOf = (table: Table): BikeshedTable[] => {
    const { id, span, ops } = table;
    const main = {
      id,
      span,
      ops,
      text: engine('table', viewOf(declared, table)),
      misread: () => misreadCells(declared, table),
    };
    const words = table.combinations && tableWords(declared, table).combinations;
    if (!words) return [main];
    const view = combinationsView(words, (parts) => bikeshedMarkup(parts, declared.links));
    const text = engine('combinations', { ...view, id: attributeValue(words.id) });
    return [main, { id: words.id, span, ops, text, misread: () => [] }];
  };
  return new Map(spec.tables.map((table) => [table, elementsOf(table)]));
}
