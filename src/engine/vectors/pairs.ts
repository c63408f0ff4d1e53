// Finds accepted calls that cover pairs of kinds of value, as in pairwise testing. A change of data type seldom affects
// the rest of a call, so the types are varied on the interpreter, and the solver is asked only for what that misses.
import { remember } from '../../base/collections.js';
import { multiply, type Num } from '../../base/number.js';
import { type Call, tensorsIn } from '../../model/call.js';
import { sourceOf } from '../../model/table.js';
import { isList, Tensor, type Value, valuesEqual } from '../../model/value.js';
import { type CallSpace, type Calls, isCall, type Question } from '../prove/calls.js';
import { valuesFor } from '../solver/candidates.js';
import { equal } from '../solver/logic.js';
import { Strings } from '../solver/strings.js';
import { constant, TRUE } from '../solver/term.js';
import { always, fromValue, type List, type Symbolic } from '../symbolic/values.js';
import type { Coverage, Vector } from './coverage.js';
import { type Group, KindVisitor, typeChoices } from './kinds.js';
import { distinctValues } from './test-values.js';

/** A test suite allocates the tensors of an accepted call. */
const MAX_ELEMENTS = 2 ** 20;
/** A call with many kinds at once is only a saving, so the solver soon gives up on it. */
const STEPS_FOR_MORE = 3000;

export interface Kind {
  readonly subject: string;
  readonly description: string;
  readonly group: Group;
  /** The kinds that some call has together with this one. */
  readonly partners: Set<Kind>;
}

/** Says whether a pair of kinds should be covered. It is tried in both orders. */
export type Wanted = (a: Group, b: Group) => boolean;

function outputsOf({ outcome }: Vector): readonly Tensor[] {
  return outcome.kind === 'accepted' ? outcome.outputs : [];
}

/** Counts the elements of a vector's largest tensor. */
export function sizeOf(vector: Vector): number {
  const tensors = [...tensorsIn([...vector.call.args.values()]), ...outputsOf(vector)];
  return Math.max(0, ...tensors.map(({ shape }) => Number(shape.reduce<Num>(multiply, 1))));
}

function withType(value: Value, dataType: string): Value {
  if (isList(value)) return value.map((item) => withType(item, dataType));
  return value instanceof Tensor ? new Tensor(dataType, value.shape, value) : dataType;
}

export class Pairs {
  /** The kinds that each accepted vector has. */
  readonly kindsOf = new Map<Vector, readonly Kind[]>();
  private readonly kinds = new Map<string, Map<string, Kind>>();
  private readonly strings: Strings;
  private wanted: Wanted = () => false;
  private retyped = 0;

  constructor(
    private readonly space: CallSpace,
    private readonly coverage: Coverage,
  ) {
    this.strings = new Strings(space.universe.dataTypes, space.universe.numberFormats);
  }

  want(wanted: Wanted): void {
    this.wanted = wanted;
    this.retyped = 0;
  }

  /** Adds a call. If it was made to have an edge value, it covers no pair of other kinds, whose effect it may hide. */
  add(call: Call, atEdge = false, known?: (vector: Vector) => readonly Kind[] | undefined): boolean {
    const vector = this.coverage.add(call);
    if (vector?.outcome.kind !== 'accepted' || sizeOf(vector) > MAX_ELEMENTS) return false;
    const kinds = remember(this.kindsOf, vector, () => known?.(vector) ?? this.classify(vector));
    for (const a of kinds) {
      if (atEdge && a.group !== 'edge' && a.group !== 'type') continue;
      for (const b of kinds) {
        a.partners.add(b);
        b.partners.add(a);
      }
    }
    return true;
  }

  /** Covers the missing pairs that a call on this path can have. Returns false if the solver gave up on one. */
  coverPath(calls: Calls, output: Symbolic | undefined): boolean {
    const { store } = calls.path;
    const open = new Map<Kind, Question>();
    new KindVisitor(this.space, store.strings, (subject, description, group, holds) => {
      const kind = this.kind(subject, description, group);
      if (this.wanted('call', group) && store.tentatively(() => store.assume(holds()))) open.set(kind, holds);
    }).call(calls.unknowns.given, output);
    let decided = true;
    const coverAmong = (excluded: readonly Group[]): void => {
      const kinds = [...open.keys()].filter(({ group }) => !excluded.includes(group));
      for (const a of kinds) {
        if (!open.has(a) || !kinds.some((b) => this.isMissing(a, b))) continue;
        store.tentatively(() => {
          if (!store.assume((open.get(a) as Question)())) return;
          for (const b of kinds) {
            if (!open.has(b) || !this.isMissing(a, b)) continue;
            const found = this.solve(calls, open, [a, b], kinds);
            if (found === 'impossible' && a.subject === 'the call') open.delete(b);
            decided &&= found !== 'unknown';
          }
        });
      }
    };
    coverAmong(['edge', 'type']);
    coverAmong(['type']);
    this.retype();
    coverAmong([]);
    return decided;
  }

