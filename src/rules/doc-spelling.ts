import { tracked } from '../base/progress.js';
import { nearestName } from '../base/wording.js';
import type { Finding } from '../findings/finding.js';
import type { Specification } from '../model/specification.js';
import { linkTargets } from '../read/markdown/link-targets.js';
import { howToAllow } from './shared/allowances.js';
import { enumValuesOf, mentionAt, ownNames, type Passage, wordsOfName } from './shared/passages.js';

export interface Dictionary {
  correct(word: string): boolean;
}

const RULE = 'doc-spelling';
/** URLs, entities, tags and dotted names are matched whole, so that their pieces are not taken for words. */
const TOKEN = /[a-z]+:[^\s:]\S*|&#?\w+;|<\/?\w[^<>]*>|[\p{L}\p{N}_]+(?:['’.@][\p{L}\p{N}_]+)*/gu;
/** Only words of this form are checked, which leaves out acronyms, identifiers and single letters. */
const ORDINARY_WORD = /^[A-Za-z][a-z]+(?:['’][a-z]+)?$/;
/** Longer words get no suggestion, because the time to find one grows with the square of the length. */
const LONGEST_TO_CORRECT = 20;
const LETTERS_BY_FREQUENCY = [...'etaoinshrdlcumwfgypbvkjxqz'];

/** Yields the words that are one slip away, likeliest kind first. A search for two slips takes a hundred times as long. */
function* neighboursOf(word: string): Generator<string> {
  const cuts = [...word, ''].map((_, at) => [word.slice(0, at), word.slice(at)] as const).reverse();
  for (const [head, tail] of cuts) yield head + tail.charAt(1) + tail.charAt(0) + tail.slice(2);
  for (const [head, tail] of cuts) for (const letter of LETTERS_BY_FREQUENCY) yield head + letter + tail;
  for (const [head, tail] of cuts) yield head + tail.slice(1);
  for (const [head, tail] of cuts) for (const letter of LETTERS_BY_FREQUENCY) yield head + letter + tail.slice(1);
}

export function docSpelling(spec: Specification, passages: readonly Passage[], dictionary: Dictionary): Finding[] {
  const names = [
    ...[...linkTargets(spec).operators, ...spec.dataTypes, ...spec.glossary.keys()],
    ...spec.tables.flatMap((table) => [...ownNames(spec, table), ...enumValuesOf(spec, table)]),
  ];
  const ownWords = new Set(names.flatMap((name) => [name.toLowerCase(), ...wordsOfName(name)]));
  const suggest = (word: string): string | undefined => {
    if (word.length > LONGEST_TO_CORRECT) return undefined;
    for (const neighbour of neighboursOf(word)) if (dictionary.correct(neighbour)) return neighbour;
    return nearestName(word, ownWords);
  };

  const misspelt = (passage: Passage): Finding[] => {
    // The `credit` text is mostly proper names, so it is not checked.
    if (passage.role === 'credit') return [];
    const isListed = (word: string): boolean => ownWords.has(word) || passage.allows(RULE, word);
    const isKnown = (word: string): boolean =>
      dictionary.correct(word) || isListed(word.toLowerCase()) || isListed(word.toLowerCase().replace(/s$/, ''));

    return passage.nodes('text').flatMap((node) => {
      const { text, start } = passage.written(node);
      return [...text.matchAll(TOKEN)].flatMap(({ 0: written, index }) => {
        const word = written.replace('’', "'").replace(/'s$/, '');
        if (!ORDINARY_WORD.test(word) || isKnown(word)) return [];
        const nearest = suggest(word);
        const message = `"${word}" is not in the dictionary.${nearest ? ` Did you mean "${nearest}"?` : ''} ${howToAllow(RULE, word)}`;
        return passage.report(RULE, mentionAt(word, start + index), message);
      });
    });
  };
  return Array.from(tracked('Checking', passages), misspelt).flat();
}
