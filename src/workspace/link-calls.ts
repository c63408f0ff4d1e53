// Compiles the steps and decompositions that call operators, each callee before its callers.
import { groupBy } from '../base/collections.js';
import { type Memo, MemoKey } from '../base/memo.js';
import type { Word } from '../base/source.js';
import { addUnknown, type Finding, isError, newFinding } from '../findings/finding.js';
import { mergeFindings } from '../findings/merge.js';
import { MAX_CALL_DEPTH } from '../language/limits.js';
import type { Algorithm, Block, Operator, Specification } from '../model/specification.js';
import type { Routine } from '../model/steps.js';

type Field = 'algorithm' | 'decomposition';

interface Compiled {
  readonly algorithm?: Algorithm;
  readonly problems: readonly Finding[];
}

const COMPILED = new MemoKey<Compiled>();

function routineOf({ name, span, parameters, table, algorithm }: Operator): Routine {
  const { body } = algorithm as Algorithm;
  const callee = { name, span, parameters, table, algorithm };
  return { name: `op.${name}`, parameters: parameters.map((each) => each.name), body, span, callee };
}

/** Reports a call that leads back to the block which holds it, with the shortest such circle. */
function circleAt(spec: Specification, { text: first, span }: Word, block: Block, field: Field): Finding[] {
  const paths = new Map([[first, first]]);
  for (const [name, path] of paths) {
    const { algorithm, decomposition } = spec.operators.get(name)?.blocks ?? {};
    // Running steps never runs a decomposition, so a circle through one is reported there, and breaks no operator.
    const blocks = [algorithm, field === 'decomposition' ? decomposition : undefined].flatMap((each) => each ?? []);
    const message = `Operators may not call each other in a circle (${name} → ${path}). Write one of them without the call.`;
    if (blocks.includes(block)) return [newFinding('recursive-function', span, message)];
    for (const { text } of blocks.flatMap(({ calls }) => calls))
      if (!paths.has(text)) paths.set(text, `${path} → ${text}`);
  }
  return [];
}

function compile(spec: Specification, block: Block, field: Field, op: string, memo: Memo): Compiled {
  const { operators, document, linked, skippedOperators = [] } = spec;
  const callees = block.calls.map(({ text }) => operators.get(text) ?? linked?.operators.get(text));
  // A callee may take its steps from the document, so the block is compiled when that has been linked.
  if (document && !linked && callees.some((callee) => !callee?.algorithm && !callee?.broken)) return { problems: [] };
  const problems: Finding[] = [];
  for (const [at, call] of block.calls.entries()) {
    const callee = callees[at];
    if (!callee) {
      const names = [...operators.keys(), ...skippedOperators, ...(linked?.operators.keys() ?? [])].sort();
      addUnknown(problems, call, `There is no operator \`${call.text}\`.`, names);
    } else if (!callee.algorithm) {
      const related = [{ span: (callee.broken ?? callee).span, message: 'cause' }];
      const message = `\`${call.text}\` can't be called, since it has ${callee.broken ? 'an error' : 'no steps'}. Correct it first.`;
      problems.push(newFinding('unknown-name', call.span, message, { related }));
    }
  }
  if (problems.length > 0) return { problems };
  const known = callees as Operator[];
  const inputs = [block, ...known.flatMap(({ parameters, table, algorithm }) => [parameters, table, algorithm])];
  return memo.get(COMPILED, `${block.span.file.path} ${field} ${op} ${Boolean(linked)}`, inputs, () => {
    const routines = new Map(known.map((callee) => [callee.name, routineOf(callee)]));
    // A decomposition is run only on accepted calls, so its operator's cells need no second check.
    return { algorithm: { ...block.compile(routines, problems), cellsRejectFirst: field === 'algorithm' }, problems };
  });
}

/** Each round compiles the blocks whose callees are ready, so the number of rounds is the depth of the calls. */
function linkField(unlinked: Specification, field: Field, memo: Memo): Specification {
  const operators = new Map(unlinked.operators);
  const spec = { ...unlinked, operators };
  const findings: Finding[] = [];
  const callers = [...operators.values()].filter(({ blocks, broken }) => blocks?.[field] && !broken);
  const waiting = groupBy(callers, ({ blocks }) => blocks?.[field] as Block);
  const finish = (block: Block, { algorithm, problems }: Compiled): void => {
    const users = waiting.get(block) ?? [];
    waiting.delete(block);
    const error = problems.find(isError);
    const broken = field === 'algorithm' ? error : undefined;
    const ops = users.map(({ name }) => name);
    findings.push(...problems.map((each) => ({ ...each, ops, loadFailure: broken && isError(each) })));
    if (!algorithm && !error) return;
    for (const user of users) operators.set(user.name, { ...user, [field]: error ? undefined : algorithm, broken });
  };
  for (const block of waiting.keys()) {
    const problems = block.calls.flatMap((call) => circleAt(spec, call, block, field));
    if (problems.length > 0) finish(block, { problems });
  }
  const isPending = ({ text }: Word): boolean => waiting.has(operators.get(text)?.blocks?.algorithm as Block);
  for (let depth = 0; depth < MAX_CALL_DEPTH; depth++) {
    const ready = [...waiting].filter(([{ calls }]) => !calls.some(isPending));
    for (const [block, [{ name }]] of ready) finish(block, compile(spec, block, field, name, memo));
  }
  const message = `Operators call one another deeper than the limit of ${MAX_CALL_DEPTH}. Write some of the steps out.`;
  for (const block of waiting.keys()) finish(block, { problems: [newFinding('input-limit', block.span, message)] });
  return findings.length > 0 ? { ...spec, findings: mergeFindings([...spec.findings, ...findings]) } : spec;
}

/** An error in an operator's steps marks it as broken. One in its decomposition only leaves it without one. */
export function linkCalls(spec: Specification, memo: Memo): Specification {
  return linkField(linkField(spec, 'algorithm', memo), 'decomposition', memo);
}
