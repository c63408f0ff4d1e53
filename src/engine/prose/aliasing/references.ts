// Describes which objects (lists and descriptors) a value may be or may contain. Numbers and strings are not objects.
import type { Span } from '../../../base/source.js';

/** A step that changes an object in place, with what the analysis has found out about it. */
export interface Change {
  readonly span: Span;
  /** A list's `item` or `length`, or a descriptor's `shape` or `type`, or an operand's whole `descriptor`. */
  readonly part: 'item' | 'length' | 'shape' | 'type' | 'descriptor';
  /** The name of the operand that the changed object may belong to. */
  argument?: string;
  /** The first place that reads the changed object through another alias. */
  seenAt?: Span;
}

/** A route into a value: `s` steps to a descriptor's shape, and `i` to any item of a list. '' is the value itself. */
export type AccessPath = string;

interface Reference {
  readonly path: AccessPath;
  readonly object: number;
  /** A change that was made to the object through another alias. */
  readonly missed?: Change;
}

export type References = readonly Reference[];

/** This depth reaches the shapes in a list of lists of operands. A limit is needed, as a list may contain itself. */
const MAX_PATH = 4;

export function union(...all: readonly References[]): References {
  const filled = all.filter(({ length }) => length > 0);
  if (filled.length <= 1) return filled[0] ?? [];
  const key = ({ path, object, missed }: Reference): string => `${path} ${object} ${missed?.span.start}`;
  return [...new Map(filled.flat().map((reference) => [key(reference), reference])).values()];
}

/** Keeps the references to the value itself, and drops those to its contents. */
export function itself(value: References): References {
  return value.filter(({ path }) => path === '');
}

export function partOf(value: References, at: AccessPath): References {
  return value.filter(({ path }) => path.startsWith(at)).map((each) => ({ ...each, path: each.path.slice(at.length) }));
}

/** Returns the references of a container that holds `value` at the path `at`. */
export function heldAt(at: AccessPath, value: References): References {
  return value.map((each) => ({ ...each, path: at + each.path })).filter(({ path }) => path.length <= MAX_PATH);
}
