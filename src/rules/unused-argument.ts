import { runCall } from '../engine/run/run-call.js';
import { leavesOpen } from '../findings/finding.js';
import { type Call, withArgument } from '../model/call.js';
import { returning } from '../model/constructors.js';
import { argumentsBehindResult } from '../model/dependencies.js';
import type { Operator, Parameter, Specification } from '../model/specification.js';
import { type Expression, isFullyRead, namesUsed, nodesIn, type Step } from '../model/steps.js';
import { type Row, rowsNaming, type Table } from '../model/table.js';
import { howToAllow, isAllowed } from './shared/allowances.js';
import { proofRule, stepsBehind } from './shared/evidence.js';

/** Whether the table allows an output several data types, and doesn't say which one a call gives. */
function leavesTypeOpen(row: Row, table: Table): boolean {
  const { types } = row;
  if (types.kind !== 'list') return types.kind !== 'same';
  const isBound = types.variable !== undefined && (table.combinations || rowsNaming(types.variable, table, row)[0]);
  return types.types.length > 1 && !types.sameAs?.length && !isBound;
}

/**
 * Whether the steps take a list as an order of all of the result's axes: they accept the axes in reverse, but not with
 * one repeated, too high or left out. A list of some axes, as for reversing a tensor, need not affect the shape.
 */
function isPermutation(name: string, calls: readonly Call[], operator: Operator, spec: Specification): boolean {
  const trials = calls.flatMap((call) => {
    const outcome = runCall(spec, operator, call);
    const axes = outcome.kind === 'accepted' ? [...(outcome.outputs[0]?.shape ?? []).keys()].reverse() : [];
    const accepts = (order: number[]): boolean =>
      runCall(spec, operator, withArgument(call, name, order)).kind === 'accepted';
    if (axes.length < 2) return [];
    const wrong = [axes.with(0, 0), axes.with(-1, axes.length - 1), axes.with(0, axes.length), axes.slice(1)];
    return accepts(axes) && !wrong.some(accepts);
  });
  return trials.length > 0 && trials.every(Boolean);
}

export const unusedArgument = proofRule('unused-argument', ({ proof: { accepted }, operator, spec, known, report }) => {
  const { parameters, table, algorithm } = operator;
  const isType = ({ type }: Parameter): boolean =>
    type.kind === 'dataType' || (type.kind === 'enum' && type.values.every((value) => spec.dataTypes.includes(value)));
  const isOrder = ({ type }: Parameter): boolean => type.kind === 'list' && /int$/.test(type.item.kind);
  const candidates = parameters.filter((each) => isType(each) || isOrder(each));
  const [call] = accepted;
  if (!call || candidates.length === 0 || known.some(leavesOpen) || !isFullyRead(algorithm.body)) return;

  const names = candidates.map(({ name }) => name);
  const effective = argumentsBehindResult(algorithm.body, names);
  const outputs = table?.outputs.map(({ name }) => name) ?? [];
  const isTypeOpen =
    table?.outputs.some((row) => leavesTypeOpen(row, table)) &&
    !candidates.some((each) => isType(each) && effective.includes(each.name));
  const isMeantForOutput = (parameter: Parameter): boolean => {
    const { name, optional } = parameter;
    if (!isType(parameter)) return /^perm(?:utation)?$/.test(name) || isPermutation(name, accepted, operator, spec);
    const testsAsOutput = (node: Step | Expression): boolean =>
      node.kind === 'allows' && outputs.includes(node.row) && namesUsed(returning(node)).has(name);
    if (isTypeOpen || nodesIn(algorithm.body).some(testsAsOutput)) return true;
    // Where the outputs' types are settled otherwise, an optional type is the precision of the computation.
    return !optional && namesUsed(algorithm.body).has(name);
  };
  for (const parameter of candidates) {
    const { name, span } = parameter;
    if (effective.includes(name) || isAllowed(spec, table, 'unused-argument', name) || !isMeantForOutput(parameter))
      continue;
    const [built] = stepsBehind(runCall(spec, operator, call));
    const [what, part] = isType(parameter) ? ['data type', 'data type'] : ['permutation', 'shape'];
    const otherwise = algorithm.form === 'yaml' ? ` ${howToAllow('unused-argument', name)}` : '';
    const message = `The ${what} \`${name}\` has no effect on any output. Use it for the result's ${part}.${otherwise}`;
    report(built?.span ?? span, message, { operand: name, related: [{ span, message: 'declared here' }] });
  }
});
