// Finds accepted calls that cover pairs of kinds of value, as in pairwise testing. A change of data type seldom affects
// the rest of a call, so the types are varied on the interpreter, and the solver is asked only for what that misses.
import { remember } from '../../base/collections.js';
import { type Call, tensorsIn, withArgument } from '../../model/call.js';
import { sourceOf } from '../../model/table.js';
import { isList, Tensor, type Value } from '../../model/value.js';
import { type CallSpace, type Calls, exploreCalls, type Question } from '../prove/calls.js';
import { Budget } from '../solver/budget.js';
import { valuesFor } from '../solver/candidates.js';
import { equal, not } from '../solver/logic.js';
import { type Answer, guess, search } from '../solver/search.js';
import type { Store } from '../solver/store.js';
import { Strings } from '../solver/strings.js';
import { constant, type Term } from '../solver/term.js';
import { always, fromValue, type List, type Symbolic } from '../symbolic/values.js';
import { Coverage, type Vector } from './coverage.js';
import { type Group, KindVisitor, typeChoices } from './kinds.js';
import { distinctValues, IDEAL_SIZE, STEPS_PER_CALL } from './test-values.js';

export const MAX_VECTORS = 200;
/** A test suite has to allocate the tensors of an accepted call. */
const MAX_ELEMENTS = 2 ** 20;
/** A packed call is only a saving, so the solver soon gives up on it. */
const STEPS_PER_PACKING = 800;
/** After this many failures, a relation is sought on no more paths, and a kind is edited into no more calls. */
const MAX_FAILURES = 3;
/** The pairs with these groups are covered first, in case the budget runs out. */
const LEADING: readonly Group[] = ['call', 'choice'];

interface Kind {
  readonly subject: string;
  readonly group: Group;
  /** The kinds that some call has together with this one. It is empty until a call has this kind. */
  readonly partners: Set<Kind>;
  failures: number;
}

/** A kind, with the condition that a call on the current path has it. */
interface Sought {
  readonly kind: Kind;
  readonly holds: Question;
}

/** One round of the search, which covers the pairs that it wants as far as its budget of solver steps goes. */
export interface Round {
  /** Each pair of groups is tried in both orders. */
  wants(a: Group, b: Group): boolean;
  readonly steps: number;
}

function isWanted(wants: Round['wants'], a: Kind, b: Kind): boolean {
  if (a.group === 'type' && b.group === 'type' && a.subject === b.subject) return false;
  return wants(a.group, b.group) || wants(b.group, a.group);
}

/** Counts the wanted pairs within each of these lists of kinds, without counting a pair twice. */
export function countPairs(lists: readonly (readonly Kind[])[], wants: Round['wants']): number {
  const partners = new Map<Kind, Set<Kind>>();
  for (const kinds of lists) {
    for (const a of kinds) {
      const own = remember(partners, a, () => new Set<Kind>());
      for (const b of kinds) if (a !== b && !own.has(b) && isWanted(wants, a, b)) own.add(b);
    }
  }
  return [...partners.values()].reduce((count, { size }) => count + size, 0) / 2;
}

function outputsOf({ outcome }: Vector): readonly Tensor[] {
  return outcome.kind === 'accepted' ? outcome.outputs : [];
}

export function tensorsOf(vector: Vector): Tensor[] {
  return [...tensorsIn([...vector.call.args.values()]), ...outputsOf(vector)];
}

/** Counts the elements of a vector's largest tensor. A size of 0 counts as 1, so that it can't excuse a huge one. */
export function sizeOf(vector: Vector): number {
  const elements = ({ shape }: Tensor): number => shape.reduce<number>((count, size) => count * (Number(size) || 1), 1);
  return tensorsOf(vector).reduce((most, tensor) => Math.max(most, elements(tensor)), 0);
}

