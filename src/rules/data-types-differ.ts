import { listed } from '../base/wording.js';
import { type Finding, newFinding } from '../findings/finding.js';
import type { Specification } from '../model/specification.js';

function onlyIn(one: Specification, other: Specification): string {
  const types = one.dataTypes.filter((type) => !other.dataTypes.includes(type));
  return listed(types, 'and');
}

/** The proofs try only the data types in optable.yaml, so a cell that says "any" is unproved for a missing one. */
export function dataTypesDiffer(definitions: Specification, document: Specification): Finding[] {
  const { dataTypeEnum } = document.links;
  const span = definitions.dataTypesSpan;
  if (dataTypeEnum === undefined || !span) return [];
  const [missing, extra] = [onlyIn(document, definitions), onlyIn(definitions, document)];
  const messages = [
    missing &&
      `\`dataTypes\` lacks ${missing}, which the document's \`${dataTypeEnum}\` has. Make the two lists agree.`,
    extra && `\`dataTypes\` has ${extra}, which the document's \`${dataTypeEnum}\` lacks. Make the two lists agree.`,
  ];
  return messages.filter(Boolean).map((message) => newFinding('data-types-differ', span, message));
}
