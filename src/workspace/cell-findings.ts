// Adds details to a prover's finding about a table cell.
import { type Memo, MemoKey } from '../base/memo.js';
import { lineAround, type Span, spanAt, textOf } from '../base/source.js';
import { breachesOf, type Claim } from '../engine/prove/breaches.js';
import type { CallSpace } from '../engine/prove/calls.js';
import { exactCell } from '../engine/prove/tighter-cells.js';
import { type Finding, isError } from '../findings/finding.js';
import { printCell } from '../model/print.js';
import type { Specification } from '../model/specification.js';
import { rowNamed, variableIn } from '../model/table.js';
import { bikeshedMarkup } from '../render/bikeshed/markup.js';
import { tableView } from '../render/table-view.js';
import { inputsOf } from './engine-inputs.js';

type Space = CallSpace & { readonly universe: Specification };

const CELLS = new MemoKey<ReturnType<typeof exactCell>>();
const BREACHES = new MemoKey<string[]>();

const BREACH_RULES = ['output-rank', 'output-type', 'unenforced'];

/**
 * A finding shows only one call. This records every way in which calls break the same claim, so that a baseline entry for
 * the finding excuses no later one. The result is one list of names, which stays one list when findings are merged.
 */
export function withBreaches(finding: Finding, space: Space, memo: Memo): Finding {
  const { universe: spec, operator, bounds } = space;
  const { rule, span, fault = '' } = finding;
  const listing = (what: string, claim?: Claim): Finding => {
    const subject = typeof claim === 'object' && 'row' in claim ? claim.row.name : span.end;
    const key = `${spec.file.path} ${operator.name} ${span.start} ${subject}`;
    const inputs = [...inputsOf(space), bounds.rank, span];
    const breaches = claim ? memo.get(BREACHES, key, inputs, () => breachesOf(spec, operator, bounds, claim)) : [];
    const names = [what.replaceAll('`', ''), ...breaches];
    return { ...finding, fault: names.map((name) => `\`${name}\``).join(', ') };
  };
  if (rule === 'output-count') return listing('outputs', 'count');
  if (rule === 'step-fault') return listing(fault, /^the (index|output)/.test(fault) ? span : undefined);
  const row = rowNamed(operator.table, finding.operand ?? '');
  if (!row || !BREACH_RULES.includes(rule)) return finding;
  const column = span === row.types.span ? 'types' : 'ranks';
  const cell = row[column];
  // The text of a list or a range is left out, so that a baseline entry still matches when the cell allows other values.
  const isListed = cell.kind === 'list' || cell.kind === 'range';
  return listing(isListed ? column : `${column} ${printCell(cell)}`, { row, column });
}

/** Quotes a formula that stands in a YAML flow mapping (`{ }`), where its commas would otherwise separate entries. */
function inYaml(text: string, span: Span): string {
  const before = span.file.text.slice(lineAround(span).start, span.start);
  return /^[^[].*,/.test(text) && before.includes('{') && !/["']$/.test(before) ? `"${text}"` : text;
}

/**
 * For an error at a table cell, suggests the cell that the steps imply. It is only a suggestion, because the steps may
 * be what is wrong.
 */
export function withSuggestedCell(finding: Finding, space: Space, memo: Memo): Finding {
  const { universe: spec, operator, bounds } = space;
  const { table } = operator;
  const { span } = finding;
  const rows = table && isError(finding) ? [...table.inputs, ...table.outputs] : [];
  const row = rows.find(({ types, ranks }) => span === types.span || span === ranks.span);
  if (!table || !row) return finding;
  const column = span === row.types.span ? 'types' : 'ranks';
  // Replacing a type variable would break the tie between this operand and the others that use the variable.
  if (variableIn(row[column])) return finding;
  const key = `${spec.file.path} ${operator.name} ${row.name} ${column}`;
  const cell = memo.get(CELLS, key, [...inputsOf(space), bounds.rank, row], () => exactCell(space, row, column));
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
