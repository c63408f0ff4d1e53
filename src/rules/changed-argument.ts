import type { Change } from '../engine/prose/aliasing.js';
import { type Finding, newFinding } from '../findings/finding.js';

/** WebIDL gives the steps a copy of a sequence or a dictionary, but an operand is the caller's own object. */
export function changedArgument({ span, part, argument }: Change, op: string): Finding[] {
  if (argument === undefined) return [];
  const isShape = part === 'item' || part === 'length';
  const [what, advice] = isShape ? ['shape', 'Clone the shape'] : ['descriptor', 'Make a new descriptor'];
  const message = `This step changes the ${what} of the caller's \`${argument}\`, since no step copied it. ${advice}, and change that.`;
  return [newFinding('changed-argument', span, message, { ops: [op], cause: String(span.start) })];
}
