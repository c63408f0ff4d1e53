import { conditionWords, expressionWords, Level, type Scope } from '../english/expression-words.js';
import { dataType, joined, type Part, say, term, text } from '../english/word-parts.js';
import { inlineCalls, inlineRanks } from '../model/cell-expressions.js';
import { printCell } from '../model/print.js';
import { alternativesOf } from '../model/ranks.js';
import type { Specification } from '../model/specification.js';
import type { RankCell, Row, Table, TypeCell, TypeList } from '../model/table.js';
import { sameAsNames, variableIn } from '../model/table.js';

/** Turns the words of a cell or a caption into the text of one output format. */
type Mark<Text> = (parts: readonly Part[]) => Text;

/** Users' templates read these fields, which docs/templates.md lists. A field may be added, but never changed. */
export interface TableView<Text> {
  readonly id: string;
  readonly operators: readonly string[];
  readonly caption: Text;
  /** There are five headings, or three if no table of the specification has a "required" cell. */
  readonly headings: readonly Text[];
  /** The inputs come first, then the outputs. */
  readonly rows: readonly {
    readonly name: Text;
    /** One cell for each heading after the first, with type variables and type sets spelled out. */
    readonly cells: readonly Text[];
    /** The same cells with type variables only named, for a table that explains them below. */
    readonly shortCells: readonly Text[];
  }[];
  readonly variables: readonly { readonly name: Text; readonly types: Text }[];
  /** The second table of an operator, which lists the allowed combinations of its type variables. */
  readonly combinations: (Pick<TableView<Text>, 'id' | 'caption' | 'headings'> & { readonly rows: Text[][] }) | null;
}

/** On a page that lists the type sets, a list of more data types than this is shown by the names of its sets. */
const MAX_SPELLED_OUT = 8;

type TypeSets = Specification['typeSets'];

const local = (name: string): Part => ({ kind: 'local', text: name });

/** The words with which a generated caption starts. The names of the methods follow them. */
export const CAPTIONS = { table: 'Tensor limits for', combinations: 'Type combinations for' } as const;

export const shownType = (name: string, { displayNames }: Specification): string => displayNames?.get(name) ?? name;

/** Replaces each data type that has a display name by that name, without the quotes that mark a value to be typed. */
export function withDisplayNames(parts: readonly Part[], spec: Specification): Part[] {
  return parts.map((part) => {
    if (part.kind === 'typeSet') return { ...part, types: part.types.map((type) => shownType(type, spec)) };
    const shown = part.kind === 'dataType' && spec.displayNames?.get(part.text.slice(1, -1));
    return shown ? { ...part, text: shown } : part;
  });
}

const ANY_RANK = term('any rank', 'N');
const ANY_TYPE = term('any data type', 'any');
const SAME_TYPE = term('same type as', 'same as');
const SAME_RANK = term('same rank as', 'same as');

/** Where a row has no "required" cell, implementations must support everything that the row allows. */
const AS_ALLOWED = [text('as allowed')];

/** Pass `sets` for a table on a page that lists the type sets, so that its cells may refer to them by name. */
export function tableView<Text>(spec: Specification, table: Table, mark: Mark<Text>, sets?: TypeSets): TableView<Text> {
  const scope = scopeOf(spec, table);
  const required = spec.tables.some(statesRequired);
  const shown = <Cell>(cells: readonly Cell[]): readonly Cell[] =>
    cells.filter((_, index) => required || index % 2 === 0);
  const headings = shown(['allowed data types', 'required data types', 'allowed ranks', 'required ranks'] as const);
  const cellsOf = (row: Row, named: TypeSets, variable?: string): Text[] => {
    const words = (cell: TypeCell | RankCell | undefined, same: Part): readonly Part[] =>
      cell ? cellWords(cell, same, table, scope, named) : AS_ALLOWED;
    const types = variable === undefined ? words(row.types, SAME_TYPE) : [local(variable)];
    const ranks = [inlineRanks(row.ranks), row.requiredRanks].map((cell) => words(cell, SAME_RANK));
    return shown([types, words(row.requiredTypes, SAME_TYPE), ...ranks]).map(mark);
  };
  return {
    id: table.id,
    operators: table.ops,
    caption: mark(table.caption === undefined ? captionWords('table', table) : [text(table.caption)]),
    headings: [text('operand'), ...headings.map((heading) => term(heading))].map((part) => mark([part])),
    rows: [...table.inputs, ...table.outputs].map((row) => ({
      name: mark(rowName(row, table, scope)),
      cells: cellsOf(row, undefined),
      shortCells: cellsOf(row, sets, variableIn(row.types)),
    })),
    variables: (table.typeVariables ?? []).map((each) => ({
      name: mark([local(each.variable)]),
      types: mark(typeListWords(each, sets)),
    })),
    combinations: combinationsView(table, mark, sets),
  };
}

