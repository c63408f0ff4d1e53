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
  return [...text.slice(start, end).matchAll(IDL_LINK)].map(({ 0: whole, 1: inside = '', index }) => {
    const target = inside.replace(/!!.*/s, '').trim();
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
