import { without } from '../base/collections.js';
import type { Place } from '../base/public-data.js';
import { placeOf } from '../base/source.js';
import { type CellChange, compareCells, type Side } from '../engine/compare/cells.js';
import type { Specification } from '../model/specification.js';

export type SideJson = { readonly text: string } & Partial<Pick<Place, 'file' | 'line'>>;

/** Programs read this as `diff --format json`, so a field may be added but never changed. */
export interface ChangeJson extends Omit<CellChange, 'old' | 'new'> {
  readonly old: SideJson | null;
  readonly new: SideJson | null;
}

export interface DiffJson {
  readonly changes: readonly ChangeJson[];
  /** The data types that were added or removed. They change the meaning of every cell that says `any`. */
  readonly dataTypes: { readonly added: readonly string[]; readonly removed: readonly string[] };
}

function sideToJson({ text, span }: Side): SideJson | null {
  const place = span && placeOf(span);
  return text === undefined ? null : { text, file: place?.file, line: place?.line };
}

export function diffSources(old: Specification, now: Specification): DiffJson {
  const changes = compareCells(old, now).map(({ ops, table, operand, subject, effect, ...sides }): ChangeJson => {
    return { ops, table, operand, subject, old: sideToJson(sides.old), new: sideToJson(sides.new), effect };
  });
  const [added, removed] = [without(now.dataTypes, old.dataTypes), without(old.dataTypes, now.dataTypes)];
  return { changes, dataTypes: { added, removed } };
}
