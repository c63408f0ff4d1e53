// The wordings in which a step differs from a cell. A step can link to terms of the Infra standard and of the document,
// and it negates a clause at the verb ("is not").
import { FindingError, newFinding } from '../../findings/finding.js';
import { BUILTINS, type BuiltinName } from '../../model/builtins.js';
import { type BinaryOperator, type Expression, type ExpressionOf, type Routine, rootOf } from '../../model/steps.js';
import { BOOL } from '../../model/types.js';
import { expressionWords, Level, partsAt, type Scope, type Worded, wordingOf } from '../expression-words.js';
import { joined, link, type Part, say, term, text } from '../word-parts.js';
import type { SharedAlgorithm } from './algorithms.js';

export interface StepScope extends Scope {
  /** The name of the WebIDL dictionary that describes a tensor. */
  readonly descriptor: string;
  algorithmOf(routine: Routine): SharedAlgorithm;
  isDescriptor(name: string): boolean;
  mayBeAbsent(option: Expression): boolean;
}

const COMPARISONS: Partial<Record<BinaryOperator, string>> = {
  '==': 'is equal to',
  '!=': 'is not equal to',
  '<': 'is less than',
  '<=': 'is less than or equal to',
  '>': 'is greater than',
  '>=': 'is greater than or equal to',
};

/** The built-ins whose wording binds more tightly than a phrase. */
const BUILTIN_LEVELS: Partial<Record<BuiltinName, number>> = {
  sum: Level.noun,
  product: Level.noun,
  floor: Level.atom,
  ceil: Level.atom,
};

const GERUNDS = { check: 'checking', calculate: 'calculating', convert: 'converting' } as const;

export function series(items: readonly (readonly Part[])[]): Part[] {
  return joined(items, ', ', items.length > 2 ? ', and ' : ' and ');
}

/** The word that introduces an algorithm's arguments. "Check bias if given" takes "with", to avoid "given given". */
export function prepositionAfter({ object }: SharedAlgorithm): string {
  return object.endsWith('given') ? 'with' : 'given';
}

function unworded({ span }: Expression, what: string): FindingError {
  const message = `Steps in prose have no words for ${what}. Write this section by hand.`;
  return new FindingError(newFinding('not-drafted', span, message));
}

function callWords({ routine, args }: ExpressionOf<'call'>, scope: StepScope): Part[] {
  const algorithm = scope.algorithmOf(routine);
  const name = link(`${GERUNDS[algorithm.verb]} ${algorithm.object}`);
  const passed = args.map((arg) => {
    const words = expressionWords(arg, scope, Level.sum);
    return arg.kind === 'option' && scope.mayBeAbsent(arg) ? say`${words} (if it ${link('map/exists')})` : words;
  });
  return args.length > 0 ? say`${name} ${prepositionAfter(algorithm)} ${series(passed)}` : [name];
}

function comparison({ operator, left, right }: ExpressionOf<'binary'>, scope: StepScope): Part[] {
  const side = (node: Expression): readonly Part[] => expressionWords(node, scope, Level.noun);
  const isEquality = right.kind === 'literal' && (operator === '==' || operator === '!=');
  if (!isEquality) return say`${side(left)} ${COMPARISONS[operator] as string} ${side(right)}`;
  const is = operator === '==' ? 'is' : 'is not';
  if (right.value === 0 && left.kind === 'binary' && left.operator === '%') {
    return say`${side(left.left)} ${is} a multiple of ${side(left.right)}`;
  }
  const [list] = left.kind === 'builtin' && left.name === 'size' ? left.args : [];
  if (right.value === 0 && list) return say`${side(list)} ${link(`list/${is} empty`)}`;
  return say`${side(left)} ${is} ${side(right)}`;
}

/** Words a condition, or its negation if `affirmed` is false. `node` is one or more clauses, or a boolean value. */
export function clauseWords(node: Expression, scope: StepScope, affirmed = true): Part[] {
  const side = (operand: Expression): readonly Part[] => expressionWords(operand, scope, Level.noun);
  const is = affirmed ? 'is' : 'is not';
  if (node.kind === 'unary') return clauseWords(node.operand, scope, !affirmed);
  if (node.kind === 'call') return say`${callWords(node, scope)} returns ${String(affirmed)}`;
  if (node.kind === 'failed') return say`${side(node.operand)} is failure`;
  if (node.kind === 'given') {
    const exists = affirmed ? [link('map/exists')] : say`does not ${link('map/exist')}`;
    return say`${side(node.operand)} ${node.operand.kind === 'option' ? exists : `${is} given`}`;
  }
  if (node.kind === 'allows') {
    const cell = node.column === 'types' ? 'allowed data types' : 'allowed ranks';
    return say`${side(node.value)} ${is} one of its ${term(cell)} (according to ${{ kind: 'table', text: 'this table' }})`;
  }
  if (node.kind === 'binary') {
    const { operator, left, right } = node;
    if (operator in COMPARISONS) return comparison(node, scope);
    if (operator !== 'in') return say`${clauseWords(left, scope)} ${operator} ${clauseWords(right, scope)}`;
    if (right.kind === 'list') return say`${side(left)} ${is} one of ${side(right)}`;
    return say`${side(right)} ${affirmed ? link('list/contains') : say`does not ${link('list/contain')}`} ${side(left)}`;
  }
  const predicate =
    node.kind === 'builtin' && BUILTINS[node.name].gives === BOOL && builtinWords(node, scope, affirmed);
  return predicate ? [...predicate.parts] : say`${side(node)} is ${String(affirmed)}`;
}

