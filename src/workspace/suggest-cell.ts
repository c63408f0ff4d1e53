import { lineAround, type Span, spanAt, textOf } from '../base/source.js';
import type { Runnable } from '../engine/symbolic/run-operator.js';
import { type Finding, isError } from '../findings/finding.js';
import { printCell } from '../model/print.js';
import type { Specification } from '../model/specification.js';
import { variableIn } from '../model/table.js';
import { bikeshedMarkup } from '../render/bikeshed/markup.js';
import { tableWords } from '../render/cell-words.js';
import type { Questions } from './questions.js';

/** Inside `{ }`, YAML would split a formula at its commas. */
function inYaml(text: string, span: Span): string {
  const before = span.file.text.slice(lineAround(span).start, span.start);
  return /^[^[].*,/.test(text) && before.includes('{') && !/["']$/.test(before) ? `"${text}"` : text;
}

/** Where a proof's finding stands at a cell, it offers the cell that the steps give. The steps may be at fault instead. */
export function withSuggestedCell(
  finding: Finding,
  operator: Runnable,
  spec: Specification,
  questions: Questions,
): Finding {
  const { table } = operator;
  const { span } = finding;
  const rows = table && isError(finding) ? [...table.inputs, ...table.outputs] : [];
  const row = rows.find(({ types, ranks }) => span === types.span || span === ranks.span);
  if (!table || !row) return finding;
  const column = span === row.types.span ? 'types' : 'ranks';
  // Another cell in its place would untie the operand from the others that name the variable.
  if (variableIn(row[column])) return finding;
  const cell = questions.exactCell(spec, operator, row, column);

  if (!cell || printCell(cell) === printCell(row[column])) return finding;

  const inDocument = (): string => {
    const swap = (each: typeof row): typeof row => (each === row ? { ...row, [column]: cell } : each);
    const words = tableWords(spec, { ...table, inputs: table.inputs.map(swap), outputs: table.outputs.map(swap) });
    const cells = words.rows[rows.indexOf(row)]?.cells ?? [];
    return bikeshedMarkup(cells[column === 'types' ? 0 : cells.length / 2] ?? [], spec.links);
  };
  const text = /\.ya?ml$/i.test(span.file.path) ? inYaml(printCell(cell), span) : inDocument();
  const edit = { span: spanAt(span.file, span.start, span.start + textOf(span).trimEnd().length), text };
  return {
    ...finding,
    suggestion: { title: `If the steps are right, the cell is \`${printCell(cell)}\``, edits: [edit] },
  };
}
