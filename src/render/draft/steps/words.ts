// Words the values and conditions of steps in Bikeshed's markup. Unlike a cell, a step can link to terms of the Infra
// standard and of the document, and it negates a clause at the verb ("is not").

import { Level, partsAt, type Scope, type Worded, wordingOf } from '../../../english/expression-words.js';
import { type Part, text } from '../../../english/word-parts.js';
import { FindingError, newFinding } from '../../../findings/finding.js';
import type { BuiltinName } from '../../../model/builtins.js';
import type { Specification } from '../../../model/specification.js';
import { type BinaryOperator, type Expression, type ExpressionOf, operandsOf, rootOf } from '../../../model/steps.js';
import { bikeshedMarkup } from '../../bikeshed/markup.js';
import { type Family, inSeries, type Names, withArticle } from '../declarations.js';
import type { Algorithms, SharedAlgorithm } from './algorithms.js';
import type { Planner } from './plan.js';

export interface StepsContext {
  readonly spec: Specification;
  readonly names: Names;
  readonly algorithms: Algorithms;
  /** The operators whose steps these are. A shared algorithm has none. */
  readonly family?: Family;
}

/** The words after "is" or "is not" for each kind of test. The second operand follows them, if the test has one. */
const PREDICATES: Partial<Record<BinaryOperator | BuiltinName | Expression['kind'], string>> = {
  '<': 'less than',
  '<=': 'less than or equal to',
  '>': 'greater than',
  '>=': 'greater than or equal to',
  broadcastable: '[=bidirectionally broadcastable=] to',
  broadcastsTo: '[=unidirectionally broadcastable=] to',
  blockBroadcastsTo: '[=blockwise broadcastable=] to',
  isList: 'a [=/list=]',
  validDimension: 'a [=valid dimension=]',
  failed: 'failure',
};

/** Refuses a definition that prose can't express. `remedy` says how to change the definition, if that would help. */
export function refusal({ span }: Pick<Expression, 'span'>, problem: string, remedy?: string): FindingError {
  const advice = `${remedy ? `${remedy}, or write` : 'Write'} this section by hand.`;
  return new FindingError(newFinding('not-drafted', span, `${problem}. ${advice}`));
}

/** The words that follow an optional argument where it is passed on or tested. */
export function provisoFor(isOption: boolean): string {
  return isOption ? ' (if it [=map/exists=])' : ' (if it is given)';
}

export const optionWords = (name: string, { operators: [{ options }] }: Family): string =>
  `|${options?.name}|.{{${options?.dictionary}/${name}}}`;

const marked = (level: number, markup: string): Worded => ({ level, parts: [text(markup)] });

export class StepWords {
  private readonly scope: Scope;

  /** `read` holds the variables that some step reads, since Bikeshed warns of any other that is not marked. */
  constructor(
    private readonly context: StepsContext,
    private readonly planner: Planner,
    private readonly read: ReadonlySet<string>,
  ) {
    const named: Scope['named'] = (name) => text(this.variable(name));
    this.scope = { dataTypes: context.spec.dataTypes, named, own: (node) => this.own(node) };
  }

  variable(name: string): string {
    return this.read.has(name) ? `|${name}|` : `<var ignore>${name}</var>`;
  }

  value(node: Expression, level: number = Level.phrase): string {
    return this.markup(partsAt(level, wordingOf(node, this.scope)));
  }

  private markup(parts: readonly Part[]): string {
    const { links } = this.context.spec;
    return parts.map((part) => (part.kind === 'text' ? part.text : bikeshedMarkup([part], links))).join('');
  }

  /** Words a condition, which is one or more clauses, or a boolean value. */
  condition(node: Expression): string {
    if (node.kind === 'binary' && (node.operator === 'and' || node.operator === 'or'))
      return `${this.condition(node.left)} ${node.operator} ${this.condition(node.right)}`;
    const [subject, predicate] = this.clause(node);
    return `${subject.kind === 'call' ? this.call(subject) : this.value(subject, Level.noun)} ${predicate}`;
  }

  /** Gives the subject of a single test and the words that follow it, which deny the test unless it is `affirmed`. */
  clause(node: Expression, affirmed = true): [subject: Expression, predicate: string] {
    const [first = node, second = node] = operandsOf(node);
    const is = affirmed ? 'is' : 'is not';
    const does = (scope: string, verb: string): string =>
      affirmed ? `[=${scope}/${verb}s=]` : `does not [=${scope}/${verb}=]`;
    const noun = (operand: Expression): string => this.value(operand, Level.noun);
    const operation = node.kind === 'builtin' ? node.name : node.kind === 'binary' && node.operator;
    const predicate = PREDICATES[operation || node.kind];
    if (predicate) return [first, `${is} ${predicate}${second === node ? '' : ` ${noun(second)}`}`];
    if (node.kind === 'unary') return this.clause(first, !affirmed);
    if (node.kind === 'call') return [node, `returns ${affirmed}`];
    if (node.kind === 'given') return [first, first.kind === 'option' ? does('map', 'exist') : `${is} given`];
    if (operation === 'in' && second.kind === 'list') return [first, `${is} one of ${noun(second)}`];
    if (operation === 'in') return [second, `${does('list', 'contain')} ${noun(first)}`];
    if (operation === '==' || operation === '!=')
      return this.equality(first, operation === '==' ? 'is' : 'is not', second);
    if (operation === 'distinct') return [first, `contains ${affirmed ? 'no ' : ''}duplicates`];
    if (node.kind !== 'allows') return [node, `is ${affirmed}`];
    const cell = `[=/allowed ${node.column === 'types' ? 'data types' : 'ranks'}=]`;
    return [first, `${is} one of its ${cell} (according to [this table](#${this.context.family?.table.id}))`];
  }

