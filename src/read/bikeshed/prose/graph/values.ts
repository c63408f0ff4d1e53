// Reduces a phrase to what it is in the graph. All else is data, of which only the arguments behind it are kept.
import { ownersOf, type Phrase, type PhraseOf } from '../../../../english/phrases.js';
import { EMPTY_LIST, type GraphValue } from '../../../../model/graph.js';
import { isOperand, type Parameter } from '../../../../model/specification.js';
import { callValue } from './calls.js';
import { constant, dataFrom, type Frame, isData } from './frame.js';

export function parameterValue(parameter: Parameter, span: Phrase['span']): GraphValue {
  const { name } = parameter;
  return isOperand(parameter) ? { kind: 'argument', name, span } : { kind: 'data', uses: [name], key: name, span };
}

export function not(of: GraphValue): GraphValue {
  if (of.kind === 'not') return of.of;
  return isData(of) && of.constant !== undefined ? constant(!of.constant, of.span) : { kind: 'not', of, span: of.span };
}

/** Only data decides it. */
export function isOnData(value: GraphValue): boolean {
  return isData(value.kind === 'not' ? value.of : value);
}

function isPhrase(value: unknown): value is Phrase {
  return typeof value === 'object' && value !== null && 'kind' in value;
}

/** Any other phrase is data made from its parts, and its other fields say how. */
function asData(frame: Frame, phrase: Phrase): GraphValue {
  const parts: GraphValue[] = [];
  let operation = '';
  for (const field of Object.values(phrase).flat()) {
    if (isPhrase(field)) parts.push(graphValue(frame, field));
    else if (typeof field === 'string') operation += field;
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
  if (isData(left) && left.constant !== undefined && right.constant !== undefined) {
    return constant(left.constant === right.constant, span);
  }
  return dataFrom([left, right], span, '==');
}

function binaryValue(frame: Frame, phrase: PhraseOf<'binary'>): GraphValue {
  const { operator, span } = phrase;
  const left = graphValue(frame, phrase.left);
  if (operator === 'in' && phrase.right.kind === 'list') {
    const tests = phrase.right.items.map((item) => equality(left, graphValue(frame, item), phrase));
    return tests.reduce((either, test) => logic('or', either, test, phrase), constant(false, span));
  }
  const right = graphValue(frame, phrase.right);
  if (operator === 'and' || operator === 'or') return logic(operator, left, right, phrase);
  if (operator === '==') return equality(left, right, phrase);
  return operator === '!=' ? not(equality(left, right, phrase)) : dataFrom([left, right], span, operator);
}

function fieldValue(frame: Frame, { of, name, span }: PhraseOf<'field'>): GraphValue {
  const owner = graphValue(frame, of);
  const option = frame.extraction.operator.parameters.find((each) => each.inOptions && each.name === name);
  return option && isData(owner) ? parameterValue(option, span) : { kind: 'unread', span };
}

/** In the range up to the size of a list of operands, each number is an index of that list. */
function indicesIn(frame: Frame, { name, args: [from, to], span }: PhraseOf<'apply'>): GraphValue | undefined {
  if (name !== 'range' || from?.kind !== 'literal' || to?.kind !== 'property') return undefined;
  if (typeof from.value !== 'number' || (to.name !== 'size' && to.name !== 'items')) return undefined;
  const of = graphValue(frame, to.of);
  return isData(of) || of.kind === 'unread' ? undefined : { kind: 'indices', of, from: from.value, span };
}

/** "It" is the nearest owner that is a part of the graph: the operand, after "if x's rank is 2". */
export function noteTopic(frame: Frame, subject: Phrase): void {
  const named = ownersOf(subject).find(({ kind }) => kind !== 'property');
  if (named?.kind === 'variable' || named?.kind === 'field' || named?.kind === 'index') {
    frame.topic = graphValue(frame, named);
  }
}

function choiceValue(frame: Frame, phrase: PhraseOf<'conditional'>): GraphValue {
  const { span } = phrase;
  const { topic } = frame;
  noteTopic(frame, phrase.ifTrue);
  const test = graphValue(frame, phrase.test);
  frame.topic = topic;
  const [ifTrue, ifFalse] = [graphValue(frame, phrase.ifTrue), graphValue(frame, phrase.ifFalse ?? phrase.ifTrue)];
  if (isData(test) && test.constant !== undefined) return test.constant ? ifTrue : ifFalse;
  const isPlain = (value: GraphValue): boolean => isOnData(value) || value.kind === 'unread';
  if (isPlain(ifTrue) && isPlain(ifFalse) && (isOnData(test) || test.kind === 'given' || test.kind === 'unread')) {
    return dataFrom([ifTrue, ifFalse], span);
  }
  return { kind: 'choice', test, ifTrue, ifFalse, span };
}

export function graphValue(frame: Frame, phrase: Phrase): GraphValue {
  const { span } = phrase;
  const read = (part: Phrase): GraphValue => graphValue(frame, part);
  if (frame.extraction.budget-- < 0) return { kind: 'unread', span };
  if (phrase.cloned) {
    const of = read({ ...phrase, cloned: false });
    return isData(of) || of.kind === 'unread' ? of : { kind: 'copy', of, span };
  }
  switch (phrase.kind) {
    case 'literal':
      return typeof phrase.value === 'object' ? dataFrom([], span) : constant(phrase.value, span);
    case 'variable':
      return frame.lookUp(phrase.name, span);
    case 'it':
    case 'that':
      return { ...((phrase.kind === 'it' && frame.topic) || frame.result || { kind: 'unread' }), span };
    case 'this':
      return { kind: 'builder', span };
    case 'vague':
    case 'listed':
      return { kind: 'unread', span };
    case 'field':
      return fieldValue(frame, phrase);
    case 'list': {
      const items = phrase.items.map(read);
      if (items.length === 0) return { kind: 'data', uses: [], key: EMPTY_LIST, span };
      return items.every(isData) ? dataFrom(items, span, 'list') : { kind: 'list', items, span };
    }
    case 'index': {
      const [of, index] = [read(phrase.of), read(phrase.index)];
      return isData(of) ? dataFrom([of, index], span, 'index') : { kind: 'item', of, index, span };
    }
    case 'property':
      if (phrase.slot) return { kind: 'slot', of: read(phrase.of), slot: phrase.slot, span };
      return phrase.name === 'built' ? { kind: 'hasBuilt', of: read(phrase.of), span } : asData(frame, phrase);
    case 'binary':
      return binaryValue(frame, phrase);
    case 'not':
      return not(read(phrase.operand));
    case 'given': {
      const of = read(phrase.operand);
      if (of.kind === 'absent') return constant(false, span);
      return isData(of) || of.kind === 'unread' ? dataFrom([of], span, 'given') : { kind: 'given', of, span };
    }
    case 'clause': {
      const test = read(phrase.test);
      noteTopic(frame, phrase.subjects[0] as Phrase);
      return test;
    }
    // The two meanings name the same values.
    case 'depending':
      return read(phrase.ifNot.kind === 'vague' ? phrase.ifSo : phrase.ifNot);
    case 'conditional':
      return choiceValue(frame, phrase);
    case 'apply':
      return indicesIn(frame, phrase) ?? asData(frame, phrase);
    case 'call':
      return callValue(frame, phrase);
    // What the implementation is asked about is not worked out.
    case 'supported':
      return dataFrom([], span);
    case 'ready':
      return { kind: 'canBuild', of: read(phrase.builder), span };
    case 'owned': {
      const { quantifier, ofList } = phrase;
      return {
        kind: 'owns',
        builder: read(phrase.builder),
        operands: phrase.operands.map(read),
        ofList,
        quantifier,
        span,
      };
    }
    case 'fresh':
      if (phrase.what === 'descriptor') return dataFrom([], span);
      return { kind: 'newOperand', realm: phrase.realm && read(phrase.realm), span };
    case 'node':
      return { kind: 'newNode', name: phrase.name && read(phrase.name), given: phrase.mentions.map(read), span };
    default:
      return asData(frame, phrase);
  }
}
