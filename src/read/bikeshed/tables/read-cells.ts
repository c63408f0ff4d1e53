import { without } from '../../../base/collections.js';
import { type Span, wordIn } from '../../../base/source.js';
import { didYouMean } from '../../../base/wording.js';
import { type Finding, newFinding } from '../../../findings/finding.js';
import { respelling } from '../../../findings/fix.js';
import { expressionsIn, namesInCell } from '../../../model/cell-expressions.js';
import { hasType } from '../../../model/check-types.js';
import { intervalsOf } from '../../../model/ranks.js';
import { isOperand, type Parameter } from '../../../model/specification.js';
import type { Expression } from '../../../model/steps.js';
import { type RankCell, sameAsNames, type TypeCell, type TypeList } from '../../../model/table.js';
import { NUMBER } from '../../../model/types.js';
import type { Api } from '../idl/api.js';
import { shownText, unsupportedTag } from './cell-text.js';
import type { Content } from './grid.js';
import { openCell, parseRanks, parseTypes } from './parse-cell.js';

/** The names that the cells of one table may use, and the list that collects their findings. */
export interface TableScope {
  readonly api: Api;
  readonly ops: readonly string[];
  /** The parameters of all the operators that share the table. */
  readonly parameters: ReadonlyMap<string, Parameter>;
  /** Words from WebIDL that failed to parse. They are not reported as unknown names. */
  readonly unread: ReadonlySet<string>;
  readonly findings: Finding[];
  /** Adds a `table-structure` finding. */
  report(span: Span, message: string): void;
}

/** Reports a name that `known` lacks, unless WebIDL that failed to parse may declare it. */
function reportUnknown(name: string, known: readonly string[], span: Span, problem: string, scope: TableScope): void {
  if (scope.unread.has(name)) return;
  const details = { ops: scope.ops, ...respelling(span, name, known) };
  scope.findings.push(newFinding('unknown-name', wordIn(span, name), problem + didYouMean(name, known), details));
}

/** Reports each name that is not a parameter, unless the table has no known operator, which is reported elsewhere. */
export function allDeclared(names: readonly string[], span: Span, scope: TableScope): boolean {
  const known = [...scope.parameters.keys()];
  const unknown = without([...new Set(names)], known);
  for (const name of scope.ops.length > 0 ? unknown : [])
    reportUnknown(name, known, span, `The cell names \`${name}\`, which is no argument of ${scope.ops[0]}().`, scope);
  return unknown.length === 0;
}

/** The start of a cell's text, for quoting in a message. */
export const excerpt = ({ markup }: Content): string => shownText(markup).slice(0, 100);

/** Reports a cell that did not parse. If it holds an unsupported tag, the message blames that instead. */
export function reportUnparsed({ markup, span }: Content, scope: TableScope, message: string): void {
  const tag = unsupportedTag(markup)?.name;
  const aboutTag = `The cell holds \`<${tag}>\`, which may change what it says. Write the cell without it, and put any remark after the table.`;
  scope.report(span, tag ? aboutTag : message);
}

function unreadable(content: Content, scope: TableScope, what: string, forms: string): TypeCell & RankCell {
  const text = excerpt(content);
  const found = text ? `"${text}" cannot be read as ${what}` : `This cell is empty, but must give ${what}`;
  reportUnparsed(content, scope, `${found}. Write ${forms}.`);
  return openCell(content);
}

/** Whether each name in a cell is declared, and is a kind of parameter that has `what`. Any other is reported. */
function resolves(cell: TypeCell | RankCell, scope: TableScope, what: 'data type' | 'rank'): boolean {
  if (!allDeclared(namesInCell(cell), cell.span, scope)) return false;
  const named = sameAsNames(cell).flatMap((name) => scope.parameters.get(name) ?? []);
  const other = named.find((each) => !isOperand(each) && !(what === 'data type' && each.type.kind === 'dataType'));
  if (other) scope.report(cell.span, `\`${other.name}\` is not an operand, so it has no ${what}. Name an operand.`);
  return !other;
}

/** Whether what parsed as a list names data types, even undeclared ones. Its only word may be an operand instead. */
function listsTypes({ types, variable, sameAs }: TypeList, markup: string, { api, parameters }: TableScope): boolean {
  const [only = '', ...others] = types;
  if (variable && (parameters.has(variable) || api.dataTypes.includes(variable))) return false;
  if (sameAs || others.length > 0 || api.dataTypes.includes(only)) return true;
  return !parameters.has(only) && !/^[A-Za-z_]+$/.test(markup);
}

export function readTypes(content: Content, scope: TableScope): TypeCell {
  const { dataTypes, dataTypeEnum } = scope.api;
  const resolved = (cell: TypeCell): TypeCell => (resolves(cell, scope, 'data type') ? cell : openCell(content));
  const cell = parseTypes(content);
  if (cell && cell.kind !== 'list') return resolved(cell);
  if (!cell || !listsTypes(cell, content.markup, scope)) {
    const as = cell?.types[0] ?? '';
    if (scope.parameters.has(as)) return resolved({ kind: 'same', as, span: content.span });
    return unreadable(content, scope, 'data types', 'a list of data types, "any", or "same as" an operand');
  }
  const undeclared = without([...new Set(cell.types)], dataTypes);
  const types = without([...new Set(cell.types)], undeclared);
  const declarer = dataTypeEnum ? `\`${dataTypeEnum}\`` : 'any enum of the WebIDL';
  for (const name of undeclared)
    reportUnknown(name, dataTypes, content.span, `The data type "${name}" is not in ${declarer}.`, scope);
  if (types.length === 0 && !cell.sameAs) return openCell(content);
  return resolved({ ...cell, types, ...(undeclared.length > 0 && { undeclared }) });
}

export function readRanks(content: Content, scope: TableScope): RankCell {
  const cell = parseRanks(content);
  if (cell && !resolves(cell, scope, 'rank')) return openCell(content);
  const isNumber = (node: Expression): boolean => hasType(node, NUMBER, scope.parameters.values(), scope.api.dataTypes);
  if (!cell || !expressionsIn(cell).every(isNumber)) {
    const forms = 'a rank, a range such as "2 to N", "same as" an operand, or a formula such as "x\'s rank + 1"';
    return unreadable(content, scope, 'ranks', forms);
  }
  const empty = intervalsOf(cell).find(([min, max]) => min > max);
  if (empty) scope.report(cell.span, `The range ${empty.join(' to ')} is empty. Put the lower rank first.`);
  return empty ? openCell(content) : cell;
}
