import { type Memo, MemoKey } from '../../base/memo.js';
import { type Change, changesInPlace } from '../../engine/prose/aliasing.js';
import type { Finding } from '../../findings/finding.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';
import { changedArgument } from '../changed-argument.js';
import { definedTwice } from '../defined-twice.js';
import { missingCase } from '../missing-case.js';
import { overwrittenOption } from '../overwritten-option.js';
import { redeclaredVariable } from '../redeclared-variable.js';
import { sharedValue } from '../shared-value.js';
import { signatureInSteps } from '../signature/steps.js';
import { skippedArgument } from '../skipped-argument.js';
import { stepFault } from '../step-fault/prose.js';
import { strayIndent } from '../stray-indent.js';
import { linksToNoTable } from '../table-structure.js';
import { undecidedAliasing } from '../undecided.js';
import { impossibleText } from '../unknown-name.js';
import { unreachableStep } from '../unreachable-step.js';
import { unreadGuard } from '../unread-step.js';
import { unusedVariable } from '../unused-variable.js';
import { wrongArguments } from '../wrong-arguments.js';
import { wrongGuard } from '../wrong-guard.js';

const CHANGES = new MemoKey<Change[] | undefined>();

/** Runs the alias analysis on each operator's steps, for the three rules that judge its result. */
function aliasingFindings(prose: Prose, memo: Memo): Finding[] {
  return [...prose.algorithms].flatMap(([op, { body, span }]) => {
    const find = (): Change[] | undefined => changesInPlace(prose.declared.operators.get(op)?.parameters ?? [], body);
    const changes = memo.get(CHANGES, `${span.file.path} ${op}`, [body], find);
    if (!changes) return undecidedAliasing(op, span);
    return changes.flatMap((change) => [...changedArgument(change, op), ...sharedValue(change, op, prose)]);
  });
}

const OF_VARIABLES = [overwrittenOption, redeclaredVariable, unusedVariable];
const OF_CALLS = [definedTwice, skippedArgument, wrongArguments, wrongGuard, unreadGuard];
const OF_FLOW = [missingCase, strayIndent, unreachableStep];
const OF_NAMES_AND_TYPES = [impossibleText, linksToNoTable, ...signatureInSteps, ...stepFault];

/** Applies the rules that inspect a document's steps without running them. */
export function proseFindings(prose: Prose, memo: Memo): Finding[] {
  const rules = [...OF_VARIABLES, ...OF_CALLS, ...OF_FLOW, ...OF_NAMES_AND_TYPES];
  return [...aliasingFindings(prose, memo), ...rules.flatMap((rule) => rule(prose))];
}
