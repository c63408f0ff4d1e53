import { type CellChange, compareCells } from '../engine/compare/cells.js';
import { type Finding, newFinding } from '../findings/finding.js';
import type { Specification } from '../model/specification.js';

function messageOf({ subject, operand, table, old: theirs, new: ours }: CellChange, other: string): string {
  if (subject === 'table') {
    return ours.text === undefined
      ? `The table \`${table}\` of ${other} covers an operator that is not defined. Define it, as \`optable import --update\` does.`
      : `No table in ${other} covers this operator. Put <table id=${table}></table> where it belongs, and run \`optable sync\`.`;
  }
  if (subject === 'id') {
    return `The table's id is \`${ours.text}\` here, but \`${theirs.text}\` in ${other}. \`optable sync\` goes by id, so make them agree.`;
  }
  const remedy = 'If the document is right, run `optable import --update`. If the definition is, run `optable sync`.';
  if (subject === 'row') {
    return `\`${operand}\` has a row ${ours.text ? `here, but none in ${other}` : `in ${other}, but none here`}. ${remedy}`;
  }
  if (subject === 'combinations') {
    const sides = [ours.text && `${ours.text} only here`, theirs.text && `${theirs.text} only in ${other}`];
    return `The combinations differ: ${sides.filter(Boolean).join(', and ')}. Make them agree.`;
  }
  const [here, there] = [ours, theirs].map(({ text }) => (text === undefined ? 'not stated' : `\`${text}\``));
  return `The ${subject} of \`${operand}\` ${subject.endsWith('s') ? 'are' : 'is'} ${here} here, but ${there} in ${other}. ${remedy}`;
}

/**
 * Cells that allow the same set in different words agree. An unreadable operator has its own finding, and is skipped.
 */
export function tableDiffers(spec: Specification, against: Specification): Finding[] {
  const unread = new Set(spec.skippedOperators);
  const other = against.kind === 'document' ? 'the document' : 'the other definitions';
  return compareCells(against, spec).flatMap((change): Finding[] => {
    const { operand, subject, effect, old: theirs, new: ours } = change;
    const ops = change.ops.filter((op) => !unread.has(op));
    const span = ours.span ?? theirs.span;
    if (!span || ops.length === 0 || (effect === 'none' && /^(allowed|required|combinations)/.test(subject))) return [];
    // A definition that names no options dictionary accepts whichever one the document links.
    if (subject === 'link' && ours.text === `${spec.commonOptions}/${operand}`) return [];
    const related = ours.span && theirs.span ? [{ span: theirs.span, message: against.kind }] : [];
    return [newFinding('table-differs', span, messageOf(change, other), { ops, operand, related })];
  });
}
