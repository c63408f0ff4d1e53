// Turns planned steps into numbered sentences, in the style of the WHATWG Infra standard.
import { Level } from '../../../english/expression-words.js';
import { chainOf } from '../../../model/constructors.js';
import { isBuiltin, operandsOf } from '../../../model/steps.js';
import { inSeries } from '../declarations.js';
import { buildsList, isPlainClause, needsName } from './forms.js';
import type { PlainStep } from './plan.js';
import { nameIn } from './variables.js';
import { provisoFor, type StepWords } from './words.js';

type Branch = Extract<PlainStep, { kind: 'if' }>;

/** A step that leaves the algorithm by `exit` if a subject, or a property of it, passes a test. */
interface Check {
  readonly subject: string;
  readonly property: string;
  readonly predicate: string;
  readonly exit: string;
}

/** This stands for the words that reject a call, such as "throw a TypeError", which come from a template. */
export const REJECTION = '\0';

/** Words a simple step. Returns undefined for an `if` or a loop. */
function actionOf(step: PlainStep | undefined, words: StepWords): string | undefined {
  if (!step || step.kind === 'if' || step.kind === 'each') return undefined;
  if (step.kind === 'reject') return REJECTION;
  if (step.kind === 'return') return `return ${words.value(step.value)}`;
  const target = words.value(step.target);
  if (step.kind === 'newList') return `let ${target} be a new [=/list=]`;
  const value = words.value(step.value);
  if (step.kind === 'append') return `[=list/append=] ${value} to ${target}`;
  return step.kind === 'let' ? `let ${target} be ${value}` : `set ${target} to ${value}`;
}

/** Writes one line for a step, and an indented one for each line of its substeps. */
function sentence(words: string, substeps: readonly string[] = []): string[] {
  const opened = words.replace(/(?<=^|^\[=list\/)[a-z]/, (letter) => letter.toUpperCase());
  return [`1. ${opened}${substeps.length > 0 ? ':' : '.'}`, ...substeps.map((line) => `    ${line}`)];
}

/** Words a branch that only picks a new variable's value as one sentence: "Let x be a if C; otherwise b". */
function choiceOf({ test, ifTrue, ifFalse }: Branch, words: StepWords): string[] | undefined {
  const [first, second, more] = [...ifTrue, ...ifFalse];
  if (more || first?.kind !== 'let' || second?.kind !== 'let' || first.target !== second.target) return undefined;
  const isLong = [first, second].some(({ value }) => needsName(value) || buildsList(value));
  if (first.target.kind !== 'name' || isLong || !isPlainClause(test)) return undefined;
  const [target, a, b] = [first.target, first.value, second.value].map((node) => words.value(node, Level.noun));
  return sentence(`let ${target} be ${a} if ${words.condition(test)}; otherwise ${b}`);
}

function defaultOf({ test, ifTrue, ifFalse }: Branch, words: StepWords): string[] | undefined {
  const [step, more] = [...ifTrue, ...ifFalse];
  const missing = test.kind === 'unary' && test.operand.kind === 'given' && test.operand.operand;
  if (more || step?.kind !== 'set' || step.target !== missing) return undefined;
  return sentence(`if ${words.condition(test)}, then set it to ${words.value(step.value)}`);
}

function branches({ test, ifTrue, ifFalse }: Branch, words: StepWords, opening: string): string[] {
  // A single action joins the sentence of its "If" or "Otherwise", and anything more becomes substeps.
  const governing = (head: string, joint: string, steps: readonly PlainStep[]): string[] => {
    const action = steps.length === 1 && actionOf(steps[0], words);
    return action ? sentence(`${head}${joint}${action}`) : sentence(head, sentencesFor(steps, words));
  };
  const first = governing(`${opening} ${words.condition(test)}, then`, ' ', ifTrue);
  const [next, more] = ifFalse;
  if (!next) return first;
  const isChained = next.kind === 'if' && !more;
  return [...first, ...(isChained ? branches(next, words, 'otherwise, if') : governing('otherwise', ', ', ifFalse))];
}

function checkOf(step: PlainStep | undefined, words: StepWords): Check | undefined {
  if (step?.kind !== 'if' || step.ifFalse.length > 0) return undefined;
  const [exit] = step.ifTrue;
  if (exit?.kind !== 'reject' && !(exit?.kind === 'return' && exit.value.kind === 'literal')) return undefined;
  const [first, test = first, more] = chainOf('and', step.test);
  const tested = test.kind === 'unary' ? test.operand : test;
  if (more || chainOf('or', test).length > 1 || /^(?:given|failed|call)$/.test(tested.kind)) return undefined;
  const [whole, predicate] = words.clause(test);
  const isProperty = (whole.kind === 'member' && !words.isOfDescriptor(whole)) || isBuiltin(whole, 'size');
  const owner = (isProperty && operandsOf(whole).find(({ kind }) => kind === 'name' || kind === 'option')) || whole;
  const subject = words.value(owner);
  // Arithmetic in a subject could be taken to apply to the whole group.
  if (!subject.startsWith('|') || /(?<!'s) /.test(subject)) return undefined;
  const isGuarded = first.kind === 'given' && nameIn(first.operand) === nameIn(owner);
  if (test !== first && !isGuarded) return undefined;
  const proviso = isGuarded ? provisoFor(owner.kind === 'option') : '';
  const property = words.value(whole).slice(`${subject}'s `.length);
  return { subject: subject + proviso, property, predicate, exit: actionOf(exit, words) as string };
}

function loopOf({ target, list, body }: Extract<PlainStep, { kind: 'each' }>, words: StepWords): string[] {
  const variable = words.value(target);
  const check = body.length === 1 ? checkOf(body[0], words) : undefined;
  // In "any item of x contains 0", the test of a list could be taken to apply to x itself.
  const testsItem = check?.subject === variable && !check.property && !/contain|empty/.test(check.predicate);
  if (testsItem && !check.predicate.includes(variable))
    return sentence(`if any [=list/item=] of ${words.value(list, Level.atom)} ${check.predicate}, then ${check.exit}`);
  const head = `[=list/for each=] ${variable} ${isBuiltin(list, 'range') ? 'in' : 'of'} ${words.value(list)}`;
  return sentence(head, sentencesFor(body, words));
}

export function sentencesFor(steps: readonly PlainStep[], words: StepWords): string[] {
  const checks = steps.map((step) => checkOf(step, words));
  const keys = checks.map((check, at) => (check ? JSON.stringify({ ...check, subject: '' }) : at));
  return steps.flatMap((step, at) => {
    if (keys[at] === keys[at - 1]) return [];
    const end = [...keys, undefined].findIndex((key, index) => index > at && key !== keys[at]);
    const check = checks[at];
    if (check && end > at + 1) {
      // Checks that differ only in their subjects are joined: "If the rank of any of a or b is not 2, then throw".
      const subjects = checks.slice(at, end).flatMap((each) => each?.subject ?? []);
      const whose = check.property && `the ${check.property} of `;
      return sentence(`if ${whose}any of ${inSeries(subjects, 'or')} ${check.predicate}, then ${check.exit}`);
    }
    if (step.kind === 'if') return choiceOf(step, words) ?? defaultOf(step, words) ?? branches(step, words, 'if');
    return step.kind === 'each' ? loopOf(step, words) : sentence(actionOf(step, words) as string);
  });
}
