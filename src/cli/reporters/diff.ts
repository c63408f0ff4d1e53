import { counted } from '../../base/wording.js';
import type { ChangeJson, DiffJson, SideJson } from '../../workspace/diff.js';
import { printable } from '../terminal.js';

const NO_CHANGE = 'No cell changed.';

function describeEffect({ subject, effect }: ChangeJson): string {
  const what = `what is ${subject.startsWith('required') ? 'required' : 'allowed'}`;
  if (effect === 'widens' || effect === 'narrows') return `${effect} ${what}`;
  if (effect === 'shifts') return `both widens and narrows ${what}`;
  if (effect === 'none') return `no change to ${what}`;
  return effect === 'unknown' ? 'not known to widen or narrow' : effect;
}

function summary({ changes, dataTypes: { added, removed } }: DiffJson, quote: (text: string) => string): string[] {
  const count = (effect: string, verb: string): string[] => {
    const { length } = changes.filter((change) => change.effect === effect);
    return length > 0 ? [`${length} ${verb}`] : [];
  };
  const counts = [...count('widens', 'widening'), ...count('narrows', 'narrowing')].join(', ');
  return [
    changes.length > 0 ? `${counted(changes.length, 'change')}${counts && ` (${counts})`}.` : NO_CHANGE,
    ...(added.length > 0 ? [`New data types widen each cell that allows any: ${added.map(quote).join(', ')}.`] : []),
    ...(removed.length > 0
      ? [`Dropped data types narrow each cell that allows any: ${removed.map(quote).join(', ')}.`]
      : []),
  ];
}

function text(diff: DiffJson): string {
  const lines = diff.changes.flatMap((change) => {
    const { ops, operand, subject } = change;
    const side = (sign: string, json: SideJson | null): string[] =>
      json ? [`  ${sign} ${json.text}  (${json.file}:${json.line})`] : [];
    const head = `${ops.join(', ')}: ${operand === undefined ? subject : `${operand}, ${subject}`}: ${describeEffect(change)}`;
    return [head, ...side('-', change.old), ...side('+', change.new), ''];
  });
  return [...lines, ...summary(diff, String)].map(printable).join('\n');
}

/** A code span keeps text from being markup, or a mention in a pull request. A table's cell needs `|` escaped even there. */
function code(value: string): string {
  const flat = printable(value)
    .replace(/\s+/g, ' ')
    .replace(/\\(?=\|)/g, '\\ ')
    .replaceAll('|', '\\|');
  const fence = '`'.repeat(1 + Math.max(0, ...(flat.match(/`+/g) ?? []).map(({ length }) => length)));
  return fence.length > 1 ? `${fence} ${flat} ${fence}` : flat && `\`${flat}\``;
}

function markdown(diff: DiffJson): string {
  const row = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const headings = ['Operators', 'Operand', 'Cell', 'Old', 'New', 'Effect'];
  const rows = diff.changes.map((change) => {
    const { ops, operand = '', subject } = change;
    const sides = [change.old, change.new].map((side) => code(side?.text ?? ''));
    return row([ops.map(code).join(', '), code(operand), subject, ...sides, describeEffect(change)]);
  });
  const table = rows.length > 0 ? ['', row(headings), row(headings.map(() => '---')), ...rows] : [];
  return [summary(diff, code).join(' '), ...table].join('\n');
}

export const DIFF_FORMATS = { text, markdown, json: (diff: DiffJson): string => JSON.stringify(diff, null, 2) };
