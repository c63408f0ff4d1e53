import { compare, isNum, multiply, type Num, toDouble } from '../../base/number.js';
import type { Call } from '../../model/call.js';
import { elementRange } from '../../model/number-formats.js';
import type { Bounds } from '../../model/report.js';
import type { Operator, Parameter, ParameterType, Universe } from '../../model/specification.js';
import { isConstant, rangeOf } from '../../model/specification.js';
import { FAILURE, isList, Tensor, type Value, valuesEqual } from '../../model/value.js';
import { isNumeric, isOfType } from '../run/arguments.js';
import { product } from '../solver/arithmetic.js';
import { nearestZero, type Suggest, valuesFor } from '../solver/candidates.js';
import { valueAt } from '../solver/exact-bounds.js';
import { all, among, atMost } from '../solver/logic.js';
import { constant, type Term, TRUE } from '../solver/term.js';
import type { Path } from './path.js';
import type { Binding, Elements, List, Operand, Scalar, Symbolic } from './values.js';
import { always, booleanOf, fromValue, listOf, merge, numberOf, paddedItems, stringOf } from './values.js';

/** Strings are encoded as integers. An unrestricted string ranges over this many codes, more than any source needs. */
const STRING_CODES = 2 ** 31;

/** The budget that each list argument costs. Without this charge, deeply nested lists could fill the memory. */
const STEPS_PER_LIST = 200;

/** With more operands than this, all but the first and the last share their variables, so that thousands are cheap. */
const MAX_DISTINCT_OPERANDS = 24;

/** What a variable stands for. `size` is a rank, a list's length, or whether an argument is given. */
type Role = 'size' | 'dimension' | 'type' | 'choice' | 'number' | 'text';

/** Builds lists of unbounded length, for the proof for all ranks. */
export interface ListMaker {
  shape(dimension: () => Term): List;
  list(item: ParameterType, declare: () => Symbolic): List;
  /** Builds a variadic input. If it builds none, the number of operands stays bounded. */
  operands(declare: () => Symbolic): List | undefined;
}

/** All calls of one operator within some bounds. */
export interface Space {
  readonly universe: Universe;
  readonly operator: Operator;
  readonly bounds: Bounds;
  /** The arguments for which omitting one may differ from passing its default, so both cases are explored. */
  readonly explicit?: ReadonlySet<string>;
}

export function takesOperands({ type }: Parameter): boolean {
  return type.kind === 'list' && type.item.kind === 'tensor';
}

/** Solver variables for an operator's arguments. Together they represent every call within the bounds. */
export class Unknowns {
  /** The arguments as the caller passes them, without defaults. */
  readonly given = new Map<string, Binding>();
  /** The role of each variable created so far. The variable for a list item is created when the item is first read. */
  readonly roles = new Map<Term, Role>();
  private readonly operands: Operand[] = [];

  constructor(
    readonly path: Path,
    readonly space: Space,
    private readonly lists?: ListMaker,
  ) {
    for (const parameter of space.operator.parameters) {
      const mayLack = parameter.optional && !this.coversDefault(parameter);
      const given = mayLack ? this.variable('size', 0, 1) : TRUE;
      if (mayLack) given.preferred = 0;
      // Declaring a union or a variadic input forks the path, so that is skipped where the argument is absent.
      const absent = mayLack && (parameter.type.kind === 'union' || takesOperands(parameter)) && !path.decide(given);
      if (!absent) this.given.set(parameter.name, { given, value: this.declare(parameter.type, parameter.default) });
    }
  }

  /** The arguments as the steps see them, with the defaults of this operator filled in. */
  bind({ parameters }: Operator = this.space.operator): Map<string, Binding> {
    const args = new Map<string, Binding>();
    for (const { name, default: usual } of parameters) {
      const argument = this.given.get(name);
      if (usual !== undefined && argument?.given !== TRUE) {
        const fallback = fromValue(usual, this.path.store.strings);
        const merged = argument ? merge(argument.given, argument.value, fallback) : fallback;
        args.set(name, always(merged ?? (argument && this.path.decide(argument.given) ? argument.value : fallback)));
      } else if (argument) args.set(name, argument);
    }
    return args;
  }

