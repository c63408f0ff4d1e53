import type { Span } from '../../base/source.js';
import type { Related } from '../../findings/finding.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { DefinitionList } from '../../read/bikeshed/definition-lists.js';
import { type Field, type Method, membersOf } from '../../read/bikeshed/idl/declarations.js';
import { methodReferences } from '../../read/bikeshed/links.js';
import { sectionOf } from '../../read/bikeshed/outline.js';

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
export function operatorFields({ methods, operators, idl }: Declared): { field: Field; op: string }[] {
  return [...methods.values()].flatMap(({ name: op, args }) => {
    const members = membersOf(idl, operators.get(op)?.options?.dictionary);
    return [...args, ...members].map((field) => ({ field, op }));
  });
}
