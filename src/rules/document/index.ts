import { asInText, type Finding } from '../../findings/finding.js';
import type { Operator } from '../../model/specification.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { definitionLists } from '../../read/bikeshed/definition-lists.js';
import { argumentLists } from './argument-lists.js';
import { argumentText } from './argument-text.js';
import { brokenMarkup } from './broken-markup.js';
import { cellLinks } from './cell-links.js';
import { cellValues, misplacedForms } from './cell-values.js';
import { declaredTwice } from './declared-twice.js';
import { describedRanks } from './described-ranks.js';
import { fieldTypes } from './field-types.js';
import { foreignLinks } from './foreign-links.js';
import { inputRows } from './input-rows.js';
import { limitsDictionaries } from './limits-dictionaries.js';
import { lostOperator } from './lost-operator.js';
import { memberLists } from './member-lists.js';
import { misleadingLinks } from './misleading-links.js';
import { operatorIndex } from './operator-index.js';
import { outputRows } from './output-rows.js';
import { sameAs } from './same-as.js';
import { tableCoverage } from './table-coverage.js';
import { tableMarkup } from './table-markup.js';
import { tableMethods } from './table-methods.js';
import { textLinks } from './text-links.js';
import { typeVariables } from './type-variables.js';
import { unreadIdl } from './unread-idl.js';

const IDL_RULES = [declaredTwice, fieldTypes, lostOperator];
const TABLE_RULES = [
  misplacedForms,
  cellValues,
  tableMarkup,
  tableCoverage,
  tableMethods,
  inputRows,
  outputRows,
  sameAs,
  typeVariables,
  cellLinks,
];

/** Holds the parts of a document against each other. `operators` have their steps, where those were read. */
export function documentFindings(declared: Declared, operators: ReadonlyMap<string, Operator>): Finding[] {
  const ofArguments = definitionLists(declared.outline, 'argument');
  const ofMembers = definitionLists(declared.outline, 'dict-member');
  const inText = [
    ...[limitsDictionaries, textLinks, foreignLinks, operatorIndex].flatMap((rule) => rule(declared)),
    ...argumentLists(declared, ofArguments),
    ...argumentText(declared, ofArguments),
    ...memberLists(declared, ofMembers),
    ...describedRanks(declared, ofArguments, ofMembers),
  ];
  const unread = [brokenMarkup, unreadIdl].flatMap((rule) => rule(declared, operators));
  return [
    ...unread,
    ...misleadingLinks(declared),
    ...[...IDL_RULES, ...TABLE_RULES].flatMap((rule) => rule(declared)),
    ...inText.map(asInText),
  ];
}
