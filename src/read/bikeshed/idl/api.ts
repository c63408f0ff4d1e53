import type { IDLTypeDescription } from 'webidl2';
import { mostCommon } from '../../../base/collections.js';
import { type Declarations, type Method, namesIn } from './declarations.js';

/** The WebIDL types that make up the operator API. They are recognised by how they are used, not by fixed names. */
export interface Api {
  /** The interface whose methods are the operators. */
  readonly builder: string;
  /** The names of the builder, its mixins and its ancestors. A link to an operator may use any of them as the owner. */
  readonly owners: ReadonlySet<string>;
  /** The name of the tensor type, which the operators take and return. */
  readonly tensor: string;
  readonly dataTypeEnum?: string;
  readonly dataTypes: readonly string[];
  /** The builder's methods by name, each with its overloads. */
  readonly methods: ReadonlyMap<string, readonly Method[]>;
}

/** Gives the name `T` for the type `T` or `sequence<T>`. */
export function itemName(type: IDLTypeDescription): string | undefined {
  if (type.union || type.generic === 'Promise' || type.generic === 'record') return undefined;
  const item = typeof type.idlType === 'string' ? type : type.idlType[0];
  return typeof item?.idlType === 'string' ? item.idlType : undefined;
}

export function returnsList({ returns }: Method): boolean {
  return returns.generic !== '';
}

function takes({ args }: Method, name: string): boolean {
  return args.some(({ resolved }) => itemName(resolved) === name);
}

/**
 * Finds the builder and tensor types: the interface and the type with the most methods that both take and return that
 * type. `linkedEnums` are the enums whose values the tables link to, and suggest the enum of data types.
 */
export function findApi(idl: Declarations, linkedEnums: readonly string[]): Api | undefined {
  const isObject = (name: string): boolean => /^[A-Z]/.test(name) && !name.endsWith('String') && !idl.enums.has(name);
  const allBases = new Set([...idl.interfaces.values()].flatMap(({ bases }) => [...bases]));
  const candidates = [...idl.interfaces].filter(([name]) => !allBases.has(name));
  const uses = candidates.flatMap(([owner, { methods }]) =>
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
    ...ofTensor.flatMap(({ resolved }) => namesIn(resolved)),
    ...[...idl.enums.keys()].filter((name) => /(data|element|d)type$/i.test(name)),
  ].find((name) => name && idl.enums.has(name));
  const methods = idl.interfaces.get(builder)?.methods ?? new Map();
  const owners = new Set([builder, ...(idl.interfaces.get(builder)?.bases ?? [])]);
  return { builder, owners, tensor, dataTypeEnum, dataTypes: idl.enums.get(dataTypeEnum ?? '') ?? [], methods };
}
