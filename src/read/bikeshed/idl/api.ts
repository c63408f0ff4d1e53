import type { IDLTypeDescription } from 'webidl2';
import { mostCommon } from '../../../base/collections.js';
import type { IdlLink } from '../links.js';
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

/**
 * Finds the builder and tensor types: the interface and the type with the most methods that both take and return that
 * type. `links` are those of the tables, and the enum whose values they name most often is that of the data types.
 */
export function findApi(idl: Declarations, links: readonly IdlLink[]): Api | undefined {
  const isEnum = (name = ''): boolean => idl.enums.has(name);
  const isObject = (name: string): boolean => /^[A-Z]/.test(name) && !name.endsWith('String') && !isEnum(name);
  const allBases = new Set([...idl.interfaces.values()].flatMap(({ bases }) => [...bases]));
  const candidates = [...idl.interfaces].filter(([name]) => !allBases.has(name));
  const uses = candidates.flatMap(([owner, { methods }]) =>
    [...methods.values()].flat().flatMap(({ args, returns }) => {
      const name = itemName(returns);
      const isUsed = name && isObject(name) && args.some(({ resolved }) => itemName(resolved) === name);
      return isUsed ? `${owner} ${name}` : [];
    }),
  );
  const [builder, tensor] = mostCommon(uses)?.split(' ') ?? [];
  if (!builder || !tensor) return undefined;
  const ofTensor = idl.interfaces.get(tensor)?.attributes.filter(({ name }) => /type$/i.test(name)) ?? [];
  const dataTypeEnum = [
    mostCommon(links.flatMap(({ name, owners }) => (name[0] === '"' ? owners : [])).filter(isEnum)),
    ...ofTensor.flatMap(({ resolved }) => namesIn(resolved)),
    ...[...idl.enums.keys()].filter((name) => /(data|element|d)type$/i.test(name)),
  ].find(isEnum);
  const { methods = new Map(), bases = [] } = idl.interfaces.get(builder) ?? {};
  const owners = new Set([builder, ...bases]);
  return { builder, owners, tensor, dataTypeEnum, dataTypes: idl.enums.get(dataTypeEnum ?? '') ?? [], methods };
}
