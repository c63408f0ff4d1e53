import { includes, intervalsOf } from '../model/ranks.js';
import { sourceOf } from '../model/table.js';
import { descriptionRule } from './shared/described.js';

/** If a description gives an operand a rank, the operand's table must agree. */
export const docRank = descriptionRule('doc-rank', 'ranks', ({ row, table, says }, untied) => {
  const cell = sourceOf(table, row, 'ranks')?.ranks;
  if (says.rank !== undefined && cell?.kind === 'range' && !includes(intervalsOf(cell), says.rank))
    return `calls \`${row.name}\` ${says.rank}-D, but the table does not allow rank ${says.rank}`;
  const [ours, theirs] = untied.map(({ ranks }) => ranks);
  // A formula may give the other operand's rank, so only fixed ranks are compared.
  if (ours?.kind !== 'range' || theirs?.kind !== 'range') return undefined;
  if (new Set([ours.min, ours.max, theirs.min, theirs.max]).size === 1) return undefined;
  return `gives \`${row.name}\` the same rank as \`${says.sameAs.ranks}\`, but the table does not`;
});
