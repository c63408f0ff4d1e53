// Finds what most of a document's operators do, and the few places that do otherwise.

import { cached } from '../../base/cache.js';
import { groupBy } from '../../base/collections.js';
import type { Span } from '../../base/source.js';
import type { Exploration } from '../../engine/prose/graph/explore.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import type { RuleId } from '../../findings/registry/index.js';

/** What one operator does at one place. */
export interface Fact {
  readonly op: string;
  readonly span: Span;
  /** The argument that it is about, where a place has several. */
  readonly subject?: string;
  /** What it does there. `NOTHING` is never a convention. */
  readonly does: string;
}

export const NOTHING = '';

/** Gives the facts of all operators. An edit leaves most explorations as they were, so each is looked into once. */
export function factsBy(factsOf: (exploration: Exploration) => Fact[]): (explored: readonly Exploration[]) => Fact[] {
  const known = new WeakMap<Exploration, Fact[]>();
  return (explored) => explored.flatMap((each) => cached(known, each, () => factsOf(each)));
}

export interface Convention {
  readonly rule: RuleId;
  readonly facts: readonly Fact[];
  /** The least share of the places that keep it. */
  readonly share?: number;
  /** `subjects` are all those of the place that do the same. */
  message(odd: { readonly does: string; readonly usual: string; readonly subjects: readonly string[] }): string;
}

const USUAL_SHARE = 3 / 4;
/** Fewer operators than this agree by chance. */
const MIN_OPERATORS = 4;

/** A place counts once, however many operators share it, so that one family can't outvote the rest. */
function places(facts: readonly Fact[]): Fact[] {
  return [...groupBy(facts, ({ span, subject }) => `${span.start} ${subject}`).values()].map(([first]) => first);
}

/** The first place that does as most do. Undefined where there is no usual way. */
function modelOf({ facts, share = USUAL_SHARE }: Convention): Fact | undefined {
  const ways = [...groupBy(facts, ({ does }) => does).values()].map(places);
  const [keepers = []] = ways.toSorted((a, b) => b.length - a.length);
  const [model] = keepers;
  if (!model || model.does === NOTHING || keepers.length < share * ways.flat().length) return undefined;
  return new Set(keepers.map(({ op }) => op)).size < MIN_OPERATORS ? undefined : model;
}

export function oddOnesOut(convention: Convention): Finding[] {
  const { rule, facts, message } = convention;
  const model = modelOf(convention);
  if (!model) return [];
  const odd = facts.filter(({ does }) => does !== model.does);
  return [...groupBy(odd, ({ span, does }) => `${span.start} ${does}`).values()].map((group) => {
    const [{ span, does }] = group;
    const subjects = [...new Set(group.flatMap(({ subject }) => subject ?? []))];
    return newFinding(rule, span, message({ does, usual: model.does, subjects }), {
      ops: [...new Set(group.map(({ op }) => op))],
      related: [{ span: model.span, message: 'as most operators have it' }],
    });
  });
}
