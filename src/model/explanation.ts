// The data for an editor's hover and go-to-definition in steps.
import type { Span } from '../base/source.js';
import { printExpression } from './print.js';
import { expressionsOf, type Step, substepsOf } from './steps.js';

export interface Note {
  /** The note, as plain text. */
  readonly text: string;
  /** Code to show verbatim below the text. */
  readonly code?: string;
}

export interface Explanation {
  /** The name under the cursor, or the whole step if the cursor is not on a name. */
  readonly span: Span;
  readonly definition?: Span;
  readonly notes: readonly Note[];
}

const MAX_LINES = 20;

/** Whether a cursor at `offset` is on the span. The position just after its last character counts. */
export function touches({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset <= end;
}

function headOf(step: Step): string {
  if (step.kind === 'assign') return `${printExpression(step.target)} = ${printExpression(step.value)}`;
  if (step.kind === 'unpack') return `[${step.names.join(', ')}] = ${printExpression(step.value)}`;
  if (step.kind === 'each') return `for ${step.variable} in ${printExpression(step.list)}`;
  if (step.kind === 'require' && step.test.kind === 'literal' && !step.test.value) return 'reject the call';
  return [step.kind, ...expressionsOf(step).map((node) => printExpression(node))].join(' ');
}

function linesOf(steps: readonly Step[], isOwn: (step: Step) => boolean): string[] {
  const block = (inner: readonly Step[]): string[] => linesOf(inner, isOwn).map((line) => `  ${line}`);
  const lines = steps.flatMap((step) => {
    if (!isOwn(step)) return '…';
    if (step.kind !== 'if') return [headOf(step), ...block(substepsOf(step))];
    const otherwise = step.ifFalse.length > 0 ? ['else', ...block(step.ifFalse)] : [];
    return [headOf(step), ...block(step.ifTrue), ...otherwise];
  });
  return lines.filter((line, index) => line !== '…' || lines[index - 1] !== '…');
}

/** Prints steps in a form close to the step language. Steps for which `isOwn` is false are replaced by an ellipsis. */
export function printSteps(steps: readonly Step[], isOwn: (step: Step) => boolean = () => true): string {
  const lines = linesOf(steps, isOwn);
  return (lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), '…'] : lines).join('\n');
}
