// Lowers a phrase to a value of the graph steps. Whatever is not a part of the graph becomes `data`, which only tracks
// the arguments that it comes from.
import { type Phrase, type PhraseOf, UNNAMED } from '../../../../english/phrases.js';
import { EMPTY_LIST, type GraphStep, type GraphValue } from '../../../../model/graph.js';
import { isOperand, type Operator } from '../../../../model/specification.js';
import { parameterNamed } from '../resolve/typed.js';
import { constant, constantIn, dataFrom, type Frame, isData } from './frame.js';

export function parameterValue({ parameters }: Operator, name: string, span: Phrase['span']): GraphValue {
  const isTensor = parameters.some((each) => each.name === name && isOperand(each));
  return isTensor ? { kind: 'argument', name, span } : { kind: 'data', uses: [name], key: name, span };
}

function not(of: GraphValue): GraphValue {
  if (of.kind === 'not') return of.of;
  return isData(of) && of.constant !== undefined ? constant(!of.constant, of.span) : { kind: 'not', of, span: of.span };
}

/** Whether a value is data, or the negation of data. */
export function isOnData(value: GraphValue): boolean {
  return isData(value.kind === 'not' ? value.of : value);
}

/**
 * Reduces steps that only work on data to what the graph run needs of them, such as their throws. Returns undefined if
 * they touch the graph, or if they return and are not a `whole` algorithm.
 */
export function reduceDataSteps(steps: readonly GraphStep[], whole: boolean): GraphStep[] | undefined {
  const checks: GraphStep[] = [];
  for (const step of steps) {
    if (step.kind === 'throw') checks.push({ ...step, depends: true });
    else if (step.kind === 'shape' || step.kind === 'unread') checks.push(step);
    else if (step.kind === 'return' && whole && isOnData(step.value)) continue;
    else if (step.kind === 'if' || step.kind === 'each') {
      const inner = step.kind === 'if' ? [...step.ifTrue, ...step.ifFalse] : step.body;
      const nested = isOnData(step.kind === 'if' ? step.test : step.list) && reduceDataSteps(inner, whole);
      if (!nested) return undefined;
      checks.push(...nested);
    } else if (step.kind !== 'break' && step.kind !== 'continue') return undefined;
  }
  return checks;
}

/** Lowers any phrase to data that is computed from its subphrases. Its string fields identify the operation. */
function asData(frame: Frame, phrase: Phrase): GraphValue {
  const parts: GraphValue[] = [];
  let operation = '';
  for (const field of Object.values(phrase).flat()) {
    if (typeof field === 'string') operation += field;
    else if (field instanceof Object && 'kind' in field) parts.push(lowerPhrase(frame, field as Phrase));
  }
  return dataFrom(parts, phrase.span, operation);
}

function logic(kind: 'and' | 'or', left: GraphValue, right: GraphValue, { span }: Phrase): GraphValue {
  if (isData(left) && left.constant !== undefined) return left.constant === (kind === 'and') ? right : left;
  if (!isOnData(left) || !isOnData(right)) return { kind, left, right, span };
  const parts = [left, right].map((side) => (side.kind === 'not' ? dataFrom([side.of], span, 'not') : side));
  return dataFrom(parts, span, kind);
}

function equality(left: GraphValue, right: GraphValue, { span }: Phrase): GraphValue {
  if (!isData(right)) return { kind: 'same', left, right, span };
  if (typeof right.constant === 'boolean') return right.constant ? left : not(left);
  if (constantIn(left) === undefined || right.constant === undefined) return dataFrom([left, right], span, '==');
  return constant(constantIn(left) === right.constant, span);
}

function binaryValue(frame: Frame, phrase: PhraseOf<'binary'>): GraphValue {
  const { operator, span } = phrase;
  const left = lowerPhrase(frame, phrase.left);
  if (operator === 'in' && phrase.right.kind === 'list') {
    const tests = phrase.right.items.map((item) => equality(left, lowerPhrase(frame, item), phrase));
    return tests.reduce((either, test) => logic('or', either, test, phrase), constant(false, span));
  }
  const right = lowerPhrase(frame, phrase.right);
  if (operator === 'and' || operator === 'or') return logic(operator, left, right, phrase);
  if (operator === '==') return equality(left, right, phrase);
  return operator === '!=' ? not(equality(left, right, phrase)) : dataFrom([left, right], span, operator);
}

/** Lowers what a name, a pronoun, or a phrase with two readings, was resolved to. */
function referentValue(frame: Frame, phrase: Phrase): GraphValue {
  const { resolution, following } = frame;
  const { span } = phrase;
  const meaning = resolution.meaningOf(phrase);
  if (following.has(phrase)) return { kind: 'unread', span };
  if (meaning === phrase) return frame.lookUp(resolution.bindingOf(phrase), span);
  following.add(phrase);
  const value = lowerPhrase(frame, meaning);
  following.delete(phrase);
  return { ...value, span };
}

function choiceValue(frame: Frame, phrase: PhraseOf<'conditional'>): GraphValue {
  const { span } = phrase;
  const test = lowerPhrase(frame, phrase.test);
  const [ifTrue, ifFalse] = [lowerPhrase(frame, phrase.ifTrue), lowerPhrase(frame, phrase.ifFalse ?? phrase.ifTrue)];
  if (isData(test) && test.constant !== undefined) return test.constant ? ifTrue : ifFalse;
  const isPlain = (value: GraphValue): boolean => isOnData(value) || value.kind === 'unread';
  const givesData = isPlain(ifTrue) && isPlain(ifFalse) && (isPlain(test) || test.kind === 'given');
  return givesData ? dataFrom([ifTrue, ifFalse], span) : { kind: 'choice', test, ifTrue, ifFalse, span };
}

