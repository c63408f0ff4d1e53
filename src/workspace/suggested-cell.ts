import { type Memo, MemoKey } from '../base/memo.js';
import { lineAround, type Span, spanAt, textOf } from '../base/source.js';
import { exactCell } from '../engine/prove/tighter-cells.js';
import { type Finding, isError } from '../findings/finding.js';
import { printCell } from '../model/print.js';
import { variableIn } from '../model/table.js';
import { bikeshedMarkup } from '../render/bikeshed/markup.js';
import { tableView } from '../render/table-view.js';
import type { Proved } from '../rules/shared/evidence.js';

const CELLS = new MemoKey<ReturnType<typeof exactCell>>();

/** Quotes a formula that stands in a YAML flow mapping (`{ }`), where its commas would otherwise separate entries. */
function inYaml(text: string, span: Span): string {
  const before = span.file.text.slice(lineAround(span).start, span.start);
  return /^[^[].*,/.test(text) && before.includes('{') && !/["']$/.test(before) ? `"${text}"` : text;
}

/**
 * For an error at a table cell, suggests the cell that the steps imply. It is only a suggestion, because the steps may
 * be what is wrong.
 */
export function withSuggestedCell(finding: Finding, { proof, spec, operator, bounds }: Proved, memo: Memo): Finding {
  const { table } = operator;
  const { span } = finding;
  const rows = table && isError(finding) ? [...table.inputs, ...table.outputs] : [];
  const row = rows.find(({ types, ranks }) => span === types.span || span === ranks.span);
  if (!table || !row) return finding;
  const column = span === row.types.span ? 'types' : 'ranks';
  // Replacing a type variable would break the tie between this operand and the others that use the variable.
  if (variableIn(row[column])) return finding;
  const key = `${spec.file.path} ${operator.name} ${row.name} ${column}`;
  const cell = memo.get(CELLS, key, [proof], () => exactCell({ universe: spec, operator, bounds }, row, column));
  if (!cell || printCell(cell) === printCell(row[column])) return finding;

  const inDocument = (): string => {
    const swap = (each: typeof row): typeof row => (each === row ? { ...row, [column]: cell } : each);
    const swapped = { ...table, inputs: table.inputs.map(swap), outputs: table.outputs.map(swap) };
    const words = tableView(spec, swapped, (parts) => parts);
    const cells = words.rows[rows.indexOf(row)]?.cells ?? [];
    return bikeshedMarkup(cells[column === 'types' ? 0 : cells.length / 2] ?? [], spec.links);
  };
  const text = /\.ya?ml$/i.test(span.file.path) ? inYaml(printCell(cell), span) : inDocument();
  const edit = { span: spanAt(span.file, span.start, span.start + textOf(span).trimEnd().length), text };
  const title = `If the steps are right, the cell is \`${printCell(cell)}\``;
  return { ...finding, suggestion: { title, edits: [edit] } };
}
