import type { Span } from '../../../base/source.js';
import { wordIn } from '../../../base/source.js';
import { didYouMean } from '../../../base/wording.js';
import type { Finding } from '../../../findings/finding.js';
import { newFinding } from '../../../findings/finding.js';
import { respelling } from '../../../findings/fix.js';
import { expressionsIn, namesInCell } from '../../../model/cell-expressions.js';
import { hasType } from '../../../model/check-types.js';
import { isOperand, type Parameter } from '../../../model/specification.js';
import type { Expression } from '../../../model/steps.js';
import { type RankCell, sameAsNames, type TypeCell } from '../../../model/table.js';
import { NUMBER, typeOfParameter } from '../../../model/types.js';
import type { Api } from '../idl/api.js';
import { shownText, strangeTag } from './cell-text.js';
import type { Content } from './grid.js';
import { parseRanks, parseTypes } from './parse-cell.js';

/** What the cells of one table may name, and where their findings go. */
export interface TableScope {
  readonly api: Api;
  readonly ops: readonly string[];
  /** Of all the table's operators. */
  readonly parameters: ReadonlyMap<string, Parameter>;
  /** Names that WebIDL with a syntax error may declare. */
  readonly unread: ReadonlySet<string>;
  readonly findings: Finding[];
}

export function openCell({ markup, span }: Content): TypeCell & RankCell {
  return { kind: 'open', text: shownText(markup), span };
}

/** Reports each of `names` that is no argument. A table with no known operator has had its finding. */
export function allDeclared(names: readonly string[], span: Span, scope: TableScope): boolean {
  const unknown = [...new Set(names)].filter((name) => !scope.parameters.has(name));
  for (const name of scope.ops.length > 0 ? unknown : []) {
    if (scope.unread.has(name)) continue;
    const hint = didYouMean(name, scope.parameters.keys());
    const message = `The cell names \`${name}\`, which is no argument of ${scope.ops[0]}().${hint}`;
    scope.findings.push(
      newFinding('unknown-name', wordIn(span, name), message, {
        ops: scope.ops,
        ...respelling(span, name, scope.parameters.keys()),
      }),
    );
  }
  return unknown.length === 0;
}

function isNumber(node: Expression, { api: { dataTypes }, parameters }: TableScope): boolean {
  const variables = new Map([...parameters].map(([name, { type }]) => [name, typeOfParameter(type, dataTypes)]));
  return hasType(node, NUMBER, variables, dataTypes);
}

function malformed(content: Content, scope: TableScope, message: string): TypeCell & RankCell {
  scope.findings.push(newFinding('table-structure', content.span, message, { ops: scope.ops }));
  return openCell(content);
}

export function holdsTag(tag: string): string {
  return `The cell holds \`<${tag}>\`, which may change what it says. Write the cell without it, and put any remark after the table.`;
}

function unreadable(content: Content, scope: TableScope, what: string, forms: string): TypeCell & RankCell {
  const tag = strangeTag(content.markup)?.name;
  if (tag) return malformed(content, scope, holdsTag(tag));
  const text = shownText(content.markup);
  const found = text
    ? `"${text.slice(0, 100)}" cannot be read as ${what}`
    : `This cell is empty, but must give ${what}`;
  return malformed(content, scope, `${found}. Write ${forms}.`);
}

/** The cell, or an open one if it names what it cannot. */
function resolved<Cell extends TypeCell | RankCell>(
  cell: Cell,
  content: Content,
  scope: TableScope,
  what: 'data type' | 'rank',
): Cell | (TypeCell & RankCell) {
  if (!allDeclared(namesInCell(cell), cell.span, scope)) return openCell(content);
  const other = sameAsNames(cell)
    .flatMap((name) => scope.parameters.get(name) ?? [])
    .find((named) => !isOperand(named) && !(what === 'data type' && named.type.kind === 'dataType'));
  if (!other) return cell;
  return malformed(content, scope, `\`${other.name}\` is not an operand, so it has no ${what}. Name an operand.`);
}

/** The data types that a cell lists, declared or not. A lone name may instead be an operand's, or a stray word. */
export function listedTypes(content: Content, { api, parameters }: TableScope): readonly string[] | undefined {
  const cell = parseTypes(content);
  if (cell?.kind !== 'list') return undefined;
  const [only = '', ...others] = cell.types;
  if (cell.variable && (parameters.has(cell.variable) || api.dataTypes.includes(cell.variable))) return undefined;
  if (cell.sameAs || others.length > 0 || api.dataTypes.includes(only)) return cell.types;
  return parameters.has(only) || /^[A-Za-z_]+$/.test(content.markup) ? undefined : cell.types;
}

export function readTypes(content: Content, scope: TableScope): TypeCell {
  const { dataTypes } = scope.api;
  const cell = parseTypes(content);
  if (cell && cell.kind !== 'list') return resolved(cell, content, scope, 'data type');
  const listed = listedTypes(content, scope);
  if (!cell || !listed) {
    const as = cell?.types[0] ?? '';
    if (scope.parameters.has(as))
      return resolved({ kind: 'same', as, span: content.span }, content, scope, 'data type');
    return unreadable(content, scope, 'data types', 'a list of data types, "any", or "same as" an operand');
  }
  const types = [...new Set(listed)];
  const undeclared = types.filter((type) => !dataTypes.includes(type));
  const known = types.filter((type) => dataTypes.includes(type));
  if (known.length === 0 && !cell.sameAs) return openCell(content);
  return resolved({ ...cell, types: known, ...(undeclared.length > 0 && { undeclared }) }, content, scope, 'data type');
}

export function readRanks(content: Content, scope: TableScope): RankCell {
  const parsed = parseRanks(content);
  const cell = parsed && resolved(parsed, content, scope, 'rank');
  if (!cell || !expressionsIn(cell).every((node) => isNumber(node, scope))) {
    const forms = 'a rank, a range such as "2 to N", "same as" an operand, or a formula such as "x\'s rank + 1"';
    return unreadable(content, scope, 'ranks', forms);
  }
  return cell.kind === 'range' && cell.min > (cell.max ?? Infinity) ? openCell(content) : cell;
}
