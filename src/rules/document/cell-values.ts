import { wordIn } from '../../base/source.js';
import { didYouMean } from '../../base/wording.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import { respelling } from '../../findings/fix.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { Column } from '../../read/bikeshed/tables/columns.js';
import type { Content } from '../../read/bikeshed/tables/grid.js';
import { parseRanks } from '../../read/bikeshed/tables/parse-cell.js';
import { listedTypes, readRanks, readTypes, type TableScope } from '../../read/bikeshed/tables/read-cells.js';

function checkTypes(content: Content, scope: TableScope): Finding[] {
  const { api, ops, unread } = scope;
  const types = listedTypes(content, scope) ?? [];
  const findings = types
    .filter((type) => !api.dataTypes.includes(type) && !unread.has(type))
    .map((name) => {
      const declarer = api.dataTypeEnum ? `\`${api.dataTypeEnum}\`` : 'any enum of the WebIDL';
      const message = `The data type "${name}" is not in ${declarer}.${didYouMean(name, api.dataTypes)}`;
      return newFinding('unknown-name', wordIn(content.span, name), message, {
        ops,
        ...respelling(content.span, name, api.dataTypes),
      });
    });
  const doubled = types.find((name, index) => types.indexOf(name) < index);
  const message = `The cell lists "${doubled}" twice. Remove one, or name the type that was meant.`;
  return doubled ? [newFinding('table-structure', content.span, message, { ops }), ...findings] : findings;
}

function checkRanks(content: Content, column: Column, scope: TableScope): Finding[] {
  const report = (message: string): Finding[] => [
    newFinding('table-structure', content.span, message, { ops: scope.ops }),
  ];
  const cell = parseRanks(content);
  if (cell?.kind === 'range' && cell.min > (cell.max ?? Infinity)) {
    return report(`The range ${cell.min} to ${cell.max} is empty. Put the lower rank first.`);
  }
  if (column !== 'requiredRanks') return [];
  // A formula that can't be read has had its finding.
  const { kind } = readRanks(content, { ...scope, findings: [] });
  if (kind !== 'exactly' && kind !== 'between') return [];
  return report('Required ranks cannot depend on a call. Write a rank, or a range such as "0 to 5".');
}

/** A cell lists declared data types, once each. Its ranks are not empty, and required ones hold for every call. */
export function cellValues({ tables }: Declared): Finding[] {
  return tables.flatMap(({ rows, scope }) =>
    rows
      .flatMap(({ cells }) => [...cells])
      .flatMap(([column, content]) => {
        if (column === 'name') return [];
        return /types/i.test(column) ? checkTypes(content, scope) : checkRanks(content, column, scope);
      }),
  );
}

/** An input's row is not marked "(optional)", and a cell of required data types has no variable and no "same as". */
export function misplacedForms({ tables }: Declared): Finding[] {
  return tables.flatMap(({ rows, scope }) =>
    rows.flatMap(({ row, isOutput, markedOptional, cells }) => {
      const findings: Finding[] = [];
      const { ops } = scope;
      if (markedOptional && !isOutput) {
        const message = 'The WebIDL says whether an input is optional. Remove "(optional)".';
        findings.push(newFinding('table-structure', row.span, message, { ops }));
      }
      const content = row.requiredTypes ? undefined : cells.get('requiredTypes');
      if (content && readTypes(content, { ...scope, findings: [] }).kind === 'list') {
        const message = 'Required data types cannot depend on a call. List only data types.';
        findings.push(newFinding('table-structure', content.span, message, { ops }));
      }
      return findings;
    }),
  );
}
