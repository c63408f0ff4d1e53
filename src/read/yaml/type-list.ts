import type { Problems } from '../../findings/finding.js';
import type { Word } from '../../language/syntax.js';
import type { TypeList } from '../../model/table.js';
import { type Config, readDataTypes } from './read-config.js';

export const isAny = (words: readonly Word[]): boolean => words.length === 1 && /^any$/i.test(words[0]?.text ?? '');

/** Data types and type sets. `variables` are the type variables that could have been meant instead. */
export function readTypeList(
  words: readonly Word[],
  { shared: { dataTypes }, typeSets }: Config,
  problems: Problems,
  variables?: readonly string[],
): TypeList {
  const types = readDataTypes(words, { dataTypes, typeSets, variables }, problems);
  const written = words.map(({ text }) => text);
  return { kind: 'list', types, ...(written.some((name) => typeSets.has(name)) && { written }) };
}
