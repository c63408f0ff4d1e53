// Rewrites loops into forms of which the proof for all ranks knows each item. On any arguments, the new steps either
// break or give the same result as the old, so what is proved of the new without a fault is true of the old.
import { withOperands, withParts } from '../../model/rewrite.js';
import {
  builtin,
  type Expression,
  literal,
  namesUsed,
  type Routine,
  type Step,
  type StepOf,
  substepsOf,
} from '../../model/steps.js';
import { jumps, namesSetBy } from '../symbolic/flow.js';

/** No document can spell this name or this string, as it holds both a bar and a quotation mark. */
const OWN = '|"';

const nameOf = (node: Expression | undefined): string | undefined => (node?.kind === 'name' ? node.name : undefined);
const sizeOf = (list: Expression): Expression => builtin('size', [list], list.span);

function mentions(value: Expression, name: string): boolean {
  return namesUsed([{ kind: 'return', value, span: value.span }]).has(name);
}

function assign(target: Expression, value: Expression): Step {
  return { kind: 'assign', target, value, span: target.span };
}

/** `while size(list) < length`, which adds the same item to one end of the list in each round. */
function padding({ test, body: [step, ...others], span }: StepOf<'while'>): Step[] | undefined {
  if (test.kind !== 'binary' || step?.kind !== 'assign' || others.length > 0) return undefined;
  const { target, value } = step;
  const name = nameOf(target);
  const [size, length] = test.operator === '>' ? [test.right, test.left] : [test.left, test.right];
  const isSize = size.kind === 'builtin' && size.name === 'size' && nameOf(size.args[0]) === name;
  if (!name || !isSize || !['<', '>'].includes(test.operator) || mentions(length, name)) return undefined;
  if (value.kind !== 'builtin' || value.name !== 'concat') return undefined;
  const [added, ...rest] = value.args.filter((arg) => nameOf(arg) !== name);
  if (value.args.length !== 2 || rest.length > 0 || added?.kind !== 'list') return undefined;
  if (added.items.length !== 1 || mentions(added, name)) return undefined;
  const missing: Expression = { kind: 'binary', operator: '-', left: length, right: size, span };
  const items = builtin('repeat', [...added.items, builtin('max', [missing, literal(0, span)], span)], span);
  return [assign(target, { ...value, args: value.args.map((arg) => (arg === added ? items : arg)) })];
}

/** A loop over the indices from 0, which reads and sets a list only at the index of the round, builds a new list. */
function updating(loop: StepOf<'each'>): Step[] | undefined {
  const { variable, list: indices, body, span } = loop;
  const [start, end] = indices.kind === 'builtin' && indices.name === 'range' ? indices.args : [];
  const isFromZero = start && (!end || (start.kind === 'literal' && start.value === 0));
  const [slot] = body.flatMap(withSubsteps).flatMap((step) => {
    return step.kind === 'assign' && step.target.kind === 'index' ? step.target : [];
  });
  const name = nameOf(slot?.list);
  if (!slot || !name || !isFromZero || body.flatMap(namesSetBy).includes(variable)) return undefined;
  const item: Expression = { kind: 'name', name: `${OWN}item of ${name}`, span };
  const done: Expression = { kind: 'name', name: `${OWN}start of ${name}`, span };
  const replace = (node: Expression): Expression => {
    if (node.kind === 'index' && nameOf(node.list) === name && nameOf(node.index) === variable) return item;
    // A comprehension's variable may hide the index.
    return node.kind === 'comprehension' ? node : withOperands(node, replace);
  };
  const block = (steps: readonly Step[]): Step[] =>
    steps.map((step) =>
      withParts(step.kind === 'assign' ? assign(replace(step.target), step.value) : step, replace, block),
    );
  const round = block(body);
  if (namesUsed(round).has(name) || round.flatMap(namesSetBy).includes(name)) return undefined;
  const keep = assign(done, builtin('concat', [done, { kind: 'list', items: [item], span }], span));
  return [
    assign(done, { kind: 'list', items: [], span }),
    ...returningFirst({ ...loop, body: [assign(item, slot), ...round, keep] }),
    assign(slot.list, builtin('concat', [done, builtin('drop', [slot.list, sizeOf(done)], span)], span)),
  ];
}

function withSubsteps(step: Step): Step[] {
  return [step, ...substepsOf(step).flatMap(withSubsteps)];
}

/** Splits a loop in two. One runs in a scope of its own to see whether a round returns, and the other does the rest. */
function returningFirst(loop: StepOf<'each'>): Step[] {
  const { span } = loop;
  if (!jumps(loop)) return [loop];
  const ends = literal(OWN, span);
  const parameters = [...namesUsed([loop])];
  const routine: Routine = { name: OWN, parameters, body: [loop, { kind: 'return', value: ends, span }], span };
  const args = parameters.map((name): Expression => ({ kind: 'name', name, span }));
  const value: Expression = { kind: 'name', name: OWN, span };
  const test: Expression = { kind: 'binary', operator: '!=', left: value, right: ends, span };
  const withoutReturns = (steps: readonly Step[]): Step[] =>
    steps.flatMap((step) => (step.kind === 'return' ? [] : withParts(step, (node) => node, withoutReturns)));
  return [
    assign(value, { kind: 'call', routine, args, span }),
    { kind: 'if', test, ifTrue: [{ kind: 'return', value, span }], ifFalse: [], span },
    ...withoutReturns([loop]),
  ];
}

function inClosedForm(steps: readonly Step[]): Step[] {
  const inCallees = (node: Expression): Expression =>
    withOperands(node.kind === 'call' ? { ...node, routine: withClosedLoops(node.routine) } : node, inCallees);
  return steps.flatMap((written) => {
    const step = withParts(written, inCallees, inClosedForm);
    if (step.kind === 'while') return padding(step) ?? step;
    if (step.kind !== 'each') return step;
    const skips = withSubsteps(step).some(({ kind }) => kind === 'break' || kind === 'continue');
    return skips ? step : (updating(step) ?? returningFirst(step));
  });
}

/** `routine` must be pure. */
export function withClosedLoops(routine: Routine): Routine {
  return { ...routine, body: inClosedForm(routine.body) };
}