/** Returns the call with this data type in each of the named arguments. */
function withType({ op, args }: Call, names: readonly string[], dataType: string): Call {
  const change = (value: Value): Value => {
    if (isList(value)) return value.map(change);
    return value instanceof Tensor ? new Tensor(dataType, value.shape, value) : dataType;
  };
  return { op, args: new Map([...args].map(([name, value]) => [name, names.includes(name) ? change(value) : value])) };
}

/** Assumes a condition, unless that fails at once. It picks one side of each `or`, so that later clashes show too. */
function commitTo(store: Store, condition: Term): boolean {
  const close = store.checkpoint();
  const [negated] = condition.operation === 'not' ? condition.args : [];
  let holds: boolean;
  if (condition.operation === 'and') holds = condition.args.every((part) => commitTo(store, part));
  else if (negated?.operation === 'and') holds = negated.args.some((part) => commitTo(store, not(part)));
  else holds = store.assume(condition);
  close(holds);
  return holds;
}

export class Pairs {
  readonly coverage: Coverage;
  /** The kinds of each accepted vector. */
  readonly kindsOf = new Map<Vector, readonly Kind[]>();
  private readonly kinds = new Map<string, Map<string, Kind>>();
  private readonly strings: Strings;
  private round: Round = { wants: () => false, steps: 0 };
  private isDecided = true;

  constructor(private readonly space: CallSpace) {
    this.coverage = new Coverage(space);
    this.strings = new Strings(space.universe.dataTypes, space.universe.numberFormats);
  }

  /** The kinds that some accepted call has. */
  get found(): Kind[] {
    return [...this.kinds.values()].flatMap((own) => [...own.values()]).filter(({ partners }) => partners.size > 0);
  }

  /** The accepted vectors, sorted by their number of arguments and then by their size. */
  get accepted(): Vector[] {
    const sized = [...this.kindsOf.keys()].map((vector) => ({ vector, size: sizeOf(vector) }));
    sized.sort((a, b) => a.vector.call.args.size - b.vector.call.args.size || a.size - b.size);
    return sized.map(({ vector }) => vector);
  }

  get isFull(): boolean {
    return this.coverage.vectors.length >= MAX_VECTORS;
  }

  /** Adds a call. If it was made to have an edge value, it covers no pair of other kinds, whose effect it may hide. */
  add(call: Call, atEdge: boolean): boolean {
    const vector = this.coverage.add(call, (own) => own.outcome.kind === 'accepted' && sizeOf(own) <= MAX_ELEMENTS);
    if (vector?.outcome.kind !== 'accepted') return false;
    // A suite with no accepted call would pass an implementation that rejects everything.
    if (this.kindsOf.size === 0) this.coverage.essential.add(vector);
    const kinds = remember(this.kindsOf, vector, () => this.classify(vector));
    for (const a of kinds.filter(({ group }) => !atEdge || group === 'edge' || group === 'type')) {
      for (const b of kinds) {
        a.partners.add(b);
        b.partners.add(a);
      }
    }
    return true;
  }

  /** Runs a round. Returns whether each pair that it wants is now covered, or is impossible within the bounds. */
  cover(round: Round): boolean {
    this.round = round;
    this.isDecided = true;
    this.retype();
    const explicit = new Set(this.space.operator.parameters.map(({ name }) => name));
    const { found } = this;
    const isCovered = (): boolean =>
      !round.wants('call', 'call') && found.every((a) => !found.some((b) => this.isMissing(a, b)));
    const isDone = (): boolean => this.isFull || isCovered();
    const options = { idealSize: IDEAL_SIZE, budget: new Budget(round.steps), isDone };
    const gaps = exploreCalls({ ...this.space, explicit }, options, (calls) => this.coverPath(calls));
    const isDecided = this.isDecided && gaps.all.length === 0;
    if (!isDecided) this.crossOver();
    this.retype();
    return !this.isFull && (isDecided || isCovered());
  }

  private kind(subject: string, description: string, group: Group): Kind {
    const own = remember(this.kinds, subject, () => new Map<string, Kind>());
    return remember(own, description, () => ({ subject, group, partners: new Set<Kind>(), failures: 0 }));
  }

