import nspell from 'nspell';
import { readTextFile } from './files.js';
import { packagePath } from './package-files.js';

let loaded: Promise<(word: string) => boolean> | undefined;

/**
 * American English, and the words of tensor computation with their plurals. It takes longer to load than a whole check,
 * so only `--spelling` asks for it.
 */
export function loadDictionary(): Promise<(word: string) => boolean> {
  loaded ??= readDictionary();
  return loaded;
}

async function readDictionary(): Promise<(word: string) => boolean> {
  const { default: english } = await import('dictionary-en');
  const dictionary = nspell(Buffer.from(english.aff), Buffer.from(english.dic));
  const words = readTextFile(packagePath('dictionary/field-words.txt')).text.trim().split(/\s+/);
  const field = new Set(words.flatMap((word) => [word, `${word}s`]));
  return (word) => field.has(word.toLowerCase()) || dictionary.correct(word);
}
