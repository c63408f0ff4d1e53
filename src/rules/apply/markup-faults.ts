import { groupBy } from '../../base/collections.js';
import { covers, type Span, textOf } from '../../base/source.js';
import { type Finding, isError } from '../../findings/finding.js';
import type { Operator } from '../../model/specification.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { isIdl, spanOfBlock } from '../../read/bikeshed/outline.js';
import { findDefinitions } from '../../read/bikeshed/prose/parse/find-definitions.js';
import { unsupportedTag } from '../../read/bikeshed/tables/cell-text.js';

const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** No operator passes that markup which can't be read may touch. `operators` have their steps, where those were read. */
export function brokenMarkup({ outline, tables }: Declared, operators: ReadonlyMap<string, Operator>): Finding[] {
  if (outline.faults.length === 0) return [];
  const all = [...operators.values()];
  const definitions = findDefinitions(outline.file, outline.text);
  const shared = [
    ...outline.blocks.filter(isIdl).map(spanOfBlock),
    ...definitions.flatMap((each) => (each.form === 'method' ? [] : each.span)),
  ];
  const methods = groupBy(
    definitions.filter(({ form }) => form === 'method'),
    ({ names }) => names[0],
  );
  const partsOf = ({ name, table, algorithm }: Operator): Span[] => [
    ...[table, algorithm].flatMap((part) => part?.span ?? []),
    ...(methods.get(name) ?? []).flatMap(({ header, body }) => [header, body]),
  ];
  const cells = tables.flatMap(({ rows }) => rows.flatMap((row) => [...row.cells.values()].map(({ span }) => span)));
  const parts = new Map(all.map((operator) => [operator.name, partsOf(operator)]));
  return outline.faults.flatMap(({ finding, affected }) => {
    // No baseline may excuse what could hide an operator.
    if (!affected) return [{ ...finding, ops: [...parts.keys()], loadFailure: true }];
    // The cell's own finding names the tag.
    const isNamedByCell = (cell: Span): boolean =>
      covers(cell, affected) && affected.end <= cell.end && Boolean(unsupportedTag(textOf(cell)));
    if (!isError(finding) && cells.some(isNamedByCell)) return [];
    const touchesAll = shared.some((span) => overlap(span, affected));
    const ops = [...parts].flatMap(([op, spans]) =>
      touchesAll || spans.some((span) => overlap(span, affected)) ? op : [],
    );
    // Elsewhere, markup that is merely not modelled does no harm.
    return ops.length > 0 || isError(finding) ? [{ ...finding, ops }] : [];
  });
}
