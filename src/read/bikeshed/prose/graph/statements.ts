// Keeps the statements that bear on the builder or the graph. Of the others, it keeps only what they throw.
import type { Span } from '../../../../base/source.js';
import { objectsOf, ownersOf, type Statement, type StatementOf } from '../../../../english/phrases.js';
import type { GraphStep, GraphValue } from '../../../../model/graph.js';
import { dataFrom, type Frame, isData } from './frame.js';
import { graphValue, isOnData, noteTopic } from './values.js';

/** What remains of steps that only work on data, or undefined if they do more. With `whole`, they may also leave early. */
export function checksIn(steps: readonly GraphStep[], whole: boolean): GraphStep[] | undefined {
  const checks: GraphStep[] = [];
  for (const step of steps) {
    if (step.kind === 'throw') checks.push({ ...step, depends: true });
    else if (step.kind === 'shape' || step.kind === 'unread') checks.push(step);
    else if (step.kind === 'return' && whole && isOnData(step.value)) continue;
    else if (step.kind === 'if' || step.kind === 'each') {
      const [head, inner] =
        step.kind === 'if' ? [step.test, [...step.ifTrue, ...step.ifFalse]] : [step.list, step.body];
      const nested = isOnData(head) ? checksIn(inner, whole) : undefined;
      if (!nested) return undefined;
      checks.push(...nested);
    } else if (step.kind !== 'break' && step.kind !== 'continue') return undefined;
  }
  return checks;
}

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
  frame.block.push(...((!leaves(step) && checksIn([step], false)) || [step]));
}

function readSwitch(
  frame: Frame,
  subject: GraphValue,
  [first, ...rest]: NonNullable<StatementOf<'switch'>['cases']>,
): void {
  if (!first) return;
  const { labels, body, span } = first;
  const choices = labels.map((label) => graphValue(frame, label));
  const known = isData(subject) ? subject.constant : undefined;
  const matches = choices.some((choice) => isData(choice) && choice.constant === known);
  // Whether a switch on data names every value is a question for the prover.
  if (labels.length === 0 || (known === undefined ? rest.length === 0 : matches)) {
    const steps = frame.blockOf(() => readStatement(frame, body));
    frame.block.push(...((known === undefined && !steps.some(leaves) && checksIn(steps, false)) || steps));
  } else if (known !== undefined) readSwitch(frame, subject, rest);
  else {
    const test = dataFrom([subject, ...choices], span, '==');
    branch(
      frame,
      test,
      span,
      () => readStatement(frame, body),
      () => readSwitch(frame, subject, rest),
    );
  }
}

function readLoop(frame: Frame, statement: StatementOf<'each' | 'while'>): void {
  const { span } = statement;
  const source = graphValue(frame, statement.kind === 'each' ? statement.list : statement.test);
  const name = statement.kind === 'each' ? statement.variable.name : '';
  const overData = statement.kind === 'while' || isData(source) || source.kind === 'unread';
  const list = overData ? dataFrom([source], span) : source;
  if (overData) frame.assign(name, list, span);
  const variable = overData ? '' : frame.slotFor(name, span);
  const body = frame.blockOf(() => {
    frame.topic = frame.lookUp(name, span);
    readStatement(frame, statement.body);
  });
  const step: GraphStep = { kind: 'each', variable, list, body, span };
  frame.block.push(...(checksIn([step], false) ?? [step]));
}

function addTo(frame: Frame, name: string, value: GraphValue, span: Span, atStart = false): void {
  const variable = frame.slotFor(name, span);
  const list = frame.lookUp(name, span);
  const items = atStart ? [value, list] : [list, value];
  frame.block.push({ kind: 'assign', variable, value: { kind: 'list', items, span }, span });
}

