// Lowers the statements that affect the builder or the graph. Of the other statements, only the exceptions that they
// may throw are kept.

import type { Span } from '../../../../base/source.js';
import { ownersOf, type Phrase, type Statement, type StatementOf } from '../../../../english/phrases.js';
import type { GraphStep, GraphValue } from '../../../../model/graph.js';
import type { Binding } from '../resolve/resolution.js';
import { dataFrom, type Frame, isData } from './frame.js';
import { isOnData, lowerPhrase, reduceDataSteps } from './values.js';

/** Whether the step may leave the current round of its loop. */
function leaves(step: GraphStep): boolean {
  if (step.kind === 'if') return step.ifTrue.some(leaves) || step.ifFalse.some(leaves);
  return step.kind === 'break' || step.kind === 'continue';
}

function branch(frame: Frame, test: GraphValue, span: Span, onTrue: () => void, onFalse: () => void): void {
  if (isData(test) && test.constant !== undefined) {
    frame.block.push(...frame.blockOf(test.constant ? onTrue : onFalse));
    return;
  }
  const step: GraphStep = { kind: 'if', test, ifTrue: frame.blockOf(onTrue), ifFalse: frame.blockOf(onFalse), span };
  frame.block.push(...((!leaves(step) && reduceDataSteps([step], false)) || [step]));
}

function lowerSwitch(
  frame: Frame,
  subject: GraphValue,
  [first, ...rest]: NonNullable<StatementOf<'switch'>['cases']>,
): void {
  if (!first) return;
  const { labels, body, span } = first;
  const choices = labels.map((label) => lowerPhrase(frame, label));
  const known = isData(subject) ? subject.constant : undefined;
  const matches = choices.some((choice) => isData(choice) && choice.constant === known);
  // The last case of a switch on data is taken without a test, because the prover checks whether the cases cover every
  // value.
  if (labels.length === 0 || (known === undefined ? rest.length === 0 : matches)) {
    const steps = frame.blockOf(() => lowerStatement(frame, body));
    frame.block.push(...((known === undefined && !steps.some(leaves) && reduceDataSteps(steps, false)) || steps));
  } else if (known !== undefined) lowerSwitch(frame, subject, rest);
  else {
    const test = dataFrom([subject, ...choices], span, '==');
    const onTrue = (): void => lowerStatement(frame, body);
    branch(frame, test, span, onTrue, () => lowerSwitch(frame, subject, rest));
  }
}

function lowerLoop(frame: Frame, statement: StatementOf<'each' | 'while'>): void {
  const { span } = statement;
  const source = lowerPhrase(frame, statement.kind === 'each' ? statement.list : statement.test);
  const binding = statement.kind === 'each' ? frame.resolution.bindingOf(statement.variable) : undefined;
  const overData = !binding || isData(source) || source.kind === 'unread';
  const list = overData ? dataFrom([source], span) : source;
  if (overData && binding) frame.assign(binding, list, span);
  const variable = overData ? '' : frame.registerOf(binding, span);
  const body = frame.blockOf(() => lowerStatement(frame, statement.body));
  const step: GraphStep = { kind: 'each', variable, list, body, span };
  frame.block.push(...(reduceDataSteps([step], false) ?? [step]));
}

function addTo(frame: Frame, binding: Binding, value: GraphValue, span: Span, atStart = false): void {
  const variable = frame.registerOf(binding, span);
  const list = frame.lookUp(binding, span);
  const items = atStart ? [value, list] : [list, value];
  frame.block.push({ kind: 'assign', variable, value: { kind: 'list', items, span }, span });
}

