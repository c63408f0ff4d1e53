import { without } from '../base/collections.js';
import type { Span } from '../base/source.js';
import { inWords } from '../base/wording.js';
import { type Finding, newFinding } from '../findings/finding.js';
import { printCell } from '../model/print.js';
import { exceeds, intervalsOf } from '../model/ranks.js';
import { listedTypes, type Row, sourceOf, type Table } from '../model/table.js';

/** Lists, in words, the `types` that `from` lacks. */
const lacking = (types: readonly string[], from: readonly string[]): string => inWords(without(types, from), 'and');

function conflict({ ops }: Table, row: Row, span: Span, other: Span, message: string): Finding[] {
  const related = [{ span: other, message: 'other cell' }];
  return [newFinding('required-limits', span, message, { ops, operand: row.name, related })];
}

function checkTypes(table: Table, row: Row): Finding[] {
  const { name, requiredTypes: required } = row;
  const source = sourceOf(table, row, 'types');
  if (!required || !source) return [];
  const { span, types } = required;
  const other = source === row ? undefined : source.requiredTypes;
  if (!other) {
    const forbidden = lacking(types, listedTypes(source.types, table) ?? types);
    const message = `${forbidden} is required of ${name}, but not allowed.`;
    return forbidden ? conflict(table, row, span, source.types.span, message) : [];
  }
  const [extra, missing] = [lacking(types, other.types), lacking(other.types, types)];
  // Required types that equal those of the `same as` row are checked at that row, so they are reported once.
  if (!extra && !missing) return [];
  const [needing, spared] = extra ? [name, source.name] : [source.name, name];
  const message = `${name} has the same type as ${source.name}, but ${extra || missing} is required of ${needing} and not of ${spared}.`;
  return conflict(table, row, span, other.span, message);
}

function checkRanks(table: Table, row: Row): Finding[] {
  const { name, requiredRanks: required } = row;
  const source = sourceOf(table, row, 'ranks');
  if (!required || !source) return [];
  const [{ span }, ranks] = [required, intervalsOf(required)];
  const other = source === row ? undefined : source.requiredRanks;
  if (other) {
    if (!exceeds(ranks, intervalsOf(other)) && !exceeds(intervalsOf(other), ranks)) return [];
    const ranges = `${printCell(required)} for ${name} and ${printCell(other)} for ${source.name}`;
    const message = `${name} has the same rank as ${source.name}, but the required ranks are ${ranges}.`;
    return conflict(table, row, span, other.span, message);
  }
  const allowed = source.ranks;
  if (allowed.kind !== 'range' || !exceeds(ranks, intervalsOf(allowed))) return [];
  const message = `The required ranks of ${name} are ${printCell(required)}, but the allowed ones are only ${printCell(allowed)}.`;
  return conflict(table, row, span, allowed.span, message);
}

export function requiredLimits(table: Table): Finding[] {
  return [...table.inputs, ...table.outputs].flatMap((row) => [...checkTypes(table, row), ...checkRanks(table, row)]);
}
