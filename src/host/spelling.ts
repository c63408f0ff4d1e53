import nspell from 'nspell';
import type { Dictionary } from '../rules/doc-spelling.js';
import { packagePath, readTextFile } from './files.js';

let loaded: Promise<Dictionary> | undefined;

/**
 * Loads American English, plus terms of tensor computation and their plurals. Loading takes longer than a whole check,
 * so it is done only for `--spelling`.
 */
export function loadDictionary(): Promise<Dictionary> {
  loaded ??= import('dictionary-en').then(({ default: english }) => {
    const dictionary = nspell(Buffer.from(english.aff), Buffer.from(english.dic));
    const words = readTextFile(packagePath('dictionary/field-words.txt')).text.trim().split(/\s+/);
    for (const word of words) dictionary.add(word).add(`${word}s`);
    return dictionary;
  });
  return loaded;
}
