export const RESERVED_WORDS: ReadonlySet<string> = new Set(
  'and else false for if in let not or require return then true'.split(' '),
);

export function isIdentifier(text: string): boolean {
  return /^[A-Za-z_]\w*$/.test(text);
}

/**
 * Explains why a dimension can't have this name, if it can't. A built-in's name is allowed, since an expression
 * distinguishes `size` from `size(…)`.
 */
export function dimensionNameProblem(text: string, dataTypes: readonly string[]): string | undefined {
  if (RESERVED_WORDS.has(text)) return 'is a word of the step language. Choose another name';
  if (dataTypes.includes(text)) return 'is a data type. Choose another name';
  if (isIdentifier(text)) return undefined;
  if (/^\d+$/.test(text)) return 'is text. Write the number without quotes';
  return 'is neither a number nor a name. A name has only ASCII letters, digits and `_`, and no digit first';
}
