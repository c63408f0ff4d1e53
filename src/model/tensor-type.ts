import type { TensorData } from '../base/public-data.js';

/** A data type and a shape, written `float32[2,3]`. A scalar has the empty shape: `float32[]`. */
export class TensorType<Dimension = number> implements TensorData<Dimension> {
  readonly dataType: string;
  readonly shape: readonly Dimension[];

  constructor(dataType: string, shape: readonly NoInfer<Dimension>[]) {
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

  /** A bigint, because an output's count can pass 2^53. A scalar has one element. */
  get elementCount(): bigint {
    return this.shape.reduce((count, dimension) => count * BigInt(dimension as number), 1n);
  }

  toString(): string {
    return `${this.dataType}[${this.shape.join(',')}]`;
  }
}
