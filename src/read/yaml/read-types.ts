// Reads lists of data types, and the names that stand for them: type sets and type variables.

import type { Word } from '../../base/source.js';
import { didYouMean, inWords, listed } from '../../base/wording.js';
import { isError } from '../../findings/finding.js';
import { respelling } from '../../findings/fix.js';
import { distinct } from '../../language/syntax.js';
import type { Combination, Table, TypeList, Variables, VariableTypes } from '../../model/table.js';
import { rowsNaming } from '../../model/table.js';
import type { Entry } from './entry.js';

export type TypeSets = ReadonlyMap<string, readonly string[]>;

export interface DeclaredTypes {
  readonly dataTypes: readonly string[];
  readonly typeSets: TypeSets;
}

/** The names for data types that a table's file may use. */
export type TypeNames = DeclaredTypes & { readonly variables: Variables };

export const isAny = (words: readonly Word[]): boolean => words.length === 1 && /^any$/i.test(words[0]?.text ?? '');

/** Expands the type sets in a list, keeping its order. `variables` is given if the list is a row's cell. */
export function readTypeList(entry: Entry, words: Word[], known: DeclaredTypes, variables?: Variables): TypeList {
  const { dataTypes, typeSets } = known;
  const types = distinct(words, entry.problems).flatMap((word) => {
    const { text } = word;
    const found = dataTypes.includes(text) ? [text] : typeSets.get(text);
    if (found) return found;
    const names = [...dataTypes, ...typeSets.keys(), ...(variables?.keys() ?? [])];
    const hint =
      (/^any$/i.test(text) ? ' Write `any` alone, with no list.' : didYouMean(text, [...names, 'any'])) ||
      ` optable.yaml declares ${listed([...dataTypes, ...typeSets.keys()], 'and')}.`;
    const mayBeVariable = variables && /^[A-Z]/.test(text);
    const declare = ` If it is a type variable, declare it, as in \`typeVariables: {${text}: [${dataTypes[0]}]}\`.`;
    const message = `\`${text}\` is not a data type or a type set.${hint}${mayBeVariable ? declare : ''}`;
    return entry.report('unknown-name', word.span, message, respelling(word.span, text, names)) ?? [];
  });
  const written = words.map(({ text }) => text);
  return { kind: 'list', types: [...new Set(types)], ...(written.some((name) => typeSets.has(name)) && { written }) };
}

export function checkTypeName(entry: Entry, what: string, word: Word = entry.key): boolean {
  if (!isAny([word])) return entry.checkName(what, word);
  const message = `\`${word.text}\` already means every data type. Choose another name.`;
  return entry.report('invalid-name', word.span, message) ?? false;
}

export function readTypeSets(entries: readonly Entry[], dataTypes: readonly string[]): TypeSets {
  const typeSets = new Map<string, readonly string[]>();
  for (const entry of entries) {
    const { text: name, span } = entry.key;
    const words = entry.asWords();
    checkTypeName(entry, 'a type set');
    if (dataTypes.includes(name)) entry.report('duplicate-name', span, `\`${name}\` is a data type. Rename the set.`);
    if (words.length === 0) entry.invalid(`\`${name}\` is empty. List its data types.`, span);
    typeSets.set(name, readTypeList(entry, words, { dataTypes, typeSets }).types);
  }
  return typeSets;
}

const LABEL = 'label';

/** Reads the data types of one type variable. The word `any` stands for the types in `all`. */
function readTypes(entry: Entry, all: readonly string[], known: DeclaredTypes): VariableTypes {
  const { text: variable, span } = entry.key;
  const words = entry.asWords();
  const own = { variable, span: entry.value.span };
  if (isAny(words)) return { kind: 'list', types: all, written: ['any'], ...own };
  if (entry.hasNoWords) entry.invalid(`\`${variable}\` is empty. List its data types, or write \`any\`.`, span);
  return { ...readTypeList(entry, words, known), ...own };
}

