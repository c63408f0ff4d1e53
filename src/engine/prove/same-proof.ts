// A document gives each member of a family steps of its own, which mostly pass the member's name to one algorithm.
import { compare, isNum } from '../../base/number.js';
import type { Expression, ExpressionOf, Routine } from '../../model/steps.js';
import type { Runnable } from '../symbolic/run-operator.js';
import type { Proof } from './prove.js';

/** By parameter, the two texts that it is given. */
type Texts = ReadonlyMap<string, readonly [string, string]>;

type Fields = Readonly<Record<string, unknown>>;

/** No proof depends on these. */
const IGNORED = new Set(['span', 'graph', 'asWritten']);

/** Routines that were found equal, so that many calls of one cost no more than a single call. */
const equals = new WeakMap<Routine, Routine>();

function textIn(node: Expression | undefined): string | undefined {
  return node?.kind === 'literal' && typeof node.value === 'string' ? node.value : undefined;
}

/** Whether this compares one of the parameters with literal texts, and both of its texts give the same answer. */
function answersAlike(node: Expression, texts: Texts): boolean {
  if (node.kind !== 'binary' || !['==', '!=', 'in'].includes(node.operator)) return false;
  const { left, right, operator } = node;
  const given = left.kind === 'name' && texts.get(left.name);
  const isList = right.kind === 'list';
  if (!given || isList !== (operator === 'in')) return false;
  const listed = (isList ? right.items : [right]).map(textIn);
  return !listed.includes(undefined) && listed.includes(given[0]) === listed.includes(given[1]);
}

function callsAlike(a: ExpressionOf<'call'>, b: ExpressionOf<'call'>, outer: Texts): boolean {
  const { parameters } = a.routine;
  if (a.args.length !== b.args.length || !alike(parameters, b.routine.parameters, new Map())) return false;
  const inner = new Map<string, [string, string]>();
  for (const [index, argument] of a.args.entries()) {
    const [one, other, name] = [textIn(argument), textIn(b.args[index]), parameters[index]];
    if (one !== undefined && other !== undefined && one !== other && name) inner.set(name, [one, other]);
    else if (!alike(argument, b.args[index], outer)) return false;
  }
  if (inner.size > 0) return alike(a.routine.body, b.routine.body, inner);
  if (equals.get(a.routine) !== b.routine && !alike(a.routine.body, b.routine.body, inner)) return false;
  equals.set(a.routine, b.routine);
  return true;
}

/** Equal but for their places. Any mention of one of `texts`, except in a test that can't tell them apart, differs. */
function alike(a: unknown, b: unknown, texts: Texts): boolean {
  if (typeof a === 'string') return a === b && !texts.has(a);
  if (a === b && texts.size === 0) return true;
  if (isNum(a) && isNum(b)) return compare(a, b) === 0;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => alike(item, b[index], texts));
  }
  if (a.constructor !== Object || b.constructor !== Object) return false;
  const [one, other] = [a as Expression, b as Expression];
  if (one.kind === 'call' && other.kind === 'call') return callsAlike(one, other, texts);
  if (answersAlike(one, texts)) return alike(a, b, new Map());
  const isAlikeAt = (key: string): boolean => IGNORED.has(key) || alike((a as Fields)[key], (b as Fields)[key], texts);
  return Object.keys({ ...a, ...b }).every(isAlikeAt);
}

/** A proof that found something names its own operator, and places in its steps. */
function isClean({ counterexamples, refusals, gaps, pastEnds, misstatements, hints }: Proof): boolean {
  const found = [counterexamples, refusals, gaps, pastEnds, misstatements, hints.tighterCells, hints.idleRequirements];
  return !hints.largeOutput && found.every(({ length }) => length === 0);
}

/** Whether the proof of one operator is that of another too. */
export function carriesOver(proof: Proof, from: Runnable, to: Runnable): boolean {
  const partsOf = ({ parameters, algorithm }: Runnable): unknown[] => [parameters, algorithm];
  return from.table === to.table && isClean(proof) && alike(partsOf(from), partsOf(to), new Map());
}
