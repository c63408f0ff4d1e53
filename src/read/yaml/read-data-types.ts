import { didYouMean, listed } from '../../base/wording.js';
import type { Problems } from '../../findings/finding.js';
import type { Word } from '../../language/syntax.js';
import type { TypeList } from '../../model/table.js';
import { checkName, readEntries, readWords, report, reportMisspelt, withoutDuplicates } from './fields.js';
import type { Entry } from './yaml-tree.js';

type TypeSets = ReadonlyMap<string, readonly string[]>;

export interface DeclaredTypes {
  readonly dataTypes: readonly string[];
  readonly typeSets: TypeSets;
}

export const isAny = (words: readonly Word[]): boolean => words.length === 1 && /^any$/i.test(words[0]?.text ?? '');

/** Expands the type sets in a list, keeping its order. `variables` are type variables to suggest for an unknown name. */
export function readTypeList(
  words: readonly Word[],
  { dataTypes, typeSets }: DeclaredTypes,
  problems: Problems,
  variables?: readonly string[],
): TypeList {
  const types = withoutDuplicates(words, problems).flatMap((word) => {
    const { text } = word;
    const found = dataTypes.includes(text) ? [text] : typeSets.get(text);
    if (found) return found;
    const names = [...dataTypes, ...typeSets.keys(), ...(variables ?? [])];
    const hint =
      (/^any$/i.test(text) ? ' Write `any` alone, with no list.' : didYouMean(text, [...names, 'any'])) ||
      ` optable.yaml declares ${listed([...dataTypes, ...typeSets.keys()], 'and')}.`;
    const declare =
      variables && /^[A-Z]/.test(text)
        ? ` If it is a type variable, declare it, as in \`typeVariables: {${text}: [${dataTypes[0]}]}\`.`
        : '';
    reportMisspelt(problems, word, `\`${text}\` is not a data type or a type set.${hint}${declare}`, names);
    return [];
  });
  const written = words.map(({ text }) => text);
  return { kind: 'list', types: [...new Set(types)], ...(written.some((name) => typeSets.has(name)) && { written }) };
}

export function checkTypeName(word: Word, what: string, problems: Problems): boolean {
  if (!/^any$/i.test(word.text)) return checkName(word, what, problems);
  report(problems, 'invalid-name', word.span, `\`${word.text}\` already means every data type. Choose another name.`);
  return false;
}

export function readTypeSets(entry: Entry | undefined, dataTypes: readonly string[], problems: Problems): TypeSets {
  const typeSets = new Map<string, readonly string[]>();
  for (const set of readEntries(entry, problems)) {
    const { text: name, span } = set.key;
    const words = readWords(set, problems);
    checkTypeName(set.key, 'a type set', problems);
    if (dataTypes.includes(name))
      report(problems, 'duplicate-name', span, `\`${name}\` is a data type. Rename the set.`);
    if (words.length === 0) report(problems, 'invalid-value', span, `\`${name}\` is empty. List its data types.`);
    typeSets.set(name, readTypeList(words, { dataTypes, typeSets }, problems).types);
  }
  return typeSets;
}
