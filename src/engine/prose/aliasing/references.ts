// Which lists and descriptors a value may be or hold. Numbers and texts are no objects, and hold none.
import type { Span } from '../../../base/source.js';

/** A step that changes an object, with what the analysis learns of it. */
export interface Change {
  readonly span: Span;
  /** A list's `item` or `length`, or a descriptor's `shape` or `type`, or an operand's whole `descriptor`. */
  readonly part: 'item' | 'length' | 'shape' | 'type' | 'descriptor';
  /** The operand of the call that the object may belong to. */
  argument?: string;
  /** The first place that reads the change by another name. */
  seenAt?: Span;
}

/** `s` leads to a descriptor's shape, and `i` to any item of a list. The empty path is the value itself. */
export type Path = string;

interface Reference {
  readonly path: Path;
  readonly object: number;
  /** The object had this change by another name. */
  readonly missed?: Change;
}

export type References = readonly Reference[];

/** Enough for the shapes in a list of lists of operands. A list that holds itself would go on without end. */
const MAX_PATH = 4;

export function union(...all: readonly References[]): References {
  const filled = all.filter(({ length }) => length > 0);
  if (filled.length <= 1) return filled[0] ?? [];
  const key = ({ path, object, missed }: Reference): string => `${path} ${object} ${missed?.span.start}`;
  return [...new Map(filled.flat().map((reference) => [key(reference), reference])).values()];
}

/** The value itself, without what it holds. */
export function itself(value: References): References {
  return value.filter(({ path }) => path === '');
}

export function partOf(value: References, at: Path): References {
  return value.filter(({ path }) => path.startsWith(at)).map((each) => ({ ...each, path: each.path.slice(at.length) }));
}

/** The same objects, as a value that holds them refers to them. */
export function heldAt(at: Path, value: References): References {
  return value.map((each) => ({ ...each, path: at + each.path })).filter(({ path }) => path.length <= MAX_PATH);
}
