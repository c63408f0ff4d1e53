// Defines the kinds of value that a call's arguments can have. Each kind is a condition on symbolic values, so the
// solver can be asked for it. On the constant values of a concrete call, the same condition folds to true or false.
import { enumValues, isOperand, type ParameterType } from '../../model/specification.js';
import { listedTypes, rowNamed, sourceOf } from '../../model/table.js';
import type { CallSpace, Question } from '../prove/calls.js';
import { allowedRanks, integersFrom } from '../prove/witnesses.js';
import { add } from '../solver/linear.js';
import { all, any, atMost, below, equal, not, pick } from '../solver/logic.js';
import type { Strings } from '../solver/strings.js';
import { constant, FALSE, ONE, type Term, TRUE, ZERO } from '../solver/term.js';
import { typeNamed } from '../symbolic/cells.js';
import { areEqual, type Bindings, everyItem, type List, listOf, type Symbolic, termAt } from '../symbolic/values.js';

/**
 * The group decides which other kinds a kind is paired with. A `call` kind describes the whole call, and a `choice` is
 * an enum value, a boolean, or whether an argument is given. An `edge` is a value that may hide the effect of other
 * arguments, as a kernel of size 1 hides a dilation.
 */
export type Group = 'call' | 'choice' | 'value' | 'edge' | 'type' | 'rank' | 'relation';

/** What a kind describes: an argument, an item of a variadic one, or the first output. */
interface Subject {
  readonly name: string;
  readonly given: Term;
}

/** An operand's shape, a list of numbers, or a single number as a list of one. */
interface Sequence extends Subject {
  readonly list: List;
}

type Visit = (subject: string, description: string, group: Group, holds: Question) => void;

/** Only this many operands and lists are related to each other, as the number of relations grows quadratically. */
const MAX_RELATED = 4;
const TWO = constant(2);

function some(list: List, test: (item: Term, index: number) => Term): Term {
  return not(everyItem(list, (item, index) => ('term' in item ? not(test(item.term, index)) : TRUE)));
}

/** The condition that a list has more than one item, and that all of them pass `test`. */
function several(list: List, test: (item: Term) => Term): Term {
  return all([below(ONE, list.length), not(some(list, (item) => not(test(item))))]);
}

/** Lists the distances from the end at which all these sequences may have an item, up to the last four items. */
function backsOf(...sequences: Sequence[]): number[] {
  return integersFrom(0, Math.min(4, ...sequences.map(({ list }) => list.length.hi)) - 1);
}

/** Returns the item that is `back` places before the last, or 0 where the list is too short. */
function fromEnd({ list }: Sequence, back: number): Term {
  let item = ZERO;
  for (let length = Math.max(list.length.lo, back + 1); length <= list.length.hi; length++) {
    item = pick(equal(list.length, constant(length)), termAt(list, length - 1 - back) ?? ZERO, item);
  }
  return item;
}

/** The condition that two items pass `test` when the sequences are lined up at their ends, as in a broadcast. */
function aligned(a: Sequence, b: Sequence, test: (x: Term, y: Term) => Term): Question {
  return () => any(backsOf(a, b).map((back) => test(fromEnd(a, back), fromEnd(b, back))));
}

const exceeds = (x: Term, y: Term): Term => all([below(ONE, y), below(y, x)]);
const stretches = (x: Term, y: Term): Term => all([equal(x, ONE), below(ONE, y)]);
const isLonger = (a: Sequence, b: Sequence): Term => below(b.list.length, a.list.length);

/** Maps each argument whose data type a caller chooses to the types that the table allows it. */
export function typeChoices({ operator: { table, parameters }, universe }: CallSpace): Map<string, readonly string[]> {
  const choices = new Map<string, readonly string[]>();
  for (const parameter of parameters.filter((each) => isOperand(each) || each.type.kind === 'dataType')) {
    const row = rowNamed(table, parameter.name) ?? table?.typedAttributes?.find(({ name }) => name === parameter.name);
    if (table && row && (sourceOf(table, row, 'types') ?? row) !== row) continue;
    choices.set(parameter.name, (table && row && listedTypes(row.types, table)) ?? universe.dataTypes);
  }
  return choices;
}

/** Visits the kinds of value of one call, or of all the calls on a path. */
export class KindVisitor {
  private readonly operands: Sequence[] = [];
  private readonly numbers: Sequence[] = [];

  constructor(
    private readonly space: CallSpace,
    private readonly strings: Strings,
    private readonly visit: Visit,
  ) {}

