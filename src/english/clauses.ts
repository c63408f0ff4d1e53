// Builds conditions from subjects, predicates and conjunctions. The grammar's actions call these functions.

import { type Span, textOf } from '../base/source.js';
import type { Doubt } from './doubts.js';
import { binary, chain, depending, doubted, indicesOf, itemAt, not, nth } from './formulas.js';
import { ownersOf, type Phrase, type PhraseOf, UNNAMED } from './phrases.js';

/** A clause's subject: values named one by one, or a list's items. "Its items" and "a and b" have no quantifier. */
type Subject = { readonly quantifier?: 'any' | 'all' | 'none' | 'one' } & (
  | { readonly members: readonly Phrase[] }
  | { readonly list: Phrase; readonly variable?: PhraseOf<'variable'> }
);

interface Predicate {
  test(subject: Phrase): Phrase;
  /** Used instead of `test` for a predicate that relates the subjects to each other, as in "a and b are equal". */
  relation?(first: Phrase, other: Phrase): Phrase;
  readonly negated?: boolean;
  /** True for "are not both" and "are not all", where one failing subject is enough. False for "are both not". */
  readonly jointly?: boolean;
  /** The predicate applies to a list as a whole, even if the subject is "its items", as in "its items are distinct". */
  readonly collective?: boolean;
  /** The predicate compares each item with the item at the same index of another list. */
  readonly paired?: boolean;
  /**
   * The value that the subject is compared with for equality. If it is a list, "its items" are compared with it as a
   * whole, and otherwise one by one.
   */
  readonly object?: Phrase;
  /** The predicate is a noun, such as "an integer", so a later "y is not one" can refer to it. */
  readonly nominal?: boolean;
  readonly doubt?: Doubt;
}

type ClauseParts = Readonly<{ subject: Subject; predicate: Predicate }>;

/** A clause that omits words of the previous clause, such as "and neither is 1". It is completed from that clause. */
type Ellipsis = (before: ClauseParts | undefined) => Phrase;

const partsOfClause = new WeakMap<Phrase, ClauseParts>();

interface Joint<Clause = Phrase> {
  /** Absent for a bare comma, which takes the next conjunction: in "a, b or c" it means "or". */
  readonly conjunction?: 'and' | 'or';
  readonly comma: boolean;
  readonly clause: Clause;
}

/** Builds the test for "C for any |x| of L", or for all. `item` is the condition C. */
export function forEach(name: 'any' | 'all', variable: PhraseOf<'variable'>, list: Phrase, item: Phrase): Phrase {
  const { span } = item;
  return { kind: 'apply', name, args: [{ kind: 'comprehension', item, variable, list, span }], span };
}

function quantify(subject: Subject, every: boolean, test: (of: Phrase) => Phrase, paired = false): Phrase {
  const testIfPresent = (member: Phrase): Phrase => {
    const operand = ownersOf(member).find(({ ifPresent }) => ifPresent);
    if (!operand) return test(member);
    const given: Phrase = { kind: 'given', operand, span: operand.span };
    return every ? binary('or', not(given), test(member)) : binary('and', given, test(member));
  };
  if ('members' in subject) return chain(every ? 'and' : 'or', subject.members.map(testIfPresent));
  const { list, variable } = subject;
  const quantifier = every ? 'all' : 'any';
  if (variable) return forEach(quantifier, variable, list, test(variable));
  const bound = { kind: 'variable', name: paired ? UNNAMED.index : UNNAMED.item, span: list.span } as const;
  return forEach(quantifier, bound, paired ? indicesOf(list) : list, test(paired ? itemAt(list, bound) : bound));
}

export function holds({ test, negated }: Predicate, of: Phrase): Phrase {
  return negated ? not(test(of)) : test(of);
}

/** Builds the test for "a, b and c are equal" or "its items are not all the same", relating the first to the rest. */
function related(subject: Subject, relation: NonNullable<Predicate['relation']>, negated?: boolean): Phrase {
  const first = 'list' in subject ? nth(subject.list, 0) : (subject.members[0] as Phrase);
  const others = 'list' in subject ? subject : { members: subject.members.slice(1) };
  const all = quantify(others, true, (other) => relation(first, other));
  return negated ? not(all) : all;
}

