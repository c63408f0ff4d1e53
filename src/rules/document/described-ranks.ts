import { groupBy } from '../../base/collections.js';
import type { Finding } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import type { Operator } from '../../model/specification.js';
import type { Row } from '../../model/table.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { DefinitionList, Entry } from '../../read/bikeshed/definition-lists.js';
import { methodsOf } from './argument-lists.js';

/** Only a description's opening words are sure to be about the operand itself: "The 2-D weight tensor". */
const OPENING = /^[:\s]*(?:an? \{\{\w+\}\}\.\s+)?(?:The|An?) (?:[a-z]+ ){0,3}?(\d+)-D (?!or\b)/;

function checkEntry({ description, span }: Entry, op: string, row: Row | undefined): Finding[] {
  const rank = OPENING.exec(description)?.[1];
  if (!rank || row?.ranks.kind !== 'range') return [];
  const { min, max = Infinity } = row.ranks;
  if (Number(rank) >= min && Number(rank) <= max) return [];
  const message = `The text calls \`${row.name}\` ${rank}-D, but the table does not allow rank ${rank}. Make them agree.`;
  const related = [{ span: row.ranks.span, message: 'table' }];
  return [newFinding('doc-rank', span, message, { ops: [op], operand: row.name, related })];
}

function checkList({ entries, returns }: DefinitionList, { name: op, table }: Operator): Finding[] {
  const [output, ...others] = table?.outputs ?? [];
  return [
    ...entries.flatMap((entry) =>
      checkEntry(
        entry,
        op,
        table?.inputs.find(({ name }) => name === entry.name),
      ),
    ),
    ...(returns && others.length === 0 ? checkEntry(returns, op, output) : []),
  ];
}

/** A description that gives an operand a rank gives one that its table allows. */
export function describedRanks(
  declared: Declared,
  ofArguments: readonly DefinitionList[],
  ofMembers: readonly DefinitionList[],
): Finding[] {
  const { operators } = declared;
  const byOptions = groupBy(operators.values(), ({ options }) => options?.dictionary);
  const described = (list: DefinitionList): Operator[] =>
    methodsOf(list, declared).flatMap(({ name }) => operators.get(name) ?? []);
  return [
    ...ofArguments.flatMap((list) => described(list).flatMap((operator) => checkList(list, operator))),
    ...ofMembers.flatMap((list) => (byOptions.get(list.owner) ?? []).flatMap((operator) => checkList(list, operator))),
  ];
}
