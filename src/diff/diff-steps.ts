import { groupBy, unpaired } from '../base/collections.js';
import { tracked } from '../base/progress.js';
import type { CallData, FindingData, NamedAnswer, Place } from '../base/public-data.js';
import { placeOf, textOf } from '../base/source.js';
import type { Difference } from '../engine/compare/comparison.js';
import { compareOutsideTypes } from '../engine/compare/outside-types.js';
import { orderGap } from '../engine/compare/signatures.js';
import { compareSteps, type Effort } from '../engine/compare/steps.js';
import type { Gap } from '../engine/prove/calls.js';
import { isRunnable } from '../engine/symbolic/run-operator.js';
import { type Finding, faultOf, leavesOpen } from '../findings/finding.js';
import { RULES } from '../findings/registry.js';
import { bySize, callToJson, outcomeToJson } from '../model/call.js';
import { toPortable } from '../model/portable.js';
import { printCall } from '../model/print.js';
import { type Bounds, boundsFor, DEFAULT_MAX_RANK, describeBounds } from '../model/report.js';
import { type Operator, operatorNames, type Specification } from '../model/specification.js';
import { findingToJson } from '../workspace/report-json.js';

type CallEffect = 'newly accepted' | 'newly rejected' | 'answered differently' | 'newly broken';

/** Programs read these as part of `diff --steps --format json`, so a field may be added but never changed. */
interface ChangedCall {
  readonly call: CallData<number | bigint>;
  /** The call as text, such as `relu(float32[2])`. */
  readonly text: string;
  readonly effect: CallEffect;
  readonly before: NamedAnswer;
  readonly after: NamedAnswer;
}

/** A finding about a document's JavaScript that only one of two sources has. */
type ChangedCode = FindingData & { readonly effect: 'newly broken' | 'mended' };

export interface StepsDiff {
  readonly calls: readonly ChangedCall[];
  /** Operators whose answers may have changed for calls other than those shown. */
  readonly undecided: readonly (Omit<Place, 'column'> & { readonly op: string; readonly reason: string })[];
  /** Operators whose own text is unchanged, but which have an unread part that may depend on text that did change. */
  readonly unread: readonly string[];
  readonly operators: { readonly added: readonly string[]; readonly removed: readonly string[] };
  readonly bounds: Bounds;
  readonly code?: readonly ChangedCode[];
}

/** An operator, with the source whose limits and data types it runs under. */
interface Version {
  readonly universe: Specification;
  readonly operator: Operator;
  /** The findings that mark some of the operator's steps as unread or undecided. */
  readonly open: readonly Finding[];
}

function versionOf(spec: Specification, op: string): Version | undefined {
  const universe = spec.operators.has(op) ? spec : spec.linked;
  const operator = universe?.operators.get(op);
  const open = spec.findings.filter((finding) => leavesOpen(finding) && finding.ops.includes(op));
  return universe && operator && { universe, operator, open };
}

/** Serialises everything that decides an answer, without positions. Two versions with equal content need no proof. */
function contentOf({ universe, operator, open }: Version): string {
  const steps = toPortable({ ...universe, dataTypes: [], operators: new Map([[operator.name, operator]]) });
  return [steps, ...open.map(({ span }) => textOf(span))].join();
}

function effectOf({ ours: before, theirs: after }: Difference): CallEffect {
  if (after.kind === 'fault') return 'newly broken';
  if (after.kind !== 'accepted') return 'newly rejected';
  return before.kind === 'accepted' ? 'answered differently' : 'newly accepted';
}

interface OperatorDiff {
  readonly calls: readonly ChangedCall[];
  readonly gap?: Gap;
  readonly unread?: boolean;
}

/** Only changed operators are compared, so each gets a larger work budget than it does in `check`. */
const EFFORT: Effort = { proof: 1_000_000, perNumber: 1_000_000 };

const isUnread = ({ rule }: Finding): boolean => RULES[rule].verdict === 'unread';