  call(args: Bindings, output: Symbolic | undefined): void {
    const { operator, universe } = this.space;
    const parameters = operator.parameters.filter(({ name }) => !universe.ignoredArguments.includes(name));
    const options = parameters.filter(({ optional }) => optional).map(({ name }) => args.get(name)?.given ?? FALSE);
    this.visit('the call', 'accepted', 'call', () => TRUE);
    if (options.length > 0) this.visit('the options', 'all left out', 'call', () => not(any(options)));
    if (options.length > 0) this.visit('the options', 'all given', 'call', () => all(options));
    for (const { name, type, optional } of parameters) {
      const { given = FALSE, value } = args.get(name) ?? {};
      if (optional) this.visit(name, 'left out', 'choice', () => not(given));
      if (optional) this.visit(name, 'given', 'choice', () => given);
      if (value) this.argument({ name, given }, value, type);
    }
    for (const [name, types] of typeChoices(this.space)) {
      const { given = FALSE, type: code } = typeNamed(name, { args }) ?? {};
      if (code) for (const type of types) this.kind({ name, given }, type, 'type', () => this.is(code, type));
    }
    if (output?.kind === 'tensor') this.relateOperands({ name: 'the output', given: TRUE, list: output.shape });
    for (const sequence of this.numbers) this.relateNumbers(sequence);
  }

  private kind({ name, given }: Subject, description: string, group: Group, holds: Question): void {
    this.visit(name, description, group, given.lo === 1 ? holds : () => all([given, holds()]));
  }

  private relation(a: Subject, description: string, b: Subject, holds: Question, group: Group = 'relation'): void {
    this.kind(a, `${description} ${b.name}`, group, () => all([b.given, holds()]));
  }

  private is(code: Term, text: string): Term {
    return equal(code, constant(this.strings.codeOf(text)));
  }

  private hasOneRank({ name }: Subject): boolean {
    const row = rowNamed(this.space.operator.table, name);
    const [only, other] = row ? allowedRanks(this.space.operator, row) : [];
    return only !== undefined && only[0] === only[1] && !other;
  }

  private argument(subject: Subject, value: Symbolic, type: ParameterType): void {
    const { name, given } = subject;
    const list = value.kind === 'list' ? value : listOf([value]);
    if (value.kind === 'list') {
      this.kind(subject, 'empty', 'edge', () => equal(list.length, ZERO));
      this.kind(subject, 'one item', 'edge', () => equal(list.length, ONE));
      this.kind(subject, 'more than two items', 'value', () => below(TWO, list.length));
    }
    for (const text of enumValues(type)) {
      if (!list.numeric) this.kind(subject, `"${text}"`, 'choice', () => some(list, (code) => this.is(code, text)));
    }
    if (value.kind === 'boolean') {
      this.kind(subject, 'true', 'choice', () => value.term);
      this.kind(subject, 'false', 'choice', () => not(value.term));
    } else if (value.kind === 'tensor') {
      if (value.elements?.dataType === undefined) this.operand({ name, given, list: value.shape });
      else this.argument(subject, value.elements.list, { kind: 'int' });
    } else if (list.at(0)?.kind === 'number') {
      const sequence = { name, given, list };
      this.number(sequence);
      if ((type.kind === 'list' ? type.item : type).kind !== 'float') this.numbers.push(sequence);
    } else if (list.at(0)?.kind === 'tensor') {
      for (const at of integersFrom(0, Math.min(list.length.lo - 1, 2))) {
        this.argument({ name: `${name}[${at}]`, given }, list.at(at) as Symbolic, type);
      }
    }
  }

  private operand(operand: Sequence): void {
    const { list } = operand;
    const hasSize = (size: Term): Term => some(list, (own) => equal(own, size));
    const hasRank = (rank: number): Term => equal(list.length, constant(rank));
    const endsInOne = (end: Term): Term => all([below(ONE, list.length), equal(end, ONE)]);
    this.operands.push(operand);
    this.kind(operand, 'a scalar', 'edge', () => hasRank(0));
    this.kind(operand, 'a size of 0', 'edge', () => hasSize(ZERO));
    this.kind(operand, 'a size of 1', 'edge', () => hasSize(ONE));
    this.kind(operand, 'all sizes above 1', 'value', () => not(any([hasRank(0), hasSize(ZERO), hasSize(ONE)])));
    this.kind(operand, 'a first size of 1', 'relation', () => endsInOne(termAt(list, 0) ?? ZERO));
    this.kind(operand, 'a last size of 1', 'relation', () => endsInOne(fromEnd(operand, 0)));
    this.kind(operand, 'only sizes of 1', 'relation', () => several(list, (size) => equal(size, ONE)));
    for (const rank of this.hasOneRank(operand) ? [] : integersFrom(1, this.space.bounds.rank)) {
      this.kind(operand, `rank ${rank}`, 'rank', () => hasRank(rank));
    }
  }

