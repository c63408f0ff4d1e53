import { didYouMean, inWords, listed } from '../../base/wording.js';
import { isError, type Problems } from '../../findings/finding.js';
import { variableAlias } from '../../language/aliases.js';
import type { Alias } from '../../language/resolve.js';
import { type Combination, rowsNaming, type Table, type Variables, type VariableTypes } from '../../model/table.js';
import { entriesOf, itemsOf, readEntries, readText, readWords, report } from './fields.js';
import { checkTypeName, type DeclaredTypes, isAny, readTypeList } from './read-data-types.js';
import type { Signature } from './read-signature.js';
import type { Entry } from './yaml-tree.js';

const LABEL = 'label';

/** Reads the data types of one type variable. The word `any` stands for the types in `all`. */
function readTypes(entry: Entry, all: readonly string[], known: DeclaredTypes, problems: Problems): VariableTypes {
  const before = problems.length;
  const words = readWords(entry, problems);
  const own = { variable: entry.key.text, span: entry.value.span };
  if (isAny(words)) return { kind: 'list', types: all, written: ['any'], ...own };
  if (words.length === 0 && problems.length === before) {
    const message = `\`${entry.key.text}\` is empty. List its data types, or write \`any\`.`;
    report(problems, 'invalid-value', entry.key.span, message);
  }
  return { ...readTypeList(words, known, problems), ...own };
}

export function readTypeVariables(entry: Entry | undefined, known: DeclaredTypes, problems: Problems): Variables {
  const { dataTypes } = known;
  const variables = new Map<string, VariableTypes>();
  for (const item of readEntries(entry, problems)) {
    const { text: name, span } = item.key;
    if (dataTypes.includes(name) || known.typeSets.has(name)) {
      const message = `\`${name}\` is a ${dataTypes.includes(name) ? 'data type' : 'type set'}. Rename the type variable.`;
      report(problems, 'duplicate-name', span, message);
    } else if (checkTypeName(item.key, 'a type variable', problems)) {
      variables.set(name, readTypes(item, dataTypes, known, problems));
    }
  }
  return variables;
}

function readChoice(entry: Entry, variables: Variables, known: DeclaredTypes, problems: Problems): VariableTypes[] {
  const { text: name, span } = entry.key;
  const declared = variables.get(name);
  if (!declared) {
    const hint =
      didYouMean(name, [...variables.keys(), LABEL]) ||
      ` Declare it under \`typeVariables\`, or, if it belongs to the value before it, put that list in square brackets.`;
    report(problems, 'unknown-name', span, `\`${name}\` is not a type variable.${hint}`);
    return [];
  }
  const cell = readTypes(entry, declared.types, known, problems);
  const lacking = cell.types.filter((type) => !declared.types.includes(type));
  if (lacking.length > 0 && declared.types.length > 0) {
    const message = `\`${name}\` cannot be ${inWords(lacking, 'or')}. Write ${listed(declared.types)}, or add to \`${name}\` under \`typeVariables\`.`;
    const related = [{ span: declared.span, message: `the types of ${name}` }];
    report(problems, 'invalid-cell', cell.span, message, { related });
  }
  // In a combination, `any` means the variable's own types, so record those as they were written.
  return [cell.types === declared.types ? { ...cell, written: declared.written } : cell];
}

export function readCombinations(
  entry: Entry | undefined,
  variables: Variables,
  known: DeclaredTypes,
  problems: Problems,
): Combination[] | undefined {
  if (!entry) return undefined;
  const example = `\`- {${[...variables.values()].map(({ variable, types }) => `${variable}: ${types[0]}`).join(', ') || 'T: …'}}\``;
  const before = problems.length;
  const rows = itemsOf(entry).flatMap(({ value }): Combination[] => {
    const entries = entriesOf(value);
    const choices = entries.filter(({ key }) => key.text !== LABEL && !key.text.startsWith('x-'));
    if (choices.length === 0) {
      report(problems, 'invalid-value', value.span, `A combination gives types to variables, as in ${example}.`);
      return [];
    }
    const labelEntry = entries.find(({ key }) => key.text === LABEL);
    const label = readText(labelEntry, problems)?.text;
    const cells = choices.flatMap((each) => readChoice(each, variables, known, problems));
    return [{ label, cells, span: value.span }];
  });
  const isClean = problems.length === before;
  if (isClean && rows.length === 0) {
    const message = `\`combinations\` is empty. Add a row such as ${example}, or remove the key to allow every pairing.`;
    report(problems, 'invalid-value', entry.key.span, message);
  }
  const used = new Set(rows.flatMap(({ cells }) => cells.map(({ variable }) => variable)));
  const columns = [...variables.keys()].filter((name) => used.has(name));
  return rows.flatMap((row) => {
    const cells = columns.flatMap((name) => {
      const cell = row.cells.find(({ variable }) => variable === name);
      const message = `This combination has no \`${name}\`, though another has. Give its types, or write \`${name}: any\`.`;
      if (!cell && isClean) report(problems, 'missing-key', row.span, message);
      return cell ?? [];
    });
    return cells.length === columns.length && cells.length > 0 ? [{ ...row, cells }] : [];
  });
}

/**
 * Defines each type variable as a name for use in steps and cells. The rows are not read yet, as their cells may use
 * these names, so the arguments that bind a variable are found in the YAML entries.
 */
export function variableAliases(
  variables: Variables,
  combinations: readonly Combination[] | undefined,
  { inputs, attributes, parameters }: Signature,
): Map<string, Alias> {
  const named = [
    ...inputs.map(({ name, fields }) => [name.text, readWords(fields.get('types'), [])[0]?.text] as const),
    ...attributes.map(({ name, fields }) => [name.text, readText(fields.get('type'), [])?.text] as const),
  ];
  const binders = new Map(
    [...variables.keys()].map((variable) => [
      variable,
      named.flatMap(([name, type]) => (type === variable ? parameters.filter((each) => each.name === name) : [])),
    ]),
  );
  return new Map([...variables].map(([name, types]) => [name, variableAlias(types, binders, combinations)]));
}

/** Reports each type variable that no row uses. After another error, which may be the cause, it reports nothing. */
export function checkVariablesBound(table: Table, problems: Problems): void {
  for (const { variable, span } of problems.some(isError) ? [] : (table.typeVariables ?? [])) {
    if (rowsNaming(variable, table).length > 0) continue;
    const message = `The type variable \`${variable}\` is unbound, as nothing names it. Write \`types: ${variable}\` on an operand or \`type: ${variable}\` on an attribute, or remove it.`;
    report(problems, 'invalid-value', span, message);
  }
}
