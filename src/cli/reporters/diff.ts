import { groupBy } from '../../base/collections.js';
import { printExactJson } from '../../base/exact-json.js';
import type { NamedAnswer } from '../../base/public-data.js';
import { counted, present } from '../../base/wording.js';
import type { StepsDiff } from '../../diff/diff-steps.js';
import type { ChangeJson, DiffJson, SideJson } from '../../diff/diff-tables.js';
import { TensorType } from '../../model/tensor-type.js';
import { printable } from '../terminal.js';

const LONGEST_LINE = 1000;

/** A call may have thousands of dimensions or operands, which would flood a terminal or overflow a comment. */
function shortened(text: string): string {
  if (text.length <= LONGEST_LINE) return text;
  return `${text.slice(0, LONGEST_LINE)}… (${text.length} characters; --format json gives them all)`;
}

function describeEffect({ subject, effect }: ChangeJson): string {
  const what = `what is ${subject.startsWith('required') ? 'required' : 'allowed'}`;
  if (effect === 'widens' || effect === 'narrows') return `${effect} ${what}`;
  if (effect === 'shifts') return `both widens and narrows ${what}`;
  if (effect === 'none') return `no change to ${what}`;
  return effect === 'unknown' ? 'not known to widen or narrow' : effect;
}

function describeAnswer(answer: NamedAnswer): string {
  if (!('outputs' in answer)) return Object.entries(answer).flat().join(': ');
  return answer.outputs.map(({ dataType, shape }) => new TensorType(dataType, shape)).join(', ') || 'no output';
}

/** Sums up a diff in sentences. `quote` marks up a name or another text from the sources. */
function summary(diff: DiffJson, steps: StepsDiff | undefined, quote: (text: string) => string): string[] {
  const list = (names: readonly string[]): string => names.map(quote).join(', ');
  const count = (effect: string): number => diff.changes.filter((change) => change.effect === effect).length;
  const [widening, narrowing] = [count('widens'), count('narrows')];
  const counts = present(widening > 0 && `${widening} widening`, narrowing > 0 && `${narrowing} narrowing`).join(', ');
  const { added, removed } = diff.dataTypes;
  const changes = `${counted(diff.changes.length, 'change')}${counts && ` (${counts})`}.`;
  const ofCells = present(
    diff.changes.length > 0 ? changes : 'No cell changed.',
    added.length > 0 && `New data types widen each cell that allows any: ${list(added)}.`,
    removed.length > 0 && `Dropped data types narrow each cell that allows any: ${list(removed)}.`,
  );
  if (!steps) return ofCells;

  const { calls, undecided, operators, unread } = steps;
  const changed = new Set(calls.map(({ call }) => call.op));
  const exceptions = present(
    operators.added.length > 0 && `Added: ${list(operators.added)}.`,
    operators.removed.length > 0 && `Removed: ${list(operators.removed)}.`,
    changed.size > 0 && `Answers changed in ${counted(changed.size, 'operator')}.`,
    ...[...groupBy(undecided, ({ reason }) => reason)].map(([reason, group]) => {
      const places = [...groupBy(group, ({ file, line }) => `${file}:${line}`)].map(
        ([place, atPlace]) => `${list(atPlace.map(({ op }) => op))} (${quote(place)})`,
      );
      return `Undecided for ${places.join(', ')}: ${quote(reason)}.`;
    }),
    unread.length > 0 && `What was read of ${list(unread)} is the same, but a part could not be read.`,
  );
  const scope = added.length + removed.length > 0 ? ' for the data types that both sources have' : '';
  return [...ofCells, ...exceptions, `No ${exceptions.length > 0 ? 'other ' : ''}operator's answers changed${scope}.`];
}

function text(diff: DiffJson, steps?: StepsDiff): string {
  const lines = diff.changes.flatMap((change) => {
    const { ops, operand, subject } = change;
    const side = (sign: string, json: SideJson | null): string[] =>
      json ? [`  ${sign} ${json.text}  (${json.file}:${json.line})`] : [];
    const head = `${ops.join(', ')}: ${operand === undefined ? subject : `${operand}, ${subject}`}: ${describeEffect(change)}`;
    return [head, ...side('-', change.old), ...side('+', change.new), ''];
  });
  const calls = (steps?.calls ?? []).flatMap(({ call, text, effect, before, after }) => [
    `${call.op}: ${effect}`,
    `  call:   ${shortened(text)}`,
    `  before: ${shortened(describeAnswer(before))}`,
    `  after:  ${shortened(describeAnswer(after))}`,
    '',
  ]);
  const inCode = (steps?.code ?? []).flatMap(({ rule, effect, message, file, line }) => [
    `${rule}: ${effect}  (${file}:${line})`,
    `  ${shortened(message)}`,
    '',
  ]);
  return [...lines, ...calls, ...inCode, ...summary(diff, steps, String)].map(printable).join('\n');
}

/**
 * Puts text in a Markdown code span, so that it can't become markup or an @mention in a pull request. In a table cell,
 * `|` needs escaping even inside a code span.
 */
function code(value: string): string {
  const flat = printable(value)
    .replace(/\s+/g, ' ')
    .replace(/\\(?=\|)/g, '\\ ')
    .replaceAll('|', '\\|');
  const fence = '`'.repeat(1 + Math.max(0, ...(flat.match(/`+/g) ?? []).map(({ length }) => length)));
  return fence.length > 1 ? `${fence} ${flat} ${fence}` : flat && `\`${flat}\``;
}

function markdownTable(headings: readonly string[], rows: readonly (readonly string[])[]): string[] {
  if (rows.length === 0) return [];
  return ['', ...[headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`)];
}

function markdown(diff: DiffJson, steps?: StepsDiff): string {
  const cells = diff.changes.map((change) => {
    const { ops, operand = '', subject } = change;
    const sides = [change.old, change.new].map((side) => code(side?.text ?? ''));
    return [ops.map(code).join(', '), code(operand), subject, ...sides, describeEffect(change)];
  });
  const calls = (steps?.calls ?? []).map(({ text, effect, before, after }) => [
    ...[text, describeAnswer(before), describeAnswer(after)].map(shortened).map(code),
    effect,
  ]);
  const inCode = (steps?.code ?? []).map(({ file, line, message, effect }) => [
    code(`${file}:${line}`),
    code(shortened(message)),
    effect,
  ]);
  return [
    summary(diff, steps, code).join(' '),
    ...markdownTable(['Operators', 'Operand', 'Cell', 'Old', 'New', 'Effect'], cells),
    ...markdownTable(['Call', 'Before', 'After', 'Effect'], calls),
    ...markdownTable(['Code', 'Finding', 'Effect'], inCode),
  ].join('\n');
}

const json = (diff: DiffJson, steps?: StepsDiff): string => printExactJson({ ...diff, ...steps }, 2);

export const DIFF_FORMATS = { text, markdown, json };
