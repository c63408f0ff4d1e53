/** A reference to a method, such as `Builder/name(a, b)`, in a link or in a `link-for` or `dfn-for` attribute. */
export interface MethodReference {
  readonly text: string;
  readonly owner?: string;
  readonly name: string;
  /** The argument names, which are absent if no parentheses follow the method's name. */
  readonly args?: readonly string[];
}

/** A Bikeshed link to a WebIDL declaration, written `{{Owner/name|shown text}}`. */
export interface IdlLink {
  /** The `Owner/name` part of the link. */
  readonly target: string;
  /** The parts of `target` before its last slash, such as `['Owner']`. */
  readonly owners: readonly string[];
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

export const IDL_LINK = /(?<!\\)\{\{([^{}|]+)(?:\|[^{}]*)?\}\}/g;

export function idlLinks(text: string, start = 0, end: number = text.length): IdlLink[] {
  return [...text.slice(start, end).matchAll(IDL_LINK)].map(({ 0: whole, 1: inside = '', index }) => {
    const target = inside.trim();
    const owners = target.split('/');
    const name = owners.pop() ?? '';
    return { target, owners, name, start: start + index, end: start + index + whole.length };
  });
}

/** Parses a list such as `Builder/add(a, b), Builder/sub(a, b)`. Commas in parentheses do not split it. */
export function methodReferences(list: string): MethodReference[] {
  return [...list.matchAll(/(?:([\w-]+)\/)?([\w-]+)(?:\(([^()]*)\))?/g)].map(([text, owner, name = '', args]) => {
    return { text, owner, name, args: args?.split(/[\s,.]+/).filter(Boolean) };
  });
}
