import type { Part } from '../../english/word-parts.js';
import { argumentNames, type Operator, type Specification } from '../../model/specification.js';
import type { Table } from '../../model/table.js';
import { tableWords } from '../cell-words.js';
import { createEngine, type Templates } from '../engine.js';
import { bikeshedMarkup, escapeAttribute, methodTarget } from './markup.js';

function signatureOf(operator: Operator): string {
  return `${operator.name}(${argumentNames(operator).join(', ')})`;
}

/** Users' templates read this, so a field may be added but never changed. docs/bikeshed.md lists them. */
function viewOf(spec: Specification, table: Table): object {
  const { links, operators } = spec;
  const markup = (parts: readonly Part[]): string => bikeshedMarkup(parts, links);
  const { id, caption, headings, rows } = tableWords(spec, table);
  const methods = table.ops.flatMap((op) => operators.get(op) ?? []).map(signatureOf);
  return {
    id: /^[^\s"'=<>`&[]+$/.test(id) ? id : `"${escapeAttribute(id)}"`,
    operators: table.ops,
    linkFor: links.interface ? escapeAttribute(methods.map((method) => methodTarget(method, links)).join(', ')) : '',
    caption: markup(caption),
    methods: table.ops.map((name) => markup([{ kind: 'method', name, text: `${name}()` }])),
    headings: headings.map(markup),
    rows: rows.map(({ name, cells }) => ({ name: markup(name), cells: cells.map(markup) })),
  };
}

/** Each table in Bikeshed's markup. @throws TemplateError */
export function bikeshedTables(spec: Specification, templates: Templates): Map<Table, string> {
  // A link must name a method as the document declares it.
  const declared = { ...spec, operators: new Map([...spec.operators, ...(spec.linked?.operators ?? [])]) };
  const engine = createEngine(templates, { folder: 'bikeshed', escapeHtml: false });
  return new Map(spec.tables.map((table) => [table, engine('table', viewOf(declared, table))]));
}