function lowerAssignment(frame: Frame, statement: StatementOf<'let' | 'set'>): void {
  const { span } = statement;
  const value = lowerPhrase(frame, statement.value);
  const target = frame.resolution.meaningOf(statement.target);
  const owners = ownersOf(target);
  const root = frame.resolution.bindingOf(owners.at(-1) as Phrase);
  if (root && owners.length === 1) {
    frame.assign(root, value, span);
    return;
  }
  const derived = dataFrom([value], span);
  if (owners.some((owner) => owner.kind === 'property' && owner.slot)) frame.block.push({ kind: 'unread', span });
  if (target.kind === 'property' && target.name === 'shape') frame.noteShape(value);
  if (target.kind === 'list') {
    for (const [position, item] of target.items.entries()) {
      const index = { ...dataFrom([], span), constant: position };
      const binding = frame.resolution.bindingOf(item);
      if (binding) frame.assign(binding, isData(value) ? derived : { kind: 'item', of: value, index, span }, span);
    }
  } else if (root && target.kind === 'index' && owners.length === 2 && !isOnData(value) && value.kind !== 'unread') {
    addTo(frame, root, value, span);
  } else if (root && isData(frame.lookUp(root, span))) frame.assign(root, derived, span);
}

function lowerListChange(
  frame: Frame,
  { kind, target, value: phrase, span }: StatementOf<'append' | 'prepend' | 'extend'>,
): void {
  const value = lowerPhrase(frame, phrase);
  if (target?.kind === 'property' && target.slot) frame.block.push({ kind: 'unread', span });
  const binding = target && frame.resolution.bindingOf(target);
  const list = frame.lookUp(binding, span);
  if (!binding || list.kind === 'unread') return;
  if (isData(list) && (isData(value) || value.kind === 'unread')) frame.assign(binding, dataFrom([value], span), span);
  else addTo(frame, binding, value, span, kind === 'prepend');
}

function lowerSentence(frame: Frame, { body, item }: StatementOf<'sentence'>): void {
  const steps = frame.blockOf(() => lowerStatement(frame, body));
  if (steps.length > 0) frame.lowering.log?.count(item, 'read');
  frame.block.push(...steps);
}

export function lowerStatement(frame: Frame, statement: Statement): void {
  if (frame.lowering.budget-- < 0) return;
  const { span } = statement;
  const lower = (inner?: Statement) => (): void => inner && lowerStatement(frame, inner);
  switch (statement.kind) {
    case 'sentence':
      lowerSentence(frame, statement);
      return;
    case 'sequence':
      for (const inner of statement.statements) lowerStatement(frame, inner);
      return;
    case 'let':
    case 'set':
      lowerAssignment(frame, statement);
      return;
    case 'append':
    case 'prepend':
    case 'extend':
      lowerListChange(frame, statement);
      return;
    case 'add':
      lowerStatement(frame, { ...statement, kind: frame.resolution.bindingOf(statement.target) ? 'append' : 'set' });
      return;
    case 'connect': {
      const { target, mentions, adds } = statement;
      const owner = lowerPhrase(frame, target.of);
      const values = mentions.map((mention) => lowerPhrase(frame, mention));
      frame.block.push({ kind: 'connect', owner, slot: target.slot ?? '', values, adds, span });
      return;
    }
    case 'run':
      frame.assign(frame.resolution.unnamed, lowerPhrase(frame, statement.value), span);
      return;
    case 'return': {
      const value = lowerPhrase(frame, statement.value);
      const fails = statement.value.kind === 'failure' && frame.resolution.definition.form === 'method';
      frame.block.push(fails ? { kind: 'throw', depends: false, span } : { kind: 'return', value, span });
      return;
    }
    case 'if':
      branch(frame, lowerPhrase(frame, statement.test), span, lower(statement.body), lower(statement.otherwise));
      return;
    case 'switch':
      lowerSwitch(frame, lowerPhrase(frame, statement.value), statement.cases ?? []);
      return;
    case 'each':
    case 'while':
      lowerLoop(frame, statement);
      return;
    case 'throw':
      frame.block.push({ kind: 'throw', exception: statement.exception, depends: false, span });
      return;
    case 'break':
    case 'continue':
      frame.block.push({ kind: statement.kind, span });
      return;
    case 'assert':
    case 'nothing':
      return;
    default:
      frame.block.push({ kind: 'unread', span });
  }
}
