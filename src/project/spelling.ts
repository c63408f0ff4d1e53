import nspell from 'nspell';

/** American English. It takes longer to load than a whole check, so only `--spelling` asks for it. */
export async function loadDictionary(): Promise<(word: string) => boolean> {
  const { default: english } = await import('dictionary-en');
  const dictionary = nspell(Buffer.from(english.aff), Buffer.from(english.dic));
  return (word) => dictionary.correct(word);
}