/** Uses only the finding's first sentence, which says what was found. The advice that follows belongs in `check`. */
function gapOf(finding: Finding): Gap {
  const [found = ''] = finding.message.split(/\.(?: |$)/);
  const reason = isUnread(finding)
    ? 'a part of it could not be read'
    : found.replace(/^[A-Z](?=[a-z ])/, (first) => first.toLowerCase());
  return { reason, span: finding.span };
}

function diffOperator(old: Version, now: Version, bounds: Bounds): OperatorDiff {
  if (contentOf(old) === contentOf(now))
    return { calls: [], unread: now.open.some(isUnread) && old.universe.file.text !== now.universe.file.text };
  const [before, after] = [old.operator, now.operator];
  if (!isRunnable(before) || !isRunnable(after)) {
    const [side, { span }] = isRunnable(before) ? ['new', after] : ['old', before];
    return { calls: [], gap: { reason: `the ${side} source has no steps for it`, span } };
  }
  const oldSide = { ...old, operator: before };
  const newSide = { ...now, operator: after };
  const inside = compareSteps(oldSide, newSide, bounds, EFFORT);
  const outside = compareOutsideTypes(oldSide, newSide, bounds);
  const byCall = (a: Difference, b: Difference): number => bySize(a.call, b.call);
  const smallestFirst = [inside, outside].flatMap(({ differences }) => differences.toSorted(byCall));
  const calls = [...groupBy(smallestFirst, effectOf)].map(([effect, [{ call, ours, theirs }]]): ChangedCall => {
    const { operator, universe } = theirs.kind === 'invalid' ? old : now;
    const text = printCall(call, operator, universe);
    return { call: callToJson(call), text, effect, before: outcomeToJson(ours), after: outcomeToJson(theirs) };
  });
  const [gap] = [...orderGap(before, after), ...[...now.open, ...old.open].map(gapOf), ...inside.gaps, ...outside.gaps];
  if (gap || calls.length > 0 || !inside.bounded) return { calls, gap };
  const reason = `no answer changed for ${describeBounds(bounds)}, but past those bounds only some calls were compared`;
  return { calls, gap: { reason, span: after.algorithm.span } };
}

/** Finds, for each operator and each kind of change in its answers, the smallest call that shows the change. */
export function diffSteps(old: Specification, now: Specification): StepsDiff {
  const bounds = boundsFor(DEFAULT_MAX_RANK);
  const ops = [...new Set([...operatorNames(now), ...operatorNames(old)])];
  const results = Array.from(tracked('Comparing', ops), (op) => {
    const [before, after] = [versionOf(old, op), versionOf(now, op)];
    return before && after ? [{ op, ...diffOperator(before, after, bounds) }] : [];
  }).flat();
  return {
    calls: results.flatMap(({ calls }) => calls),
    undecided: results.flatMap(({ op, gap }) => {
      if (!gap) return [];
      const { file, line } = placeOf(gap.span);
      return { op, reason: gap.reason, file, line };
    }),
    unread: results.flatMap(({ op, unread }) => (unread ? op : [])),
    operators: { added: ops.filter((op) => !versionOf(old, op)), removed: ops.filter((op) => !versionOf(now, op)) },
    bounds,
  };
}

/** Pairs findings by what is wrong and not by place, so code that only moved is no change. */
export function diffCode(old: readonly Finding[], now: readonly Finding[]): ChangedCode[] {
  const keyOf = (finding: Finding): string => `${finding.rule} ${finding.ops} ${faultOf(finding)}`;
  const onlyIn = (ours: typeof old, theirs: typeof old, effect: ChangedCode['effect']): ChangedCode[] =>
    unpaired(ours, theirs, keyOf).map((finding) => ({ effect, ...findingToJson(finding) }));
  return [...onlyIn(now, old, 'newly broken'), ...onlyIn(old, now, 'mended')];
}
