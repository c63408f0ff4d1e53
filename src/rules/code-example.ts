import { covers } from '../base/source.js';
import { didYouMean } from '../base/wording.js';
import type { Fault } from '../engine/code/session.js';
import { freeNameIn, type Trial } from '../engine/code/trials.js';
import { type Finding, newFinding } from '../findings/finding.js';
import type { CodeBlock } from '../model/code.js';
import { valuesEqual } from '../model/value.js';
import { type CodeContext, describeFault, likelyCause, placesOf, spanIn } from './shared/code-faults.js';
import { shownBy } from './shared/evidence.js';

/** Whether a fault shows only that the block is a fragment: it leaves code out, or uses a variable from elsewhere. */
export function showsFragment(fault: Fault, { bare }: CodeBlock): boolean {
  if (fault.kind === 'syntax') return /…|\.\.\.\s*(?:[),;\]}]|$)|^\s*import\b/m.test(bare);
  const name = freeNameIn(fault);
  const declared = [...bare.matchAll(/\b(?:const|let|var|function)\s+([\w$]+)/g)].map(([, each = '']) => each);
  return name !== undefined && didYouMean(name, declared) === '';
}

export function codeExample({ faults, answered = [] }: Trial, context: CodeContext): Finding[] {
  const { blocks, document } = context;
  const block = blocks[0] as CodeBlock;
  const opsFor = (op = ''): readonly string[] => (block.ops.includes(op) ? [op] : block.ops);
  const start = Math.max(0, block.bare.search(/\S/));
  const opening = spanIn(block, start, start + 1);
  const thrown = faults.flatMap((fault) => {
    if (showsFragment(fault, block)) return [];
    const cause = likelyCause(fault, context);
    const { span = opening, message, related } = describeFault('This code', fault, blocks, cause);
    const details = { ops: opsFor(fault.word), related, fault: fault.key, cause: `${span.start} ${fault.key}` };
    return newFinding('code-example', span, message, details);
  });
  const placed = answered.map((each) => ({ ...each, span: placesOf(each.stack, each.call.op, blocks)[0] }));
  const misstated = block.shapeComments.flatMap(({ shape, output: at, comment, statement }) => {
    const range = spanIn(block, ...statement);
    const method = /\.\s*([\w$]+)/.exec(block.bare.slice(...statement))?.[1];
    // The outermost call of a statement is the last to be answered, unless it failed.
    const made = placed.findLast(({ span }) => span && covers(range, span));
    const output = at !== undefined || made?.outputs.length === 1 ? made?.outputs[at ?? 0] : undefined;
    if (!made?.span || made.call.op !== method || !output || valuesEqual(output.shape, shape)) return [];
    const { call, span } = made;
    const operator = document.operators.get(call.op);
    const text = `states the shape [${shape}], but ${call.op} gives ${output}`;
    const fault: Fault = { kind: 'result', text, key: text, stack: '', sources: [made] };
    const cause = likelyCause(fault, context);
    const { message, related } = describeFault('This comment', fault, blocks, cause);
    const advice = operator && !cause ? ` Correct the comment, or the steps of ${call.op}.` : '';
    const steps = operator?.algorithm ? [{ span: operator.algorithm.span, message: 'steps' }] : [];
    return newFinding('code-example', spanIn(block, ...comment), message + advice, {
      ...(operator && shownBy(call, undefined, operator, document)),
      ops: opsFor(call.op),
      fault: `states another shape than ${call.op} gives`,
      related: [...related, { span, message: 'called here' }, ...steps],
    });
  });
  return [...thrown, ...misstated];
}
