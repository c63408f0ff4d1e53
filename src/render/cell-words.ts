import { conditionWords, expressionWords, Level, type Scope } from '../english/expression-words.js';
import { dataType, joined, type Part, term, text } from '../english/word-parts.js';
import { inlineCalls, inlineRanks } from '../model/cell-expressions.js';
import type { Specification } from '../model/specification.js';
import { type RankCell, type Row, type Table, type TypeCell, type TypeList, variableIn } from '../model/table.js';

interface RowWords {
  readonly name: readonly Part[];
  /** One for each heading but the first. Each can be understood alone. */
  readonly cells: readonly (readonly Part[])[];
  /** The same, for a table that says below what its type variables stand for. */
  readonly shortCells: readonly (readonly Part[])[];
}

/** A table of the combinations of type variables. */
export interface CombinationWords {
  readonly id: string;
  readonly caption: readonly Part[];
  readonly headings: readonly (readonly Part[])[];
  /** Each has a cell for each heading. */
  readonly rows: readonly (readonly (readonly Part[])[])[];
}

/** A table as its reader sees it, in no particular format. */
interface TableWords {
  readonly id: string;
  readonly caption: readonly Part[];
  /** Five, or three where the specification requires nothing of implementations. */
  readonly headings: readonly (readonly Part[])[];
  /** Inputs, then outputs. */
  readonly rows: readonly RowWords[];
  readonly variables: readonly { readonly name: readonly Part[]; readonly types: readonly Part[] }[];
  readonly combinations?: CombinationWords;
}

/** A longer list is shown by its sets' names, where the reader can look those up. */
const MAX_SPELLED_OUT = 8;

type TypeSets = Specification['typeSets'];

const local = (name: string): Part => ({ kind: 'local', text: name });

/** How a caption starts, before its methods. */
export const CAPTIONS = { table: 'Tensor limits for', combinations: 'Type combinations for' } as const;

const ANY_RANK = term('any rank', 'N');

/** An operand with no required cell must be supported in all that it allows. */
const AS_ALLOWED = [text('as allowed')];

/** `namesSets` is for a table on a page that lists the type sets. */
export function tableWords(spec: Specification, table: Table, namesSets = false): TableWords {
  const scope = scopeOf(spec, table);
  const required = spec.tables.some(statesRequired);
  const shown = <Cell>(cells: readonly Cell[]): readonly Cell[] =>
    cells.filter((_, index) => required || index % 2 === 0);
  const headings = shown(['allowed data types', 'required data types', 'allowed ranks', 'required ranks'] as const);
  const sets = namesSets ? spec.typeSets : undefined;
  const rowWords = (row: Row): RowWords => {
    const ranks = [
      rankCellWords(inlineRanks(row.ranks), table, scope),
      row.requiredRanks ? rankCellWords(row.requiredRanks, table, scope) : AS_ALLOWED,
    ];
    const withTypes = (named: TypeSets, variable?: string): RowWords['cells'] =>
      shown([
        variable === undefined ? typeCellWords(row.types, table, scope, named) : [local(variable)],
        row.requiredTypes ? typeCellWords(row.requiredTypes, table, scope, named) : AS_ALLOWED,
        ...ranks,
      ]);
    return {
      name: rowName(row, table, scope),
      cells: withTypes(undefined),
      shortCells: withTypes(sets, variableIn(row.types)),
    };
  };
  return {
    id: table.id,
    caption: captionWords(table),
    headings: [[text('operand')], ...headings.map((heading) => [term(heading)])],
    rows: [...table.inputs, ...table.outputs].map(rowWords),
    variables: (table.typeVariables ?? []).map((each) => ({
      name: [local(each.variable)],
      types: typeListWords(each, sets),
    })),
    combinations: combinationWords(table, sets),
  };
}

export const combinationsId = ({ id }: Table): string => `${id}-combinations`;

