import type { Argument, AttributeMemberType, FieldType, IDLTypeDescription, ValueDescription } from 'webidl2';
import { remember } from '../../../base/collections.js';
import type { Span } from '../../../base/source.js';
import type { Outline } from '../outline.js';
import { ParsedIdl } from './parse-idl.js';

/** An argument, an attribute, or a member of a dictionary. */
export interface Field {
  readonly name: string;
  readonly span: Span;
  /** The type as the document writes it. */
  readonly type: IDLTypeDescription;
  /** The type with typedefs expanded. For a variadic argument, it is a sequence of the written type. */
  readonly resolved: IDLTypeDescription;
  /** The dictionary that declares it, if it is a member. */
  readonly dictionary?: string;
  readonly optional: boolean;
  readonly variadic?: boolean;
  readonly default?: ValueDescription;
  /** The names of its extended attributes, such as `EnforceRange`, including those on its type and in typedefs. */
  readonly annotations: readonly string[];
}

export interface Method {
  /** The interface or mixin that declares it. */
  readonly owner: string;
  readonly name: string;
  readonly span: Span;
  readonly args: readonly Field[];
  /** The return type, with typedefs expanded. */
  readonly returns: IDLTypeDescription;
}

interface Interface {
  /** The names of all its mixins and ancestors, direct or indirect. */
  readonly bases: Set<string>;
  /** The overloads of each method, including inherited methods. */
  readonly methods: Map<string, Method[]>;
  readonly attributes: Field[];
}

export interface Dictionary {
  readonly name: string;
  readonly span: Span;
  parent?: string;
  /** Its own members, without inherited ones. */
  readonly members: Map<string, Field>;
}

/** A second declaration of a name. Only the first is kept. */
interface Redeclaration {
  readonly kind: 'dictionary' | 'enum' | 'member' | 'method' | 'typedef';
  readonly owner?: string;
  readonly name: string;
  readonly span: Span;
  readonly first: Span;
}

/** A document's WebIDL, with partial definitions merged. */
export interface Declarations extends Pick<ParsedIdl, 'findings' | 'unread'> {
  readonly interfaces: Map<string, Interface>;
  readonly dictionaries: Map<string, Dictionary>;
  readonly enums: Map<string, readonly string[]>;
  readonly typedefs: Map<string, IDLTypeDescription>;
  readonly redeclarations: Redeclaration[];
}

/** Expanding typedefs stops at this depth, because they may form a cycle. */
const MAX_TYPE_DEPTH = 8;

/** The result has the extended attributes of all the types inside it, and a union is nullable if a member is. */
function withoutTypedefs(type: IDLTypeDescription, idl: Declarations, depth = 0): IDLTypeDescription {
  const { idlType: inner, generic, union } = type;
  const defined = typeof inner === 'string' && depth < MAX_TYPE_DEPTH && idl.typedefs.get(inner);
  const written = typeof inner === 'string' ? [] : inner;
  const parts = (defined ? [defined] : written).map((each) => withoutTypedefs(each, idl, depth + 1));
  const form = defined ? parts[0] : { idlType: typeof inner === 'string' ? inner : parts, generic, union };
  const nullable = type.nullable || (!generic && parts.some((part) => part.nullable));
  return { ...form, nullable, extAttrs: [type, ...parts].flatMap(({ extAttrs }) => extAttrs) } as IDLTypeDescription;
}

function fieldOf(node: Argument | FieldType | AttributeMemberType, idl: Declarations, parsed: ParsedIdl): Field {
  const resolved = withoutTypedefs(node.idlType, idl);
  const annotations = [...node.extAttrs, ...resolved.extAttrs].map(({ name }) => name);
  const field = { name: node.name, span: parsed.spanOf(node), type: node.idlType, resolved, annotations };
  if (node.type === 'attribute') return { ...field, optional: false };
  const stated = node.default ?? undefined;
  if ('required' in node) return { ...field, optional: !node.required, default: stated, dictionary: node.parent.name };
  if (!node.variadic) return { ...field, optional: node.optional, default: stated };
  const list = { idlType: [resolved], generic: 'sequence', union: false, nullable: false } as IDLTypeDescription;
  const empty = { type: 'sequence' } as ValueDescription;
  return { ...field, resolved: list, optional: true, variadic: true, default: empty };
}

/** Copies inherited methods and attributes into each interface. Its own method hides inherited ones of that name. */
function inherit({ interfaces }: Declarations): void {
  for (const [name, owner] of interfaces) {
    for (const base of owner.bases) {
      const inherited = interfaces.get(base);
      if (!inherited || base === name) continue;
      for (const further of inherited.bases) owner.bases.add(further);
      for (const [method, overloads] of inherited.methods) remember(owner.methods, method, () => overloads);
      owner.attributes.push(...inherited.attributes.filter((attribute) => !owner.attributes.includes(attribute)));
    }
    owner.bases.delete(name);
  }
}

