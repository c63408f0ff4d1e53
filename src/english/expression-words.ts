import { formatNumber, isNum } from '../base/number.js';
import { BUILTINS } from '../model/builtins.js';
import type { BinaryOperator, Expression, ExpressionOf, Member } from '../model/steps.js';
import { dataType, joined, type Part, say, type Term, term, text } from './word-parts.js';

/** The precedence of each wording, loosest first. A phrase such as "maximum of …" is loosest: its end is unmarked. */
export const Level = { phrase: 0, or: 1, and: 2, predicate: 3, noun: 4, sum: 5, product: 6, sign: 7, atom: 8 } as const;

export interface Scope {
  readonly dataTypes: readonly string[];
  named(name: string): Part;
  /** Overrides the wording that a cell would use. It is used for the nodes that a step words differently. */
  own?(node: Expression): Worded | undefined;
}

export interface Worded {
  readonly level: number;
  readonly parts: readonly Part[];
}

// The grammar must be able to parse each of these wordings, so that a rendered table can be read back.
const OPERATORS: Record<BinaryOperator, readonly [words: string, level: number]> = {
  or: ['or', Level.or],
  and: ['and', Level.and],
  '==': ['equals', Level.predicate],
  '!=': ['does not equal', Level.predicate],
  '<': ['is less than', Level.predicate],
  '<=': ['is at most', Level.predicate],
  '>': ['is greater than', Level.predicate],
  '>=': ['is at least', Level.predicate],
  in: ['is in', Level.predicate],
  '+': ['+', Level.sum],
  '-': ['-', Level.sum],
  '*': ['×', Level.product],
  '/': ['/', Level.product],
  '%': ['modulo', Level.product],
};

const MEMBERS: Record<Member, Term> = {
  rank: 'rank',
  shape: 'shape',
  type: 'dataType',
  size: 'element count',
  value: 'value',
};

const atom = (parts: readonly Part[]): Worded => ({ level: Level.atom, parts });
const predicate = (parts: readonly Part[]): Worded => ({ level: Level.predicate, parts });

/** The parts of a wording, in brackets if its precedence is lower than `level`. */
export function partsAt(level: number, worded: Worded): readonly Part[] {
  return worded.level < level ? say`(${worded.parts})` : worded.parts;
}

export function expressionWords(node: Expression, scope: Scope, level: number = Level.phrase): readonly Part[] {
  return partsAt(level, wordingOf(node, scope));
}

/** Like `expressionWords`, but a bare variable is worded "x is true". */
export function conditionWords(node: Expression, scope: Scope, level: number = Level.or): readonly Part[] {
  return node.kind === 'name' ? say`${scope.named(node.name)} is true` : expressionWords(node, scope, level);
}

export function wordingOf(node: Expression, scope: Scope): Worded {
  const own = scope.own?.(node);
  if (own) return own;
  const at = (level: number, operand: Expression): readonly Part[] => expressionWords(operand, scope, level);
  switch (node.kind) {
    case 'literal':
      return literal(node, scope);
    case 'name':
    case 'option':
      return atom([scope.named(node.name)]);
    case 'list':
      return atom(enclosed('« ', node.items, ' »', scope));
    case 'member':
      return atom(say`${at(Level.atom, node.tensor)}'s ${term(MEMBERS[node.member])}`);
    case 'index':
      return atom(say`${at(Level.atom, node.list)}[${at(Level.phrase, node.index)}]`);
    case 'unary':
      return unary(node, scope);
    case 'binary':
      return binary(node, scope);
    case 'conditional': {
      const chosen = say`${at(Level.sum, node.ifTrue)} if ${conditionWords(node.test, scope)}`;
      return { level: Level.phrase, parts: say`${chosen}, otherwise ${at(Level.sum, node.ifFalse)}` };
    }
    case 'comprehension':
      return comprehension(node, scope);
    case 'given':
      return predicate(say`${at(Level.sum, node.operand)} is given`);
    case 'builtin':
      return builtin(node, scope);
    case 'call':
      return atom(enclosed(`${node.routine.name}(`, node.args, ')', scope));
    default:
      throw new Error(`A cell cannot hold an expression of the kind ${node.kind}.`);
  }
}

function enclosed(open: string, items: readonly Expression[], close: string, scope: Scope): Part[] {
  if (items.length === 0) return [text(open + close.trim())];
  const worded = items.map((item) => expressionWords(item, scope, Level.or));
  return [text(open), ...joined(worded, ', '), text(close)];
}

function literal({ value }: ExpressionOf<'literal'>, scope: Scope): Worded {
  if (isNum(value)) {
    const digits = formatNumber(value);
    return { level: digits.startsWith('-') ? Level.sign : Level.atom, parts: [text(digits)] };
  }
  const isType = typeof value === 'string' && scope.dataTypes.includes(value);
  return atom([isType ? dataType(value) : text(JSON.stringify(value))]);
}

function unary({ operator, operand }: ExpressionOf<'unary'>, scope: Scope): Worded {
  if (operator === 'not' && operand.kind === 'name') return predicate(say`${scope.named(operand.name)} is false`);
  const parts = expressionWords(operand, scope, Level.atom);
  if (operator === 'not') return predicate(say`not ${parts}`);
  // The space distinguishes "- 1", the negation of 1, from the literal -1.
  return { level: Level.sign, parts: [text(/^\d/.test(parts[0]?.text ?? '') ? '- ' : '-'), ...parts] };
}

function binary({ operator, left, right }: ExpressionOf<'binary'>, scope: Scope): Worded {
  const [words, level] = OPERATORS[operator];
  const side = level < Level.predicate ? conditionWords : expressionWords;
  const leftLevel = level === Level.predicate ? Level.sum : level;
  return { level, parts: [...side(left, scope, leftLevel), text(` ${words} `), ...side(right, scope, level + 1)] };
}

function comprehension({ item, variable, list, filter }: ExpressionOf<'comprehension'>, scope: Scope): Worded {
  const local: Part = { kind: 'local', text: variable };
  const inner: Scope = { ...scope, named: (name) => (name === variable ? local : scope.named(name)) };
  const source = say` for each ${local} in ${expressionWords(list, scope, Level.sum)}`;
  const where = filter ? say` where ${conditionWords(filter, inner)}` : [];
  return atom(say`« ${expressionWords(item, inner, Level.or)}${source}${where} »`);
}

/** Fills in a wording such as `first $1 items of $0`. Returns undefined unless it has a place for each argument. */
export function filledIn(wording: string | null, args: readonly (readonly Part[])[]): Worded | undefined {
  const pieces = wording?.split(/\$([\d*])/) ?? [];
  if (pieces.includes('*') ? args.length === 0 : pieces.length !== 2 * args.length + 1) return undefined;
  const argument = (place: string): readonly Part[] => args[Number(place)] ?? joined(args, ', ', ' and ');
  const parts = pieces.flatMap((piece, at) => say`${at % 2 ? argument(piece) : piece}`);
  return { level: wording?.startsWith('$') ? Level.predicate : Level.phrase, parts };
}

function builtin({ name, args }: ExpressionOf<'builtin'>, scope: Scope): Worded {
  const { words } = BUILTINS[name];
  const worded = words ? args.map((argument) => expressionWords(argument, scope, Level.atom)) : [];
  if (name === 'size' && args.length === 1) return atom(say`${worded.flat()}'s ${term('size')}`);
  return filledIn(words, worded) ?? atom(enclosed(`${name}(`, args, ')', scope));
}
