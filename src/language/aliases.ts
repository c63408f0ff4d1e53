// Expands the constants, type sets and type variables that steps name into plain expressions, so that the engine need
// not know them.

import type { Num } from '../base/number.js';
import type { Span } from '../base/source.js';
import { binary, chain, conditional, given, itemAt, member, variable } from '../model/constructors.js';
import type { Parameter } from '../model/specification.js';
import type { Expression } from '../model/steps.js';
import type { Combination, VariableTypes } from '../model/table.js';
import { isList } from '../model/value.js';

/** Lists the arguments that use a type variable. The first that a call passes gives the variable its type. */
export type Binders = (variable: string) => readonly Parameter[];

/** What a name can stand for in every call: a constant, a data type, or a list of data types. */
export type Fixed = string | Num | boolean | readonly string[];

/** A name that stands for an expression. It builds its value or the test `given(NAME)`, or says why steps can't use it. */
export type Alias = (span: Span, use: 'value' | 'given') => Expression | string;

type Builder = (span: Span) => Expression;

export function implied(value: Fixed, span: Span): Expression {
  if (!isList(value)) return { kind: 'literal', value, implied: true, span };
  return { kind: 'list', items: value.map((type) => implied(type, span)), span };
}

/** Builds nested conditionals that give the value of the first case whose test holds. The last case is the default. */
function firstOf(cases: readonly [test: Expression, value: Expression][]): Expression {
  const last = cases.at(-1)?.[1] as Expression;
  return cases.slice(0, -1).reduceRight((ifFalse, [test, value]) => conditional(test, value, ifFalse), last);
}

function typeOf({ name, type }: Parameter, span: Span): Expression {
  const argument = variable(name, span);
  if (type.kind === 'enum') return argument;
  return member(type.kind === 'list' ? itemAt(argument, implied(0, span)) : argument, 'type');
}

const isAlwaysThere = (parameter: Parameter): boolean => !parameter.optional || parameter.default !== undefined;

const isGiven = ({ name }: Parameter, span: Span): Expression => given(variable(name, span));

/** Builds a type variable's value. The cells ensure that its arguments share a type, so any present one will do. */
function typeFrom(binders: readonly Parameter[], span: Span): Expression {
  const sure = binders.find(isAlwaysThere);
  return firstOf((sure ? [sure] : binders).map((each) => [isGiven(each, span), typeOf(each, span)]));
}

/**
 * Derives a type variable's value from the table's combinations. Returns false unless the types of the required
 * arguments always determine it.
 */
function fixedBy(combinations: readonly Combination[], name: string, binders: Binders): Builder | false {
  const rows = combinations.map(({ cells }) => ({
    own: cells.find(({ variable }) => variable === name)?.types ?? [],
    keys: cells.filter(({ variable }) => binders(variable).some(isAlwaysThere)),
  }));
  const overlap = (a: readonly VariableTypes[], b: readonly VariableTypes[]): boolean =>
    a.every(({ types }, at) => types.some((type) => b[at]?.types.includes(type)));
  const isFixed = rows.every(
    ({ own, keys }) => own.length === 1 && rows.every((other) => other.own[0] === own[0] || !overlap(keys, other.keys)),
  );
  if (!rows[0]?.keys.length || !isFixed) return false;
  return (span) => {
    const matches = ({ variable, types }: VariableTypes): Expression =>
      binary('in', typeFrom(binders(variable), span), implied(types, span));
    return firstOf(rows.map(({ own, keys }) => [chain('and', keys.map(matches)), implied(own[0] as string, span)]));
  };
}

export function variableAlias(cell: VariableTypes, binders: Binders, combinations: readonly Combination[] = []): Alias {
  const { variable, types } = cell;
  const own = binders(variable);
  const isSure = own.some(isAlwaysThere);
  const only: Builder = (span) => implied(types[0] as string, span);
  const fixed = types.length === 1 ? only : !isSure && fixedBy(combinations, variable, binders);
  return (span, use) => {
    if (!fixed && own.length === 0)
      return `The type variable \`${variable}\` is unbound here, as no input or attribute names it. Write the data type itself, or let an attribute choose it, as in \`dtype: {type: ${variable}}\`.`;
    if (use === 'value') return fixed ? fixed(span) : typeFrom(own, span);
    const tests = own.map((each) => isGiven(each, span));
    return isSure || own.length === 0 ? implied(isSure, span) : chain('or', tests);
  };
}
