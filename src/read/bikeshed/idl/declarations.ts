import type {
  Argument,
  AttributeMemberType,
  FieldType,
  IDLRootType,
  IDLTypeDescription,
  ValueDescription,
} from 'webidl2';
import type { Span } from '../../../base/source.js';
import type { Finding } from '../../../findings/finding.js';
import { isIdl, type Outline } from '../outline.js';
import { type Parsed, parseIdl } from './parse-idl.js';

/** An argument, an attribute, or a member of a dictionary. */
export interface Field {
  readonly name: string;
  readonly span: Span;
  readonly type: IDLTypeDescription;
  readonly optional: boolean;
  readonly default?: ValueDescription;
  /** Its extended attributes, such as `EnforceRange`, with those inside its type. */
  readonly annotations: readonly string[];
}

export interface Method {
  readonly name: string;
  readonly span: Span;
  readonly args: readonly Field[];
  readonly returns: IDLTypeDescription;
}

export interface Interface {
  /** By name, with each overload. */
  readonly methods: Map<string, Method[]>;
  readonly attributes: Field[];
}

export interface Dictionary {
  readonly name: string;
  readonly span: Span;
  parent?: string;
  /** Its definition that is not partial. */
  definedAt?: Span;
  /** Without those that it inherits. */
  readonly members: Map<string, Field>;
}

/** A second declaration of a name. Only the first is kept. */
export interface Repeat {
  readonly kind: 'dictionary' | 'member' | 'method';
  readonly owner?: string;
  readonly name: string;
  readonly span: Span;
  readonly first: Span;
}

/** A document's WebIDL, with partial definitions merged. */
export interface Declarations {
  readonly interfaces: Map<string, Interface>;
  readonly dictionaries: Map<string, Dictionary>;
  readonly enums: Map<string, readonly string[]>;
  readonly typedefs: Map<string, IDLTypeDescription>;
  /** Words in WebIDL that could not be parsed. No finding says that one of them is undeclared. */
  readonly unread: Set<string>;
  readonly repeats: Repeat[];
  readonly findings: Finding[];
}

function annotationsIn({ extAttrs, idlType }: IDLTypeDescription): string[] {
  return [...extAttrs.map(({ name }) => name), ...(typeof idlType === 'string' ? [] : idlType.flatMap(annotationsIn))];
}

function fieldOf(node: Argument | FieldType | AttributeMemberType, { spanOf }: Parsed): Field {
  const annotations = [...node.extAttrs.map(({ name }) => name), ...annotationsIn(node.idlType)];
  const field = { name: node.name, span: spanOf(node), type: node.idlType, annotations };
  if (node.type === 'attribute') return { ...field, optional: false };
  const optional = 'required' in node ? !node.required : node.optional;
  return { ...field, optional, default: node.default ?? undefined };
}

function declare(idl: Declarations, definition: IDLRootType, part: Parsed): void {
  if (definition.type === 'typedef') idl.typedefs.set(definition.name, definition.idlType);
  if (definition.type === 'enum') {
    idl.enums.set(definition.name, [...new Set(definition.values.map(({ value }) => value))]);
  }
  if (definition.type === 'dictionary') {
    const { name, inheritance } = definition;
    const dictionary: Dictionary = idl.dictionaries.get(name) ?? {
      name,
      span: part.spanOf(definition),
      members: new Map(),
    };
    idl.dictionaries.set(name, dictionary);
    const earlier = definition.partial ? undefined : dictionary.definedAt;
    if (earlier) idl.repeats.push({ kind: 'dictionary', name, span: part.spanOf(definition), first: earlier });
    else if (!definition.partial) dictionary.definedAt = part.spanOf(definition);
    dictionary.parent ??= inheritance ?? undefined;
    for (const member of definition.members.map((node) => fieldOf(node, part))) {
      const first = dictionary.members.get(member.name);
      if (!first) dictionary.members.set(member.name, member);
      else if (!earlier) {
        idl.repeats.push({ kind: 'member', owner: name, name: member.name, span: member.span, first: first.span });
      }
    }
  }
  if (definition.type === 'interface' || definition.type === 'interface mixin' || definition.type === 'namespace') {
    const owner: Interface = idl.interfaces.get(definition.name) ?? { methods: new Map(), attributes: [] };
    idl.interfaces.set(definition.name, owner);
    for (const member of definition.members) {
      if (member.type === 'attribute') owner.attributes.push(fieldOf(member, part));
      if (member.type !== 'operation' || !member.name || !member.idlType) continue;
      const args = member.arguments.map((node) => fieldOf(node, part));
      const method = { name: member.name, span: part.spanOf(member), args, returns: member.idlType };
      const overloads = owner.methods.get(member.name) ?? [];
      const typesOf = (each: Method): string => each.args.map(({ type }) => printType(type)).join();
      const first = overloads.find((other) => typesOf(other) === typesOf(method));
      if (first) idl.repeats.push({ kind: 'method', name: member.name, span: method.span, first: first.span });
      else owner.methods.set(member.name, [...overloads, method]);
    }
  }
}

export function readDeclarations(outline: Outline): Declarations {
  const blocks = outline.blocks.filter(isIdl).map((block) => parseIdl(outline, block));
  const idl: Declarations = {
    interfaces: new Map(),
    dictionaries: new Map(),
    enums: new Map(),
    typedefs: new Map(),
    unread: new Set(blocks.flatMap(({ unread }) => unread)),
    repeats: [],
    findings: blocks.flatMap(({ findings }) => findings),
  };
  for (const part of blocks.flatMap(({ parts }) => parts)) {
    for (const definition of part.definitions) declare(idl, definition, part);
  }
  return idl;
}

/** A dictionary, then those that it inherits from. */
export function lineageOf({ dictionaries }: Declarations, name: string | undefined): Dictionary[] {
  const lineage = new Set<Dictionary>();
  let next = dictionaries.get(name ?? '');
  for (; next && !lineage.has(next); next = dictionaries.get(next.parent ?? '')) lineage.add(next);
  return [...lineage];
}

/** A dictionary's own members, then those that it inherits. */
export function membersOf(idl: Declarations, name: string | undefined): Field[] {
  return lineageOf(idl, name).flatMap(({ members }) => [...members.values()]);
}

/** The names in a type, such as `T` in `sequence<T>`. */
export function namesIn({ idlType }: IDLTypeDescription): string[] {
  return typeof idlType === 'string' ? [idlType] : idlType.flatMap(namesIn);
}

/** As WebIDL writes it, without extended attributes. */
export function printType({ idlType, generic }: IDLTypeDescription): string {
  if (typeof idlType === 'string') return idlType;
  const inner = idlType.map(printType);
  return generic ? `${generic}<${inner.join(', ')}>` : `(${inner.join(' or ')})`;
}
