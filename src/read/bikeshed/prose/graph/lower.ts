// Lowers resolved prose to graph steps, which say what an algorithm does with the builder and the graph. Of the
// statements that affect neither, only the exceptions that they may throw are kept.

import type { Span } from '../../../../base/source.js';
import { binary } from '../../../../english/formulas.js';
import { ownersOf, rootOf, type Statement, type StatementOf } from '../../../../english/phrases.js';
import type { GraphStep, GraphValue } from '../../../../model/graph.js';
import type { Operator } from '../../../../model/specification.js';
import type { Type } from '../../../../model/types.js';
import type { ReadingLog } from '../reading-log.js';
import type { Binding, Resolution } from '../resolve/resolution.js';
import { constantIn, dataFrom, Frame, isData, type Lowering } from './frame.js';
import { isOnData, lowerPhrase, parameterValue, reduceDataSteps } from './values.js';

/** This many statements and phrases may be lowered. Each call is inlined, so nested calls can multiply their number. */
const BUDGET = 50_000;

/** Whether the step may leave the current round of its loop. */
function leaves(step: GraphStep): boolean {
  if (step.kind === 'if') return step.ifTrue.some(leaves) || step.ifFalse.some(leaves);
  return step.kind === 'break' || step.kind === 'continue';
}

/** Lowers a switch as a chain of "If" steps. */
function lowerSwitch(frame: Frame, { value, cases = [] }: StatementOf<'switch'>): GraphStep[] {
  const isKnown = constantIn(lowerPhrase(frame, value)) !== undefined;
  const chain = cases.reduceRight<Statement | undefined>((otherwise, { labels, body, span }) => {
    // The last case of a switch on data is taken without a test, as the prover checks that the cases cover every value.
    if (labels.length === 0 || (!otherwise && !isKnown)) return body;
    return { kind: 'if', test: binary('in', value, { kind: 'list', items: labels, span }), body, otherwise, span };
  }, undefined);
  return lowerStatement(frame, chain);
}

function lowerLoop(frame: Frame, statement: StatementOf<'each' | 'while'>): GraphStep[] {
  const { span } = statement;
  const source = lowerPhrase(frame, statement.kind === 'each' ? statement.list : statement.test);
  const binding = statement.kind === 'each' ? frame.resolution.bindingOf(statement.variable) : undefined;
  const overData = !binding || isData(source) || source.kind === 'unread';
  const list = overData ? dataFrom([source], span) : source;
  if (overData && binding) frame.assign(binding, list, span);
  const variable = overData ? '' : frame.registerOf(binding, span);
  const step: GraphStep = { kind: 'each', variable, list, body: lowerStatement(frame, statement.body), span };
  return reduceDataSteps([step], false) ?? [step];
}

function addTo(frame: Frame, binding: Binding, value: GraphValue, span: Span, atStart = false): void {
  const variable = frame.registerOf(binding, span);
  const list = frame.lookUp(binding, span);
  const items = atStart ? [value, list] : [list, value];
  frame.block.push({ kind: 'assign', variable, value: { kind: 'list', items, span }, span });
}

function lowerAssignment(frame: Frame, statement: StatementOf<'let' | 'set'>): undefined {
  const { span } = statement;
  const value = lowerPhrase(frame, statement.value);
  const target = frame.resolution.meaningOf(statement.target);
  const owners = ownersOf(target);
  const root = frame.resolution.bindingOf(rootOf(target));
  const derived = dataFrom([value], span);
  if (owners.some((owner) => owner.kind === 'property' && owner.slot)) frame.block.push({ kind: 'unread', span });
  if (target.kind === 'property' && target.name === 'shape') frame.noteShape(value);
  if (root && owners.length === 1) frame.assign(root, value, span);
  else if (target.kind === 'list') {
    for (const [position, item] of target.items.entries()) {
      const index = { ...dataFrom([], span), constant: position };
      const binding = frame.resolution.bindingOf(item);
      if (binding) frame.assign(binding, isData(value) ? derived : { kind: 'item', of: value, index, span }, span);
    }
  } else if (root && target.kind === 'index' && owners.length === 2 && !isOnData(value) && value.kind !== 'unread') {
    addTo(frame, root, value, span);
  } else if (root && isData(frame.lookUp(root, span))) frame.assign(root, derived, span);
}

function lowerListChange(frame: Frame, statement: StatementOf<'append' | 'prepend' | 'extend'>): undefined {
  const { kind, target, span } = statement;
  const value = lowerPhrase(frame, statement.value);
  if (target?.kind === 'property' && target.slot) frame.block.push({ kind: 'unread', span });
  const binding = target && frame.resolution.bindingOf(target);
  const list = frame.lookUp(binding, span);
  if (!binding || list.kind === 'unread') return;
  if (isData(list) && (isData(value) || value.kind === 'unread')) frame.assign(binding, dataFrom([value], span), span);
  else addTo(frame, binding, value, span, kind === 'prepend');
}

