import type { Nodes } from 'mdast';
import type { Finding } from '../../findings/finding.js';
import type { Specification } from '../../model/specification.js';
import { rangeOf } from '../../read/markdown/description.js';
import type { LinkTargets } from '../../read/markdown/link-targets.js';
import { argumentNames, enumValuesOf, wordsOfName } from './own-names.js';
import { howToAllow, isAllowed, type Passage, warning } from './passages.js';

type IsWord = (word: string) => boolean;

const RULE = 'doc-spelling';
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
/** Addresses, entities, tags and dotted names are matched whole, so that their pieces are not taken for words. */
const TOKEN = /[a-z]+:[^\s:]\S*|&#?\w+;|<\/?\w[^<>]*>|[\p{L}\p{N}_]+(?:['’.@][\p{L}\p{N}_]+)*/gu;
/** Acronyms, identifiers and single letters are no dictionary's business. */
const ORDINARY_WORD = /^[A-Za-z][a-z]+(?:['’][a-z]+)?$/;
const LONGEST_TO_CORRECT = 30;

function textNodes(node: Nodes): Nodes[] {
  if (node.type === 'text') return [node];
  return 'children' in node ? node.children.flatMap(textNodes) : [];
}

/** A word one slip away: two letters swapped, or one too many, too few or wrong. */
function correction(word: string, isKnown: IsWord): string | undefined {
  if (word.length > LONGEST_TO_CORRECT) return undefined;
  const cuts = Array.from(
    { length: word.length + 1 },
    (_, at) => [word.slice(0, at), word.slice(at)] as const,
  ).reverse();
  return [
    ...cuts.map(([left, right]) => left + right.charAt(1) + right.charAt(0) + right.slice(2)),
    ...cuts.map(([left, right]) => left + right.slice(1)),
    ...cuts.flatMap(([left, right]) => LETTERS.map((letter) => left + letter + right)),
    ...cuts.flatMap(([left, right]) => LETTERS.map((letter) => left + letter + right.slice(1))),
  ].find(isKnown);
}

export function docSpelling(
  spec: Specification,
  passages: readonly Passage[],
  targets: LinkTargets,
  isWord: IsWord,
): Finding[] {
  const names = [
    ...[...targets.operators, ...spec.dataTypes, ...spec.glossary.keys()],
    ...spec.tables.flatMap((table) => [...argumentNames(spec, table), ...enumValuesOf(spec, table)]),
  ];
  const ownWords = new Set(names.flatMap((name) => [name.toLowerCase(), ...wordsOfName(name)]));

  return passages.flatMap((passage) => {
    // Credit is mostly proper names.
    if (passage.role === 'credit') return [];
    const isListed = (word: string): boolean => ownWords.has(word) || isAllowed(spec, passage.table, RULE, word);
    const isKnown: IsWord = (word) =>
      isWord(word) || isListed(word.toLowerCase()) || isListed(word.toLowerCase().replace(/s$/, ''));

    return textNodes(passage.tree).flatMap((node) => {
      const { start, end } = rangeOf(node);
      return [...passage.source.text.slice(start, end).matchAll(TOKEN)].flatMap(({ 0: written, index }) => {
        const word = written.replace('’', "'").replace(/'s$/, '');
        if (!ORDINARY_WORD.test(word) || isKnown(word)) return [];
        const nearest = correction(word, isKnown);
        const message = `"${word}" is not in the dictionary.${nearest ? ` Did you mean "${nearest}"?` : ''} ${howToAllow(RULE, word)}`;
        return warning(passage, RULE, { start: start + index, end: start + index + word.length }, message);
      });
    });
  });
}
