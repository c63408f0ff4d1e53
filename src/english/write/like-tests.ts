// Joins steps that make one test of several values, as in "If the rank of any of a or b is not 2, then throw".
import type { Expression } from '../../model/steps.js';
import { expressionWords, Level } from '../expression-words.js';
import { joined, link, type Part, say } from '../word-parts.js';
import { chainOf } from './forms.js';
import type { PlainStep } from './plan.js';
import { clauseWords, type StepScope } from './step-phrases.js';
import { nameIn } from './variables.js';

/** A step that leaves the algorithm if a subject, or a property of it, passes a test. */
interface Check {
  readonly subject: readonly Part[];
  readonly property?: Part;
  readonly predicate: readonly Part[];
  readonly exit: PlainStep;
}

/** A step that stands for several, or for a loop, with its test already in words. */
export interface JoinedTest {
  readonly kind: 'joined';
  readonly test: readonly Part[];
  readonly exit: PlainStep;
}

function shown(parts: readonly Part[]): string {
  return parts.map(({ text }) => text).join('');
}

function provisoFor({ kind }: Expression): Part[] {
  return kind === 'option' ? say` (if it ${link('map/exists')})` : say` (if it is given)`;
}

function checkOf(step: PlainStep | undefined, scope: StepScope): Check | undefined {
  if (step?.kind !== 'if' || step.ifFalse.length > 0) return undefined;
  const [exit] = step.ifTrue;
  if (exit?.kind !== 'reject' && !(exit?.kind === 'return' && exit.value.kind === 'literal')) return undefined;
  const [first, test = first, more] = chainOf('and', step.test) as [Expression, ...Expression[]];
  const tested = test.kind === 'unary' ? test.operand : test;
  if (more || chainOf('or', test).length > 1 || /^(?:given|failed|call)$/.test(tested.kind)) return undefined;
  const words = clauseWords(test, scope);
  const verb = words.findIndex((_, at) => /^ (?:is|contains|does) /.test(shown(words.slice(at))));
  const [name, possessive, last, further] = words.slice(0, Math.max(verb, 0));
  const property = possessive?.text === "'s " && last?.kind === 'term' && !further ? last : undefined;
  const subject = words.slice(0, property ? 1 : verb);
  // Arithmetic in a subject could be taken to apply to the whole group.
  if ((name?.kind !== 'variable' && name?.kind !== 'argument') || /(?<!'s) /.test(shown(subject))) return undefined;
  const guard = first.kind === 'given' && nameIn(first.operand) === shown(subject) && first.operand;
  if (test !== first && !guard) return undefined;
  return { subject: [...subject, ...(guard ? provisoFor(guard) : [])], property, predicate: words.slice(verb), exit };
}

/** Words a loop that only tests each item as "If any item of …". */
function loopTest(step: PlainStep, scope: StepScope): JoinedTest | undefined {
  if (step.kind !== 'each' || step.body.length > 1) return undefined;
  const [check, name] = [checkOf(step.body[0], scope), nameIn(step.target)];
  if (!check || check.property || check.subject[0]?.kind !== 'variable' || shown(check.subject) !== name)
    return undefined;
  // In "any item of x contains 0", the test of a list could be taken to apply to x itself.
  const testsList = /contain|empty/.test(shown(check.predicate));
  if (testsList || check.predicate.some(({ text }) => text === name)) return undefined;
  const list = expressionWords(step.list, scope, Level.atom);
  return { kind: 'joined', test: say`any ${link('list/item')} of ${list}${check.predicate}`, exit: check.exit };
}

export function withLikeTestsJoined(steps: readonly PlainStep[], scope: StepScope): (PlainStep | JoinedTest)[] {
  const checks = steps.map((step) => checkOf(step, scope));
  const keys = checks.map((check, at) => {
    const result = check?.exit.kind === 'return' && expressionWords(check.exit.value, scope);
    return check ? JSON.stringify([check.property, check.predicate, result]) : at;
  });
  return steps.flatMap((step, at): (PlainStep | JoinedTest)[] => {
    if (keys[at] === keys[at - 1]) return [];
    const end = [...keys, undefined].findIndex((key, index) => index > at && key !== keys[at]);
    if (end === at + 1) return [loopTest(step, scope) ?? step];
    const alike = checks.slice(at, end) as [Check, ...Check[]];
    const [{ property, predicate, exit }] = alike;
    const subjects = alike.map(({ subject }) => subject);
    const group = say`any of ${joined(subjects, ', ', alike.length > 2 ? ', or ' : ' or ')}${predicate}`;
    return [{ kind: 'joined', test: property ? say`the ${property} of ${group}` : group, exit }];
  });
}
