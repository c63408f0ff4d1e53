import type { Trial } from '../engine/code/trials.js';
import { type Finding, newFinding } from '../findings/finding.js';
import type { Emulation } from '../model/code.js';

function gapIn({ op, scope, obstacle }: Emulation, trials: readonly Trial[]): string | undefined {
  const untested = `The emulation of ${op} was not tested`;
  if (obstacle) return `${untested}, as ${obstacle}.`;
  if (!scope.isRead)
    return (
      `The scope of this emulation, "${scope.words}", could not be read, so only what fails on every call is reported. ` +
      'Write clauses such as "when the input tensor is 4-D, and the axes parameter is set to [1,2,3]".'
    );
  const last = trials.at(-1);
  if (!last) return `${untested}, as no accepted call was found${scope.words && ` where ${scope.words}`}.`;
  if (!last.unknownOn) return undefined;
  const calls = trials.length > 1 ? 'some calls' : 'any call';
  return `${untested} on ${calls}, such as ${last.unknownOn}, as optable can't tell what the code returns.`;
}

/** Silence about an emulation would read as a pass. */
export function untestedEmulation(emulation: Emulation, trials: readonly Trial[]): Finding[] {
  const message = gapIn(emulation, trials);
  return message ? [newFinding('untested-emulation', emulation.span, message, { ops: [emulation.op] })] : [];
}
