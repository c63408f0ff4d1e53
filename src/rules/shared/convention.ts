// Finds what most of a document's operators do, and the few places that do otherwise.

import { cached } from '../../base/cache.js';
import { groupBy } from '../../base/collections.js';
import type { Span } from '../../base/source.js';
import type { Exploration } from '../../engine/prose/graph/explore.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import type { RuleId } from '../../findings/registry/index.js';

/** What one operator does at one place. */
export interface Observation {
  readonly op: string;
  readonly span: Span;
  /** The argument that it is about, where a place has several. */
  readonly subject?: string;
  /** What it does there. `OMITTED` is never a convention. */
  readonly behavior: string;
}

export const OMITTED = '';

/** Words a finding. `subjects` are the arguments for which the place has the odd `behavior`. */
export type Wording = (odd: { behavior: string; usual: string; subjects: readonly string[] }) => string;

export type GraphRule = (explored: readonly Exploration[]) => Finding[];

const USUAL_SHARE = 3 / 4;
/** Fewer operators than this agree by chance. */
const MIN_OPERATORS = 4;

/** A place counts once, however many operators share it, so that one family can't outvote the rest. */
function places(observations: readonly Observation[]): Observation[] {
  return [...groupBy(observations, ({ span, subject }) => `${span.start} ${subject}`).values()].map(([first]) => first);
}

/** The first place that does as most do. Undefined where there is no usual way. */
function modelOf(observations: readonly Observation[], share: number): Observation | undefined {
  const ways = [...groupBy(observations, ({ behavior }) => behavior).values()].map(places);
  const [keepers = []] = ways.toSorted((a, b) => b.length - a.length);
  const [model] = keepers;
  if (!model || model.behavior === OMITTED || keepers.length < share * ways.flat().length) return undefined;
  return new Set(keepers.map(({ op }) => op)).size < MIN_OPERATORS ? undefined : model;
}

/** Reports each place that departs from the usual behavior. A behavior is usual if `share` of the places have it. */
export function oddOnesOut(
  rule: RuleId,
  observations: readonly Observation[],
  message: Wording,
  share = USUAL_SHARE,
): Finding[] {
  const model = modelOf(observations, share);
  if (!model) return [];
  const odd = observations.filter(({ behavior }) => behavior !== model.behavior);
  return [...groupBy(odd, ({ span, behavior }) => `${span.start} ${behavior}`).values()].map((group) => {
    const [{ span, behavior }] = group;
    const subjects = [...new Set(group.flatMap(({ subject }) => subject ?? []))];
    return newFinding(rule, span, message({ behavior, usual: model.behavior, subjects }), {
      ops: [...new Set(group.map(({ op }) => op))],
      related: [{ span: model.span, message: 'as most operators have it' }],
    });
  });
}

/** Makes a rule that observes each operator alone. Observations are cached, as an edit leaves most operators unchanged. */
export function convention(rule: RuleId, observe: (each: Exploration) => Observation[], message: Wording): GraphRule {
  const known = new WeakMap<Exploration, Observation[]>();
  const observeOnce = (each: Exploration): Observation[] => cached(known, each, () => observe(each));
  return (explored) => oddOnesOut(rule, explored.flatMap(observeOnce), message);
}
