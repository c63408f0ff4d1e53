// What the step language rules out: input that is too large, and names that it reserves.

/** The limit on how deeply brackets and conditionals nest. */
export const MAX_NESTING = 32;
/** The limit on the height of an expression's tree. Each operator of a chain such as `a + b + c` adds a level. */
export const MAX_EXPRESSION_DEPTH = 128;
/** The limit on the total number of expression nodes in one block of steps. */
export const MAX_EXPRESSION_PARTS = 100_000;
export const MAX_CALL_DEPTH = 8;
/** The largest number in a rank cell. */
export const MAX_RANK = 256;

/** The limit on the characters in a line of JSON. It leaves room for the longest list that the interpreter allows. */
export const MAX_LINE_LENGTH = 2 ** 22;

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
