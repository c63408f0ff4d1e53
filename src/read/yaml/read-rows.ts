// Reads the rows of a table, and the type and rank cells of each.

import type { Word } from '../../base/source.js';
import { listed } from '../../base/wording.js';
import { parseCondition } from '../../language/compile.js';
import { parseRankCell, parseSameAs } from '../../language/parse-cell.js';
import type { Scope } from '../../language/resolve.js';
import { isConstant, type ParameterType } from '../../model/specification.js';
import type { Column, RankCell, Row, Table, TypeCell } from '../../model/table.js';
import { emptyCell, sameAsChain, sameAsNames, variableIn } from '../../model/table.js';
import type { Entry } from './entry.js';
import { Fields } from './fields.js';
import type { Signature } from './read-signature.js';
import { isAny, readTypeList, type TypeNames } from './read-types.js';

type CellContext = TypeNames & { readonly scope: Scope };
type Rows = Pick<Table, 'inputs' | 'outputs' | 'typedAttributes'>;
type RequiredCells = Pick<Row, 'requiredTypes' | 'requiredRanks'>;
type EitherCell = TypeCell & RankCell;

function openCell(entry: Entry): EitherCell | undefined {
  const text = new Fields(entry, 'openCell').raw('unchecked');
  if (text?.value.kind === 'text') return { kind: 'open', text: text.value.text, span: entry.value.span };
  const message = `\`${entry.key.text}\` is a mapping. Write the cell itself, or \`{unchecked: TEXT}\` to leave it open.`;
  return entry.report('invalid-cell', entry.key.span, message);
}

/** Whether `same as` in this column may name an argument of this type. A type that had an error is let through. */
function isSameAsTarget(type: ParameterType | undefined, column: Column, dataTypes: readonly string[]): boolean {
  if (!type || type.kind === 'tensor' || (type.kind === 'list' && type.item.kind === 'tensor')) return true;
  if (column !== 'types') return false;
  return type.kind === 'dataType' || (type.kind === 'enum' && type.values.every((value) => dataTypes.includes(value)));
}

function sameCell(entry: Entry, name: Word, column: Column, { dataTypes, scope }: CellContext): EitherCell | undefined {
  const names = [...scope.parameters].flatMap(([text, type]) => (isSameAsTarget(type, column, dataTypes) ? text : []));
  if (names.includes(name.text)) return { kind: 'same', as: name.text, span: entry.value.span };
  const advice = names.length > 0 ? ` Name ${listed(names)}.` : '';
  const what = column === 'types' ? 'an input or a data type attribute' : 'an input';
  return entry.misspelt(name, `\`same as\` names ${what}, and \`${name.text}\` is not one.`, names, advice);
}

function readTypeCell(entry: Entry, context: CellContext): TypeCell | undefined {
  const { variables } = context;
  const { kind, span } = entry.value;
  if (kind === 'map') return openCell(entry);
  const words = entry.asWords();
  if (isAny(words)) return { kind: 'any', span };
  if (entry.hasNoWords)
    entry.report('invalid-cell', span, 'This list is empty. Name at least one data type, or write `any`.');
  const named = words.find(({ text }) => variables.has(text));
  const variable = named && variables.get(named.text);
  if (variable) {
    const message = `The type variable \`${named.text}\` must stand alone in its cell. In a list, write \`same as\` and an input.`;
    if (words.length > 1) entry.report('invalid-cell', named.span, message);
    return { ...variable, span };
  }
  const referents = words.flatMap((word) => parseSameAs(word) ?? []);
  const others = referents.flatMap((name) => sameCell(entry, name, 'types', context) ?? []);
  if (words.length === 1 && others[0]) return others[0];
  const plain = words.filter((word) => !parseSameAs(word));
  const list = readTypeList(entry, plain, context, variables);
  return { ...list, ...(others.length > 0 && { sameAs: [...new Set(others.flatMap(sameAsNames))] }), span };
}

function readRankCell(entry: Entry, context: CellContext): RankCell | undefined {
  const { value, problems } = entry;
  if (value.kind === 'map') return openCell(entry);
  if (value.kind === 'list')
    return entry.report('invalid-cell', value.span, 'Ranks are not a list. Write, for example, `1 to 4` or `2 or 4`.');
  const other = parseSameAs(value);
  if (other) return sameCell(entry, other, 'ranks', context);
  const source = entry.asText();
  return source && parseRankCell(source, context.scope, problems);
}

const isPlainList = (cell: TypeCell | RankCell): boolean => cell.kind === 'list' && !cell.sameAs && !cell.variable;

function readRequired(entry: Entry, allowed: Pick<Row, Column>, context: CellContext): RequiredCells {
  if (/^(?:true|false)$/i.test(entry.scalar ?? '')) {
    const message =
      '`required` holds the `types` and `ranks` that every implementation must support. For an input that a call may leave out, write `optional: true`.';
    return entry.invalid(message) ?? {};
  }
  const fields = new Fields(entry, 'required');
  const [typesEntry, ranksEntry] = [fields.get('types'), fields.get('ranks')];
  let types = typesEntry && readTypeCell(typesEntry, context);
  if (types?.kind === 'any') types = { kind: 'list', types: context.dataTypes, span: types.span };
  const ranks = ranksEntry && readRankCell(ranksEntry, context);
  for (const column of ['types', 'ranks'] as const) {
    const [cell, allowedCell] = [{ types, ranks }[column], allowed[column]];
    // A required cell may repeat the `same as` or type variable of the allowed cell, which changes nothing.
    if (cell?.kind === 'same' && allowedCell.kind === 'same' && cell.as === allowedCell.as) continue;
    if (cell && variableIn(cell) && variableIn(cell) === variableIn(allowedCell)) continue;
    if (!cell || isPlainList(cell) || cell.kind === 'range' || (cell.kind === 'open' && cell.text === '')) continue;
    const message =
      'A required cell holds data types or a range of numbers. Leave it out to inherit it where the allowed cell is `same as`.';
    entry.report('invalid-cell', cell.span, message);
  }
  return {
    requiredTypes: types?.kind === 'list' && isPlainList(types) ? types : undefined,
    requiredRanks: ranks?.kind === 'range' ? ranks : undefined,
  };
}

