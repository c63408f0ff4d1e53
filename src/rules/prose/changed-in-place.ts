import { type Memo, MemoKey } from '../../base/memo.js';
import { changesInPlace } from '../../engine/prose/aliasing/changes.js';
import type { Change } from '../../engine/prose/aliasing/references.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';

const CHANGES = new MemoKey<Change[] | undefined>();

/** WebIDL copies a sequence or a dictionary for the steps, but an operand is the caller's own object. */
function findingsFor({ span, part, argument, seenAt }: Change, op: string, { quote }: Prose): Finding[] {
  const ofList = part === 'item' || part === 'length';
  const details = { ops: [op], cause: String(span.start) };
  if (argument !== undefined) {
    const [what, advice] = ofList ? ['shape', 'Clone the shape'] : ['descriptor', 'Make a new descriptor'];
    const message = `This step changes the ${what} of the caller's \`${argument}\`, since no step copied it. ${advice}, and change that.`;
    return [newFinding('changed-argument', span, message, details)];
  }
  if (!seenAt) return [];
  const what = ofList ? 'list' : 'descriptor';
  const message = `This step changes a ${what} in place, and so also changes ${quote(seenAt)}, which is read afterwards. Clone the ${what} first.`;
  return [newFinding('shared-value', span, message, { ...details, related: [{ span: seenAt, message: 'read here' }] })];
}

/** Infra changes a list for all of its names. The interpreter changes it for one, so a proof holds only if no other sees that. */
export function changedInPlace(prose: Prose, { operators }: Declared, memo: Memo): Finding[] {
  return [...prose.algorithms].flatMap(([op, { body, span }]) => {
    const find = (): Change[] | undefined => changesInPlace(operators.get(op)?.parameters ?? [], body);
    const changes = memo.get(CHANGES, `${span.file.path} ${op}`, [body], find);
    if (changes) return changes.flatMap((change) => findingsFor(change, op, prose));
    const message =
      'These steps are too intricate to tell whether they change a list that has two names. Simplify them.';
    return [newFinding('undecided', span, message, { ops: [op] })];
  });
}
