// Suggests a wording for a sentence that the grammar could not parse.
import { distance } from 'fastest-levenshtein';
import type { Token } from './tokens.js';

/**
 * Each entry has a pattern that hints at what the author meant, and an example step that says it. A test checks that
 * each example parses.
 */
export const ADVICE: readonly (readonly [words: RegExp, step: string])[] = [
  [/\b(?:range|from) (?!.*clusive).*\bto\b/, 'For each |i| in the range 0 to |n|, exclusive, append |i| to |list|.'],
  [/\bround(?:ed|ing)?\b|\bnearest\b/, 'Set |n| to floor(|n| / 2).'],
  [
    /\b(?:must|should|ensure|verify|check|require|reject|fail|invalid|error)\b/,
    'If |n| is not 1, then throw a TypeError.',
  ],
  [/\bvalid (?:axis|axes)\b/, "If |n| is not in the range 0 to |input|'s rank, exclusive, then throw a TypeError."],
  [
    /\b(?:remaining|rest|others?|leading|trailing|batch|spatial)\b/,
    'Set |list| to the items of |list| from index |n| onward.',
  ],
  [/\b(?:remov\w+|drop\w*|delet\w+|without|except|excluding)\b/, 'Remove the item at index |n| from |list|.'],
  [/\b(?:insert\w*|pad\w*)\b/, 'Insert 1 into |list| before index |n|.'],
  [/\b(?:replac\w+|chang\w+|updat\w+|becomes?)\b/, 'Set |list|[|n|] to 1.'],
  [/\b(?:repeat\w*|until|loop|iterate)\b/, "While |list|'s size is less than |n|, append 1 to |list|."],
  [/\bdefaults?\b/, 'Set |n| to |list|[0] if it exists, or 1 otherwise.'],
  [/\b(?:height|width|channels?|axis)\b/, "Set |n| to |input|'s shape[1]."],
  [/\b(?:divi\w+|remainder|multiple)\b/, 'If |n| % 2 is not 0, then throw a TypeError.'],
  [/\b(?:any|all|each|every|some)\b/, 'If any item of |list| is less than |n|, then throw a TypeError.'],
];

const MIN_MISSPELT_LENGTH = 5;

/** Whether `word` is probably a typo for `of`. Short words are excluded, as many real ones differ by one letter. */
function isMisspelling(word: string, of: string): boolean {
  if (word.length < MIN_MISSPELT_LENGTH || word === of || !/^[a-z]+$/.test(word + of)) return false;
  const isShuffled = [...word].sort().join() === [...of].sort().join();
  return distance(word, of) <= (isShuffled ? 2 : 1);
}

/**
 * Picks advice from the words at `stop`, where parsing failed, or else from the words before. `expected` lists the
 * words that the grammar would have accepted there.
 */
export function adviceFor(tokens: readonly Token[], stop: number, expected: readonly string[]): string {
  const words = tokens.map(({ word }) => word);
  const meant = expected.find((word) => isMisspelling(words[stop] ?? '', word));
  if (meant) return `Did you mean “${meant}”?`;
  if (words[stop] === '(' || words[stop - 1] === '(') return 'A remark is skipped if it begins “(i.e.”, or is a note.';
  for (const text of [words.slice(stop, stop + 2).join(' '), words.slice(0, stop + 2).join(' ')]) {
    const found = ADVICE.find(([pattern]) => pattern.test(text));
    if (found) return `A wording that is read: “${found[1]}”`;
  }
  return '';
}
