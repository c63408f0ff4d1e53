import { distance } from 'fastest-levenshtein';

/** Writes a count with its noun, such as `1 error` or `2 errors`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Joins phrases into an English list, such as `a, b or c`. */
export function inWords(phrases: readonly string[], conjunction: string): string {
  return phrases.length > 1 ? `${phrases.slice(0, -1).join(', ')} ${conjunction} ${phrases.at(-1)}` : phrases.join('');
}

/** The length of `name` without a shared prefix such as `limits-`, which makes unrelated names look alike. */
function ownLength(name: string, other: string): number {
  const prefix = /^.*[-_]/.exec(name)?.[0] ?? '';
  return name.length - (other.startsWith(prefix) ? prefix.length : 0);
}

/** The edit distance between two names, where swapping two adjacent letters counts as one edit. */
function editDistance(name: string, other: string): number {
  const at = name.split('').findIndex((letter, index) => letter !== other[index]);
  const swapped = name.slice(0, at) + name.charAt(at + 1) + name.charAt(at) + name.slice(at + 2);
  return Math.min(distance(name, other), 1 + distance(swapped, other));
}

/** The candidate that `name` is most likely a misspelling of, if any is close. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  const isClose = (candidate: string): boolean => {
    const edits = distance(name.toLowerCase(), candidate.toLowerCase());
    return edits <= Math.max(2, ownLength(name, candidate) / 3) && edits < Math.max(name.length, candidate.length);
  };
  const editsTo = (candidate: string): number => editDistance(name.toLowerCase(), candidate.toLowerCase());
  return [...candidates].filter(isClose).sort((a, b) => editsTo(a) - editsTo(b))[0];
}

/** Returns a "Did you mean" sentence to append to a message, or an empty string if no candidate is close. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const nearest = nearestName(name, candidates);
  return nearest === undefined ? '' : ` Did you mean \`${nearest}\`?`;
}

const MAX_LISTED = 24;

/** Lists names in backticks, as in "`a`, `b` or `c`". A very long list is cut short. */
export function listed(names: Iterable<string>, conjunction = 'or'): string {
  const all = [...names];
  const shown = all.slice(0, MAX_LISTED).map((name) => `\`${name}\``);
  return inWords(all.length > MAX_LISTED ? [...shown, `${all.length - MAX_LISTED} more`] : shown, conjunction);
}

/** Replaces control characters other than tabs and line ends, as they could send commands to a terminal. */
export function withoutControls(text: string): string {
  return text.replace(/[^\P{Cc}\t\r\n]/gu, '\uFFFD');
}

export function capital(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** Keeps the lines that apply. Each is written as `condition && line`. */
export const present = (...lines: (string | false | undefined)[]): string[] => lines.flatMap((line) => line || []);