  /** The condition that no input exceeds the element limit. It is non-linear and slow, so it is a last resort. */
  withinElementLimit(): Term {
    const limits = this.operands.flatMap(({ shape, elements }) => {
      const count = product(paddedItems(shape, constant(1)));
      const most = [this.space.universe.limits.maxElements, ...(elements ? [this.space.bounds.listLength] : [])];
      return most.map((limit) => atMost(count, constant(limit)));
    });
    return all(limits);
  }

  /** Builds a concrete call from the values that the solver has left for the variables. */
  call(suggest?: Suggest): Call {
    const args = new Map<string, Value>();
    for (const { name, default: usual } of this.space.operator.parameters) {
      const argument = this.given.get(name);
      if (!argument || this.fix(argument.given, suggest) === 0) continue;
      const value = this.read(argument.value, suggest);
      const isImplied = argument.given === TRUE && usual !== undefined && valuesEqual(value, usual);
      if (!isImplied) args.set(name, value);
    }
    return { op: this.space.operator.name, args };
  }

  /** Whether the argument can be modelled as always present, since passing its default equals omitting it. */
  private coversDefault({ name, type, default: value }: Parameter): boolean {
    if (value === undefined || this.space.explicit?.has(name)) return false;
    const isShort = (part: Value): boolean =>
      !isList(part) || (part.length <= this.space.bounds.listLength && part.every(isShort));
    return isShort(value) && isOfType(value, type, this.space.universe);
  }

  private variable(role: Role, lo: Num, hi: Num, id?: number, integer = true): Term {
    const term = this.path.store.variable(lo, hi, integer, id);
    this.roles.set(term, role);
    return term;
  }

  private declare(type: ParameterType, usual: Value | undefined): Symbolic {
    if (type.kind === 'tensor') return this.operand(type);
    if (type.kind === 'list') return this.list(type, isList(usual) ? usual : undefined);
    if (type.kind !== 'union') return this.scalar(type, usual);
    const member = this.path.choose(this.path.store.variable(0, type.members.length - 1));
    return this.declare(type.members[member] as ParameterType, usual);
  }

  private scalar(type: ParameterType, usual: Value | undefined, id?: number): Symbolic {
    const { store } = this.path;
    const { MAX_VALUE } = Number;
    let value: Scalar;
    if (type.kind === 'uint' || type.kind === 'int') value = numberOf(this.variable('number', ...rangeOf(type), id));
    else if (type.kind === 'float') value = numberOf(this.variable('number', -MAX_VALUE, MAX_VALUE, id, false));
    else if (type.kind === 'bool') value = booleanOf(this.variable('choice', 0, 1, id));
    else if (type.kind === 'enum') {
      const codes = type.values.map((text) => store.strings.codeOf(text));
      value = stringOf(this.variable('choice', Math.min(...codes), Math.max(...codes), id));
      store.assume(among(value.term, codes));
    } else if (type.kind === 'dataType') value = stringOf(this.dataType(id));
    else value = stringOf(this.variable('text', 0, STRING_CODES, id));
    if (typeof usual === 'string') value.term.preferred = store.strings.codeOf(usual);
    else if (typeof usual === 'boolean' || isNum(usual)) value.term.preferred = isNum(usual) ? toDouble(usual) : +usual;
    return value;
  }

  private dataType(id?: number): Term {
    return this.variable('type', 0, this.space.universe.dataTypes.length - 1, id);
  }

  private numbers(longest: number, make: (id: number, index: number) => Symbolic): List {
    const length = this.variable('size', 0, longest);
    length.isLength = true;
    const firstId = this.path.store.reserve(longest);
    const items: Symbolic[] = [];
    const at = (index: number): Symbolic | undefined => {
      if (index < longest) items[index] ??= make(firstId + index, index);
      return items[index];
    };
    return { kind: 'list', length, numeric: true, at };
  }

  /** Declares a constant input's elements. Each is created on first use, once the data type has fixed its range. */
  private elements(): Elements {
    const element = (id?: number): Symbolic => {
      const format = elements.dataType === undefined ? undefined : this.path.store.strings.formatOf(elements.dataType);
      return numberOf(this.variable('number', ...elementRange(format), id, format?.kind === 'integer'));
    };
    const elements: { list: List; dataType?: number } = { list: listOf([]) };
    elements.list = this.lists?.list({ kind: 'float' }, element) ?? this.numbers(this.space.bounds.listLength, element);
    return elements;
  }

