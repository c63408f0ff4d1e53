// Turns planned steps into sentences, in the style of the WHATWG Infra standard.
import { capital } from '../../base/wording.js';
import { freeNames } from '../../model/cell-expressions.js';
import { type Expression, isBuiltin } from '../../model/steps.js';
import { expressionWords, Level } from '../expression-words.js';
import { link, type Part, say, text } from '../word-parts.js';
import { buildsList, isPlainClause, needsName } from './forms.js';
import { withLikeTestsJoined } from './like-tests.js';
import type { PlainStep } from './plan.js';
import { clauseWords, type StepScope } from './step-phrases.js';

export interface Sentence {
  readonly words: readonly Part[];
  readonly substeps: readonly Sentence[];
}

type Branch = Extract<PlainStep, { kind: 'if' }>;

/** The variables that the steps read. Setting a variable, or appending to it, does not count as reading it. */
export function namesRead(steps: readonly PlainStep[]): string[] {
  return steps.flatMap((step) => {
    if (step.kind === 'if') return [...freeNames(step.test), ...namesRead([...step.ifTrue, ...step.ifFalse])];
    if (step.kind === 'each') return [...freeNames(step.list), ...namesRead(step.body)];
    return 'value' in step ? freeNames(step.value) : [];
  });
}

/** Words a simple step. Returns undefined for an `if` or a loop. */
function actionOf(step: PlainStep, scope: StepScope): Part[] | undefined {
  const words = (node: Expression): readonly Part[] => expressionWords(node, scope);
  switch (step.kind) {
    case 'let':
      return say`let ${words(step.target)} be ${words(step.value)}`;
    case 'newList':
      return say`let ${words(step.target)} be a new ${link('/list')}`;
    case 'set':
      return say`set ${words(step.target)} to ${words(step.value)}`;
    case 'append':
      return say`${link('list/append')} ${words(step.value)} to ${words(step.target)}`;
    case 'return':
      return say`return ${words(step.value)}`;
    case 'reject':
      return [{ kind: 'rejection', text: 'throw' }];
    default:
      return undefined;
  }
}

function sentence([first, ...rest]: readonly Part[], substeps: readonly Sentence[] = []): Sentence {
  const opening = first as Part;
  const end = text(substeps.length > 0 ? ':' : '.');
  return { words: [{ ...opening, text: capital(opening.text) }, ...rest, end], substeps };
}

/** Words a branch that only picks a new variable's value as one sentence: "Let x be a if C; otherwise b". */
function choiceOf({ test, ifTrue, ifFalse }: Branch, scope: StepScope): Sentence | undefined {
  const [first, second, more] = [...ifTrue, ...ifFalse];
  if (more || first?.kind !== 'let' || second?.kind !== 'let' || first.target !== second.target) return undefined;
  if (first.target.kind !== 'name' || [first, second].some(({ value }) => needsName(value) || buildsList(value)))
    return undefined;
  if (!isPlainClause(test)) return undefined;
  const words = (node: Expression): readonly Part[] => expressionWords(node, scope, Level.noun);
  const [target, a, b] = [words(first.target), words(first.value), words(second.value)];
  return sentence(say`let ${target} be ${a} if ${clauseWords(test, scope)}; otherwise ${b}`);
}

/**
 * Words `head`, such as "If C", with the steps that it controls. A single action joins its sentence, and anything more
 * becomes substeps.
 */
function governing(head: readonly Part[], joint: string, steps: readonly PlainStep[], scope: StepScope): Sentence {
  const action = steps.length === 1 && actionOf(steps[0] as PlainStep, scope);
  if (action) return sentence(say`${head},${joint} ${action}`);
  return sentence(joint ? say`${head},${joint}` : head, sentencesFor(steps, scope));
}

function branches({ test, ifTrue, ifFalse }: Branch, scope: StepScope, opening: string): Sentence[] {
  const first = governing(say`${opening} ${clauseWords(test, scope)}`, ' then', ifTrue, scope);
  const [next, more] = ifFalse;
  if (!next) return [first];
  if (next.kind === 'if' && !more) return [first, ...branches(next, scope, 'otherwise, if')];
  return [first, governing(say`otherwise`, '', ifFalse, scope)];
}

function defaultOf({ test, ifTrue, ifFalse }: Branch, scope: StepScope): Sentence | undefined {
  const [step, more] = [...ifTrue, ...ifFalse];
  const missing = test.kind === 'unary' && test.operand.kind === 'given' && test.operand.operand;
  if (more || step?.kind !== 'set' || step.target !== missing) return undefined;
  return sentence(say`if ${clauseWords(test, scope)}, then set it to ${expressionWords(step.value, scope)}`);
}

export function sentencesFor(steps: readonly PlainStep[], scope: StepScope): Sentence[] {
  return withLikeTestsJoined(steps, scope).flatMap((step) => {
    if (step.kind === 'joined') return governing(say`if ${step.test}`, ' then', [step.exit], scope);
    if (step.kind === 'if') return choiceOf(step, scope) ?? defaultOf(step, scope) ?? branches(step, scope, 'if');
    if (step.kind !== 'each') return sentence(actionOf(step, scope) as Part[]);
    const [variable, list] = [expressionWords(step.target, scope), expressionWords(step.list, scope)];
    const head = say`${link('list/for each')} ${variable} ${isBuiltin(step.list, 'range') ? 'in' : 'of'} ${list}`;
    return sentence(head, sentencesFor(step.body, scope));
  });
}
