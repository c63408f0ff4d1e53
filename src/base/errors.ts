/** The request makes no sense, whatever the files hold. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}
