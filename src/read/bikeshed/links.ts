import { type SourceFile, spanAt } from '../../base/source.js';
import { newFinding } from '../../findings/finding.js';
import type { Fault } from './markup/fault.js';

/** A method as `link-for`, `dfn-for` or a link names it: `Builder/name(a, b)`. */
export interface MethodReference {
  readonly text: string;
  readonly owner?: string;
  readonly name: string;
  /** Absent where no brackets follow the name. */
  readonly args?: readonly string[];
}

/** `{{Owner/name|shown}}`, a link to something that WebIDL declares. */
export interface IdlLink {
  /** Without the braces and the shown text. */
  readonly target: string;
  /** The parts of `target` before its last. */
  readonly owners: readonly string[];
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

export const IDL_LINK = /(?<!\\)\{\{([^{}|]+)(?:\|[^{}]*)?\}\}/g;

export function idlLinks(text: string, start = 0, end: number = text.length): IdlLink[] {
  const part = text.slice(start, end);
  if (!part.includes('{{')) return [];
  return [...part.matchAll(IDL_LINK)].map(({ 0: whole, 1: inside = '', index }) => {
    const target = inside.trim();
    const owners = target.split('/');
    const name = owners.pop() ?? '';
    return { target, owners, name, start: start + index, end: start + index + whole.length };
  });
}

/** Bikeshed splits such a list at the commas outside brackets. */
export function methodReferences(list: string): MethodReference[] {
  return [...list.matchAll(/(?:([\w-]+)\/)?([\w-]+)(?:\(([^()]*)\))?/g)].map((match) => ({
    text: match[0],
    owner: match[1],
    name: match[2] ?? '',
    args: match[3]?.match(/[^\s,.]+/g) ?? (match[3] === undefined ? undefined : []),
  }));
}

/** A code span, a whole link, or else the opening of one. No link holds another. */
const LINK_OR_OPENING =
  /`[^`\r\n]+`|\\.|\{\{[^{}|]{0,500}(?:\|(?:(?!\{\{)[\s\S]){0,500}?)?\}\}|\[=(?:(?!\[=)[\s\S]){0,500}?=\]|(\{\{|\[=)[^\s<{]{0,60}/g;

/** `text` is the file's, with comments and code blanked. */
export function unclosedLinks(file: SourceFile, text: string): Fault[] {
  const faults: Fault[] = [];
  for (const { 0: written, 1: opening, index } of text.matchAll(LINK_OR_OPENING)) {
    if (!opening) continue;
    const span = spanAt(file, index, index + written.length);
    const message = `This link is never closed. Add its \`${opening === '{{' ? '}}' : '=]'}\`, or write \`\\${opening}\` if it is no link.`;
    faults.push({ finding: newFinding('unclosed-markup', span, message), reach: span });
  }
  return faults;
}
