import type { Finding } from '../../model/finding.js';
import { argumentLists } from './checks/argument-lists.js';
import { argumentText } from './checks/argument-text.js';
import { cellLinks } from './checks/cell-links.js';
import { describedRanks } from './checks/described-ranks.js';
import { inputRows } from './checks/input-rows.js';
import { limitsDictionaries } from './checks/limits-dictionaries.js';
import { memberLists } from './checks/member-lists.js';
import { operatorIndex } from './checks/operator-index.js';
import { outputRows } from './checks/output-rows.js';
import { sameAs } from './checks/same-as.js';
import { tableCoverage } from './checks/table-coverage.js';
import { tableMarkup } from './checks/table-markup.js';
import { tableMethods } from './checks/table-methods.js';
import { textLinks } from './checks/text-links.js';
import type { Declared } from './declared.js';
import { definitionLists } from './definition-lists.js';

/** Holds the parts of a document against each other. These checks need its markup, which the model does not keep. */
export function checkDocument(declared: Declared): Finding[] {
  const checks = [
    tableMarkup,
    tableCoverage,
    tableMethods,
    inputRows,
    outputRows,
    sameAs,
    cellLinks,
    limitsDictionaries,
    textLinks,
    operatorIndex,
  ];
  const ofArguments = definitionLists(declared.outline, 'argument');
  const ofMembers = definitionLists(declared.outline, 'dict-member');
  return [
    ...checks.flatMap((check) => check(declared)),
    ...argumentLists(declared, ofArguments),
    ...argumentText(declared, ofArguments),
    ...memberLists(declared, ofMembers),
    ...describedRanks(declared, ofArguments, ofMembers),
  ];
}
