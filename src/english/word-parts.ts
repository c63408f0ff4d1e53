/** The terms that a table may link to. Each format decides where they lead. */
export const TERMS = [
  'allowed data types',
  'required data types',
  'allowed ranks',
  'required ranks',
  'any data type',
  'any rank',
  'same type as',
  'same rank as',
  'items',
  'size',
  'rank',
  'shape',
  'dataType',
  'element count',
  'value',
] as const;

export type Term = (typeof TERMS)[number];

/** A piece of a cell, a caption or a constraint. `text` is the visible text, not yet escaped for any format. */
export type Part = { readonly text: string } & (
  | { readonly kind: 'text' }
  | { readonly kind: 'term'; readonly term: Term }
  /** An input or an attribute. `dictionary` is set for a member of an options dictionary. */
  | { readonly kind: 'argument'; readonly dictionary?: string }
  /** A name that nothing defines outside the table: an output, or the variable of a comprehension. */
  | { readonly kind: 'local' }
  | { readonly kind: 'dataType' }
  | { readonly kind: 'typeSet'; readonly types: readonly string[] }
  | { readonly kind: 'method'; readonly name: string }
);

export function text(words: string): Part {
  return { kind: 'text', text: words };
}

/** A tag for template literals that builds a list of parts. It can interpolate text, a part, or a list of parts. */
export function say(strings: TemplateStringsArray, ...values: (string | Part | readonly Part[])[]): Part[] {
  const pieces = strings.flatMap((string, at) => [string, values[at] ?? '']);
  return pieces.flatMap((piece) => (typeof piece === 'string' ? (piece ? [text(piece)] : []) : piece));
}

export function term(name: Term, shown: string = name): Part {
  return { kind: 'term', term: name, text: shown };
}

export function dataType(name: string): Part {
  return { kind: 'dataType', text: `"${name}"` };
}

export function joined(items: readonly (readonly Part[])[], separator: string, last: string = separator): Part[] {
  const before = (index: number): Part => text(index === items.length - 1 ? last : separator);
  return items.flatMap((item, index) => (index === 0 ? item : [before(index), ...item]));
}