  private isMissing(a: Kind, b: Kind): boolean {
    return !a.partners.has(b) && isWanted(this.round.wants, a, b);
  }

  private classify(vector: Vector): Kind[] {
    const symbolic = (value: Value): Symbolic => {
      const plain = fromValue(value, this.strings);
      if (plain.kind !== 'tensor' || !(value instanceof Tensor) || !value.value) return plain;
      return { ...plain, elements: { list: fromValue(value.value, this.strings) as List, dataType: plain.type.lo } };
    };
    const args = new Map([...vector.call.args].map(([name, value]) => [name, always(symbolic(value))]));
    const [output] = outputsOf(vector);
    const kinds: Kind[] = [];
    new KindVisitor(this.space, this.strings, (subject, description, group, holds) => {
      if (holds().lo === 1) kinds.push(this.kind(subject, description, group));
    }).call(args, output && symbolic(output));
    return kinds;
  }

  /** Covers the missing pairs of a kind by editing the calls that have the other kinds, the most rewarding first. */
  private mutate(kind: Kind, edit: (base: Vector) => void): void {
    const gainIn = (kinds: readonly Kind[]): number => kinds.filter((other) => this.isMissing(kind, other)).length;
    const bases = [...this.kindsOf].map(([base, kinds]) => ({ base, kinds, gain: gainIn(kinds) }));
    let failures = 0;
    for (const { base, kinds } of bases.filter(({ gain }) => gain > 0).sort((a, b) => b.gain - a.gain)) {
      if (this.isFull || failures === MAX_FAILURES) return;
      const gain = gainIn(kinds);
      if (gain > 0) edit(base);
      if (gain > 0 && gainIn(kinds) === gain) failures++;
    }
  }

  /** Changes each data type that a caller chooses, along with the types that the table ties to it. */
  private retype(): void {
    const { table } = this.space.operator;
    const { found } = this;
    for (const [name, types] of typeChoices(this.space)) {
      const tied = table?.inputs.filter((row) => sourceOf(table, row, 'types')?.name === name).map((row) => row.name);
      const changed = [name, ...(tied ?? [])];
      for (const type of types) {
        const kind = this.kind(name, type, 'type');
        if (!found.some((other) => this.isMissing(kind, other))) continue;
        this.mutate(kind, ({ call }) => call.args.has(name) && this.add(withType(call, changed, type), true));
      }
    }
  }

  /** Gives the argument that a kind describes this value in other calls, or leaves it out of them. */
  private transplant(kind: Kind, value: Value | undefined): void {
    this.mutate(kind, ({ call }) => this.add(withArgument(call, kind.subject, value), kind.group === 'edge'));
  }

  /** Covers what it can of the pairs that the solver left. Each call has fewer of them, but costs less. */
  private crossOver(): void {
    for (const { name, type } of this.space.operator.parameters) {
      for (const text of type.kind === 'enum' ? type.values : [])
        this.transplant(this.kind(name, `"${text}"`, 'choice'), text);
      for (const kind of this.round.wants('value', 'value') ? (this.kinds.get(name)?.values() ?? []) : []) {
        const [donor] = [...this.kindsOf].find(([, kinds]) => kinds.includes(kind)) ?? [];
        if (donor) this.transplant(kind, donor.call.args.get(name));
      }
    }
  }

