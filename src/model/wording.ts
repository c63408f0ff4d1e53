/** Such as `1 error` or `2 errors`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Such as `a, b or c`. */
export function inWords(phrases: readonly string[], conjunction: string): string {
  return phrases.length > 1 ? `${phrases.slice(0, -1).join(', ')} ${conjunction} ${phrases.at(-1)}` : phrases.join('');
}