  /** Covers the pairs that have a data type, by changing that type in the calls that have the other kind. */
  retype(): void {
    if (this.retyped === this.kindsOf.size) return;
    const { table } = this.space.operator;
    for (const [name, types] of typeChoices(this.space)) {
      const tied = table?.inputs.filter((row) => sourceOf(table, row, 'types')?.name === name).map((row) => row.name);
      const isKept = ({ subject, group }: Kind): boolean => group !== 'type' || subject !== name;
      const bases = [...this.kindsOf].filter(([{ call }]) => call.args.has(name));
      for (const type of types) {
        const kind = this.kind(name, type, 'type');
        const gain = (kinds: readonly Kind[]): number => kinds.filter((other) => this.isMissing(kind, other)).length;
        const ranked = bases.map(([base, kinds]) => ({ base, kinds, gain: gain(kinds) })).filter(({ gain }) => gain);
        for (const { base, kinds } of ranked.sort((a, b) => b.gain - a.gain)) {
          if (gain(kinds) === 0) continue;
          const args = new Map(base.call.args);
          for (const [other, value] of args) {
            if (other === name || tied?.includes(other)) args.set(other, withType(value, type));
          }
          const [shape] = outputsOf(base).map((output) => output.shape);
          this.add({ op: base.call.op, args }, true, (vector) =>
            valuesEqual(outputsOf(vector)[0]?.shape ?? [], shape ?? []) ? [...kinds.filter(isKept), kind] : undefined,
          );
        }
      }
    }
    this.retyped = this.kindsOf.size;
  }

  /** Counts the wanted pairs that these vectors have. */
  count(vectors: Iterable<Vector>, wanted: Wanted): number {
    const partners = new Map<Kind, Set<Kind>>();
    for (const vector of vectors) {
      const kinds = this.kindsOf.get(vector) ?? [];
      for (const a of kinds) {
        const own = remember(partners, a, () => new Set<Kind>());
        for (const b of kinds) if (a !== b && (wanted(a.group, b.group) || wanted(b.group, a.group))) own.add(b);
      }
    }
    return [...partners.values()].reduce((count, { size }) => count + size, 0) / 2;
  }

  private kind(subject: string, description: string, group: Group): Kind {
    const own = remember(this.kinds, subject, () => new Map<string, Kind>());
    return remember(own, description, () => ({ subject, description, group, partners: new Set<Kind>() }));
  }

  private isMissing(a: Kind, b: Kind): boolean {
    if (a.partners.has(b) || (a.group === 'type' && b.group === 'type' && a.subject === b.subject)) return false;
    return this.wanted(a.group, b.group) || this.wanted(b.group, a.group);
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

  /** Asks for a call that has a pair. To keep the calls few, it first asks for other missing pairs in the same call. */
  private solve(calls: Calls, open: ReadonlyMap<Kind, Question>, pair: [Kind, Kind], others: readonly Kind[]): string {
    const {
      path: { store },
      finder,
      unknowns,
    } = calls;
    const suggest = distinctValues(unknowns, false, this.kindsOf.size);
    const assumes = (condition: Question): boolean => {
      const mark = store.mark();
      const isPossible = store.assume(condition());
      if (isPossible) store.keep();
      else store.undo(mark);
      return isPossible;
    };
    const ask = (chosen: readonly Kind[], steps?: number): string => {
      const found = finder.easy(() => TRUE, suggest, steps);
      if (!isCall(found)) return found;
      this.add(
        found,
        chosen.some(({ group }) => group === 'edge'),
      );
      return this.isMissing(...pair) ? 'unknown' : 'covered';
    };
    const askForMore = (): string => {
      // With the ranks and lengths fixed, a contradiction between kinds mostly shows at once, without a search.
      for (const length of [...unknowns.roles.keys()].filter(({ isLength }) => isLength)) {
        valuesFor(length, suggest).some((value) => assumes(() => equal(length, constant(value))));
      }
      const chosen = [...pair];
      for (const kind of others) {
        const holds = open.get(kind);
        if (holds && chosen.some((other) => this.isMissing(other, kind)) && assumes(holds)) chosen.push(kind);
      }
      return ask(chosen, STEPS_FOR_MORE);
    };
    const isAlone = pair[0].subject === 'the call' && ['call', 'choice'].includes(pair[1].group);
    return store.tentatively(() => {
      if (!store.assume((open.get(pair[1]) as Question)())) return 'impossible';
      return !isAlone && store.tentatively(askForMore) === 'covered' ? 'covered' : ask(pair);
    });
  }
}