function opensBracket([first]: readonly Part[]): boolean {
  return first?.kind === 'text' && first.text.startsWith('(');
}

/** A built-in that gives a boolean is worded as a clause, which is negative unless it is `affirmed`. */
function builtinWords(node: ExpressionOf<'builtin'>, scope: StepScope, affirmed = true): Worded | undefined {
  const { name, args } = node;
  if (name === 'size') return undefined;
  const worded = args.map((arg) => wordingOf(arg, scope));
  const at = (level: number): (readonly Part[])[] => worded.map((arg) => partsAt(level, arg));
  const [first = [], second = []] = at(Level.atom);
  const [subject = [], object = []] = at(Level.noun);
  const sums = at(Level.sum);
  const is = affirmed ? 'is' : 'is not';
  // A bracket right after an algorithm's name would be parsed as its whole argument list, so "given" is put between
  // them.
  const resultOf = (term: string, direct: readonly Part[]): Part[] =>
    say`the result of ${link(term)} ${opensBracket(direct) ? say`given ${series(sums)}` : direct}`;
  const items = say`the items of ${first}`;
  const compared = args.length > 1 ? series(sums) : items;
  const wordings: Record<Exclude<BuiltinName, 'size'>, Part[] | null> = {
    take: say`the first ${second} items of ${first}`,
    drop: say`the items of ${first} from index ${sums[1] ?? []} onward`,
    slice: say`the items of ${first} from index ${second} to ${sums[2] ?? []}, exclusive`,
    repeat: say`a ${link('/list')} of ${second} copies of ${first}`,
    indexOf: say`the index of ${second} in ${first}`,
    concat: say`the concatenation of ${series(sums)}`,
    reverse: say`a ${link('list/clone')} of ${first}, in reverse order`,
    range: say`${link('the range')} ${joined(args.length > 1 ? sums : [[text('0')], ...sums], ' to ')}, exclusive`,
    sum: say`the sum of ${items}`,
    product: say`the product of ${items}`,
    max: say`the maximum of ${compared}`,
    min: say`the minimum of ${compared}`,
    floor: say`floor( ${at(Level.phrase).flat()} )`,
    ceil: say`ceil( ${at(Level.phrase).flat()} )`,
    largest: say`the largest finite value representable by ${first}`,
    cast: resultOf('casting', say`${first} to ${second}`),
    tensor: say`the result of ${link(`creating ${withArticle(scope.descriptor)}`)} given ${series(sums)}`,
    broadcast: resultOf('bidirectionally broadcasting', series(sums)),
    broadcastable: say`${subject} ${is} ${link('bidirectionally broadcastable')} to ${object}`,
    broadcastsTo: say`${subject} ${is} ${link('unidirectionally broadcastable')} to ${object}`,
    blockBroadcastsTo: say`${subject} ${is} ${link('blockwise broadcastable')} to ${object}`,
    distinct: say`${subject} contains ${affirmed ? 'no ' : ''}duplicates`,
    isList: say`${subject} ${is} a ${link('/list')}`,
    validDimension: say`${subject} ${is} a ${link('valid dimension')}`,
    // Prose has no wording for `between`. The planner has rewritten the other four by now.
    between: null,
    all: null,
    any: null,
    floorDiv: null,
    ceilDiv: null,
  };
  const parts = wordings[name];
  if (!parts) throw unworded(node, `\`${name}\``);
  return { level: BUILTIN_LEVELS[name] ?? Level.phrase, parts };
}

/** Prefixes "a" or "an". Leading initials are pronounced as letters, so "MLOperand" takes "an". */
export function withArticle(name: string): string {
  return `${/^(?:[AEIOaeiou]|[FHLMNRSX][A-Z]|Un)/.test(name) ? 'an' : 'a'} ${name}`;
}

/** Words an expression for a step. Returns undefined if the wording of a cell will do. */
export function stepPhrase(node: Expression, scope: StepScope): Worded | undefined {
  const at = (level: number, operand: Expression): readonly Part[] => expressionWords(operand, scope, level);
  switch (node.kind) {
    case 'option':
      return { level: Level.atom, parts: [{ kind: 'argument', text: node.name }] };
    case 'literal':
      if (typeof node.value !== 'string') return undefined;
      if (!/^[\p{L}\p{N}_ .,:+/-]*$/u.test(node.value)) throw unworded(node, 'a string with such signs in it');
      return { level: Level.atom, parts: [{ kind: 'string', name: node.value, text: `"${node.value}"` }] };
    case 'member': {
      const { member, tensor } = node;
      if (member === 'value') throw unworded(node, 'the elements of an input');
      const root = rootOf(tensor);
      if (root.kind !== 'name' || !scope.isDescriptor(root.name) || member === 'size') return undefined;
      // A cell links "shape" and "rank" to their definitions for an operand. Those don't apply to a descriptor, so it
      // gets plain words.
      return { level: Level.atom, parts: say`${at(Level.atom, tensor)}'s ${member === 'type' ? 'data type' : member}` };
    }
    case 'binary': {
      const { operator, left, right } = node;
      if (operator !== '*' && operator !== '%') return undefined;
      return { level: Level.product, parts: say`${at(Level.product, left)} ${operator} ${at(Level.sign, right)}` };
    }
    case 'call':
      return { level: Level.phrase, parts: say`the result of ${callWords(node, scope)}` };
    case 'builtin':
      return builtinWords(node, scope);
    default:
      return undefined;
  }
}
