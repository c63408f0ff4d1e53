import type { SizeRange, TensorData } from '../base/public-data.js';

/** Brackets an expression, unless it is a product of names, numbers and plain calls. */
function asFactor(expression: string): string {
  return /^\w+( \* \w+)*$/.test(expression.replace(/(?<=\w)\([^()]*\)/g, '')) ? expression : `(${expression})`;
}

function isRange(dimension: unknown): dimension is SizeRange {
  return typeof dimension === 'object' && dimension !== null && 'max' in dimension;
}

/**
 * A data type and a shape, written `float32[2,3]`. A scalar has the empty shape: `float32[]`. In a
 * `TensorType<number | string>`, a dimension may be a name or an expression over names.
 */
export class TensorType<Dimension = number> implements TensorData<Dimension> {
  readonly dataType: string;
  readonly shape: readonly Dimension[];

  constructor(dataType: string, shape: readonly Dimension[]) {
    this.dataType = dataType;
    this.shape = [...shape];
  }

  static scalar(dataType: string): TensorType {
    return new TensorType(dataType, []);
  }

  /** @throws SyntaxError if the text is not of the form `float32[2,3]`. */
  static parse(text: string): TensorType {
    const [, dataType, inside] = /^([A-Za-z_]\w*)\s*\[([^\]]*)\]$/.exec(text.trim()) ?? [];
    const dimensions = inside?.trim() ? inside.split(',').map((part) => part.trim()) : [];
    if (dataType === undefined || !dimensions.every((part) => /^\d+$/.test(part) && Number.isSafeInteger(+part))) {
      throw new SyntaxError(`${JSON.stringify(text)} is not a tensor type. Write one as float32[2,3], or float32[].`);
    }
    return new TensorType(dataType, dimensions.map(Number));
  }

  get rank(): number {
    return this.shape.length;
  }

  /**
   * The number of elements, as a bigint because it can exceed 2^53. A scalar has one element. With named dimensions, it
   * is an expression such as `3 * batch * (h + 1)`. With a size that depends on the data, it is the maximum.
   */
  get elementCount(): bigint | (Dimension & string) {
    const shape = this.shape.map((dimension) => (isRange(dimension) ? dimension.max : dimension));
    const expressions = shape.filter((dimension) => typeof dimension === 'string');
    const sizes = shape.filter((dimension) => typeof dimension !== 'string');
    const count = sizes.reduce<bigint>((product, size) => product * BigInt(size as number), 1n);
    if (expressions.length === 0 || count === 0n) return count;
    const factors = [...(count === 1n ? [] : [String(count)]), ...expressions];
    return factors.map((factor) => (factors.length > 1 ? asFactor(factor) : factor)).join(' * ') as Dimension & string;
  }

  toString(): string {
    const shape = this.shape.map((size) => (isRange(size) ? `${size.min}..${size.max}` : size));
    return `${this.dataType}[${shape.join(',')}]`;
  }
}
