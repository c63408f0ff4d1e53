import type { Span } from '../../base/source.js';
import { inWords } from '../../base/wording.js';
import type { Finding } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import { printRankCell } from '../../model/print.js';
import type { Row, Table } from '../../model/table.js';
import { listedTypes, sourceOf } from '../../model/table.js';

interface Problem {
  readonly message: string;
  readonly span: Span;
  readonly cause: Span;
}

const lacking = (types: readonly string[], from: readonly string[]): string =>
  inWords(
    types.filter((type) => !from.includes(type)),
    'and',
  );

function typeProblem(table: Table, row: Row): Problem | undefined {
  const { name, requiredTypes: required } = row;
  const source = sourceOf(table, row, 'types');
  if (!required || !source) return undefined;
  const { span, types } = required;
  const other = source === row ? undefined : source.requiredTypes;
  // What is inherited is reported once, where it is written.
  if (other && !lacking(types, other.types) && !lacking(other.types, types)) return undefined;
  const forbidden = lacking(types, listedTypes(source.types, table) ?? types);
  if (forbidden && !other)
    return { message: `${forbidden} is required of ${name}, but not allowed.`, span, cause: source.types.span };
  if (!other) return undefined;
  const extra = lacking(types, other.types);
  const [needing, without] = extra ? [name, source.name] : [source.name, name];
  const message = `${name} has the same type as ${source.name}, but ${extra || lacking(other.types, types)} is required of ${needing} and not of ${without}.`;
  return { message, span, cause: other.span };
}

function rankProblem(table: Table, row: Row): Problem | undefined {
  const { name, requiredRanks: required } = row;
  const source = sourceOf(table, row, 'ranks');
  if (!required || !source) return undefined;
  const { span, min, max = Infinity } = required;
  const other = source === row ? undefined : source.requiredRanks;
  if (other) {
    if (other.min === min && (other.max ?? Infinity) === max) return undefined;
    const ranges = `${printRankCell(required)} for ${name} and ${printRankCell(other)} for ${source.name}`;
    return {
      message: `${name} has the same rank as ${source.name}, but the required ranks are ${ranges}.`,
      span,
      cause: other.span,
    };
  }
  const allowed = source.ranks;
  if (allowed.kind !== 'range' || (min >= allowed.min && max <= (allowed.max ?? Infinity))) return undefined;
  const message = `The required ranks of ${name} are ${printRankCell(required)}, but the allowed ones are only ${printRankCell(allowed)}.`;
  return { message, span, cause: allowed.span };
}

export function requiredLimits(table: Table): Finding[] {
  return [...table.inputs, ...table.outputs].flatMap((row) =>
    [typeProblem(table, row), rankProblem(table, row)].flatMap((problem): Finding[] => {
      if (!problem) return [];
      const { message, span, cause } = problem;
      const related = [{ span: cause, message: 'other cell' }];
      return [newFinding('required-limits', span, message, { ops: table.ops, operand: row.name, related })];
    }),
  );
}