  private number(sequence: Sequence): void {
    const { list } = sequence;
    const kind = (description: string, group: Group, test: (item: Term, index: number) => Term): void =>
      this.kind(sequence, description, group, () => some(list, test));
    const afterAnother = (description: string, group: Group, test: (before: Term, item: Term) => Term): void =>
      kind(description, group, (item, at) => (at > 0 ? test(termAt(list, at - 1) as Term, item) : FALSE));
    kind('more than 1', 'value', (item) => below(ONE, item));
    kind('negative', 'value', (item) => below(item, ZERO));
    kind('0', 'edge', (item) => equal(item, ZERO));
    kind('1', 'edge', (item) => equal(item, ONE));
    kind('between 0 and 1', 'value', (item) => all([below(ZERO, item), below(item, ONE)]));
    kind('between 1 and 2', 'relation', (item) => all([below(ONE, item), below(item, TWO)]));
    if (list.length.hi < 2) return;
    this.kind(sequence, 'all more than 1', 'value', () => several(list, (item) => below(ONE, item)));
    afterAnother('above the one before', 'value', below);
    afterAnother('below the one before', 'value', (before, item) => below(item, before));
    afterAnother('equal to the one before', 'relation', equal);
  }

  private relateOperands(output: Sequence): void {
    const operands = this.operands.slice(0, MAX_RELATED);
    this.kind(output, 'a scalar', 'relation', () => equal(output.list.length, ZERO));
    this.kind(output, 'a size of 1', 'relation', () => some(output.list, (size) => equal(size, ONE)));
    // An empty output hides what the arguments do to its sizes.
    this.kind(output, 'all sizes above 1', 'value', () => not(some(output.list, (size) => atMost(size, ONE))));
    for (const a of operands) {
      const others = operands.filter((b) => b !== a);
      this.relation(a, 'the shape of', output, () => areEqual(a.list, output.list));
      for (const b of others) {
        this.relation(a, 'a size above that of', b, aligned(a, b, exceeds));
        // Operands that each have one rank are seldom broadcast, and the order of their ranks can't vary.
        const group = this.hasOneRank(a) && this.hasOneRank(b) ? 'relation' : 'value';
        this.relation(a, 'a size of 1 against a larger one of', b, aligned(a, b, stretches), group);
        if (group === 'value') this.relation(a, 'a rank above that of', b, () => isLonger(a, b), group);
      }
      this.relation(a, 'a size of 1 against a larger one of', output, aligned(a, output, stretches));
      this.relation(a, 'a rank below that of', output, () => isLonger(output, a));
      const isAdded = (at: number): Term => below(add(a.list.length, constant(at)), output.list.length);
      const addsMore = (): Term => some(output.list, (size, at) => all([isAdded(at), not(equal(size, ONE))]));
      this.relation(a, 'only leading sizes of 1 added in', output, () => all([isAdded(0), not(addsMore())]));
      if (others.length < 2) continue;
      const isAlone = (back: number): Term =>
        all([below(ONE, fromEnd(a, back)), ...others.map((b) => atMost(fromEnd(b, back), ONE))]);
      this.kind(a, 'the only size above 1 on some axis', 'relation', () => any(backsOf(a).map(isAlone)));
      this.kind(a, 'the highest rank', 'relation', () => all(others.map((b) => isLonger(a, b))));
    }
  }

  private relateNumbers(a: Sequence): void {
    const others = [...this.operands.slice(0, 2), ...this.numbers.filter((b) => b !== a).slice(0, MAX_RELATED)];
    for (const b of others) this.relation(a, 'above', b, aligned(a, b, exceeds));
    const [first] = this.operands;
    if (!first) return;
    const rank = first.list.length;
    const ofAxes = (description: string, holds: Question): void =>
      this.relation(a, description, first, () => all([below(ONE, rank), holds()]));
    ofAxes('the last axis of', () => some(a.list, (item) => equal(add(item, ONE), rank)));
    ofAxes('the lowest negative axis of', () => some(a.list, (item) => equal(add(item, rank), ZERO)));
    ofAxes('one for each axis of', () => equal(a.list.length, rank));
    ofAxes('a size of', () => some(first.list, (size) => all([below(ONE, size), equal(size, fromEnd(a, 0))])));
  }
}
