import { groupBy } from '../../base/collections.js';
import { tracked } from '../../base/progress.js';
import { covers, type Span, textOf } from '../../base/source.js';
import { asInText, type Finding, isError } from '../../findings/finding.js';
import type { Operator } from '../../model/specification.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { isIdl, spanOfBlock } from '../../read/bikeshed/outline.js';
import { findDefinitions } from '../../read/bikeshed/prose/parse/find-definitions.js';
import { unsupportedTag } from '../../read/bikeshed/tables/cell-text.js';
import { operatorIndex } from '../doc-missing/operator-index.js';
import { docRank } from '../doc-rank.js';
import { docType } from '../doc-type.js';
import { foreignOperands } from '../doc-unknown-name/document.js';
import { foreignLink } from '../foreign-link.js';
import { idlDefault } from '../idl-default.js';
import { lostOperator } from '../lost-operator.js';
import { misleadingLink } from '../misleading-link.js';
import { oddOptions } from '../odd-options.js';
import { rangeNotEnforced } from '../range-not-enforced.js';
import { describedOperands, type documentRule } from '../shared/document.js';
import { declaredTwice, limitsDictionaries } from '../signature/idl.js';
import { textLinks } from '../signature/links.js';
import { signatureInArgumentLists, signatureInMemberLists } from '../signature/lists.js';
import { signatureInTables } from '../signature/tables.js';
import { tableStructure } from '../table-structure.js';
import { unknownName } from '../unknown-name.js';
import { unreadIdl } from '../unread-idl.js';

/**
 * Assigns each fault that the reader found in the markup to the operators whose WebIDL, table or steps it may affect,
 * so that they don't pass.
 */
function brokenMarkup({ outline, tables, operators }: Declared): Finding[] {
  if (outline.faults.length === 0) return [];
  const definitions = findDefinitions(outline, outline.text);
  const helpers = definitions.flatMap((each) => (each.form === 'method' ? [] : each.span));
  const shared = [...outline.blocks.filter(isIdl).map(spanOfBlock), ...helpers];
  const methods = definitions.filter(({ form }) => form === 'method');
  const stepsByName = groupBy(methods, ({ names }) => names[0]);
  const partsOf = ({ name, table, algorithm }: Operator): Span[] => [
    ...[table, algorithm].flatMap((part) => part?.span ?? []),
    ...(stepsByName.get(name) ?? []).flatMap(({ header, body }) => [header, body]),
  ];
  const cells = tables.flatMap(({ rows }) => rows.flatMap((row) => [...row.cells.values()].map(({ span }) => span)));
  const parts = [...operators].map(([op, operator]) => ({ op, spans: partsOf(operator) }));
  return outline.faults.flatMap(({ finding, affected }) => {
    // A fault with no known extent could hide whole operators, so no baseline may suppress it.
    if (!affected) return [{ ...finding, ops: [...operators.keys()], loadFailure: true }];
    // A stray tag in a table's cell is already reported by that cell's finding.
    const isNamedByCell = (cell: Span): boolean =>
      covers(cell, affected) && affected.end <= cell.end && Boolean(unsupportedTag(textOf(cell)));
    if (!isError(finding) && cells.some(isNamedByCell)) return [];
    const isTouched = (span: Span): boolean => span.start < affected.end && affected.start < span.end;
    const touchesAll = shared.some(isTouched);
    const ops = parts.flatMap(({ op, spans }) => (touchesAll || spans.some(isTouched) ? op : []));
    // A warning about markup that affects no operator is dropped.
    return ops.length > 0 || isError(finding) ? [{ ...finding, ops }] : [];
  });
}

const OF_IDL = [declaredTwice, idlDefault, lostOperator, oddOptions, rangeNotEnforced, unreadIdl];
const OF_TABLES_AND_STEPS = [signatureInTables, tableStructure, unknownName, misleadingLink];

// These rules judge the text around the tables and steps, so their findings change no verdict.
const OF_SIGNATURES_IN_TEXT = [limitsDictionaries, textLinks, signatureInArgumentLists, signatureInMemberLists];
const OF_TEXT = [...OF_SIGNATURES_IN_TEXT, foreignLink, foreignOperands, operatorIndex];

/** Compares a document's WebIDL, tables and text with each other. Its operators have their steps, if those were read. */
export function documentFindings(declared: Declared): Finding[] {
  const apply = (rules: readonly ReturnType<typeof documentRule>[]): Finding[] =>
    Array.from(tracked('Checking', rules), (rule) => rule(declared)).flat();
  const inParts = apply([...OF_IDL, ...OF_TABLES_AND_STEPS]);
  const inDescriptions = describedOperands(declared).flatMap((each) => [...docRank(each), ...docType(each)]);
  const inText = [...apply(OF_TEXT), ...inDescriptions];
  return [...brokenMarkup(declared), ...inParts, ...inText.map(asInText)];
}
