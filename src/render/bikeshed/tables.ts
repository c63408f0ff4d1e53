import type { Part } from '../../english/word-parts.js';
import { argumentNames, type Operator, type Specification } from '../../model/specification.js';
import type { Table } from '../../model/table.js';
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

/** An element of its own in a document, and so a table's combinations are one too. */
export interface BikeshedTable extends Pick<Table, 'id' | 'span' | 'ops'> {
  readonly text: string;
}

/** Each table in Bikeshed's markup, then its combinations if it has any. @throws TemplateError */
export function bikeshedTables(spec: Specification, templates: Templates): Map<Table, BikeshedTable[]> {
  // A link must name a method as the document declares it.
  const declared = { ...spec, operators: new Map([...spec.operators, ...(spec.linked?.operators ?? [])]) };
  const engine = createEngine(templates, { folder: 'bikeshed', escapeHtml: false });
  const elementsOf = (table: Table): BikeshedTable[] => {
    const { id, span, ops } = table;
    const main = { id, span, ops, text: engine('table', viewOf(declared, table)) };
    const words = table.combinations && tableWords(declared, table).combinations;
    if (!words) return [main];
    const view = combinationsView(words, (parts) => bikeshedMarkup(parts, declared.links));
    const text = engine('combinations', { ...view, id: attributeValue(words.id) });
    return [main, { id: words.id, span, ops, text }];
  };
  return new Map(spec.tables.map((table) => [table, elementsOf(table)]));
}
