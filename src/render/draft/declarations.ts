// Names the WebIDL types of a draft, and writes the declarations of arguments and members.

import { capital } from '../../base/wording.js';
import { withFormulas } from '../../model/cell-expressions.js';
import { conditional, constant, given, literal } from '../../model/constructors.js';
import { withOperands } from '../../model/rewrite.js';
import type { Documentation, Operator, Parameter, ParameterType, Specification } from '../../model/specification.js';
import { scalarsOf } from '../../model/specification.js';
import type { Expression } from '../../model/steps.js';
import type { Table } from '../../model/table.js';
import { formatValue, isList } from '../../model/value.js';

/** The names of the WebIDL types that every section of a draft uses. */
export interface Names {
  /** The common start of the document's type names, such as `ML` in `MLOperand`. It may be empty. */
  readonly prefix: string;
  readonly builder: string;
  readonly tensor: string;
  readonly descriptor: string;
  readonly dataType: string;
  readonly commonOptions: string;
}

interface Enum {
  readonly name: string;
  readonly values: readonly string[];
}

/** One table's operators, with the types that their section gives them. */
export interface Family {
  readonly table: Table;
  readonly documentation?: Documentation;
  readonly operators: readonly [Operator, ...Operator[]];
  /** The first operator's name in Pascal case, from which the names of the section's types are made. */
  readonly stem: string;
  /** The enums of each parameter. An option has none here if another section declares it, as its enum's name is unknown. */
  readonly enums: ReadonlyMap<string, readonly Enum[]>;
  readonly declaresOptions: boolean;
}

const pascal = (name: string): string => name.split('_').map(capital).join('');

/** Prefixes "a" or "an". Leading initials are pronounced as letters, so "MLOperand" takes "an". */
export function withArticle(name: string): string {
  return `${/^(?:\{\{)?(?:[AEIOaeiou]|[FHLMNRSX][A-Z]|Un)/.test(name) ? 'an' : 'a'} ${name}`;
}

export function inSeries(items: readonly string[], conjunction = 'and'): string {
  if (items.length <= 2) return items.join(` ${conjunction} `);
  return `${items.slice(0, -1).join(', ')}, ${conjunction} ${items.at(-1)}`;
}

/** Whether a step must set the parameter's default. WebIDL cannot express a default that is a non-empty list. */
export function isDefaultedInSteps({ default: value }: Parameter): boolean {
  return isList(value) && value.length > 0;
}

export function namesOf({ links, commonOptions = '' }: Specification): Names {
  const prefix = /^[A-Z]+(?=[A-Z][a-z])/.exec(links.interface ?? links.tensorInterface ?? '')?.[0] ?? '';
  const { interface: builder = `${prefix}GraphBuilder`, tensorInterface: tensor = `${prefix}Operand` } = links;
  const dataType = links.dataTypeEnum ?? `${tensor}DataType`;
  return { prefix, builder, tensor, descriptor: `${tensor}Descriptor`, dataType, commonOptions };
}

/** Writes defaults into a cell's formula, as a document's cell is evaluated before a step gives an argument its default. */
function withDefaults(node: Expression, parameters: readonly Parameter[]): Expression {
  const { span } = node;
  const named = node.kind === 'given' ? node.operand : node;
  const parameter = parameters.find(({ name }) => named.kind === 'name' && named.name === name);
  if (parameter?.default !== undefined && isDefaultedInSteps(parameter)) {
    if (node.kind === 'given') return literal(true, span);
    return conditional(given(node), node, constant(parameter.default, span));
  }
  if (node.kind !== 'comprehension') return withOperands(node, (operand) => withDefaults(operand, parameters));
  const visible = parameters.filter(({ name }) => name !== node.variable);
  return withOperands(node, (operand) => withDefaults(operand, operand === node.list ? parameters : visible));
}

/** Two operators have the same key if their options dictionaries would have the same members. */
function membersKey({ parameters }: Operator): string {
  const members = parameters.filter(({ inOptions }) => inOptions);
  return JSON.stringify(members.map((each) => [each.name, each.type, each.optional, formatValue(each.default ?? '')]));
}

/**
 * Chooses each table's options dictionary. An operator keeps the dictionary that its definition names if its options
 * equal those of the dictionary's owner, and otherwise gets a new one. The common dictionary counts as having no
 * options. The first drafted user of a dictionary declares it, unless its owner is not in the draft.
 */
