// Converts JavaScript values to a method's arguments, as WebIDL does. The interpreter then checks the ranges of integers.
import { without } from '../../base/collections.js';
import { fromDouble, ratio } from '../../base/number.js';
import { didYouMean } from '../../base/wording.js';
import type { Argument, Signature } from '../../model/code.js';
import { memberFor, type ParameterType } from '../../model/specification.js';
import { Tensor, type Value } from '../../model/value.js';

/** A JavaScript value that JSON has no form for. An `unknown` one is a stand-in, or the result of a failed call. */
interface Tagged {
  readonly is: 'tensor' | 'unknown' | 'object' | 'undefined' | 'number' | 'bigint' | 'function' | 'symbol';
  readonly id?: number;
  readonly text?: string;
  readonly items?: readonly Data[];
  readonly keys?: readonly string[];
  readonly values?: readonly Data[];
  /** Whether the object is the emulation's own options, or a copy of them. */
  readonly forwarded?: boolean;
  /** The class of a typed array. */
  readonly array?: string;
  readonly length?: number;
}

/** A JavaScript value as the sandbox sends it. */
export type Data = null | boolean | number | string | Tagged;

export const tagOf = (data: Data | undefined): Partial<Tagged> => (typeof data === 'object' && data) || {};
const isAbsent = (data: Data | undefined): boolean => data === undefined || tagOf(data).is === 'undefined';

function describe(data: Data | undefined): string {
  if (typeof data !== 'object' || data === null) return JSON.stringify(data)?.slice(0, 60) ?? 'undefined';
  if (data.is === 'object') return data.items ? 'an array' : 'an object';
  return data.text?.slice(0, 60) || `a ${data.is}`;
}

/** A clause that says what is wrong with an argument. Only `text` may quote a value, and it defaults to `key`. */
type Problem = { readonly key: string; readonly text?: string; readonly nullOption?: string };

export class Conversion {
  /** The arguments by name, with the members of dictionaries listed directly. */
  readonly args = new Map<string, Value>();
  readonly problems: Problem[] = [];
  /** Whether every argument has a value, so that the call can be answered despite its problems. */
  isComplete = true;
  private readonly scalar?: Tensor;

  constructor(
    readonly signature: Signature,
    given: readonly Data[],
    private readonly tensors: readonly Tensor[],
    private readonly dataTypes: readonly string[],
  ) {
    // A number in the place of a tensor evidently means a scalar like the one other tensor of the call.
    const [other, ...more] = given.flatMap((data) => tensors[tagOf(data).id ?? -1] ?? []);
    this.scalar = other && more.length === 0 ? new Tensor(other.dataType, []) : undefined;
    for (const [index, argument] of signature.args.entries()) {
      const data = argument.variadic ? { is: 'object' as const, items: given.slice(index) } : given[index];
      if (argument.members) this.dictionary(argument, argument.members, data);
      else this.argument(argument, data, argument.optional ? isAbsent(data) : data === undefined);
    }
  }

  private wrong(name: string, data: Data | undefined, wanted: string): undefined {
    const text = `\`${name}\` is ${describe(data)}, not ${wanted}`;
    this.problems.push({ key: `\`${name}\` is not ${wanted}`, text });
  }

  private dictionary({ name, typeName }: Argument, declared: readonly Argument[], data: Data | undefined): void {
    const { is, keys = [], values = [], forwarded } = tagOf(data);
    if (is !== 'object' && is !== 'tensor' && data !== null && !isAbsent(data)) {
      if (is !== 'unknown') this.wrong(name, data, 'a dictionary');
      this.isComplete = false;
      return;
    }
    const names = declared.map((member) => member.name);
    for (const stray of forwarded ? [] : without(keys, names)) {
      const key = `\`${typeName}\` has no member \`${stray}\``;
      this.problems.push({ key, text: `${key}, so it is ignored.${didYouMean(stray, names)}` });
    }
    for (const member of declared) {
      const value = values[keys.indexOf(member.name)];
      if (value === null && member.optional && !member.nullable && member.type.kind === 'tensor') {
        const key = `\`${member.name}\` is null, not a tensor`;
        this.problems.push({ key, text: `${key}. To leave an option out, pass undefined`, nullOption: member.name });
      } else this.argument(member, value);
    }
  }

  private argument(argument: Argument, data: Data | undefined, isMissing = isAbsent(data)): void {
    const { name, type, optional, nullable, opaque } = argument;
    if ((isMissing && optional) || (data === null && nullable)) return;
    const isObject = ['object', 'unknown', 'tensor', 'function'].includes(tagOf(data).is ?? '');
    if (opaque && isObject) return;
    if (isMissing) this.problems.push({ key: `\`${name}\` is missing` });
    else if (opaque) this.wrong(name, data, 'an object');
    const value = isMissing || opaque ? undefined : this.value(name, data as Data, type);
    if (value === undefined) this.isComplete = false;
    else this.args.set(name, value);
  }

  private value(name: string, data: Data, declared: ParameterType): Value | undefined {
    const { is, id = -1, text, items } = tagOf(data);
    const type = memberFor(declared, items !== undefined);
    if (is === 'unknown' || !type) return undefined;
    // This is what JavaScript's own conversions to a number or a string start from.
    const primitive = is ? (text ?? items?.map(describe).join() ?? '[object Object]') : data;
    switch (type.kind) {
      case 'tensor':
        if (!this.tensors[id]) this.wrong(name, data, 'a tensor');
        return typeof data === 'number' ? this.scalar : this.tensors[id];
      case 'list': {
        const values = items?.map((item) => this.value(`${name}[…]`, item, type.item));
        if (!values) return this.wrong(name, data, 'a sequence');
        return values.includes(undefined) ? undefined : (values as Value[]);
      }
      case 'bool':
        return is ? !['undefined', 'NaN', '0'].includes(text ?? '') : Boolean(data);
      case 'string':
        return String(primitive);
      case 'dataType':
      case 'enum': {
        const values = type.kind === 'enum' ? type.values : this.dataTypes;
        const wanted = type.kind === 'enum' ? 'a value of its enum' : 'a data type';
        return values.includes(String(primitive)) ? String(primitive) : this.wrong(name, data, wanted);
      }
      default: {
        const number = Number(primitive);
        // The model folds `bigint` into the float of a union, so only an integer type is known to refuse one.
        if (is === 'bigint') return 'bits' in type ? this.wrong(name, data, 'a number') : ratio(BigInt(text ?? 0));
        if (Number.isFinite(number)) return fromDouble(number);
        if (!('unrestricted' in type || 'converts' in type)) return this.wrong(name, data, 'a finite number');
        return Number.isNaN(number) ? 0 : number;
      }
    }
  }
}