export function readTypeVariables(entries: readonly Entry[], known: DeclaredTypes): TypeNames {
  const { dataTypes, typeSets } = known;
  const variables = new Map<string, VariableTypes>();
  for (const entry of entries) {
    const { text: name, span } = entry.key;
    if (dataTypes.includes(name) || typeSets.has(name)) {
      const message = `\`${name}\` is a ${dataTypes.includes(name) ? 'data type' : 'type set'}. Rename the type variable.`;
      entry.report('duplicate-name', span, message);
    } else if (checkTypeName(entry, 'a type variable')) {
      variables.set(name, readTypes(entry, dataTypes, known));
    }
  }
  return { dataTypes, typeSets, variables };
}

function readChoice(entry: Entry, known: TypeNames): VariableTypes[] {
  const name = entry.key.text;
  const declared = known.variables.get(name);
  if (!declared) {
    const advice = ` Declare it under \`typeVariables\`, or, if it belongs to the value before it, put that list in square brackets.`;
    const names = [...known.variables.keys(), LABEL];
    return entry.misspelt(entry.key, `\`${name}\` is not a type variable.`, names, advice) ?? [];
  }
  const cell = readTypes(entry, declared.types, known);
  const lacking = cell.types.filter((type) => !declared.types.includes(type));
  if (lacking.length > 0 && declared.types.length > 0) {
    const message = `\`${name}\` cannot be ${inWords(lacking, 'or')}. Write ${listed(declared.types)}, or add to \`${name}\` under \`typeVariables\`.`;
    const related = [{ span: declared.span, message: `the types of ${name}` }];
    entry.report('invalid-cell', cell.span, message, { related });
  }
  // In a combination, `any` means the variable's own types, so record those as they were written.
  return [cell.types === declared.types ? { ...cell, written: declared.written } : cell];
}

export function readCombinations(entry: Entry, known: TypeNames): Combination[] {
  const { variables } = known;
  const example = `\`- {${[...variables.values()].map(({ variable, types }) => `${variable}: ${types[0]}`).join(', ') || 'T: …'}}\``;
  const before = entry.problems.length;
  const rows = entry.items.flatMap((row): Combination[] => {
    const choices = row.children.filter(({ key }) => key.text !== LABEL && !key.text.startsWith('x-'));
    if (choices.length === 0) return row.invalid(`A combination gives types to variables, as in ${example}.`) ?? [];
    const label = row.children.find(({ key }) => key.text === LABEL)?.asText()?.text;
    return [{ label, cells: choices.flatMap((each) => readChoice(each, known)), span: row.value.span }];
  });
  const isClean = entry.problems.length === before;
  if (isClean && rows.length === 0) {
    const message = `\`combinations\` is empty. Add a row such as ${example}, or remove the key to allow every pairing.`;
    entry.invalid(message, entry.key.span);
  }
  const used = new Set(rows.flatMap(({ cells }) => cells.map(({ variable }) => variable)));
  const columns = [...variables.keys()].filter((name) => used.has(name));
  return rows.flatMap((row) => {
    const cells = columns.flatMap((name) => {
      const cell = row.cells.find(({ variable }) => variable === name);
      const message = `This combination has no \`${name}\`, though another has. Give its types, or write \`${name}: any\`.`;
      if (!cell && isClean) entry.report('missing-key', row.span, message);
      return cell ?? [];
    });
    return cells.length === columns.length && cells.length > 0 ? [{ ...row, cells }] : [];
  });
}

/** Reports each type variable that no row uses. After another error, which may be the cause, it reports nothing. */
export function checkVariablesBound(table: Table, entry: Entry): void {
  for (const { variable, span } of entry.problems.some(isError) ? [] : (table.typeVariables ?? [])) {
    if (rowsNaming(variable, table).length > 0) continue;
    const message = `The type variable \`${variable}\` is unbound, as nothing names it. Write \`types: ${variable}\` on an operand or \`type: ${variable}\` on an attribute, or remove it.`;
    entry.invalid(message, span);
  }
}
