import { nodesOf } from '../../read/markdown/description.js';
import type { Passage } from '../shared/passages.js';

export interface Summary {
  readonly passage: Passage;
  /** The summary's text without letter case, punctuation or markup. */
  readonly wording: string;
  /** The summary's words without stop words such as "the", and without plural endings. */
  readonly words: readonly string[];
}

const FILLERS = new Set(
  'a an the this that its it of to into in is are by with and given specified provided supplied requested'.split(' '),
);
const TOKEN = /[\p{L}\p{N}_]+|\p{Sm}|[*/^%]|(?<!\w)-/gu;
/** This token replaces every argument's name, so that a copied summary is found even if the names were changed. */
const ARGUMENT = '`';
const NEARLY_THE_SAME = 0.8;
const FEWEST_WORDS = 3;
/** Only this many words of a summary are compared, because the comparison takes quadratic time. */
const MOST_WORDS = 80;
/** For each rare word, a summary is compared with at most this many earlier ones, which keeps the time linear. */
const NEIGHBOURS = 20;

export function summaryOf(passage: Passage, argumentNames: readonly string[]): Summary {
  const tokens: string[] = [];
  const words: string[] = [];
  for (const node of nodesOf(passage.tree)) {
    if (node.type === 'inlineCode') {
      tokens.push(node.value.toLowerCase());
      words.push(argumentNames.includes(node.value) ? ARGUMENT : node.value);
    }
    for (const [token] of node.type === 'text' ? node.value.toLowerCase().matchAll(TOKEN) : []) {
      tokens.push(token);
      if (!FILLERS.has(token)) words.push(token.replace(/(?<=...)s$/, ''));
    }
  }
  return { passage, wording: tokens.join(' '), words: words.slice(0, MOST_WORDS) };
}

/** Measures similarity from 0 to 1: the longest common subsequence of words, relative to the mean length. */
function likeness(a: readonly string[], b: readonly string[]): number {
  let common = new Array<number>(b.length + 1).fill(0);
  for (const word of a) {
    const next = [0];
    for (const [index, other] of b.entries()) {
      next.push(word === other ? (common[index] ?? 0) + 1 : Math.max(next[index] ?? 0, common[index + 1] ?? 0));
    }
    common = next;
  }
  return (2 * (common.at(-1) ?? 0)) / (a.length + b.length);
}

/**
 * Yields the pairs of summaries that are the same or nearly so, the earlier one first. Two similar summaries must share
 * one of their rarest words, so only such pairs are compared.
 */
export function* similarPairs(summaries: readonly Summary[]): Generator<readonly [Summary, Summary]> {
  const counts = new Map<string, number>();
  for (const word of summaries.flatMap(({ words }) => words)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const byRarity = (a: string, b: string): number => (counts.get(a) ?? 0) - (counts.get(b) ?? 0) || (a < b ? -1 : 1);
  const byWording = new Map<string, Summary>();
  const byWord = new Map<string, Summary[]>();

  for (const summary of summaries) {
    const { wording, words } = summary;
    const twin = byWording.get(wording);
    if (twin) yield [twin, summary];
    else if (wording) byWording.set(wording, summary);
    if (twin || words.length < FEWEST_WORDS) continue;

    const candidates = new Set<Summary>();
    for (const word of [...new Set(words)].sort(byRarity).slice(0, Math.floor(words.length / 3) + 1)) {
      const earlier = byWord.get(word) ?? [];
      for (const candidate of earlier) candidates.add(candidate);
      byWord.set(word, [...earlier, summary].slice(-NEIGHBOURS));
    }
    for (const candidate of candidates) {
      if (likeness(candidate.words, words) >= NEARLY_THE_SAME) yield [candidate, summary];
    }
  }
}
