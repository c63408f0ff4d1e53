import { groupBy } from '../base/collections.js';
import { toDouble } from '../base/number.js';
import type { OnProgress } from '../base/progress.js';
import type { CallData, NamedAnswer } from '../base/public-data.js';
import { textOf } from '../base/source.js';
import { compareSteps, type Difference } from '../engine/compare/steps.js';
import { isRunnable } from '../engine/symbolic/run-operator.js';
import { leavesOpen } from '../findings/finding.js';
import { type Call, callToJson, outcomeToJson, tensorsIn } from '../model/call.js';
import { toPortable } from '../model/portable.js';
import { printCall } from '../model/print.js';
import { type Bounds, boundsFor, DEFAULT_MAX_RANK } from '../model/report.js';
import { type Operator, operatorNames, type Specification } from '../model/specification.js';

type CallEffect = 'newly accepted' | 'newly rejected' | 'answered differently' | 'newly broken';

/** Programs read these as part of `diff --steps --format json`, so a field may be added but never changed. */
interface ChangedCall {
  readonly call: CallData;
  /** In call notation. */
  readonly text: string;
  readonly effect: CallEffect;
  readonly before: NamedAnswer;
  readonly after: NamedAnswer;
}

export interface StepsDiff {
  readonly calls: readonly ChangedCall[];
  /** Operators whose answers may have changed for calls other than those shown. */
  readonly undecided: readonly { readonly op: string; readonly reason: string }[];
  readonly bounds: Bounds;
}

/** An operator, with the source whose limits and data types it runs under. */
interface Version {
  readonly universe: Specification;
  readonly operator: Operator;
  /** The text of what was not read in it. */
  readonly unread: readonly string[];
}

function versionOf(spec: Specification, op: string): Version | undefined {
  const universe = spec.operators.has(op) ? spec : spec.linked;
  const operator = universe?.operators.get(op);
  const open = spec.findings.filter((finding) => leavesOpen(finding) && finding.ops.includes(op));
  return universe && operator && { universe, operator, unread: open.map(({ span }) => textOf(span)) };
}

/** All that decides an answer, with no position. Equal versions need no proof, however hard they are to decide. */
function contentOf({ universe, operator, unread }: Version): string {
  return [
    toPortable({ ...universe, dataTypes: [], operators: new Map([[operator.name, operator]]) }),
    ...unread,
  ].join();
}

function effectOf({ ours: before, theirs: after }: Difference): CallEffect {
  if (after.kind === 'fault') return 'newly broken';
  if (after.kind !== 'accepted') return 'newly rejected';
  return before.kind === 'accepted' ? 'answered differently' : 'newly accepted';
}

/** Fewer arguments come first, then lower ranks, then smaller dimensions. */
function bySize(a: Call, b: Call): number {
  const [first = [], second = []] = [a, b].map(({ args }) => {
    const dimensions = tensorsIn([...args.values()]).flatMap(({ shape }) => shape.map(toDouble));
    return [args.size, dimensions.length, Math.max(0, ...dimensions)];
  });
  return first.map((size, index) => size - (second[index] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

function diffOperator(
  old: Version | undefined,
  now: Version | undefined,
  bounds: Bounds,
): { calls: ChangedCall[]; reason?: string } {
  if (!old || !now) return { calls: [], reason: `only the ${old ? 'old' : 'new'} source has it` };
  if (contentOf(old) === contentOf(now)) return { calls: [] };
  const [before, after] = [old.operator, now.operator];
  if (!isRunnable(before) || !isRunnable(after)) {
    return { calls: [], reason: `the ${isRunnable(before) ? 'new' : 'old'} source has no steps for it` };
  }
  const { differences, gaps } = compareSteps({ ...old, operator: before }, { ...now, operator: after }, bounds);
  const smallestFirst = differences.toSorted((a, b) => bySize(a.call, b.call));
  const calls = [...groupBy(smallestFirst, effectOf)].map(([effect, [{ call, ours, theirs }]]): ChangedCall => {
    const { operator, universe } = theirs.kind === 'invalid' ? old : now;
    const text = printCall(call, operator, universe);
    return { call: callToJson(call), text, effect, before: outcomeToJson(ours), after: outcomeToJson(theirs) };
  });
  const isRead = old.unread.length + now.unread.length === 0;
  return { calls, reason: isRead ? gaps[0]?.reason : 'a part of it could not be read' };
}

/** For each operator and each way in which an answer can change, the smallest call that shows it. */
export function diffSteps(old: Specification, now: Specification, onProgress?: OnProgress): StepsDiff {
  const bounds = boundsFor(DEFAULT_MAX_RANK);
  const ops = [...new Set([...operatorNames(now), ...operatorNames(old)])];
  const results = ops.map((op, index) => {
    onProgress?.(index, ops.length, 'operators compared');
    return { op, ...diffOperator(versionOf(old, op), versionOf(now, op), bounds) };
  });
  return {
    calls: results.flatMap(({ calls }) => calls),
    undecided: results.flatMap(({ op, reason }) => (reason ? [{ op, reason }] : [])),
    bounds,
  };
}
