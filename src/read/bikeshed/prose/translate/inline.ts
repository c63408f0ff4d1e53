import type { Span } from '../../../../base/source.js';
import type { Expression, Routine } from '../../../../model/steps.js';
import { builtin, member } from './tree.js';

const MAX_STEPS = 16;

function substitute(node: Expression, values: ReadonlyMap<string, Expression>, span: Span): Expression | undefined {
  if (node.kind === 'name') return values.get(node.name);
  if (node.kind === 'literal' || (node.kind === 'list' && node.items.length === 0)) return node;
  if (node.kind === 'member') {
    const tensor = substitute(node.tensor, values, span);
    return tensor && member(tensor, node.member, span);
  }
  if (node.kind !== 'builtin' || node.name !== 'tensor') return undefined;
  const [type, shape] = node.args.map((arg) => substitute(arg, values, span));
  return type && shape && builtin('tensor', [type, shape], span);
}

/**
 * Inlines a routine that only puts its arguments into a tensor. The calling step then sets the tensor's shape and
 * type, so a finding about them points at the operator's own step and not at a helper that every operator shares.
 */
export function inline({ parameters, body }: Routine, args: readonly Expression[], span: Span): Expression | undefined {
  if (body.length > MAX_STEPS || args.some(({ kind }) => kind === 'call')) return undefined;
  const values = new Map(parameters.map((name, index) => [name, args[index] as Expression]));
  for (const step of body) {
    if (step.kind !== 'return' && step.kind !== 'assign') return undefined;
    const value = substitute(step.value, values, span);
    if (!value || step.kind === 'return') return value;
    const { target } = step;
    if (target.kind === 'name') {
      values.set(target.name, value);
      continue;
    }
    if (target.kind !== 'member' || target.tensor.kind !== 'name') return undefined;
    const old = values.get(target.tensor.name);
    if (old?.kind !== 'builtin' || old.name !== 'tensor') return undefined;
    values.set(target.tensor.name, builtin('tensor', old.args.with(target.member === 'type' ? 0 : 1, value), span));
  }
  return undefined;
}