/** Whether the subject and predicate make sense together. "Any of a and b are equal" does not say what they equal. */
export function agrees(subject: Subject, { relation, negated }: Predicate): boolean {
  const { quantifier } = subject;
  if (!relation) return true;
  if (quantifier === 'none' || quantifier === 'one' || (quantifier === 'any' && !negated)) return false;
  return 'list' in subject || subject.members.length > 1;
}

function exactlyOne(tests: readonly Phrase[]): Phrase {
  const onlyAt = (at: number): Phrase[] => tests.map((test, index) => (index === at ? test : not(test)));
  const cases = tests.map((_, at) => chain('and', onlyAt(at)));
  return chain('or', cases);
}

function testOf(subject: Subject, predicate: Predicate): Phrase {
  const { relation, negated, jointly, collective, paired, object } = predicate;
  const { quantifier } = subject;
  const signed = (of: Phrase): Phrase => holds(predicate, of);
  if (relation) return related(subject, relation, negated);
  if ('list' in subject && collective) return signed(subject.list);
  if ('members' in subject && subject.members.length === 1) return quantify(subject, false, signed);
  if (quantifier === 'one' && 'members' in subject) return exactlyOne(subject.members.map(signed));
  if (quantifier === 'none') return not(quantify(subject, false, signed, paired));
  const barePlural = !quantifier && 'list' in subject;
  // "Its items are not in range" is read as "at least one item is not in range".
  const some = quantifier === 'any' || (negated && (jointly || barePlural));
  const each = quantify(subject, !some, signed, paired);
  if (!barePlural || !object || paired) return each;
  return depending(object, ['list'], signed(subject.list), each);
}

export function clause(subject: Subject, predicate: Predicate, span: Span): Phrase {
  const { negated, jointly, relation, collective } = predicate;
  const subjects = 'list' in subject ? [subject.list] : subject.members;
  const ofAll = subject.quantifier === 'all' || (!subject.quantifier && subjects.length > 1);
  const unclear = ofAll && negated && jointly === undefined && !relation && !collective;
  const test = { ...testOf(subject, predicate), span };
  const result = doubted<Phrase>({ kind: 'clause', subjects, test, span }, unclear ? 'deniedOfAll' : predicate.doubt);
  partsOfClause.set(result, { subject, predicate });
  return result;
}

/** Completes a clause that reuses the previous subject, such as "… and neither is 1" or "… or any of them is 0". */
export function ofSameSubject(quantifier: Subject['quantifier'], predicate: Predicate, span: Span): Ellipsis {
  return (before) => {
    const [only, second] = before && 'members' in before.subject ? before.subject.members : [];
    const object = before?.predicate.object;
    const single = only && !second && (object ? { members: [only, object] } : { list: only });
    const subject = { ...(single || before?.subject), quantifier } as Subject;
    if (before && agrees(subject, predicate)) return clause(subject, predicate, span);
    return { kind: 'vague', reason: 'It is not clear which values are meant. Name them.', span };
  };
}

/**
 * Completes a clause that reuses the previous predicate, such as "… but y does not". For "… or y is not one", pass the
 * reading with the number 1 as `asNumber`. It applies unless the previous predicate is a noun, such as "an integer".
 */
export function ofSamePredicate(subject: Subject, negated: boolean, span: Span, asNumber?: Predicate): Ellipsis {
  return (before) => {
    const predicate = asNumber && !before?.predicate.nominal ? asNumber : before?.predicate;
    if (predicate && agrees(subject, predicate)) return clause(subject, { ...predicate, negated }, span);
    return { kind: 'vague', reason: 'It is not clear what is said of this value. Repeat the verb.', span };
  };
}

