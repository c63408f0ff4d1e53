import { groupBy } from '../../base/collections.js';
import type { Span } from '../../base/source.js';
import { statementsIn } from '../../english/descriptions.js';
import { newFinding, type Related } from '../../findings/finding.js';
import type { Operator } from '../../model/specification.js';
import type { Declared, DefinitionList } from '../../read/bikeshed/declared.js';
import { type Field, type Method, membersOf } from '../../read/bikeshed/idl/declarations.js';
import { methodReferences } from '../../read/bikeshed/links.js';
import { sectionOf } from '../../read/bikeshed/outline.js';
import { markedText } from '../../read/bikeshed/tables/cell-text.js';
import type { Described } from './described.js';
import { type Context, defineRule } from './rule.js';

export type DocumentContext = Context<Declared>;

/** Makes a rule that compares a document's WebIDL, tables and text with each other. */
export const documentRule = defineRule<Declared>;

export function inIdl({ span }: { readonly span: Span }): Related {
  return { span, message: 'WebIDL' };
}

/** Returns the methods that an argument list describes. Of overloads, it picks the one with as many arguments. */
export function methodsOf({ owner }: DefinitionList, { api, methods }: Declared): Method[] {
  return methodReferences(owner).flatMap(({ name, args = [] }) => {
    const longest = methods.get(name);
    const overload = api.methods.get(name)?.find((method) => method.args.length === args.length);
    return longest ? [overload ?? longest] : [];
  });
}

/** Names the operators that are declared in the section that contains `span`. */
export function opsInSection({ sections, outline }: Declared, span: Span): string[] {
  return sections.get(sectionOf(outline, span))?.map(({ name }) => name) ?? [];
}

/** Returns the arguments and options of every operator, each with its operator's name. */
export function operatorFields({ methods, operators, idl }: Declared): { field: Field; ops: string[] }[] {
  return [...methods.values()].flatMap(({ name, args }) => {
    const members = membersOf(idl, operators.get(name)?.options?.dictionary);
    return [...args, ...members].map((field) => ({ field, ops: [name] }));
  });
}

/** An entry may begin with its WebIDL type, as in ": an {{Tensor}}." Its first paragraph follows. */
const FIRST_PARAGRAPH = /^[:\s]*(?:an? \{\{\w+\}\}\.\s+)?(.*?)(?:\n\s*(?:\n|[-:] )|$)/s;

/** Finds the descriptions of operands in the lists of a method's arguments, and of a dictionary's members. */
export function describedOperands(declared: Declared): Described[] {
  const { operators, argumentLists, memberLists, api } = declared;
  const inList = ({ entries, returns }: DefinitionList, { name: op, table }: Operator): Described[] => {
    const all = returns && table?.outputs.length === 1 ? [...entries, returns] : entries;
    return all.flatMap(({ name, description, span }) => {
      const row = name ? table?.inputs.find((each) => each.name === name) : table?.outputs[0];
      if (!table || !row) return [];
      const says = statementsIn(markedText(FIRST_PARAGRAPH.exec(description)?.[1] ?? ''));
      const report: Described['report'] = (rule, text, rest) => [newFinding(rule, span, text, { ...rest, ops: [op] })];
      return { row, table, dataTypes: api.dataTypes, says, report };
    });
  };
  const byOptions = groupBy(operators.values(), ({ options }) => options?.dictionary);
  const owners = (list: DefinitionList): Operator[] =>
    methodsOf(list, declared).flatMap(({ name }) => operators.get(name) ?? []);
  return [
    ...argumentLists.flatMap((list) => owners(list).flatMap((operator) => inList(list, operator))),
    ...memberLists.flatMap((list) => (byOptions.get(list.owner) ?? []).flatMap((operator) => inList(list, operator))),
  ];
}
