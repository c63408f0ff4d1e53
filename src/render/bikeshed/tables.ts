import { argumentNames, type Specification } from '../../model/specification.js';
import type { Row, Table } from '../../model/table.js';
import { createEngine, type Templates } from '../engine.js';
import { type TableView, tableView } from '../table-view.js';
import { bikeshedMarkup, escapeAttribute, methodTarget } from './markup.js';

const attributeValue = (id: string): string => (/^[^\s"'=<>`&[]+$/.test(id) ? id : `"${escapeAttribute(id)}"`);

/** One `<table>` element. A definition with combinations of type variables gives two of these. */
export interface BikeshedTable extends Pick<Table, 'id' | 'span' | 'ops'> {
  readonly text: string;
  /** The operands' rows, which `view` words. A table of combinations has none. */
  readonly rows: readonly Row[];
  readonly view: TableView<string>;
}

/** Makes a function that renders a table, followed by its table of combinations if it has one. It throws FindingError. */
export function bikeshedTables(spec: Specification, templates: Templates): (table: Table) => BikeshedTable[] {
  const { links } = spec;
  // A link must have the method's arguments as the document's WebIDL declares them, so the document's operators win.
  const operators = new Map([...spec.operators, ...(spec.linked?.operators ?? [])]);
  const engine = createEngine(templates, 'bikeshed');
  return (table) => {
    const { id, span, ops } = table;
    const view = tableView({ ...spec, operators }, table, (parts) => bikeshedMarkup(parts, links));
    const targets = ops
      .flatMap((op) => operators.get(op) ?? [])
      .map((operator) => methodTarget(`${operator.name}(${argumentNames(operator).join(', ')})`, links));
    // Users' templates read these fields, which docs/templates.md lists. A field may be added, but never changed.
    const text = engine('table', {
      ...view,
      id: attributeValue(id),
      linkFor: links.interface ? escapeAttribute(targets.join(', ')) : '',
      methods: ops.map((name) => bikeshedMarkup([{ kind: 'method', name, text: `${name}()` }], links)),
    });
    const main = { id, span, ops, text, rows: [...table.inputs, ...table.outputs], view };
    const { combinations } = view;
    if (!combinations) return [main];
    const second = engine('combinations', { ...combinations, id: attributeValue(combinations.id) });
    return [main, { ...main, id: combinations.id, text: second, rows: [] }];
  };
}