/** Joins predicates that share a subject, as in "is positive and even". Returns undefined if they cannot be joined. */
export function several(conjunction: 'and' | 'or', predicates: readonly Predicate[]): Predicate | undefined {
  if (predicates.some(({ relation, jointly, paired }) => relation || jointly || paired)) return undefined;
  const testsOf = (of: Phrase): Phrase[] => predicates.map((predicate) => holds(predicate, of));
  return {
    test: (of) => chain(conjunction, testsOf(of)),
    collective: predicates.some(({ collective }) => collective),
    doubt: predicates.find(({ doubt }) => doubt)?.doubt,
  };
}

/** Groups clauses by precedence. A comma makes a conjunction looser, and "or" is looser than "and". */
function byPrecedence(first: Phrase, joints: readonly Joint[]): Phrase {
  const looseness = ({ comma, conjunction }: Joint): number => 2 * Number(comma) + Number(conjunction === 'or');
  const loosest = Math.max(...joints.map(looseness));
  const at = joints.findLastIndex((joint) => looseness(joint) === loosest);
  const joint = joints[at];
  if (!joint?.conjunction) return first;
  const left = byPrecedence(first, joints.slice(0, at));
  return binary(joint.conjunction, left, byPrecedence(joint.clause, joints.slice(at + 1)));
}

function speaksOf(phrase: Phrase, subject: Phrase): boolean {
  const owners = phrase.kind === 'clause' ? phrase.subjects.flatMap(ownersOf) : [];
  return owners.some((owner) => owner.kind === 'it' || sameWords(owner, subject));
}

/** Whether "and" and "or" are mixed with no comma to show their grouping. */
function isMixed(joints: readonly Joint[]): boolean {
  const withComma = new Set(joints.filter(({ comma }) => comma).map(({ conjunction }) => conjunction));
  const clash = (a: Joint, b = a): boolean => !a.comma && !b.comma && a.conjunction !== b.conjunction;
  return withComma.size > 1 || joints.some((joint, index) => clash(joint, joints[index + 1]));
}

export function conjoin(first: Phrase, written: readonly Joint<Phrase | Ellipsis>[], inCell: boolean): Phrase {
  const joints: Joint[] = [];
  for (const [index, { comma, clause: words }] of written.entries()) {
    const conjunction = written.slice(index).find((joint) => joint.conjunction)?.conjunction;
    const before = partsOfClause.get(joints.at(-1)?.clause ?? first);
    joints.push({ comma, conjunction, clause: typeof words === 'function' ? words(before) : words });
  }
  const [second, ...rest] = joints;
  const alternatives = rest.filter(({ conjunction }) => conjunction === 'or');
  // "X exists, and A, or B" is read as "X exists and (A or B)" if B mentions X, since B would fault without X.
  const guarded =
    !inCell &&
    first.kind === 'clause' &&
    first.test.kind === 'given' &&
    second?.conjunction === 'and' &&
    alternatives.every((joint) => speaksOf(joint.clause, first.subjects[0] as Phrase));
  if (!guarded) return doubted(byPrecedence(first, joints), isMixed(joints) && 'andOr');
  const grouped = second.comma && alternatives.every(({ comma }) => !comma) && !isMixed(rest);
  const test = binary('and', first, byPrecedence(second.clause, rest));
  return doubted(test, alternatives.length > 0 && !grouped && 'guardedOr');
}

/** Returns true if a condition begins "x exists", false if it begins "x is absent", and otherwise undefined. */
export function existence(test: Phrase): boolean | undefined {
  if (test.kind === 'clause') return existence(test.test);
  if (test.kind === 'binary') return existence(test.left);
  if (test.kind === 'depending') return existence(test.ifNot);
  if (test.kind !== 'not') return test.kind === 'given' || undefined;
  const inner = existence(test.operand);
  return inner === undefined ? undefined : !inner;
}

/** Whether a target of an assignment contains an earlier target, as `|s|[|i|]` does in "set |i| and |s|[|i|] to". */
export function areLinked(targets: readonly Phrase[]): boolean {
  const texts = targets.map(({ span }) => textOf(span));
  return texts.some((text, at) => texts.slice(0, at).some((before) => before !== text && text.includes(before)));
}

export const sameWords = (a: Phrase, b: Phrase): boolean => textOf(a.span) === textOf(b.span);