export function familiesOf(spec: Specification, tables: readonly Table[], names: Names): Family[] {
  const firstOf = ({ ops }: Table): Operator => spec.operators.get(ops[0] as string) as Operator;
  const declared = new Set<string>();
  return tables.map((table) => {
    const first = firstOf(table);
    const stem = pascal(first.name);
    const stated = first.options?.dictionary;
    const users = spec.tables.filter((other) => firstOf(other).options?.dictionary === stated);
    const isNamesake = ({ ops }: Table): boolean => ops.some((op) => stated === `${names.prefix}${pascal(op)}Options`);
    const owner = users.find(isNamesake) ?? users.find((user) => !tables.includes(user)) ?? (users[0] as Table);
    const wanted = stated === names.commonOptions ? '[]' : membersKey(firstOf(owner));
    const dictionary = membersKey(first) === wanted ? stated : stated && `${names.prefix}${stem}Options`;
    const isOurs = dictionary !== stated || (stated !== names.commonOptions && tables.includes(owner));
    const declaresOptions = dictionary !== undefined && isOurs && !declared.has(dictionary);
    declared.add(dictionary ?? '');

    const options = first.options && dictionary ? { ...first.options, dictionary } : undefined;
    const filled = withFormulas(table, (node) => withDefaults(node, first.parameters));
    const inputs = filled.inputs.map((row) => ({ ...row, dictionary: row.dictionary && options?.dictionary }));
    const own: Table = { ...filled, inputs };
    const enumsOf = ({ name, type, inOptions }: Parameter): Enum[] => {
      const base = inOptions ? dictionary?.replace(/Options$/, '') : names.prefix + stem;
      const all = inOptions && !isOurs ? [] : scalarsOf(type).filter((scalar) => scalar.kind === 'enum');
      return all.map(({ values }, at) => ({ name: `${base}${pascal(name)}${at > 0 ? 'Item' : ''}`, values }));
    };
    const operators = table.ops.map((op) => ({ ...(spec.operators.get(op) as Operator), options, table: own }));
    const enums = new Map(first.parameters.map((parameter) => [parameter.name, enumsOf(parameter)]));
    const documentation = spec.documentation.get(table);
    return { table: own, documentation, operators: operators as [Operator], stem, enums, declaresOptions };
  });
}

/** Writes a type as WebIDL declares it, or as running text links to it. */
export function typeText(type: ParameterType, enums: readonly Enum[], names: Names, syntax: 'idl' | 'text'): string {
  const inner = (each: ParameterType): string => typeText(each, enums, names, syntax);
  const named = (name: string, attribute = ''): string => (syntax === 'idl' ? attribute + name : `{{${name}}}`);
  if (type.kind === 'list')
    return syntax === 'idl' ? `sequence<${inner(type.item)}>` : `[=sequence=]&lt;${inner(type.item)}&gt;`;
  if (type.kind === 'union')
    return syntax === 'idl' ? `(${type.members.map(inner).join(' or ')})` : type.members.map(inner).join(' or ');
  if (type.kind === 'uint' || type.kind === 'int') {
    const width = type.bits === 64 ? 'long long' : 'long';
    return named(type.kind === 'uint' ? `unsigned ${width}` : width, '[EnforceRange] ');
  }
  if (type.kind === 'float') return named(type.unrestricted ? 'unrestricted double' : 'double');
  if (type.kind === 'enum') return named(enums.find(({ values }) => values === type.values)?.name ?? 'DOMString');
  return named({ tensor: names.tensor, dataType: names.dataType, bool: 'boolean', string: 'USVString' }[type.kind]);
}

/** WebIDL's keywords that could name an argument. WebIDL escapes such a name with a leading underscore. */
const KEYWORDS = new Set(
  `any async attribute bigint boolean byte callback const constructor deleter dictionary double enum float getter includes
  inherit interface iterable long maplike mixin namespace null object octet optional partial readonly record required
  sequence setlike setter short static stringifier symbol typedef undefined unrestricted unsigned`.split(/\s+/),
);

export function identifier(name: string): string {
  return KEYWORDS.has(name) ? `_${name}` : name;
}

/** Writes the WebIDL declaration of an argument or of a dictionary member. */
export function declarationOf(parameter: Parameter, enums: readonly Enum[], names: Names): string {
  const { name, type, optional, inOptions, default: value } = parameter;
  const keyword = inOptions ? (optional ? '' : 'required ') : optional ? 'optional ' : '';
  const ending = value === undefined || isDefaultedInSteps(parameter) ? '' : ` = ${formatValue(value)}`;
  return `${keyword}${typeText(type, enums, names, 'idl')} ${identifier(name)}${ending}`;
}
