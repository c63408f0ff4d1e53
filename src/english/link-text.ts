// A link is run as its target, but readers see only its text, so the two must mean the same.
import { termKey, type Vocabulary } from './vocabulary.js';

/** Matches a sign of arithmetic or logic, which `termKey` would drop. A hyphen or slash inside a word is not one. */
const SIGN = /[^\p{L}\d\s"'“”’`_.,(){}[\]\\/-]|(?<!\w)[/-]/u;
const CAMEL_CASE_BREAK = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g;
export const NEGATION = /\bnot\b|n['’]t\b|\bcannot\b/;
const keyOf = (text: string): string => termKey(text.replace(CAMEL_CASE_BREAK, ' '));

/** Whether `shown` is an inflection, a synonym or a short form of `name`, whose token class is `role`. */
export function isFormOf(shown: string, name: string, role: string, synonyms: Vocabulary['synonyms']): boolean {
  const text = shown.replace(/<\/?(?:code|em|i|b|strong|span)\b[^<>]*>/g, '').replace(/&nbsp;/g, ' ');
  if (SIGN.test(text) || NEGATION.test(text) !== NEGATION.test(name)) return false;
  const names = [name, ...(synonyms.get(role) ?? []), ...(synonyms.get(termKey(name)) ?? [])];
  const isText = (each: string): boolean => keyOf(each) === keyOf(text) || termKey(each) === termKey(text);
  if (names.some(isText)) return true;
  // A short form may name something else, as "rank" does for "allowed ranks", or "bias" for the member `recurrentBias`.
  if (role === '<member>' || role === '<string>' || [...synonyms.values()].flat().some(isText)) return false;
  const words = keyOf(text).split(' ');
  return names.some((each) => words.every((word) => keyOf(each).split(' ').includes(word)));
}
