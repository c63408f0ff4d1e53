import { didYouMean, inWords, listed } from '../../base/wording.js';
import { isError, newFinding, type Problems } from '../../findings/finding.js';
import { variableAlias } from '../../language/aliases.js';
import type { Alias } from '../../language/resolve.js';
import { type Combination, rowsNaming, type Table, type Variables, type VariableTypes } from '../../model/table.js';
import { itemsOf, readEntries, readText, readWords } from './fields.js';
import { type Config, checkTypeName } from './read-config.js';
import type { Signature } from './read-signature.js';
import { isAny, readTypeList } from './type-list.js';
import type { Entry } from './yaml-tree.js';

const LABEL = 'label';

/** `all` is what `any` stands for. */
function readTypes(entry: Entry, all: readonly string[], config: Config, problems: Problems): VariableTypes {
  const before = problems.length;
  const words = readWords(entry, problems);
  const own = { variable: entry.key.text, span: entry.value.span };
  if (isAny(words)) return { kind: 'list', types: all, written: ['any'], ...own };
  if (words.length === 0 && problems.length === before) {
    const message = `\`${entry.key.text}\` is empty. List its data types, or write \`any\`.`;
    problems.push(newFinding('invalid-value', entry.key.span, message));
  }
  return { ...readTypeList(words, config, problems), ...own };
}

export function readTypeVariables(entry: Entry | undefined, config: Config, problems: Problems): Variables {
  const { dataTypes } = config.shared;
  const variables = new Map<string, VariableTypes>();
  for (const item of readEntries(entry, problems)) {
    const { text: name, span } = item.key;
    if (dataTypes.includes(name) || config.typeSets.has(name)) {
      const message = `\`${name}\` is a ${dataTypes.includes(name) ? 'data type' : 'type set'}. Rename the type variable.`;
      problems.push(newFinding('duplicate-name', span, message));
    } else if (checkTypeName(item.key, 'a type variable', problems)) {
      variables.set(name, readTypes(item, dataTypes, config, problems));
    }
  }
  return variables;
}

function readChoice(entry: Entry, variables: Variables, config: Config, problems: Problems): VariableTypes[] {
  const { text: name, span } = entry.key;
  const declared = variables.get(name);
  if (!declared) {
    const hint =
      didYouMean(name, [...variables.keys(), LABEL]) ||
      ` Declare it under \`typeVariables\`, or, if it belongs to the value before it, put that list in square brackets.`;
    problems.push(newFinding('unknown-name', span, `\`${name}\` is not a type variable.${hint}`));
    return [];
  }
  const cell = readTypes(entry, declared.types, config, problems);
  const lacking = cell.types.filter((type) => !declared.types.includes(type));
  if (lacking.length > 0 && declared.types.length > 0) {
    const message = `\`${name}\` cannot be ${inWords(lacking, 'or')}. Write ${listed(declared.types)}, or add to \`${name}\` under \`typeVariables\`.`;
    const related = [{ span: declared.span, message: `the types of ${name}` }];
    problems.push(newFinding('invalid-cell', cell.span, message, { related }));
  }
  // Here `any` stands for the variable's types, and not for all.
  return [cell.types === declared.types ? { ...cell, written: declared.written } : cell];
}

export function readCombinations(
  entry: Entry | undefined,
  variables: Variables,
  config: Config,
  problems: Problems,
): Combination[] | undefined {
  if (!entry) return undefined;
  const example = `\`- {${[...variables.values()].map(({ variable, types }) => `${variable}: ${types[0]}`).join(', ') || 'T: …'}}\``;
  const before = problems.length;
  const rows = itemsOf(entry).flatMap(({ value }): Combination[] => {
    const entries = value.kind === 'map' ? [...value.entries.values()] : [];
    const choices = entries.filter(({ key }) => key.text !== LABEL && !key.text.startsWith('x-'));
    if (choices.length === 0) {
      problems.push(
        newFinding('invalid-value', value.span, `A combination gives types to variables, as in ${example}.`),
      );
      return [];
    }
    const label = readText(
      entries.find(({ key }) => key.text === LABEL),
      problems,
    )?.text;
    return [
      { label, cells: choices.flatMap((each) => readChoice(each, variables, config, problems)), span: value.span },
    ];
  });
  const isClean = problems.length === before;
  if (isClean && rows.length === 0) {
    const message = `\`combinations\` is empty. Add a row such as ${example}, or remove the key to allow every pairing.`;
    problems.push(newFinding('invalid-value', entry.key.span, message));
  }
  const used = new Set(rows.flatMap(({ cells }) => cells.map(({ variable }) => variable)));
  const columns = [...variables.keys()].filter((name) => used.has(name));
  return rows.flatMap((row) => {
    const cells = columns.flatMap((name) => {
      const cell = row.cells.find(({ variable }) => variable === name);
      const message = `This combination has no \`${name}\`, though another has. Give its types, or write \`${name}: any\`.`;
      if (!cell && isClean) problems.push(newFinding('missing-key', row.span, message));
      return cell ?? [];
    });
    return cells.length === columns.length && cells.length > 0 ? [{ ...row, cells }] : [];
  });
}

/** What each variable means in steps and cells. Those cells may be read before all rows are, so it looks at the words. */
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

/** An earlier error may be why nothing names a variable, so this waits until there is none. */
export function checkVariablesBound(table: Table, problems: Problems): void {
  for (const { variable, span } of problems.some(isError) ? [] : (table.typeVariables ?? [])) {
    if (rowsNaming(variable, table).length > 0) continue;
    const message = `The type variable \`${variable}\` is unbound, as nothing names it. Write \`types: ${variable}\` on an operand or \`type: ${variable}\` on an attribute, or remove it.`;
    problems.push(newFinding('invalid-value', span, message));
  }
}
