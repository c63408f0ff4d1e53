import type { Span } from '../base/source.js';
import { type Finding, newFinding } from '../findings/finding.js';
import type { Operator } from '../model/specification.js';
import { type Expression, nodesIn } from '../model/steps.js';

/** Whether the steps depend on the sizes of dimensions. Taking a shape's length or passing it on does not count. */
function readsSizes({ algorithm }: Operator): boolean {
  const passedOn = new Set<Expression | undefined>();
  return nodesIn(algorithm?.body ?? []).some((node) => {
    if (node.kind === 'assign') passedOn.add(node.target);
    if (node.kind === 'builtin' && (node.name === 'tensor' || node.name === 'size')) passedOn.add(node.args.at(-1));
    return node.kind === 'member' && (node.member === 'size' || (node.member === 'shape' && !passedOn.has(node)));
  });
}

/** `span` is the text that allows a dimension other than a number, such as a name. No proof covers such calls. */
export function namedDimension(span: Span | undefined, operators: Iterable<Operator>): Finding[] {
  const ops = span ? [...operators].filter(readsSizes).map(({ name }) => name) : [];
  if (!span || ops.length === 0) return [];
  const message =
    'A dimension may be something other than a number, such as a name. The steps that read dimensions are checked only ' +
    'for calls whose dimensions are all numbers, so check the other calls by other means.';
  return [newFinding('named-dimension', span, message, { ops })];
}