/** Returns a statement's own steps. They follow any that were emitted into the frame meanwhile. */
type Lowerer<Kind extends Statement['kind']> = (frame: Frame, statement: StatementOf<Kind>) => GraphStep[] | undefined;

/** Any other statement is lowered to an unread step. */
const LOWERERS: { readonly [Kind in Statement['kind']]?: Lowerer<Kind> } = {
  sequence: (frame, { statements }) => statements.flatMap((inner) => lowerStatement(frame, inner)),
  let: lowerAssignment,
  set: lowerAssignment,
  append: lowerListChange,
  prepend: lowerListChange,
  extend: lowerListChange,
  add: (frame, step) =>
    lowerStatement(frame, { ...step, kind: frame.resolution.bindingOf(step.target) ? 'append' : 'set' }),
  switch: lowerSwitch,
  each: lowerLoop,
  while: lowerLoop,
  throw: (_, { exception, span }) => [{ kind: 'throw', exception, depends: false, span }],
  break: (_, { kind, span }) => [{ kind, span }],
  continue: (_, { kind, span }) => [{ kind, span }],
  assert: () => [],
  nothing: () => [],
  sentence(frame, { body, item }) {
    const steps = lowerStatement(frame, body);
    if (steps.length > 0) frame.lowering.log?.steps.push({ span: item, status: 'read' });
    return steps;
  },
  connect(frame, { target, mentions, adds, span }) {
    const owner = lowerPhrase(frame, target.of);
    const values = mentions.map((mention) => lowerPhrase(frame, mention));
    return [{ kind: 'connect', owner, slot: target.slot ?? '', values, adds, span }];
  },
  run(frame, { value, span }): undefined {
    frame.assign(frame.resolution.unnamed, lowerPhrase(frame, value), span);
  },
  return(frame, { value: phrase, span }) {
    const value = lowerPhrase(frame, phrase);
    const fails = phrase.kind === 'failure' && frame.resolution.definition.form === 'method';
    return [fails ? { kind: 'throw', depends: false, span } : { kind: 'return', value, span }];
  },
  if(frame, { test: phrase, body, otherwise, span }) {
    const test = lowerPhrase(frame, phrase);
    if (constantIn(test) !== undefined) return lowerStatement(frame, constantIn(test) ? body : otherwise);
    const [ifTrue, ifFalse] = [lowerStatement(frame, body), lowerStatement(frame, otherwise)];
    const step: GraphStep = { kind: 'if', test, ifTrue, ifFalse, span };
    // A branch that only works on data is reduced, unless it may leave the current round of a loop.
    return (!leaves(step) && reduceDataSteps([step], false)) || [step];
  },
};

function lowerStatement(frame: Frame, statement?: Statement): GraphStep[] {
  if (!statement || frame.lowering.budget-- < 0) return [];
  const lower = LOWERERS[statement.kind] as Lowerer<Statement['kind']> | undefined;
  const start = frame.block.length;
  const own = lower ? (lower(frame, statement) ?? []) : [{ kind: 'unread', span: statement.span } as const];
  return [...frame.block.splice(start), ...own];
}

/** Lowers one call of an algorithm. `args` are in the order of its parameters. */
function lowerCall(lowering: Lowering, resolution: Resolution, args: readonly GraphValue[]): GraphStep[] {
  const frame = new Frame(lowering, resolution);
  const isSentence = !['method', 'steps'].includes(resolution.definition.form);
  const parameters = [...resolution.parameters.values()];
  for (const [index, binding] of parameters.entries()) frame.bind(binding, args[index] as GraphValue);
  if (isSentence && args[0]) frame.bind(resolution.unnamed, args[0]);
  const body = lowerStatement(frame, resolution.body);
  return [...frame.prologue, ...frame.block, ...body];
}

export function lowerMethod(resolution: Resolution, operator: Operator, log: ReadingLog): GraphStep[] {
  const { span } = resolution.definition;
  const args = [...resolution.parameters.keys()].map((name) => parameterValue(operator, name, span));
  const lowering = { operator, log, lowerCall, count: 0, budget: BUDGET };
  const steps = lowerCall(lowering, resolution, args);
  if (lowering.budget >= 0) return steps;
  const message = 'The graph that the steps build is not checked. They are too many or too intricate.';
  log.report({ rule: 'unread-step', span, message, cause: `budget ${operator.name}` }, operator.name);
  return [{ kind: 'unread', span }];
}

/** Lowers the definition of "can build" or of validating an operand, for arguments of these types. */
export function lowerGuard(resolution: Resolution, types: readonly Type[], operator: Operator): GraphStep[] {
  const { span } = resolution.definition;
  const args = types.map(({ kind }): GraphValue => ({ kind: kind === 'tensor' ? 'newOperand' : 'builder', span }));
  const lowering = { operator, isGuard: true, lowerCall, count: 0, budget: BUDGET };
  const steps = lowerCall(lowering, resolution, args);
  return lowering.budget >= 0 ? steps : [{ kind: 'unread', span }];
}
