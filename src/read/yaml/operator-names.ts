import type { SourceFile } from '../../base/source.js';

/** A top-level `op` key, with its indented lines, list items, comments and blank lines. */
const OP_VALUE = /^op:(.*(?:[\r\n]+[\s#\]-].*)*)/m;

/**
 * The names under a file's `op`, found without parsing it. Gives undefined unless they are written plainly enough to
 * be sure of.
 */
export function scanOperatorNames({ text }: SourceFile): string[] | undefined {
  const value = OP_VALUE.exec(text)?.[1]?.replace(/#.*|^ *- /gm, '');
  if (value === undefined || /[^\w\s,[\]"']/.test(value)) return undefined;
  return value.match(/\w+/g) ?? undefined;
}
