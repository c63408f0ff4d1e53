import { groupBy } from '../base/collections.js';
import { type Finding, newFinding } from '../findings/finding.js';
import { includes, intervalsOf } from '../model/ranks.js';
import type { Operator } from '../model/specification.js';
import type { Row } from '../model/table.js';
import type { Declared } from '../read/bikeshed/declared.js';
import type { DefinitionList, Entry } from '../read/bikeshed/definition-lists.js';
import { methodsOf } from './shared/document.js';

/** Matches an opening such as "The 2-D weight tensor". A rank later in the text may be another operand's. */
const OPENING = /^[:\s]*(?:an? \{\{\w+\}\}\.\s+)?(?:The|An?) (?:[a-z]+ ){0,3}?(\d+)-D (?!or\b)/;

function checkEntry({ description, span }: Entry, op: string, row: Row | undefined): Finding[] {
  const rank = OPENING.exec(description)?.[1];
  if (!rank || row?.ranks.kind !== 'range' || includes(intervalsOf(row.ranks), Number(rank))) return [];
  const message = `The text calls \`${row.name}\` ${rank}-D, but the table does not allow rank ${rank}. Make them agree.`;
  const related = [{ span: row.ranks.span, message: 'table' }];
  return [newFinding('doc-rank', span, message, { ops: [op], operand: row.name, related })];
}

function checkList({ entries, returns }: DefinitionList, { name: op, table }: Operator): Finding[] {
  const [output, ...others] = table?.outputs ?? [];
  const rowOf = (entry: Entry): Row | undefined => table?.inputs.find(({ name }) => name === entry.name);
  const findings = entries.flatMap((entry) => checkEntry(entry, op, rowOf(entry)));
  return returns && others.length === 0 ? [...findings, ...checkEntry(returns, op, output)] : findings;
}

/** If a description gives an operand a rank, the operand's table must allow that rank. */
export function docRank(declared: Declared): Finding[] {
  const { operators, argumentLists, memberLists } = declared;
  const byOptions = groupBy(operators.values(), ({ options }) => options?.dictionary);
  const described = (list: DefinitionList): Operator[] =>
    methodsOf(list, declared).flatMap(({ name }) => operators.get(name) ?? []);
  return [
    ...argumentLists.flatMap((list) => described(list).flatMap((operator) => checkList(list, operator))),
    ...memberLists.flatMap((list) =>
      (byOptions.get(list.owner) ?? []).flatMap((operator) => checkList(list, operator)),
    ),
  ];
}