function callValue(frame: Frame, phrase: PhraseOf<'call'>): GraphValue {
  const { term, span } = phrase;
  const call = frame.resolution.calls.get(phrase);
  // A relation, such as "is broadcastable to", is a test on data even if it was not resolved.
  if (!call) return phrase.preposition ? asData(frame, phrase) : { kind: 'unread', span };
  const { builtIn, callee } = call;
  const args = call.args.map((arg): GraphValue => (arg ? lowerPhrase(frame, arg) : { kind: 'absent', span }));
  const [first, second] = args;
  if (builtIn === 'create an TENSOR') return { kind: 'newOperand', builder: first, span };
  if (builtIn === 'copy an TENSOR' && first) return { kind: 'copy', of: first, span };
  if (builtIn === 'create an DESCRIPTOR' && second) frame.noteShape(second);
  const { lowering } = frame;
  if (callee && (lowering.isGuard || callee.definition.form !== 'state')) {
    const body = lowering.lowerCall(lowering, callee, args);
    const checks = !lowering.isGuard && reduceDataSteps(body, true);
    if (!checks) return { kind: 'call', body, span };
    frame.block.push(...checks);
  }
  const passed = args.filter(({ kind }) => kind !== 'absent');
  return dataFrom(passed, span, term);
}

type Lowerer<Kind extends Phrase['kind']> = (frame: Frame, phrase: PhraseOf<Kind>) => GraphValue;

/** Any other phrase is lowered by `asData`. */
const LOWERERS: { readonly [Kind in Phrase['kind']]?: Lowerer<Kind> } = {
  literal: (_, { value, span }) => (typeof value === 'object' ? dataFrom([], span) : constant(value, span)),
  variable: (frame, phrase) =>
    Object.values(UNNAMED).includes(phrase.name)
      ? dataFrom([], phrase.span, phrase.name)
      : referentValue(frame, phrase),
  it: referentValue,
  that: referentValue,
  depending: referentValue,
  this: (_, { span }) => ({ kind: 'builder', span }),
  vague: (_, { span }) => ({ kind: 'unread', span }),
  listed: (_, { span }) => ({ kind: 'unread', span }),
  binary: binaryValue,
  not: (frame, { operand }) => not(lowerPhrase(frame, operand)),
  clause: (frame, { test }) => lowerPhrase(frame, test),
  conditional: choiceValue,
  call: callValue,
  // The subject of "is supported by the implementation" is never translated, so it is not lowered either.
  supported: (_, { span }) => dataFrom([], span),
  ready: (frame, { builder, span }) => ({ kind: 'canBuild', of: lowerPhrase(frame, builder), span }),
  // "The range 0 to L's size" becomes the indices of L, if L is a list of operands.
  apply(frame, phrase) {
    const [from, to] = phrase.name === 'range' ? phrase.args : [];
    const isSize = to?.kind === 'property' && (to.name === 'size' || to.name === 'items');
    if (!isSize || from?.kind !== 'literal' || typeof from.value !== 'number') return asData(frame, phrase);
    const of = lowerPhrase(frame, to.of);
    if (isData(of) || of.kind === 'unread') return asData(frame, phrase);
    return { kind: 'indices', of, from: from.value, span: phrase.span };
  },
  list(frame, { items: phrases, span }) {
    const items = phrases.map((item) => lowerPhrase(frame, item));
    if (items.length === 0) return { kind: 'data', uses: [], key: EMPTY_LIST, span };
    return items.every(isData) ? dataFrom(items, span, 'list') : { kind: 'list', items, span };
  },
  index(frame, { of: list, index: position, span }) {
    const [of, index] = [lowerPhrase(frame, list), lowerPhrase(frame, position)];
    return isData(of) ? dataFrom([of, index], span, 'index') : { kind: 'item', of, index, span };
  },
  property(frame, phrase) {
    const { of, name, slot, span } = phrase;
    if (slot) return { kind: 'slot', of: lowerPhrase(frame, of), slot, span };
    return name === 'built' ? { kind: 'hasBuilt', of: lowerPhrase(frame, of), span } : asData(frame, phrase);
  },
  given(frame, { operand, span }) {
    const of = lowerPhrase(frame, operand);
    if (of.kind === 'absent') return constant(false, span);
    return isData(of) || of.kind === 'unread' ? dataFrom([of], span, 'given') : { kind: 'given', of, span };
  },
  owned(frame, phrase) {
    const builder = lowerPhrase(frame, phrase.builder);
    return { ...phrase, kind: 'owns', builder, operands: phrase.operands.map((each) => lowerPhrase(frame, each)) };
  },
  fresh: (frame, { what, realm, span }) =>
    what === 'operand' ? { kind: 'newOperand', realm: realm && lowerPhrase(frame, realm), span } : dataFrom([], span),
  node(frame, { name: named, mentions, span }) {
    const name = named && lowerPhrase(frame, named);
    return { kind: 'newNode', name, given: mentions.map((each) => lowerPhrase(frame, each)), span };
  },
  field(frame, { of, name, span }) {
    const owner = lowerPhrase(frame, of);
    const { operator } = frame.lowering;
    const isOption = parameterNamed(operator, name, 'option') !== undefined;
    return isOption && isData(owner) ? parameterValue(operator, name, span) : { kind: 'unread', span };
  },
};

export function lowerPhrase(frame: Frame, phrase: Phrase): GraphValue {
  const { span } = phrase;
  if (frame.lowering.budget-- < 0) return { kind: 'unread', span };
  const of = ((LOWERERS[phrase.kind] ?? asData) as Lowerer<Phrase['kind']>)(frame, phrase);
  return phrase.cloned && !isData(of) && of.kind !== 'unread' ? { kind: 'copy', of, span } : of;
}