export function readDeclarations(outline: Outline): Declarations {
  const parsed = new ParsedIdl(outline);
  const { unread, findings } = parsed;
  const types = { interfaces: new Map(), dictionaries: new Map(), enums: new Map(), typedefs: new Map() };
  const idl: Declarations = { ...types, redeclarations: [], unread, findings };
  const places = new Map<string, Span>();
  /** Whether this is the first declaration under `key`. Any later one is recorded as a redeclaration. */
  const isFirst = (key: string, declared: Omit<Redeclaration, 'first'>): boolean => {
    const first = remember(places, key, () => declared.span);
    if (first !== declared.span) idl.redeclarations.push({ ...declared, first });
    return first === declared.span;
  };
  const interfaceNamed = (name: string): Interface =>
    remember(idl.interfaces, name, (): Interface => ({ bases: new Set(), methods: new Map(), attributes: [] }));

  // Typedefs and enums come first, because a field may use one that is declared later.
  for (const definition of parsed.definitions) {
    if (definition.type !== 'typedef' && definition.type !== 'enum') continue;
    const { type: kind, name } = definition;
    if (!isFirst(`type ${name}`, { kind, name, span: parsed.spanOf(definition) })) continue;
    if (kind === 'typedef') idl.typedefs.set(name, definition.idlType);
    else idl.enums.set(name, [...new Set(definition.values.map(({ value }) => value))]);
  }
  for (const definition of parsed.definitions) {
    if (definition.type === 'includes') interfaceNamed(definition.target).bases.add(definition.includes);
    if (definition.type === 'dictionary') {
      const [{ name }, span] = [definition, parsed.spanOf(definition)];
      const dictionary = remember(idl.dictionaries, name, (): Dictionary => ({ name, span, members: new Map() }));
      const isRepeat = !definition.partial && !isFirst(`dictionary ${name}`, { kind: 'dictionary', name, span });
      dictionary.parent ??= definition.inheritance ?? undefined;
      for (const member of definition.members.map((node) => fieldOf(node, idl, parsed))) {
        if (isRepeat && dictionary.members.has(member.name)) continue;
        const declared = { kind: 'member', owner: name, name: member.name, span: member.span } as const;
        if (isFirst(`${name}.${member.name}`, declared)) dictionary.members.set(member.name, member);
      }
    }
    if (definition.type === 'interface' || definition.type === 'interface mixin' || definition.type === 'namespace') {
      const { bases, attributes, methods } = interfaceNamed(definition.name);
      if (definition.type === 'interface' && definition.inheritance) bases.add(definition.inheritance);
      for (const member of definition.members) {
        if (member.type === 'attribute') attributes.push(fieldOf(member, idl, parsed));
        if (member.type !== 'operation' || !member.name || !member.idlType) continue;
        const [owner, name, span] = [definition.name, member.name, parsed.spanOf(member)];
        const args = member.arguments.map((node) => fieldOf(node, idl, parsed));
        const signature = `${owner}.${name}(${args.map(({ resolved }) => printType(resolved))})`;
        const method = { owner, name, span, args, returns: withoutTypedefs(member.idlType, idl) };
        if (isFirst(signature, { kind: 'method', name, span })) remember(methods, name, () => []).push(method);
      }
    }
  }
  inherit(idl);
  return idl;
}

/** Lists a dictionary, followed by its parent, grandparent and so on. */
export function inheritanceChain({ dictionaries }: Declarations, name: string | undefined): Dictionary[] {
  const chain = new Set<Dictionary>();
  let next = dictionaries.get(name ?? '');
  for (; next && !chain.has(next); next = dictionaries.get(next.parent ?? '')) chain.add(next);
  return [...chain];
}

/** Lists a dictionary's own members, followed by those that it inherits. */
export function membersOf(idl: Declarations, name: string | undefined): Field[] {
  return inheritanceChain(idl, name).flatMap(({ members }) => [...members.values()]);
}

/** The names in a type, such as `T` in `sequence<T>`. */
export function namesIn({ idlType }: IDLTypeDescription): string[] {
  return typeof idlType === 'string' ? [idlType] : idlType.flatMap(namesIn);
}

/** Prints a type in WebIDL syntax, without extended attributes. */
export function printType({ idlType, generic }: IDLTypeDescription): string {
  if (typeof idlType === 'string') return idlType;
  const inner = idlType.map(printType);
  return generic ? `${generic}<${inner.join(', ')}>` : `(${inner.join(' or ')})`;
}
