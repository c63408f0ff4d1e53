import { groupBy } from '../base/collections.js';
import { identityOf } from '../engine/code/session.js';
import type { Trial } from '../engine/code/trials.js';
import { type Finding, newFinding } from '../findings/finding.js';
import { callToJson } from '../model/call.js';
import type { Emulation } from '../model/code.js';
import { printCall } from '../model/print.js';
import { type CodeContext, describeFault, likelyCause } from './shared/code-faults.js';

export function emulation({ op, span: name, scope }: Emulation, trials: Trial[], context: CodeContext): Finding[] {
  const { blocks, document } = context;
  const failures = trials.flatMap(({ call, faults }) =>
    faults.map((fault) => ({ call, fault, cause: likelyCause(fault, context, call), key: identityOf(fault) })),
  );
  const byKey = groupBy(failures, ({ key }) => key);
  const isCertain = (same: typeof failures): boolean =>
    scope.isRead ||
    same.some(({ call }) => !call) ||
    trials.every(({ call }) => !call || same.some((each) => each.call === call));
  // A fault that shows without the suspect operator is the code's own. All that one operator explains is one finding.
  const shown = [...byKey.values()].filter(isCertain).map((same) => same.find(({ cause }) => !cause) ?? same[0]);
  return [...groupBy(shown, ({ cause, key }) => cause?.op ?? key)].map(([key, [{ call, fault, cause }]]) => {
    const { span = name, message, related } = describeFault(`The emulation of ${op}`, fault, blocks, cause);
    return newFinding('emulation', span, message, {
      ops: [op],
      related,
      // The place and the call may change with any edit of the code, so a baseline records neither.
      excerpt: name,
      fault: cause ? `fails because of ${cause.op}` : fault.key,
      cause: `${op} ${name.start} ${key}`,
      ...(call && { call: callToJson(call), callText: printCall(call, document.operators.get(op), document) }),
    });
  });
}
