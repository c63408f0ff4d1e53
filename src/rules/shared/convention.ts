// A convention is a behavior that most of a document's operators share. This file finds the places that differ.

import { cached } from '../../base/cache.js';
import { groupBy } from '../../base/collections.js';
import type { Span } from '../../base/source.js';
import { type Exploration, seenIn } from '../../engine/prose/graph/explore.js';
import type { GraphRun } from '../../engine/prose/graph/run-graph.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import type { RuleId } from '../../findings/registry.js';

/** An observation records how one operator behaves at one place in the document. */
export interface Observation {
  readonly op: string;
  readonly span: Span;
  /** The argument that was observed, if the place deals with several. */
  readonly subject?: string;
  /** The behavior, such as the exception that is thrown. `OMITTED` means none, and never becomes the convention. */
  readonly behavior: string;
}

export const OMITTED = '';

interface Convention {
  /** Writes the message for a step that has `behavior` where most have `usual`. `subjects` are the arguments affected. */
  message(odd: { behavior: string; usual: string; subjects: readonly string[] }): string;
  /** A behavior is usual if this share of the places have it. */
  readonly share?: number;
}

type GraphConvention = Convention & { observe(each: Exploration): Observation[] };

export type GraphRule = (explored: readonly Exploration[]) => Finding[];

const USUAL_SHARE = 3 / 4;
/** Fewer operators than this may agree by chance, so they set no convention. */
const MIN_OPERATORS = 4;

/** A place counts once, however many operators share it, so that one family can't outvote the rest. */
function places(observations: readonly Observation[]): Observation[] {
  return [...groupBy(observations, ({ span, subject }) => `${span.start} ${subject}`).values()].map(([first]) => first);
}

/** Returns the first observation of the usual behavior, or undefined if no behavior is common enough. */
function usualOf(observations: readonly Observation[], share = USUAL_SHARE): Observation | undefined {
  const byBehavior = [...groupBy(observations, ({ behavior }) => behavior).values()].map(places);
  const [majority = []] = byBehavior.toSorted((a, b) => b.length - a.length);
  const [usual] = majority;
  if (!usual || usual.behavior === OMITTED || majority.length < share * byBehavior.flat().length) return undefined;
  return new Set(majority.map(({ op }) => op)).size < MIN_OPERATORS ? undefined : usual;
}

/** Reports each place that departs from the usual behavior. */
export function oddOnesOut(rule: RuleId, seen: readonly Observation[], { message, share }: Convention): Finding[] {
  const usual = usualOf(seen, share);
  if (!usual) return [];
  const odd = seen.filter(({ behavior }) => behavior !== usual.behavior);
  return [...groupBy(odd, ({ span, behavior }) => `${span.start} ${behavior}`).values()].map((group) => {
    const [{ span, behavior }] = group;
    const subjects = [...new Set(group.flatMap(({ subject }) => subject ?? []))];
    return newFinding(rule, span, message({ behavior, usual: usual.behavior, subjects }), {
      ops: [...new Set(group.map(({ op }) => op))],
      related: [{ span: usual.span, message: 'as most operators have it' }],
    });
  });
}

/** Returns the first omission that the ordinary calls are sure to show, or else all that they show but omissions. */
export function observeRuns({ ordinary }: Exploration, observe: (run: GraphRun) => Observation[]): Observation[] {
  const omission = seenIn(ordinary, (run) => observe(run).find(({ behavior }) => behavior === OMITTED));
  if (omission) return [omission];
  return ordinary.flat().flatMap((run) => observe(run).filter(({ behavior }) => behavior !== OMITTED));
}

/** Makes a rule that observes each operator alone. It caches observations, as an edit changes few operators. */
export function convention(rule: RuleId, { observe, ...judging }: GraphConvention): GraphRule {
  const known = new WeakMap<Exploration, Observation[]>();
  const observeOnce = (each: Exploration): Observation[] => cached(known, each, () => observe(each));
  return (explored) => oddOnesOut(rule, explored.flatMap(observeOnce), judging);
}
