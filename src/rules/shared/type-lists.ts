// Finds the literal lists of data types in an operator's steps. A cell that is wrong often disagrees with one of them.
import { type Span, spanAt, textOf } from '../../base/source.js';
import { listed } from '../../base/wording.js';
import type { Related } from '../../findings/finding.js';
import type { Fix } from '../../findings/fix.js';
import type { Operator, Specification } from '../../model/specification.js';
import { type ExpressionOf, nodesIn } from '../../model/steps.js';
import { listedTypes, type Row } from '../../model/table.js';

type WrittenList = ExpressionOf<'list'> & { readonly types: readonly string[] };

function listsIn({ algorithm }: Operator, { dataTypes }: Specification): WrittenList[] {
  const lists = new Map<Span, WrittenList>();
  for (const node of nodesIn(algorithm?.body ?? [])) {
    if (node.kind !== 'list' || node.items.length === 0) continue;
    const types = node.items.map((item) => (item.kind === 'literal' ? String(item.value) : ''));
    if (types.every((type) => dataTypes.includes(type))) lists.set(node.span, { ...node, types });
  }
  return [...lists.values()];
}

export function typeListsInSteps(operator: Operator, spec: Specification): Related[] {
  return listsIn(operator, spec).map(({ span }) => ({ span, message: 'types in the steps' }));
}

/**
 * Adds the `refused` types of a definition's cell to each list in the prose that has exactly the cell's other types. The
 * prose is evidently what is stale if the cell takes those types from a type set, or if no list in the prose has them.
 */
export function staleListFix(row: Row, refused: string[], operator: Operator, spec: Specification): Fix | undefined {
  const { algorithm, table } = operator;
  if (!table || !algorithm || algorithm.cellsRejectFirst || algorithm.span.file === table.span.file) return undefined;
  const allowed = listedTypes(row.types, table) ?? spec.dataTypes;
  const old = allowed.filter((type) => !refused.includes(type));
  const inProse = [...(spec.linked ?? spec).operators.values()].flatMap((each) => listsIn(each, spec));
  const isNew = (type: string): boolean => !inProse.some(({ types }) => types.includes(type));
  const isFromSet = (type: string): boolean => row.types.kind === 'list' && row.types.written?.includes(type) === false;
  // A cell that says `any` beside a short list is more likely a slip in the cell.
  const isSlip = row.types.kind === 'any' && refused.length >= old.length;
  if (isSlip || !refused.every((type) => isFromSet(type) || isNew(type))) return undefined;

  const previous = allowed[allowed.findIndex((type) => refused.includes(type)) - 1] ?? '';
  const edits = listsIn(operator, spec).flatMap(({ span, types, items }) => {
    // In a list such as "A, B or C", no comma may follow the last item.
    const last = items.length - (textOf(span).endsWith('»') ? 1 : 2);
    const index = Math.min(Math.max(types.indexOf(previous), 0), last);
    const [type = '', item] = [types[index], items[index]?.span];
    if (!item || !textOf(item).includes(type) || types.toSorted().join() !== old.toSorted().join()) return [];
    const text = refused.map((each) => `, ${textOf(item).replaceAll(type, () => each)}`).join('');
    return { span: spanAt(item.file, item.end, item.end), text };
  });
  return edits.length > 0 ? { title: `Add ${listed(refused, 'and')} to the types in the steps`, edits } : undefined;
}
