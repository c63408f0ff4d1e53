import { ARTICLE, FUNCTION_WORDS, NEGATION, termKey, type Vocabulary, wordsIn } from './vocabulary.js';

/** Matches a sign of arithmetic or logic, which `termKey` would drop. A hyphen or slash inside a word is not one. */
const SIGN = /[^\p{L}\d\s"'“”’`_.,(){}[\]\\/-]|(?<!\w)[/-]/u;
const CAMEL_CASE_BREAK = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g;
const ADVERB = /(?<!p)ly$|wise$/;
const LINKING_WORD = /^(?:an?|the|of|to|for|with|from|as|by|in|on)$/;

const spaced = (text: string): string => text.replace(CAMEL_CASE_BREAK, ' ');

/**
 * A short form keeps the order of a name's words, and its head: the verb of an algorithm, or else the last word. It
 * drops no word such as "and" or "twice".
 */
function isShortForm(text: string, name: string, role: string): boolean {
  const missing = wordsIn(spaced(text)).flatMap((word) => (ARTICLE.test(word) ? [] : termKey(word)));
  const words = wordsIn(spaced(name));
  const dropped = words.filter((word) => !(termKey(word) === missing[0] && missing.shift()));
  const head = role === '<algorithm>' ? words.find((word) => !ADVERB.test(word)) : words.at(-1);
  const matters = (word: string): boolean => word === head || (FUNCTION_WORDS.has(word) && !LINKING_WORD.test(word));
  return missing.length === 0 && !dropped.some(matters);
}

/**
 * Whether `shown` is an inflection, a synonym or a short form of `name`, whose token class is `role`. A link is run as
 * its target, but readers see only its text, so the two must mean the same.
 */
export function isFormOf(shown: string, name: string, role: string, synonyms: Vocabulary['synonyms']): boolean {
  const text = shown.replace(/<\/?(?:code|em|i|b|strong|span)\b[^<>]*>/g, '').replace(/&nbsp;/g, ' ');
  if (SIGN.test(text) || NEGATION.test(text) !== NEGATION.test(name)) return false;
  const names = [name, ...(synonyms.get(role) ?? []), ...(synonyms.get(termKey(name)) ?? [])];
  const isText = (each: string): boolean =>
    termKey(spaced(each)) === termKey(spaced(text)) || termKey(each) === termKey(text);
  if (names.some(isText)) return true;
  // A short form may name something else, as "rank" does for "allowed ranks", or "bias" for the member `recurrentBias`.
  if (role === '<member>' || role === '<string>' || [...synonyms.values()].flat().some(isText)) return false;
  return names.some((each) => isShortForm(text, each, role));
}
