import type { Part } from '../english/word-parts.js';
import type { Specification } from '../model/specification.js';

export const shownType = (name: string, { displayNames }: Specification): string => displayNames?.get(name) ?? name;

/** Replaces each data type that has a display name by that name, without the quotes that mark a value to be typed. */
export function withDisplayNames(parts: readonly Part[], spec: Specification): Part[] {
  return parts.map((part) => {
    if (part.kind === 'typeSet') return { ...part, types: part.types.map((type) => shownType(type, spec)) };
    const shown = part.kind === 'dataType' && spec.displayNames?.get(part.text.slice(1, -1));
    return shown ? { ...part, text: shown } : part;
  });
}
