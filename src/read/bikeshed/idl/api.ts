import type { IDLTypeDescription } from 'webidl2';
import { mostCommon } from '../../../base/collections.js';
import { type Declarations, type Method, namesIn } from './declarations.js';

/** The parts that a document's WebIDL plays, found by their use and not by their names. */
export interface Api {
  /** The interface whose methods are the operators. */
  readonly builder: string;
  /** The type that those methods take and return. */
  readonly tensor: string;
  readonly dataTypeEnum?: string;
  readonly dataTypes: readonly string[];
  /** The builder's. */
  readonly methods: ReadonlyMap<string, readonly Method[]>;
}

/** `T`, for `T` or `sequence<T>`. */
export function itemName(type: IDLTypeDescription): string | undefined {
  return type.union || type.generic === 'Promise' || type.generic === 'record' ? undefined : namesIn(type)[0];
}

export function returnsList({ returns }: Method): boolean {
  return returns.generic !== '';
}

export function takes({ args }: Method, name: string): boolean {
  return args.some(({ type }) => itemName(type) === name);
}

/** `linkedEnums` are the owners of the values that the tables link to. */
export function findApi(idl: Declarations, linkedEnums: readonly string[]): Api | undefined {
  const isObject = (name: string): boolean => /^[A-Z]/.test(name) && !name.endsWith('String') && !idl.enums.has(name);
  const uses = [...idl.interfaces].flatMap(([owner, { methods }]) =>
    [...methods.values()].flat().flatMap((method) => {
      const name = itemName(method.returns);
      return name && isObject(name) && takes(method, name) ? [`${owner} ${name}`] : [];
    }),
  );
  const [builder, tensor] = mostCommon(uses)?.split(' ') ?? [];
  if (!builder || !tensor) return undefined;
  const ofTensor = idl.interfaces.get(tensor)?.attributes.filter(({ name }) => /type$/i.test(name)) ?? [];
  const dataTypeEnum = [
    mostCommon(linkedEnums.filter((name) => idl.enums.has(name))),
    ...ofTensor.flatMap(({ type }) => namesIn(type)),
    ...[...idl.enums.keys()].filter((name) => /(data|element|d)type$/i.test(name)),
  ].find((name) => name && idl.enums.has(name));
  const methods = idl.interfaces.get(builder)?.methods ?? new Map();
  return { builder, tensor, dataTypeEnum, dataTypes: idl.enums.get(dataTypeEnum ?? '') ?? [], methods };
}