  private operand(declared: ParameterType): Operand {
    const { minDimension, maxDimension, maxElements } = this.space.universe.limits;
    // The element limit bounds each dimension only if none can be 0, since a 0 makes the product 0.
    const productLimit = minDimension > 0 ? { max: maxElements } : undefined;
    const type = this.dataType();
    const largest = productLimit && compare(maxElements, maxDimension) < 0 ? maxElements : maxDimension;
    const dimension = (id?: number): Term => {
      const term = this.variable('dimension', minDimension, largest, id);
      term.productLimit = productLimit;
      return term;
    };
    const shape = this.lists?.shape(dimension) ?? this.numbers(this.space.bounds.rank, (id) => numberOf(dimension(id)));
    const elements = isConstant(declared) ? this.elements() : undefined;
    const operand: Operand = { kind: 'tensor', type, shape: { ...shape, maxProduct: maxElements }, elements };
    this.operands.push(operand);
    return operand;
  }

  private variadic(item: ParameterType, mayBeEmpty = false): List {
    const { path, lists } = this;
    const { variadicOperands, moreOperands = [] } = this.space.bounds;
    if (mayBeEmpty && !path.decide(path.store.variable(0, 1))) return listOf([]);
    const anyCount = lists?.operands(() => this.operand(item));
    if (anyCount) return anyCount;
    const choice = path.choose(path.store.variable(1, variadicOperands + moreOperands.length));
    const count = moreOperands[choice - variadicOperands - 1] ?? choice;
    const operands: Operand[] = [];
    for (let at = 0; at < count; at++) {
      const repeats = count > MAX_DISTINCT_OPERANDS && at > 1 && at < count - 1;
      operands.push(repeats ? (operands[1] as Operand) : this.operand(item));
    }
    return listOf(operands);
  }

  private list({ item, mayBeEmpty }: ParameterType & { kind: 'list' }, usual: readonly Value[] | undefined): List {
    const { listLength } = this.space.bounds;
    this.path.store.budget.spend(STEPS_PER_LIST);
    if (item.kind === 'tensor') return this.variadic(item, mayBeEmpty);
    if (this.lists) return this.lists.list(item, () => this.declare(item, undefined));
    const declared = (): Symbolic[] => Array.from({ length: listLength }, (_, at) => this.declare(item, usual?.[at]));
    const list = isNumeric(item)
      ? this.numbers(listLength, (id, index) => this.scalar(item, usual?.[index], id))
      : listOf(declared(), this.variable('size', 0, listLength));
    list.length.preferred = usual?.length;
    return list;
  }

  /** Picks a value for a variable. With `suggest`, it records the choice, so that later suggestions agree with it. */
  private fix(variable: Term, suggest: Suggest | undefined): number {
    if (variable.lo === variable.hi) return variable.lo;
    const value = valuesFor(variable, suggest)[0] ?? nearestZero(variable);
    if (suggest) this.path.store.restrict(variable, value, value);
    return value;
  }

  private read(value: Symbolic, suggest: Suggest | undefined): Value {
    const { strings } = this.path.store;
    if (value.kind === 'list') {
      const length = this.fix(value.length, suggest);
      return Array.from({ length }, (_, at) => this.read(value.at(at) as Symbolic, suggest));
    }
    if (value.kind === 'tensor') {
      const dataType = strings.textOf(this.fix(value.type, suggest));
      const shape = this.read(value.shape, suggest) as Num[];
      const elements = value.elements && this.readElements(value.elements, shape, suggest);
      return new Tensor(dataType, shape, { value: elements });
    }
    if (!('term' in value)) return FAILURE;
    const number = this.fix(value.term, suggest);
    if (value.kind === 'string') return strings.textOf(number);
    return value.kind === 'boolean' ? number === 1 : valueAt(value.term, number);
  }

  /**
   * Gives a constant input's elements. If the call was rejected before they were constrained, they are zeros, cut off
   * at the bound on list length.
   */
  private readElements({ list, dataType }: Elements, shape: readonly Num[], suggest: Suggest | undefined): Value {
    if (dataType !== undefined) return this.read(list, suggest);
    const count = toDouble(shape.reduce<Num>(multiply, 1));
    return Array.from({ length: Math.min(count, this.space.bounds.listLength) }, () => 0);
  }
}