function readAssignment(frame: Frame, { target, value: phrase, span }: StatementOf<'let' | 'set'>): void {
  const value = graphValue(frame, phrase);
  const root = ownersOf(target).at(-1);
  if (target.kind === 'variable') {
    frame.assign(target.name, value, span);
    frame.result = frame.lookUp(target.name, span);
    return;
  }
  const derived = dataFrom([value], span);
  frame.result = derived;
  if (ownersOf(target).some((owner) => owner.kind === 'property' && owner.slot))
    frame.block.push({ kind: 'unread', span });
  if (target.kind === 'property' && target.name === 'shape') frame.noteShape(value);
  if (target.kind === 'list') {
    for (const [position, item] of target.items.entries()) {
      const index = { ...dataFrom([], span), constant: position };
      const part: GraphValue = isData(value) ? derived : { kind: 'item', of: value, index, span };
      if (item.kind === 'variable') frame.assign(item.name, part, span);
    }
  } else if (target.kind === 'index' && target.of.kind === 'variable' && !isOnData(value) && value.kind !== 'unread') {
    addTo(frame, target.of.name, value, span);
  } else if (root?.kind === 'variable' && isData(frame.lookUp(root.name, span)) && target.kind !== 'field') {
    frame.assign(root.name, derived, span);
  }
}

function readListChange(
  frame: Frame,
  { kind, target, value: phrase, span }: StatementOf<'append' | 'prepend' | 'extend'>,
): void {
  const value = graphValue(frame, phrase);
  if (target?.kind === 'property' && target.slot) frame.block.push({ kind: 'unread', span });
  if (target?.kind !== 'variable') return;
  const list = frame.lookUp(target.name, span);
  if (list.kind === 'unread') return;
  if (isData(list) && (isData(value) || value.kind === 'unread')) {
    frame.assign(target.name, dataFrom([value], span), span);
    return;
  }
  addTo(frame, target.name, value, span, kind === 'prepend');
}

/** In "Add x to the inputs if it exists", "it" is x. */
function noteTrailingTopic(frame: Frame, { trailing, body }: StatementOf<'if'>): void {
  const [subject] = objectsOf(body);
  if (subject && trailing) noteTopic(frame, subject);
}

function readSentence(frame: Frame, { body, item }: StatementOf<'sentence'>): void {
  const steps = frame.blockOf(() => readStatement(frame, body));
  if (steps.length > 0) frame.extraction.log.count(item, 'read');
  frame.block.push(...steps);
}

export function readStatement(frame: Frame, statement: Statement): void {
  if (frame.extraction.budget-- < 0) return;
  const { span } = statement;
  const read = (inner?: Statement) => (): void => inner && readStatement(frame, inner);
  switch (statement.kind) {
    case 'sentence':
      readSentence(frame, statement);
      return;
    case 'sequence':
      for (const inner of statement.statements) readStatement(frame, inner);
      return;
    case 'let':
    case 'set':
      readAssignment(frame, statement);
      return;
    case 'append':
    case 'prepend':
    case 'extend':
      readListChange(frame, statement);
      return;
    case 'add':
      readStatement(frame, { ...statement, kind: statement.target.kind === 'variable' ? 'append' : 'set' });
      return;
    case 'connect': {
      const { target, mentions, adds } = statement;
      const owner = graphValue(frame, target.of);
      const values = mentions.map((mention) => graphValue(frame, mention));
      frame.block.push({ kind: 'connect', owner, slot: target.slot ?? '', values, adds, span });
      if (!adds) frame.topic = owner;
      return;
    }
    case 'run':
      frame.assign('that ', graphValue(frame, statement.value), span);
      frame.result = frame.lookUp('that ', span);
      return;
    case 'return': {
      const value = graphValue(frame, statement.value);
      const fails = statement.value.kind === 'failure' && frame.extraction.callers.length === 1;
      frame.block.push(fails ? { kind: 'throw', depends: false, span } : { kind: 'return', value, span });
      return;
    }
    case 'if':
      noteTrailingTopic(frame, statement);
      branch(frame, graphValue(frame, statement.test), span, read(statement.body), read(statement.otherwise));
      return;
    case 'switch':
      readSwitch(frame, graphValue(frame, statement.value), statement.cases ?? []);
      return;
    case 'each':
    case 'while':
      readLoop(frame, statement);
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
