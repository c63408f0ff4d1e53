// Many concrete calls for an operator, made without the prover.
import { fromDouble, ratio } from '../../../src/base/number.js';
import { auditCall } from '../../../src/engine/run/audit.js';
import { castNumber, formatOf } from '../../../src/model/number-formats.js';
import { isConstant, rangeOf } from '../../../src/model/specification.js';
import { Tensor } from '../../../src/model/value.js';

const LARGEST = 2 ** 31 - 1;
const DIMENSIONS = [1, 1, 1, 2, 2, 3, 4, 6, LARGEST];
const NUMBERS = {
  uint: [0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 16, LARGEST, 2 ** 32 - 1],
  int: [-2, -1, 0, 1, 2, 3, LARGEST],
  float: [-1, 0, 0.5, 1, 2.5, 1e9],
};

const ELEMENTS = [-2, -1, -1, 0, 0, 1, 1, 2, 3, 4, ratio(1n, 2n), LARGEST, ratio(2n ** 63n - 1n), ratio(-(2n ** 63n))];

class Calls {
  constructor(spec, operator, bounds, random) {
    Object.assign(this, { spec, operator, bounds, random });
    const { minDimension, maxDimension } = spec.limits;
    this.dimensions = maxDimension === LARGEST ? DIMENSIONS : [...DIMENSIONS, minDimension, maxDimension];
  }

  /** Cuts a constant input down to a few elements, most of them those of `old`. */
  withElements({ dataType, shape }, old) {
    const { random } = this;
    const small = shape.map((size, axis) => (size <= 4 && axis === 0 ? size : 1));
    const format = formatOf(dataType, this.spec.numberFormats);
    const value = Array.from({ length: small[0] ?? 1 }, (_, at) => {
      const element = (random.chance(0.8) ? old?.value[at] : undefined) ?? random.oneOf(ELEMENTS);
      return format?.kind === 'integer' ? castNumber(element, format) : element;
    });
    return new Tensor(dataType, small, { value });
  }

  value(type) {
    const { random } = this;
    const some = (from, to, make) => Array.from({ length: random.integer(from, to) }, make);
    if (type.kind === 'tensor')
      return new Tensor(
        random.oneOf(this.spec.dataTypes),
        some(0, 4, () => random.oneOf(this.dimensions)),
      );
    if (type.kind === 'list') {
      const longest = type.item.kind === 'tensor' ? this.bounds.variadicOperands : 4;
      return some(Number(type.item.kind === 'tensor'), longest, () => this.value(type.item));
    }
    if (type.kind === 'union') return this.value(random.oneOf(type.members));
    if (type.kind === 'bool') return random.chance(0.5);
    if (type.allBits && random.chance(0.2)) return random.oneOf(rangeOf(type));
    if (type.kind in NUMBERS) return fromDouble(random.oneOf(NUMBERS[type.kind]));
    return random.oneOf(type.values ?? this.spec.dataTypes);
  }

  editList(items, shortest, longest, make, edit) {
    const { random } = this;
    const at = random.integer(0, items.length);
    if (at < items.length && random.chance(0.6)) return items.with(at, edit(items[at]));
    if (items.length < longest && random.chance(0.5)) return items.toSpliced(at, 0, make());
    return items.length > shortest ? items.toSpliced(Math.min(at, items.length - 1), 1) : items;
  }

  edit(value, type) {
    const { random, bounds } = this;
    const dimension = () => random.oneOf(this.dimensions);
    if (type.kind === 'tensor' && random.chance(0.2)) return new Tensor(random.oneOf(this.spec.dataTypes), value.shape);
    if (type.kind === 'tensor')
      return new Tensor(value.dataType, this.editList(value.shape, 0, bounds.rank, dimension, dimension));
    if (type.kind !== 'list') return this.value(type);
    const [shortest, longest] = type.item.kind === 'tensor' ? [1, bounds.variadicOperands] : [0, bounds.listLength];
    return this.editList(
      value,
      shortest,
      longest,
      () => this.value(type.item),
      (item) => this.edit(item, type.item),
    );
  }

  /** A call one to three edits away. Sometimes all operands change alike, as steps often need them to agree. */
  near({ op, args }) {
    const { random } = this;
    const next = new Map(args);
    const each = (change) => {
      const apply = (value) => (value instanceof Tensor ? change(value) : value);
      for (const [name, value] of next) next.set(name, Array.isArray(value) ? value.map(apply) : apply(value));
    };
    const together = random.integer(0, 9);
    if (together === 0) {
      const [from, to] = [random.oneOf(this.spec.dataTypes), random.oneOf(this.spec.dataTypes)];
      each((tensor) => new Tensor(tensor.dataType === from ? to : tensor.dataType, tensor.shape));
    } else if (together === 1) {
      const grow = random.chance(0.5);
      each(
        ({ dataType, shape }) => new Tensor(dataType, grow ? [1, ...shape].slice(-this.bounds.rank) : shape.slice(1)),
      );
    }
    for (let edits = random.integer(0, 3); edits > 0; edits--) {
      const { name, type, optional } = random.oneOf(this.operator.parameters);
      if (optional && next.has(name) && random.chance(0.2)) next.delete(name);
      else next.set(name, next.has(name) && random.chance(0.8) ? this.edit(next.get(name), type) : this.value(type));
    }
    for (const { name, type } of this.operator.parameters) {
      if (isConstant(type) && next.has(name)) next.set(name, this.withElements(next.get(name), args.get(name)));
    }
    return { op, args: next };
  }
}

/** Walks outward from `seeds`, staying near accepted calls, and gives each call with its audit. */
export function* bruteForce(spec, operator, bounds, seeds, count, random) {
  const calls = new Calls(spec, operator, bounds, random);
  const accepted = [];
  for (let index = 0; index < count; index++) {
    const call = seeds[index] ?? calls.near(random.oneOf(accepted.length > 0 && random.chance(0.7) ? accepted : seeds));
    const audit = auditCall(spec, operator, call);
    if (audit.outcome.kind === 'accepted') accepted.push(call);
    yield { call, audit };
  }
}
