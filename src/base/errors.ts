/** The caller asked for something invalid, such as an unknown operator or two options that conflict. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

/** Returns the result of `action`, or undefined if it throws an error of the class `expected`. */
export function attempt<Result>(
  action: () => Result,
  expected: new (...args: never[]) => object = Error,
): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof expected) return undefined;
    throw error;
  }
}
