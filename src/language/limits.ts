/** Brackets and conditionals within one another. */
export const MAX_NESTING = 32;
/** The height of an expression's tree, which `a + b + c` also adds to. */
export const MAX_EXPRESSION_DEPTH = 128;
/** The parts of all expressions in one block of steps. */
export const MAX_EXPRESSION_PARTS = 100_000;
/** Shared functions that call one another. */
export const MAX_CALL_DEPTH = 8;
/** The largest number in a rank cell. */
export const MAX_RANK = 256;

/** Of a line of JSON, in characters. It leaves room for a list of the longest length. */
export const MAX_LINE_LENGTH = 2 ** 22;
