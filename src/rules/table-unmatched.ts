import { didYouMean } from '../base/wording.js';
import { type Finding, newFinding } from '../findings/finding.js';
import type { Table } from '../model/table.js';

type Identified = Pick<Table, 'id' | 'span'> & Partial<Pick<Table, 'ops'>>;

/** `sync` pairs the tables of the definitions with those of the document by id. This reports the ones left over. */
export function tableUnmatched(defined: readonly Identified[], present: readonly Identified[]): Finding[] {
  const [definedIds, presentIds] = [new Set(defined.map(({ id }) => id)), new Set(present.map(({ id }) => id))];
  const absent = defined.filter(({ id }) => !presentIds.has(id));
  const candidates = absent.map(({ id }) => id);
  const inDocument = present.flatMap(({ id, span }) => {
    if (definedIds.has(id)) return [];
    const message = `The table ${id ? `\`${id}\`` : 'with no id'} has no definition, and stays as it is. Define it (\`optable import\` writes definitions), give it a definition's id, or remove it.${didYouMean(id, candidates)}`;
    return newFinding('table-unmatched', span, message);
  });
  const inDefinitions = absent.map(({ id, span, ops = [] }) => {
    const message = `The document has no table with the id \`${id}\`. Put <table id=${id}></table> where it belongs and run \`sync\` again, or give this definition the id of its table.`;
    return newFinding('table-unmatched', span, message, { ops });
  });
  return [...inDocument, ...inDefinitions];
}
