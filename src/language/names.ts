export const RESERVED_WORDS: ReadonlySet<string> = new Set(
  'and else false for if in let not or require return then true'.split(' '),
);

export function isIdentifier(text: string): boolean {
  return /^[A-Za-z_]\w*$/.test(text);
}