export const combinationsId = ({ id }: Table): string => `${id}-combinations`;

function combinationsView<Text>(table: Table, mark: Mark<Text>, sets: TypeSets): TableView<Text>['combinations'] {
  const { combinations } = table;
  if (!combinations?.[0]) return null;
  const labelled = combinations.some(({ label }) => label !== undefined);
  const line = (label: string, cells: readonly Part[][]): Text[] =>
    (labelled ? [[text(label)], ...cells] : cells).map(mark);
  const variables = combinations[0].cells.map(({ variable }) => [local(variable)]);
  const typesIn = (cell: TypeList): Part[] => typeListWords(cell, sets);
  return {
    id: combinationsId(table),
    caption: mark(captionWords('combinations', table)),
    headings: line('combination', variables),
    rows: combinations.map(({ label = '', cells }) => line(label, cells.map(typesIn))),
  };
}

export function statesRequired({ inputs, outputs }: Table): boolean {
  return [...inputs, ...outputs].some((row) => row.requiredTypes || row.requiredRanks);
}

/** The scope gives each argument that a cell names its options dictionary, if it has one, as a link needs that. */
export function scopeOf({ dataTypes, operators }: Specification, { ops, inputs }: Table): Scope {
  const family = ops.flatMap((op) => operators.get(op) ?? []);
  const named: Scope['named'] = (name) => {
    const owner = family.find(({ parameters }) => parameters.some((each) => each.name === name && each.inOptions));
    const dictionary = inputs.find((row) => row.name === name)?.dictionary ?? owner?.options?.dictionary;
    return { kind: 'argument', text: name, dictionary };
  };
  return { dataTypes, named };
}

function captionWords(kind: keyof typeof CAPTIONS, { ops }: Table): Part[] {
  const methods = ops.map((name): Part[] => [{ kind: 'method', name, text: `${name}()` }]);
  return [text(`${CAPTIONS[kind]} `), ...joined(methods, '/')];
}

function inputWords(name: string, table: Table, scope: Scope): Part[] {
  const variadic = table.inputs.some((row) => row.name === name && row.variadic);
  return variadic ? [scope.named(name), text("'s "), term('items')] : [scope.named(name)];
}

function rowName(row: Row, table: Table, scope: Scope): Part[] {
  if (table.inputs.includes(row)) return say`${inputWords(row.name, table, scope)}${row.constant ? ' (constant)' : ''}`;
  const name = say`${local(row.name)}${row.optional ? ' (optional)' : ''}`;
  return row.when ? say`${name} if ${conditionWords(inlineCalls(row.when), scope)}` : name;
}

function typeListWords({ types, written }: TypeList, sets: TypeSets): Part[] {
  const names = sets && written && types.length > MAX_SPELLED_OUT ? written : types;
  const words = names.map((name): Part[] => {
    const set = sets?.get(name);
    if (set) return [{ kind: 'typeSet', text: name, types: set }];
    return [name === 'any' ? ANY_TYPE : dataType(name)];
  });
  return joined(words, ', ');
}

function cellWords(cell: TypeCell | RankCell, same: Part, table: Table, scope: Scope, sets: TypeSets): readonly Part[] {
  if (cell.kind === 'any') return [ANY_TYPE];
  if (cell.kind === 'open') return [text(cell.text)];
  const sameAs = sameAsNames(cell).map((name) => say`${same} ${inputWords(name, table, scope)}`);
  if (cell.kind === 'same') return sameAs.flat();
  if (cell.kind === 'list') {
    const own = typeListWords(cell, sets);
    if (cell.variable) return say`${local(cell.variable)}: ${own}`;
    return joined(own.length > 0 ? [own, ...sameAs] : sameAs, ', ');
  }
  if (printCell(cell) === 'N' && cell.kind === 'range') return [ANY_RANK];
  const alternatives = alternativesOf(cell);
  const words = alternatives.map(({ from, to }) => {
    const first = expressionWords(from, scope, to || alternatives.length > 1 ? Level.sum : Level.phrase);
    return to ? say`${first} to ${to === 'N' ? ANY_RANK : expressionWords(to, scope, Level.sum)}` : first;
  });
  return joined(words, ' or ');
}