function combinationWords(table: Table, sets: TypeSets): CombinationWords | undefined {
  const { combinations } = table;
  if (!combinations?.[0]) return undefined;
  const labelled = combinations.some(({ label }) => label !== undefined);
  const labelCell = (label = ''): Part[][] => (labelled ? [[text(label)]] : []);
  return {
    id: combinationsId(table),
    caption: [text(`${CAPTIONS.combinations} `), ...methodWords(table)],
    headings: [...labelCell('combination'), ...combinations[0].cells.map(({ variable }) => [local(variable)])],
    rows: combinations.map(({ label, cells }) => [
      ...labelCell(label),
      ...cells.map((cell) => typeListWords(cell, sets)),
    ]),
  };
}

export function statesRequired({ inputs, outputs }: Table): boolean {
  return [...inputs, ...outputs].some((row) => row.requiredTypes || row.requiredRanks);
}

/** Links each name that a cell of `table` may use. */
function scopeOf(spec: Specification, table: Table): Scope {
  const operators = table.ops.flatMap((op) => spec.operators.get(op) ?? []);
  const dictionaryOf = (name: string): string | undefined =>
    table.inputs.find((row) => row.name === name)?.dictionary ??
    operators.find(({ parameters }) => parameters.some((each) => each.name === name && each.inOptions))?.options
      ?.dictionary;
  return {
    dataTypes: spec.dataTypes,
    named: (name) => ({ kind: 'argument', text: name, dictionary: dictionaryOf(name) }),
  };
}

function methodWords({ ops }: Table): Part[] {
  const methods = ops.map((name): Part[] => [{ kind: 'method', name, text: `${name}()` }]);
  return joined(methods, '/');
}

function captionWords(table: Table): Part[] {
  return table.caption === undefined ? [text(`${CAPTIONS.table} `), ...methodWords(table)] : [text(table.caption)];
}

function inputWords(name: string, table: Table, scope: Scope): Part[] {
  const variadic = table.inputs.some((row) => row.name === name && row.variadic);
  return variadic ? [scope.named(name), text("'s "), term('items')] : [scope.named(name)];
}

function rowName(row: Row, table: Table, scope: Scope): Part[] {
  if (table.inputs.includes(row))
    return [...inputWords(row.name, table, scope), ...(row.constant ? [text(' (constant)')] : [])];
  const name = [local(row.name), ...(row.optional ? [text(' (optional)')] : [])];
  return row.when ? [...name, text(' if '), ...conditionWords(inlineCalls(row.when), scope)] : name;
}

function typeListWords({ types, written }: TypeList, sets: TypeSets): Part[] {
  const names = sets && written && types.length > MAX_SPELLED_OUT ? written : types;
  const words = names.map((name): Part[] => {
    const set = sets?.get(name);
    if (set) return [{ kind: 'typeSet', text: name, types: set }];
    return [name === 'any' ? term('any data type', 'any') : dataType(name)];
  });
  return joined(words, ', ');
}

function typeCellWords(cell: TypeCell, table: Table, scope: Scope, sets: TypeSets): readonly Part[] {
  const sameAs = (name: string): Part[] => [
    term('same type as', 'same as'),
    text(' '),
    ...inputWords(name, table, scope),
  ];
  switch (cell.kind) {
    case 'any':
      return [term('any data type', 'any')];
    case 'list': {
      const own = typeListWords(cell, sets);
      if (cell.variable) return [local(cell.variable), text(': '), ...own];
      return joined([...(own.length > 0 ? [own] : []), ...(cell.sameAs ?? []).map(sameAs)], ', ');
    }
    case 'same':
      return sameAs(cell.as);
    case 'open':
      return [text(cell.text)];
  }
}

function rankCellWords(cell: RankCell, table: Table, scope: Scope): readonly Part[] {
  switch (cell.kind) {
    case 'range':
      if (cell.max === undefined) return cell.min === 0 ? [ANY_RANK] : [text(`${cell.min} to `), ANY_RANK];
      return [text(cell.min === cell.max ? `${cell.min}` : `${cell.min} to ${cell.max}`)];
    case 'same':
      return [term('same rank as', 'same as'), text(' '), ...inputWords(cell.as, table, scope)];
    case 'exactly':
      return expressionWords(cell.rank, scope);
    case 'between': {
      const max = cell.max ? expressionWords(cell.max, scope, Level.sum) : [ANY_RANK];
      return [...expressionWords(cell.min, scope, Level.sum), text(' to '), ...max];
    }
    case 'open':
      return [text(cell.text)];
  }
}