  private coverPath(calls: Calls): void {
    const { store } = calls.path;
    const [output] = calls.run(calls.gapMonitor).outputs;
    const { found } = this;
    const open: Sought[] = [];
    new KindVisitor(this.space, store.strings, (subject, description, group, holds) => {
      const kind = this.kind(subject, description, group);
      // Only a round of single kinds looks for one that no call has had so far.
      const isNew = kind.partners.size === 0;
      const isSought = isNew
        ? this.round.wants('call', group)
        : LEADING.includes(group) || found.some((other) => this.isMissing(kind, other));
      if (isSought && kind.failures < MAX_FAILURES && store.tentatively(() => store.assume(holds())))
        open.push({ kind, holds });
    }).call(calls.unknowns.given, output);
    const isLeading = ({ kind }: Sought): number => Number(LEADING.includes(kind.group));
    open.sort((a, b) => isLeading(b) - isLeading(a));
    const plain = open.filter(({ kind }) => kind.group !== 'edge' && kind.group !== 'type');
    const untyped = open.filter(({ kind }) => kind.group !== 'type');
    this.coverAmong(calls, plain, []);
    this.coverAmong(calls, untyped, plain);
    if (open.length === untyped.length) return;
    this.retype();
    this.coverAmong(calls, open, untyped);
  }

  /** Tries each missing pair of these kinds once, except for the pairs within `done`. */
  private coverAmong(calls: Calls, kinds: readonly Sought[], done: readonly Sought[]): void {
    const { store } = calls.path;
    const isDone = new Set(done);
    for (const [at, a] of kinds.entries()) {
      const isLeft = (b: Sought): boolean =>
        this.isMissing(a.kind, b.kind) && !(isDone.has(a) && isDone.has(b)) && (at === 0 || b.kind.partners.size > 0);
      const partners = kinds.slice(at).filter(isLeft);
      if (partners.length === 0) continue;
      store.tentatively(() => {
        store.assume(a.holds());
        for (const b of partners) {
          if (!this.isFull && isLeft(b))
            store.tentatively(() => store.assume(b.holds()) && this.solve(calls, a, b, kinds));
        }
      });
    }
  }

  /** Looks for a call that has a pair, which the path has assumed. First it tries to pack more pairs into that call. */
  private solve({ path: { store }, unknowns }: Calls, a: Sought, b: Sought, others: readonly Sought[]): void {
    const turn = this.kindsOf.size;
    const suggest = distinctValues(unknowns, false, turn);
    const ask = (sought: readonly Sought[], find: typeof guess, steps: number): Answer => {
      const answer = find(store, suggest, steps);
      const atEdge = sought.some(({ kind }) => kind.group === 'edge');
      if (answer === 'possible') this.add(unknowns.call(suggest), atEdge);
      return answer;
    };
    const pack = (): Sought[] => {
      for (const length of [...unknowns.roles.keys()].filter(({ isLength }) => isLength)) {
        valuesFor(length, suggest).some((value) => commitTo(store, equal(length, constant(value))));
      }
      const packed = [a, b].filter(({ holds }) => commitTo(store, holds()));
      for (const other of others) {
        const gains = other.kind.failures === 0 && packed.some(({ kind }) => this.isMissing(kind, other.kind));
        if (gains && commitTo(store, other.holds())) packed.push(other);
      }
      // The arguments that no pair needs take varying values, which brings many triples of kinds for free.
      for (const [at, { kind, holds }] of others.entries()) {
        if (['choice', 'value'].includes(kind.group) && (at + turn) % 3 === 0) commitTo(store, holds());
      }
      return packed;
    };
    // Each option gets a call of its own, which is the easiest to read when it fails.
    const isAlone = a.kind.subject === 'the call' && LEADING.includes(b.kind.group);
    if (!isAlone) store.tentatively(() => ask(pack(), guess, STEPS_PER_PACKING));
    if (!this.isMissing(a.kind, b.kind)) return;
    const isOptional = a.kind.group === 'relation' || b.kind.group === 'relation';
    // Showing that a pair is impossible costs the most, and is of use only while the round may still decide them all.
    const proves = !isOptional && this.isDecided;
    const answer = proves ? ask([a, b], search, STEPS_PER_CALL) : ask([a, b], guess, STEPS_PER_CALL / 3);
    if (isOptional && b.kind.partners.size === 0) b.kind.failures++;
    if (!isOptional && answer !== 'impossible' && this.isMissing(a.kind, b.kind)) this.isDecided = false;
  }
}