  private equality(left: Expression, is: string, right: Expression): [subject: Expression, predicate: string] {
    const isZero = right.kind === 'literal' && right.value === 0;
    if (isZero && left.kind === 'binary' && left.operator === '%')
      return [left.left, `${is} a multiple of ${this.value(left.right, Level.noun)}`];
    if (isZero && left.kind === 'builtin' && left.name === 'size')
      return [left.args[0] as Expression, `[=list/${is} empty=]`];
    return [left, `${is} ${right.kind === 'literal' ? '' : 'equal to '}${this.value(right, Level.noun)}`];
  }

  isOfDescriptor(node: Expression): boolean {
    const root = rootOf(node);
    return root.kind === 'name' && this.planner.descriptors.has(root.name);
  }

  private call({ routine, args }: ExpressionOf<'call'>): string {
    const { verb, object, preposition } = this.context.algorithms.all.get(routine) as SharedAlgorithm;
    const name = `[=${verb.replace(/e?$/, 'ing')} ${object}=]`;
    const proviso = (arg: Expression): string => (this.planner.absentOptions.has(arg) ? provisoFor(true) : '');
    const passed = args.map((arg) => this.value(arg, Level.sum) + proviso(arg));
    return args.length > 0 ? `${name} ${preposition} ${inSeries(passed)}` : name;
  }

  /** A string links to its enum if exactly one of the section's enums, or the enum of data types, contains it. */
  private string(node: Expression, value: string): string {
    if (!/^[\p{L}\p{N}_ .,:+/-]*$/u.test(value))
      throw refusal(node, 'Steps in prose have no words for a string with such signs in it');
    const { spec, names, family } = this.context;
    const enums = [...(family?.enums.values() ?? []), [{ name: names.dataType, values: spec.dataTypes }]].flat();
    const [owner, rival] = enums.filter(({ values }) => values.includes(value));
    return owner && !rival && /^[\w.-]+$/.test(value) ? `{{${owner.name}/"${value}"}}` : `"${value}"`;
  }

  /** Words a value for a step. Returns undefined if the wording of a cell will do. */
  private own(node: Expression): Worded | undefined {
    if (node.kind === 'call') return marked(Level.phrase, `the result of ${this.call(node)}`);
    if (node.kind === 'builtin' && node.name !== 'size') return this.builtin(node);
    if (node.kind === 'option') return marked(Level.atom, optionWords(node.name, this.context.family as Family));
    if (node.kind === 'literal' && typeof node.value === 'string')
      return marked(Level.atom, this.string(node, node.value));
    if (node.kind === 'binary' && (node.operator === '*' || node.operator === '%')) {
      const { operator, left, right } = node;
      return marked(Level.product, `${this.value(left, Level.product)} ${operator} ${this.value(right, Level.sign)}`);
    }
    if (node.kind !== 'member') return undefined;
    const { member, tensor } = node;
    if (member === 'value') throw refusal(node, 'Steps in prose have no words for the elements of an input');
    if (!this.isOfDescriptor(tensor) || member === 'size') return undefined;
    // A cell links "shape" and "rank" to their definitions for an operand, which don't apply to a descriptor.
    return marked(Level.atom, `${this.value(tensor, Level.atom)}'s ${member === 'type' ? 'data type' : member}`);
  }

  private builtin(node: ExpressionOf<'builtin'>): Worded {
    const { name, args } = node;
    const worded = args.map((arg) => wordingOf(arg, this.scope));
    const at = (level: number): string[] => worded.map((arg) => this.markup(partsAt(level, arg)));
    const [[first, second], sums] = [at(Level.atom), at(Level.sum)];
    if (name === 'floor' || name === 'ceil') return marked(Level.atom, `${name}( ${at(Level.phrase)[0]} )`);
    if (name === 'sum' || name === 'product') return marked(Level.noun, `the ${name} of the items of ${first}`);
    // A bracket right after an algorithm's name would be parsed as its whole argument list, so "given" comes between.
    const resultOf = (term: string, direct: string): string =>
      `the result of [=${term}=] ${direct.startsWith('(') ? `given ${inSeries(sums)}` : direct}`;
    const compared = second ? inSeries(sums) : `the items of ${first}`;
    // Prose has no wording for `between`. The planner has rewritten the other built-ins that are not here.
    const wordings: Partial<Record<BuiltinName, string>> = {
      take: `the first ${second} items of ${first}`,
      drop: `the items of ${first} from index ${sums[1]} onward`,
      slice: `the items of ${first} from index ${second} to ${sums[2]}, exclusive`,
      repeat: `a [=/list=] of ${second} copies of ${first}`,
      indexOf: `the index of ${second} in ${first}`,
      concat: `the concatenation of ${inSeries(sums)}`,
      reverse: `a [=list/clone=] of ${first}, in reverse order`,
      range: `[=the range=] ${second ? '' : '0 to '}${sums.join(' to ')}, exclusive`,
      max: `the maximum of ${compared}`,
      min: `the minimum of ${compared}`,
      largest: `the largest finite value representable by ${first}`,
      cast: resultOf('casting', `${first} to ${second}`),
      tensor: `the result of [=creating ${withArticle(this.context.names.descriptor)}=] given ${inSeries(sums)}`,
      broadcast: resultOf('bidirectionally broadcasting', inSeries(sums)),
    };
    if (!wordings[name]) throw refusal(node, `Steps in prose have no words for \`${name}\``);
    return marked(Level.phrase, wordings[name]);
  }
}
