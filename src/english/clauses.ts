// How subjects, predicates and conjunctions combine. The grammar's actions call these.

import { textOf } from '../base/source.js';
import type { BinaryOperator } from '../model/steps.js';
import { ownersOf, type Phrase } from './phrases.js';
import { joined } from './tokens.js';

/** With no quantifier the subject is a bare plural: "its items", "a and b". */
type Subject = { readonly quantifier?: 'any' | 'all' | 'none' } & (
  | { readonly members: readonly Phrase[] }
  | { readonly list: Phrase }
);

interface Predicate {
  test(subject: Phrase): Phrase;
  /** In place of `test`, it holds between the subjects: "a and b are equal". */
  relation?(first: Phrase, other: Phrase): Phrase;
  readonly negated?: boolean;
  /** "are not both", "are not all". */
  readonly jointly?: boolean;
  /** It speaks of a list as a whole, even if the subject is "its items". */
  readonly collective?: boolean;
  /** It compares items with their counterparts in another list. */
  readonly paired?: boolean;
}

interface Joint {
  /** A bare comma has none, and takes that of the next joint. */
  readonly conjunction?: 'and' | 'or';
  readonly comma: boolean;
  readonly clause: Phrase;
}

export function binary(operator: BinaryOperator, left: Phrase, right: Phrase): Phrase {
  const [first, last] = left.span.start <= right.span.start ? [left, right] : [right, left];
  return { kind: 'binary', operator, left, right, span: joined(first.span, last.span) };
}

export function not(operand: Phrase): Phrase {
  return { kind: 'not', operand, span: operand.span };
}

export function chain(operator: BinaryOperator, phrases: readonly Phrase[]): Phrase {
  return phrases.reduce((left, right) => binary(operator, left, right));
}

function quantify(subject: Subject, every: boolean, test: (of: Phrase) => Phrase, paired = false): Phrase {
  const testIfPresent = (member: Phrase): Phrase => {
    const operand = ownersOf(member).find(({ ifPresent }) => ifPresent);
    if (!operand) return test(member);
    const given: Phrase = { kind: 'given', operand, span: operand.span };
    return every ? binary('or', not(given), test(member)) : binary('and', given, test(member));
  };
  if ('members' in subject) return chain(every ? 'and' : 'or', subject.members.map(testIfPresent));
  const { list } = subject;
  const quantifier = every ? 'all' : 'any';
  return {
    kind: 'quantified',
    quantifier,
    list,
    test: test({ kind: 'item', span: list.span }),
    paired,
    span: list.span,
  };
}

export function clause(subject: Subject, predicate: Predicate, span: Phrase['span']): Phrase {
  const { test, relation, negated = false, jointly, collective, paired } = predicate;
  const { quantifier } = subject;
  const signed = (of: Phrase): Phrase => (negated ? not(test(of)) : test(of));
  const topic = 'list' in subject ? subject.list : (subject.members[0] as Phrase);
  let result: Phrase;
  if (relation && 'members' in subject) {
    const related = chain(
      'and',
      subject.members.slice(1).map((other) => relation(topic, other)),
    );
    result = negated ? not(related) : related;
  } else if ('list' in subject && collective) result = signed(topic);
  else if ('members' in subject && subject.members.length === 1) result = quantify(subject, false, signed);
  else if (quantifier === 'none') result = not(quantify(subject, false, signed, paired));
  // "Its items are not in range" denies that all of them are.
  else if (negated && (jointly || (!quantifier && 'list' in subject))) {
    result = quantify(subject, false, signed, paired);
  } else result = quantify(subject, quantifier !== 'any', signed, paired);
  return { kind: 'clause', subject: topic, test: { ...result, span }, span };
}

/** Two predicates of one subject. */
export function both(conjunction: 'and' | 'or', first: Predicate, second: Predicate): Predicate | undefined {
  if ([first, second].some(({ relation, jointly, paired }) => relation || jointly || paired)) return undefined;
  const holds = ({ test, negated }: Predicate, of: Phrase): Phrase => (negated ? not(test(of)) : test(of));
  return {
    test: (of) => binary(conjunction, holds(first, of), holds(second, of)),
    collective: first.collective || second.collective,
  };
}

function splitAt(first: Phrase, joints: readonly Joint[], isSplit: (joint: Joint) => boolean): [Phrase, Joint[]][] {
  const groups: [Phrase, Joint[]][] = [[first, []]];
  for (const joint of joints) {
    if (isSplit(joint)) groups.push([joint.clause, []]);
    else groups.at(-1)?.[1].push(joint);
  }
  return groups;
}

/** Loosest first: a comma binds less than no comma, and "or" less than "and". */
const LEVELS = [
  { conjunction: 'or', comma: true },
  { conjunction: 'and', comma: true },
  { conjunction: 'or', comma: false },
  { conjunction: 'and', comma: false },
] as const;

function byPrecedence(first: Phrase, joints: readonly Joint[], level = 0): Phrase {
  const split = LEVELS[level];
  if (!split) return first;
  const groups = splitAt(
    first,
    joints,
    (joint) => joint.conjunction === split.conjunction && joint.comma === split.comma,
  );
  return chain(
    split.conjunction,
    groups.map(([head, rest]) => byPrecedence(head, rest, level + 1)),
  );
}

function speaksOf(phrase: Phrase, subject: Phrase): boolean {
  if (phrase.kind !== 'clause') return false;
  return ownersOf(phrase.subject).some(({ kind, span }) => kind === 'it' || textOf(span) === textOf(subject.span));
}

export function conjoin(first: Phrase, written: readonly Joint[], inCell = false): Phrase {
  const joints = written.map((joint, index) => ({
    ...joint,
    conjunction: written.slice(index).find(({ conjunction }) => conjunction)?.conjunction,
  }));
  const [second, ...rest] = joints;
  // In "X exists, and A, or B", a B that speaks of X depends on X too.
  const guarded =
    !inCell &&
    first.kind === 'clause' &&
    first.test.kind === 'given' &&
    second?.conjunction === 'and' &&
    rest.every((joint) => joint.conjunction === 'and' || speaksOf(joint.clause, first.subject));
  return guarded ? binary('and', first, byPrecedence(second.clause, rest)) : byPrecedence(first, joints);
}
