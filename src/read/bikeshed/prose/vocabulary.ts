// Finds what a document calls its tensors, their descriptor and their slots, from its WebIDL and its definitions.
import type { IDLTypeDescription } from 'webidl2';
import type { Span } from '../../../base/source.js';
import type { TypeNames } from '../../../english/recommended.js';
import { type Role, termKey, type Vocabulary } from '../../../english/vocabulary.js';
import type { Declared } from '../declared.js';
import type { Api } from '../idl/api.js';
import { type Declarations, type Field, namesIn } from '../idl/declarations.js';
import { tagAt } from '../markup/html.js';
import { DFN, linkingOf } from './parse/find-definitions.js';

export interface TensorTypes extends TypeNames {
  /** This is the declaration of a shape member whose items need not be numbers, if the WebIDL has one. */
  readonly openShape?: Span;
}

/** `type` is the text of the first link after "of type" in the slot's definition. */
type Slot = Readonly<{ owner?: string; name: string; type?: string }>;

const NUMBER_TYPE = /^(?:(?:unsigned )?(?:short|long|long long)|byte|octet|bigint|(?:unrestricted )?(?:float|double))$/;

/** This matches an internal slot's definition, or a `dfn-for` attribute that names the owner of the slots after it. */
const SLOT =
  /<dfn\b([^<>]{0,200})>\\?\[\[(\w+)\]\]<\/dfn>(?:\s+of\s+type\s+(?:\{\{|\[=\/?)([\w ]+))?|dfn-for\s*=\s*["']?(\w+)/g;

/** These are the meanings of common slots, for a document that uses one without defining it. */
const USUAL_SLOTS: Readonly<Record<string, Role>> = {
  descriptor: { word: '<descriptor>' },
  builder: { word: '<wire>', target: 'builder' },
  operator: { word: '<wire>', target: 'node' },
  name: { word: '<wire>' },
};

/** These are the meanings of the usual members of a tensor or a descriptor. */
const USUAL_MEMBERS = { shape: '<shape>', dimensions: '<shape>', dataType: '<type>' };

function slotsIn(text: string): Slot[] {
  const slots: Slot[] = [];
  let enclosing: string | undefined;
  for (const [, attributes = '', name, type, scope] of text.matchAll(SLOT)) {
    enclosing = scope ?? enclosing;
    if (name) slots.push({ owner: /\bfor\s*=\s*["']?(\w+)/.exec(attributes)?.[1] ?? enclosing, name, type });
  }
  return slots;
}

function isNumeric(type: IDLTypeDescription): boolean {
  return namesIn(type).every((name) => NUMBER_TYPE.test(name));
}

function roleOfMember({ type }: Field, api: Api): string | undefined {
  if (type.idlType === api.dataTypeEnum) return '<type>';
  return type.generic !== '' && isNumeric(type) ? '<shape>' : undefined;
}

/** The descriptor is the dictionary that a tensor's slot holds, or else one that has only a data type and a shape. */
function findDescriptor(idl: Declarations, api: Api, slots: readonly Slot[]): string {
  const held = slots.find(({ owner, type = '' }) => owner === api.tensor && idl.dictionaries.has(type));
  const shaped = [...idl.dictionaries.values()].find(({ parent, members }) => {
    const roles = [...members.values()].map((member) => roleOfMember(member, api));
    return !parent && roles.length === 2 && roles.includes('<type>') && roles.includes('<shape>');
  });
  return held?.type ?? shaped?.name ?? `${api.tensor}Descriptor`;
}

function roleOfSlot({ owner, type = '' }: Slot, api: Api, descriptor: string): Role | undefined {
  if (api.owners.has(owner ?? '')) return type === 'boolean' ? { word: '<built>' } : undefined;
  if (owner !== api.tensor) return undefined;
  if (type === descriptor) return { word: '<descriptor>' };
  if (api.owners.has(type)) return { word: '<wire>', target: 'builder' };
  // A lower-case type that neither Infra nor WebIDL defines is taken to be the document's term for a node of the graph.
  const isNode = /^(?!string$|boolean$|list$|set$|map$)[a-z]/.test(type) && !NUMBER_TYPE.test(type);
  return isNode ? { word: '<wire>', target: 'node' } : { word: '<wire>' };
}

/** Adds the names of each `<dfn>` to `synonyms`, under the key of each of them. */
export function addSynonyms(synonyms: Vocabulary['synonyms'], text: string): void {
  for (const [whole, content = ''] of text.matchAll(DFN)) {
    const { names } = linkingOf(content, tagAt(whole, 0).attributes);
    for (const key of names.map(termKey)) synonyms.set(key, [...new Set([...(synonyms.get(key) ?? []), ...names])]);
  }
}

/** Adds the document's own names to the vocabulary, and returns those of its tensor type and its descriptor type. */
export function fillVocabulary(vocabulary: Vocabulary, { outline, idl, api }: Declared): TensorTypes {
  const slots = slotsIn(outline.prose);
  const { tensor, builder } = api;
  const descriptor = findDescriptor(idl, api, slots);

  for (const [name, type] of idl.typedefs) {
    if (type.generic === '' && isNumeric(type)) vocabulary.names.set(name, 'number');
  }
  vocabulary.names.set(`${tensor}s`, '<operand>').set(tensor, '<operand>');
  vocabulary.names.set(descriptor, '<descriptor>').set(builder, '<builder>');
  vocabulary.addPhrase('validating <operand>', '<validate>');
  addSynonyms(vocabulary.synonyms, outline.prose);

  const fields = new Map([
    [tensor, idl.interfaces.get(tensor)?.attributes ?? []],
    [descriptor, [...(idl.dictionaries.get(descriptor)?.members.values() ?? [])]],
  ]);
  let openShape: Span | undefined;
  for (const [owner, members] of fields) {
    for (const [name, role] of Object.entries(USUAL_MEMBERS)) vocabulary.members.set(`${owner}/${name}`, role);
    for (const role of ['<type>', '<shape>']) {
      const [only, ...others] = members.filter((member) => roleOfMember(member, api) === role);
      if (only && others.length === 0) vocabulary.members.set(`${owner}/${only.name}`, role);
    }
    const shapes = members.filter(({ name }) => vocabulary.members.get(`${owner}/${name}`) === '<shape>');
    openShape ??= shapes.find(({ resolved }) => !isNumeric(resolved))?.span;
  }

  for (const [name, role] of Object.entries(USUAL_SLOTS)) vocabulary.slots.set(name, role);
  for (const slot of slots) {
    const role = roleOfSlot(slot, api, descriptor);
    if (role && (slot.type || !vocabulary.slots.has(slot.name))) vocabulary.slots.set(slot.name, role);
    if (role?.target !== 'node' || !slot.type) continue;
    vocabulary.nodeTerms.add(slot.type);
    vocabulary.addPhrase(slot.type, '<node>');
  }
  return { tensor, descriptor, openShape };
}
