/** The caller asked for something invalid, such as an unknown operator or two options that conflict. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}