function readCells(fields: Fields<'input'> | Fields<'output'>, context: CellContext): Omit<Row, 'variadic'> {
  const { text: name, span } = fields.key;
  const types = fields.need('types', 'any');
  const ranks = fields.need('ranks', 'N');
  const required = fields.get('required');
  const allowed = {
    types: (types && readTypeCell(types, context)) ?? emptyCell(span),
    ranks: (ranks && readRankCell(ranks, context)) ?? emptyCell(span),
  };
  return { name, span, ...allowed, ...(required && readRequired(required, allowed, context)) };
}

function readOutput(output: Fields<'output'>, isLast: boolean, context: CellContext): Row {
  const { text: name, span } = output.key;
  if (!/^[A-Za-z_]\w*\[\d+\]$/.test(name)) output.checkIdentifier('an output');
  if (context.scope.parameters.has(name)) {
    output.report('duplicate-name', span, `\`${name}\` names both an output and an argument. Rename one.`);
  }
  const variadic = output.flag('variadic') ?? false;
  if (variadic && !isLast) output.invalid('A variadic output takes all outputs that remain. Move it to the end.', span);
  const when = output.text('when');
  return {
    ...readCells(output, context),
    variadic,
    optional: output.flag('optional'),
    when: when && parseCondition(when, context.scope, output.problems),
  };
}

/** Follows `same as` references from the end of `path`, and returns a path that leads back to its first row. */
function cycleThrough(path: Row[], column: Column, inputs: readonly Row[], seen: Set<Row>): Row[] | undefined {
  for (const name of sameAsNames((path.at(-1) as Row)[column])) {
    const next = inputs.find((row) => row.name === name);
    if (next === path[0]) return path;
    const cycle = next && !seen.has(next) && cycleThrough([...path, next], column, inputs, seen.add(next));
    if (cycle) return cycle;
  }
  return undefined;
}

function checkCycles(inputs: readonly Row[], entry: Entry): void {
  for (const column of ['types', 'ranks'] as const) {
    const reported = new Set<Row>();
    for (const row of inputs) {
      const rows = !reported.has(row) && cycleThrough([row], column, inputs, new Set());
      // A variadic input may be `same as` itself, which means that all its items match the first.
      if (!rows || (row.variadic && rows.length === 1)) continue;
      for (const member of rows) reported.add(member);
      const cycle = [...rows, row].map(({ name }) => name).join(' → ');
      const message = `\`same as\` goes round in a cycle (${cycle}). Give one of these inputs its own ${column}.`;
      entry.report('same-as-cycle', row[column].span, message);
    }
  }
}

/**
 * Fills in a row's required cells from the rows that it is `same as`. If that gives only one of the two, and the other
 * column allows a single type or rank, that value is required too.
 */
function withRequired(row: Row, inputs: readonly Row[]): Row {
  const typeRows = sameAsChain(row, 'types', inputs).rows;
  const rankRows = sameAsChain(row, 'ranks', inputs).rows;
  let requiredTypes = typeRows.find((each) => each.requiredTypes)?.requiredTypes;
  let requiredRanks = rankRows.find((each) => each.requiredRanks)?.requiredRanks;
  if (!requiredTypes && !requiredRanks) return row;
  const types = typeRows.at(-1)?.types;
  const ranks = rankRows.at(-1)?.ranks;
  if (types?.kind === 'list' && types.types.length === 1 && !types.sameAs)
    requiredTypes ??= { kind: 'list', types: types.types, span: types.span };
  if (ranks?.kind === 'range' && ranks.min === ranks.max) requiredRanks ??= ranks;
  return { ...row, requiredTypes, requiredRanks };
}

export function readRows(table: Entry, signature: Signature, outputs: Fields<'output'>[], context: CellContext): Rows {
  const inputs = signature.inputs.map((input): Row => {
    const parameter = signature.parameters.find(({ name }) => name === input.key.text);
    return {
      ...readCells(input, context),
      variadic: parameter?.type.kind === 'list',
      constant: isConstant(parameter?.type) || undefined,
      dictionary: parameter?.inOptions ? signature.options?.dictionary : undefined,
    };
  });
  checkCycles(inputs, table);
  const typedAttributes = signature.attributes.flatMap((attribute): Row[] => {
    const { text: name, span } = attribute.key;
    const type = attribute.get('type')?.value;
    const variable = type?.kind === 'text' && context.variables.get(type.text);
    if (!variable) return [];
    return [{ name, span, types: { ...variable, span: type.span }, ranks: emptyCell(span), variadic: false }];
  });
  return {
    ...(typedAttributes.length > 0 && { typedAttributes }),
    inputs: inputs.map((row) => withRequired(row, inputs)),
    outputs: outputs.map((output) => withRequired(readOutput(output, output === outputs.at(-1), context), inputs)),
  };
}
