import { compare, formatNumber, isNum, type Num } from '../base/number.js';
import type { Span } from '../base/source.js';
import { TensorType } from './tensor-type.js';

/** A dimension's size. It is a string if it is a name in a call, or an expression over such names in an answer. */
export type Dimension = Num | string;

function formatDimension(size: Dimension): string {
  return typeof size === 'string' ? size : formatNumber(size);
}

/** A size that depends on the data. Steps cannot compute with it, and can only put it in an output's shape. */
export class Between<Size extends Dimension = Num> {
  constructor(
    readonly min: Size,
    readonly max: Size,
  ) {}

  toString(): string {
    return `${formatDimension(this.min)}..${formatDimension(this.max)}`;
  }
}

/** A tensor as a value in the steps. Its dimensions are exact. Only those of inputs and outputs are validated. */
export class Tensor<Size extends Dimension = Num> extends TensorType<Size> {
  /** The step that gave the tensor this shape or type. */
  readonly origin?: Span;
  /** The tensor's elements, as the call gave them. They are validated and readable only for a constant input. */
  readonly value?: Value<Size>;
  /** If a size depends on the data, `shape` holds the minimum sizes and this holds the maximum sizes. */
  readonly greatest?: readonly Size[];

  constructor(
    dataType: string,
    /** The list is stored without copying, so that `explainCall` can identify a shape's source by reference. */
    override readonly shape: readonly Size[],
    details?: Pick<Tensor<Size>, 'origin' | 'value' | 'greatest'>,
  ) {
    super(dataType, []);
    this.origin = details?.origin;
    this.value = details?.value;
    this.greatest = details?.greatest;
  }

  /** Its shape, with a range for each size that depends on the data. */
  get sizes(): readonly (Size | Between<Size>)[] {
    const { shape, greatest } = this;
    if (!greatest) return shape;
    return shape.map((min, axis) => {
      const max = greatest[axis] as Size;
      return formatDimension(min) === formatDimension(max) ? min : new Between(min, max);
    });
  }

  /** Prints the data type and the shape, without any elements. */
  override toString(): string {
    const sizes = this.sizes.map((size) => (size instanceof Between ? String(size) : formatDimension(size)));
    return String(new TensorType<string>(this.dataType, sizes));
  }
}

/** What a prose algorithm gives when it "returns failure". */
export const FAILURE: unique symbol = Symbol('failure');

/** Data types and enum values are strings. Values never change: an assignment builds a new one. */
export type Value<Size extends Dimension = Num> =
  Num | boolean | string | Tensor<Size> | Between<Size> | typeof FAILURE | readonly Value<Size>[];

export function isList<Size extends Dimension = Num>(value: Value<Size> | undefined): value is readonly Value<Size>[] {
  return Array.isArray(value);
}

/** Flattens nested lists. A value that is no list gives itself. */
export function leavesOf<Size extends Dimension>(value: Value<Size>): Value<Size>[] {
  return isList(value) ? value.flatMap(leavesOf) : [value];
}

export function valuesEqual(a: Value, b: Value): boolean {
  if (isNum(a) && isNum(b)) return compare(a, b) === 0;
  if (isList(a) && isList(b)) return a.length === b.length && a.every((item, i) => valuesEqual(item, b[i] as Value));
  if (a instanceof Tensor && b instanceof Tensor) return a.dataType === b.dataType && valuesEqual(a.sizes, b.sizes);
  if (a instanceof Between && b instanceof Between) return valuesEqual([a.min, a.max], [b.min, b.max]);
  return a === b;
}

/** Writes a value as steps do. A string is quoted unless it is one of `dataTypes`. Items past `limit` are left out. */
export function formatValue(value: Value<Dimension>, dataTypes: readonly string[] = [], limit = Infinity): string {
  const format = (part: Value<Dimension>): string => {
    if (isNum(part)) return formatNumber(part);
    if (typeof part === 'string') return dataTypes.includes(part) ? part : JSON.stringify(part);
    if (!isList(part)) return part === FAILURE ? 'failure' : String(part);
    const items: string[] = [];
    while (items.length < part.length && limit-- > 0) items.push(format(part[items.length] as Value));
    return `[${[...items, ...(items.length < part.length ? ['…'] : [])].join(', ')}]`;
  };
  return format(value);
}

/** Formats a value for a message or a trace. It truncates long lists, as 60 steps of doubling give 2^60 items. */
export const previewValue = (value: Value, dataTypes?: readonly string[]): string => formatValue(value, dataTypes, 64);

/** A call's outputs, as an example's `gives` writes them. */
export function formatOutputs(outputs: readonly Tensor<Dimension>[]): string {
  return outputs.join(', ');
}
