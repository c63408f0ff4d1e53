import { cachedByText } from '../base/cache.js';

const ARTICLES = new Set(['a', 'an', 'the']);

function stem(word: string): string {
  return word
    .replace(/ie[sd]$/, 'y')
    .replace(/(?<=..)(?:ing|ed|es|s|e)$/, '')
    .replace(/([a-z])\1$/, '$1');
}

/**
 * Normalises a term, so that each inflection that Bikeshed accepts gets one key: "create an X", "creating an {{X}}".
 */
export const termKey = cachedByText((term): string =>
  (term.toLowerCase().match(/[\p{L}\d]+/gu) ?? [])
    .filter((word, index) => index === 0 || !ARTICLES.has(word))
    .map(stem)
    .join(' '),
);
