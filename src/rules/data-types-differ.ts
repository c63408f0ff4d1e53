import { without } from '../base/collections.js';
import { listed } from '../base/wording.js';
import { type Finding, newFinding } from '../findings/finding.js';
import type { Specification } from '../model/specification.js';

/** The proofs try only the data types in optable.yaml, so a cell that says "any" is unproved for a missing one. */
export function dataTypesDiffer(definitions: Specification, document: Specification): Finding[] {
  const { dataTypeEnum } = document.links;
  const span = definitions.dataTypesSpan;
  if (dataTypeEnum === undefined || !span) return [];
  const report = (types: readonly string[], here: string, there: string): Finding[] => {
    const message = `\`dataTypes\` ${here} ${listed(types, 'and')}, which the document's \`${dataTypeEnum}\` ${there}. Make the two lists agree.`;
    return types.length > 0 ? [newFinding('data-types-differ', span, message)] : [];
  };
  const [ours, theirs] = [definitions.dataTypes, document.dataTypes];
  return [...report(without(theirs, ours), 'lacks', 'has'), ...report(without(ours, theirs), 'has', 'lacks')];
}
