/** The limit on how deeply brackets and conditionals nest. */
export const MAX_NESTING = 32;
/** The limit on the height of an expression's tree. Each operator of a chain such as `a + b + c` adds a level. */
export const MAX_EXPRESSION_DEPTH = 128;
/** The limit on the total number of expression nodes in one block of steps. */
export const MAX_EXPRESSION_PARTS = 100_000;
/** The limit on how deeply calls of shared functions nest. */
export const MAX_CALL_DEPTH = 8;
/** The largest number in a rank cell. */
export const MAX_RANK = 256;

/** The limit on the characters in a line of JSON. It leaves room for the longest list that the interpreter allows. */
export const MAX_LINE_LENGTH = 2 ** 22;
