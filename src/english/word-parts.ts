/** The terms that a table may link to. Each format decides where they lead. */
export type Term =
  | 'allowed data types'
  | 'required data types'
  | 'allowed ranks'
  | 'required ranks'
  | 'any data type'
  | 'any rank'
  | 'same type as'
  | 'same rank as'
  | 'items'
  | 'size'
  | 'rank'
  | 'shape'
  | 'dataType'
  | 'element count'
  | 'value';

/** A piece of a cell or caption. `text` is what a reader sees, and is never escaped. */
export type Part = { readonly text: string } & (
  | { readonly kind: 'text' }
  | { readonly kind: 'term'; readonly term: Term }
  /** An input or an attribute. `dictionary` is set for a member of an options dictionary. */
  | { readonly kind: 'argument'; readonly dictionary?: string }
  /** A name that nothing defines outside the table: an output, or the variable of a comprehension. */
  | { readonly kind: 'local' }
  | { readonly kind: 'dataType'; readonly name: string }
  | { readonly kind: 'typeSet'; readonly types: readonly string[] }
  | { readonly kind: 'method'; readonly name: string }
);

export function text(words: string): Part {
  return { kind: 'text', text: words };
}

export function term(name: Term, shown: string = name): Part {
  return { kind: 'term', term: name, text: shown };
}

export function dataType(name: string): Part {
  return { kind: 'dataType', name, text: `"${name}"` };
}

export function joined(items: readonly (readonly Part[])[], separator: string, last: string = separator): Part[] {
  return items.flatMap((item, index) => {
    if (index === 0) return item;
    return [text(index === items.length - 1 ? last : separator), ...item];
  });
}
