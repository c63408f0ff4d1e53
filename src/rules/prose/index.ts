import type { Memo } from '../../base/memo.js';
import type { Finding } from '../../findings/finding.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';
import { changedInPlace } from './changed-in-place.js';
import { definedTwice } from './defined-twice.js';
import { foreignOption } from './foreign-option.js';
import { impossibleText } from './impossible-text.js';
import { methodHeader, stepsOwner } from './method-header.js';
import { missingCase } from './missing-case.js';
import { operationName } from './operation-name.js';
import { overwrittenOption } from './overwritten-option.js';
import { redeclaredVariable } from './redeclared-variable.js';
import { returnedFailure } from './returned-failure.js';
import { skippedArgument } from './skipped-argument.js';
import { strayIndent } from './stray-indent.js';
import { tableLink } from './table-link.js';
import { unreachableStep } from './unreachable-step.js';
import { unsetMember } from './unset-member.js';
import { unusedVariable } from './unused-variable.js';
import { wrongArguments } from './wrong-arguments.js';
import { wrongGuard } from './wrong-guard.js';
import { wrongType } from './wrong-type.js';

const RULES: readonly ((prose: Prose, declared: Declared, memo: Memo) => Finding[])[] = [
  stepsOwner,
  changedInPlace,
  definedTwice,
  foreignOption,
  impossibleText,
  methodHeader,
  missingCase,
  operationName,
  overwrittenOption,
  redeclaredVariable,
  returnedFailure,
  skippedArgument,
  strayIndent,
  tableLink,
  unreachableStep,
  unsetMember,
  unusedVariable,
  wrongArguments,
  wrongGuard,
  wrongType,
];

/** Judges a document's steps by what shows without running them. */
export function proseFindings(prose: Prose, declared: Declared, memo: Memo): Finding[] {
  return RULES.flatMap((rule) => rule(prose, declared, memo));
}
