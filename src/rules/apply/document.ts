import { asInText, type Finding } from '../../findings/finding.js';
import type { Operator } from '../../model/specification.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { definitionLists } from '../../read/bikeshed/definition-lists.js';
import { operatorIndex } from '../doc-missing/operator-index.js';
import { docRank } from '../doc-rank.js';
import { foreignOperands } from '../doc-unknown-name/document.js';
import { foreignLink } from '../foreign-link.js';
import { idlDefault } from '../idl-default.js';
import { lostOperator } from '../lost-operator.js';
import { misleadingLink } from '../misleading-link.js';
import { oddOptions } from '../odd-options.js';
import { rangeNotEnforced } from '../range-not-enforced.js';
import type { Parts } from '../shared/document.js';
import { signatureInArgumentLists } from '../signature/argument-lists.js';
import { declaredTwice, limitsDictionaries } from '../signature/idl.js';
import { signatureInMemberLists } from '../signature/member-lists.js';
import { signatureInTables } from '../signature/tables.js';
import { textLinks } from '../signature/text-links.js';
import { tableStructure } from '../table-structure/index.js';
import { unknownName } from '../unknown-name.js';
import { unreadIdl } from '../unread-idl.js';
import { brokenMarkup } from './markup-faults.js';

const RULES = [
  declaredTwice,
  idlDefault,
  lostOperator,
  misleadingLink,
  oddOptions,
  rangeNotEnforced,
  signatureInTables,
  tableStructure,
  unknownName,
];

/** These rules judge the text around the tables and steps, so their findings change no verdict. */
const TEXT_RULES = [
  limitsDictionaries,
  textLinks,
  signatureInArgumentLists,
  signatureInMemberLists,
  docRank,
  foreignLink,
  foreignOperands,
  operatorIndex,
];

/** Compares a document's WebIDL, tables and text with each other. `operators` have their steps, if those were read. */
export function documentFindings(declared: Declared, operators: ReadonlyMap<string, Operator>): Finding[] {
  const parts: Parts = {
    ...declared,
    argumentLists: definitionLists(declared.outline, 'argument'),
    memberLists: definitionLists(declared.outline, 'dict-member'),
  };
  return [
    ...[brokenMarkup, unreadIdl].flatMap((rule) => rule(declared, operators)),
    ...RULES.flatMap((rule) => rule(declared)),
    ...TEXT_RULES.flatMap((rule) => rule(parts)).map(asInText),
  ];
}
