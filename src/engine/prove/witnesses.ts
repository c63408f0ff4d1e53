import type { Call } from '../../model/call.js';
import { expressionsIn } from '../../model/cell-expressions.js';
import { type Interval, includes, intervalsOf, rankCell } from '../../model/ranks.js';
import { enumValues, type Parameter } from '../../model/specification.js';
import { type Column, type Combination, listedTypes, type Row, sourceOf } from '../../model/table.js';
import { isList, Tensor } from '../../model/value.js';
import { bindArguments } from '../run/arguments.js';
import { auditCall } from '../run/audit.js';
import { breachIn } from '../run/cells.js';
import { Machine } from '../run/machine.js';
import { runCall } from '../run/run-call.js';
import type { Suggest } from '../solver/candidates.js';
import { all, atMost, equal, not } from '../solver/logic.js';
import { constant, FALSE, type Term, TRUE } from '../solver/term.js';
import { allowsArgument, outputRows, takesCombination, termOf, withOutputs } from '../symbolic/cells.js';
import type { Context } from '../symbolic/context.js';
import type { Accepted, Runnable } from '../symbolic/run-operator.js';
import type { Unknowns } from '../symbolic/unknowns.js';
import { everyItem, firstOf, type Symbolic } from '../symbolic/values.js';
import { type CallFinder, type CallSpace, isCall } from './calls.js';
import { grownCalls, rankIn } from './grow.js';

/**
 * A kind of call that the table allows: any call, one with or without this input, one where it has this type or rank, one
 * where an attribute has this value of its enum, or one whose type variables have this combination.
 */
export interface WantedCall {
  readonly row?: Row;
  readonly absent?: boolean;
  readonly column?: Column;
  /** Replaces `value` for a cell such as `0 to x.rank` or `0 or x.rank`: it is the row with its ranks fixed at one computed end. */
  readonly end?: Row;
  /** A rank, or the index of a data type. */
  readonly value?: number;
  /** If this is set, any rank from `value` up will do. */
  readonly orHigher?: boolean;
  readonly attribute?: Parameter;
  readonly choice?: string;
  readonly combination?: Combination;
}

/** A rank this close to the bound may be rejected only because another operand would have to exceed the bound. */
export const HEADROOM = 2;

const MAX_SEEDS = 2;

export function integersFrom(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, index) => from + index);
}

function allowedTypes({ operator: { table }, universe: { dataTypes } }: CallSpace, row: Row): number[] {
  const cell = table && sourceOf(table, row, 'types')?.types;
  if (!cell || cell.kind === 'open') return [];
  return (listedTypes(cell, table) ?? dataTypes).map((type) => dataTypes.indexOf(type)).filter((index) => index >= 0);
}

/** Returns the ranks that a row allows. A cell that is a formula or names its own row allows every rank. */
export function allowedRanks({ table }: Runnable, row: Row): Interval[] {
  const cell = table && sourceOf(table, row, 'ranks')?.ranks;
  if (!cell || cell.kind === 'open') return [];
  return cell.kind === 'range' ? intervalsOf(cell) : [[0, Infinity]];
}

/** Lists the ranks for which the solver is asked for a call. Calls of higher ranks are grown from those calls. */
function lowRanks({ operator, bounds }: CallSpace, row: Row): number[] {
  const allowed = allowedRanks(operator, row);
  const [min, max] = [Math.min(...allowed.flat()), Math.max(...allowed.flat())];
  const highest = max > bounds.rank + HEADROOM ? bounds.rank - HEADROOM : max;
  const required = Math.min(row.requiredRanks?.max ?? 0, 2 * bounds.rank + HEADROOM);
  return integersFrom(min, Math.min(max, Math.max(min, highest, required))).filter((rank) => includes(allowed, rank));
}

function endsOf(row: Row): Row[] {
  const { ranks } = row;
  const isSingle = ranks.kind === 'formula' && ranks.alternatives.length === 1 && !ranks.alternatives[0]?.to;
  const formulas = isSingle ? [] : expressionsIn(ranks).filter(({ kind }) => kind !== 'literal');
  return formulas.map((from) => ({ ...row, ranks: rankCell([{ from }], ranks.span) }));
}

export function inputRows({ table, parameters }: Runnable): Row[] {
  return table?.inputs.filter((row) => parameters.some(({ name }) => name === row.name)) ?? [];
}

function wantedCallsOf(space: CallSpace): WantedCall[] {
  const { table, parameters, algorithm } = space.operator;
  const rows = inputRows(space.operator);
  const cells = rows.flatMap((row): WantedCall[] => [
    ...allowedTypes(space, row).map((value) => ({ row, column: 'types' as const, value })),
    ...lowRanks(space, row).map((value) => ({ row, column: 'ranks' as const, value })),
    ...endsOf(row).map((end) => ({ row, column: 'ranks' as const, end })),
  ]);
  const optional = rows.filter((row) => parameters.some(({ name, optional }) => optional && name === row.name));
  const presence = [...rows.map((row) => ({ row })), ...optional.map((row) => ({ row, absent: true }))];
  // Only definitions need a call for each enum value. A document's operators may each use only a part of an enum.
  const choices = (algorithm.cellsRejectFirst ? parameters : []).flatMap((attribute) =>
    enumValues(attribute.type).map((choice) => ({ attribute, choice })),
  );
  const combinations = (table?.combinations ?? []).map((combination) => ({ combination }));
  return [...combinations, ...cells, ...choices, ...presence, {}];
}

function variableOf({ given }: Unknowns, { row, column, end }: WantedCall): Term | undefined {
  const operand = firstOf(row && column && !end ? given.get(row.name)?.value : undefined);
  return operand?.kind === 'tensor' ? termOf(operand, column as Column) : undefined;
}

function holdsCode(value: Symbolic, code: Term, every: Context['every']): Term {
  if (value.kind === 'list') return not(every(value, (item) => not(holdsCode(item, code, every))));
  return value.kind === 'string' ? equal(value.term, code) : FALSE;
}

export function isOfKind(unknowns: Unknowns, wanted: WantedCall, every: Context['every'] = everyItem): Term {
  const { attribute, choice } = wanted;
  if (attribute && choice !== undefined) {
    const argument = unknowns.given.get(attribute.name);
    const code = constant(unknowns.path.store.strings.codeOf(choice));
    return argument ? all([argument.given, holdsCode(argument.value, code, every)]) : FALSE;
  }
  const given = wanted.row ? (unknowns.given.get(wanted.row.name)?.given ?? FALSE) : TRUE;
  const variable = variableOf(unknowns, wanted);
  if (!variable) return wanted.absent ? not(given) : given;
  const value = constant(wanted.value as number);
  return all([given, wanted.orHigher ? atMost(value, variable) : equal(variable, value)]);
}

/** Returns a builder of the condition that a call has a wanted combination of types. This may fork the path. */
export function combinationTest({ outputs, executor }: Accepted): (wanted: WantedCall) => Term {
  const { table } = executor.operator;
  if (!table?.combinations) return () => TRUE;
  const scope = withOutputs(executor, outputRows(table, outputs, executor) ?? []);
  return ({ combination }) => (combination ? takesCombination(combination, scope) : TRUE);
}

/** Collects witnesses: accepted calls which show that each kind of call that the table allows is possible. */
export class Witnesses {
  /** The kinds of call for which no accepted call has been found yet. */
  missing: readonly WantedCall[];
  readonly accepted: Call[] = [];
  private readonly ends: readonly Row[];
  /** For each input, an upper bound on its rank over all accepted paths of the all-ranks proof. */
  readonly ceilings = new Map<Row, number>();

  constructor(readonly space: CallSpace) {
    this.missing = wantedCallsOf(space);
    this.ends = this.missing.flatMap(({ end }) => end ?? []);
  }

  /** Adds these kinds of call to `missing`, except those that an accepted call already shows. */
  want(more: readonly WantedCall[]): void {
    const isNew = (wanted: WantedCall): boolean => !this.accepted.some((call) => this.isShownBy(call, wanted));
    this.missing = [...this.missing, ...more.filter(isNew)];
  }

  /** Looks for a call in which this input has this rank, by growing the accepted calls with the nearest lower ranks. */
  grow({ name }: Row, rank: number): boolean {
    const rankOf = ({ args }: Call): number => rankIn(args.get(name)) ?? rank;
    const seeds = this.accepted.filter((call) => rankOf(call) < rank).sort((a, b) => rankOf(b) - rankOf(a));
    for (const seed of seeds.slice(0, MAX_SEEDS)) {
      for (const call of grownCalls(seed, name, rank)) if (this.accepts(call)) return true;
    }
    return false;
  }

  /** Updates `ceilings`. Call it at the end of each accepted path of the all-ranks proof. */
  noteCeilings(unknowns: Unknowns): void {
    const { store } = unknowns.path;
    for (const row of inputRows(this.space.operator)) {
      const rank = variableOf(unknowns, { row, column: 'ranks' });
      const known = this.ceilings.get(row) ?? -1;
      if (!rank || rank.hi <= known) continue;
      const ceiling = store.tentatively(() => (store.assume(isOfKind(unknowns, { row })) ? rank.hi : known));
      this.ceilings.set(row, Math.max(known, ceiling));
    }
  }

  /** Solves for missing calls at the end of an accepted path. It stops after `rejections` rejected calls. */
  seek(finder: CallFinder, accepted: Accepted, among = this.missing, rejections = Infinity): void {
    const { unknowns } = finder;
    const isCombined = combinationTest(accepted);
    // Evaluating a formula may fork the path. All are evaluated, missing or not, so that a replay forks the same way.
    const atEnd = new Map(this.ends.map((end) => [end, allowsArgument(end, 'ranks', accepted.executor)]));
    for (const wanted of among) {
      const variable = variableOf(unknowns, wanted);
      if (variable && ((wanted.value as number) < variable.lo || (wanted.value as number) > variable.hi)) continue;
      if (!this.missing.includes(wanted)) continue;
      finder.store.budget.spend(this.missing.length);
      const isAtEnd = (wanted.end && atEnd.get(wanted.end)) ?? TRUE;
      const question = (): Term => all([isOfKind(unknowns, wanted), isCombined(wanted), isAtEnd]);
      const found = finder.any(question, this.suggestions(unknowns));
      if (isCall(found) && !this.accepts(found) && --rejections === 0) return;
    }
  }

  private accepts(call: Call): boolean {
    const { universe, operator } = this.space;
    if (runCall(universe, operator, call).kind !== 'accepted') return false;
    const wantsCombination = this.missing.some(({ combination }) => combination);
    const combinations = wantsCombination ? auditCall(universe, operator, call).combinations : [];
    this.accepted.push(call);
    this.missing = this.missing.filter((other) =>
      other.combination ? !combinations?.includes(other.combination) : !this.isShownBy(call, other),
    );
    return true;
  }

  /** Suggests the missing values to the solver, so that one call can be a witness for several cells at once. */
  private suggestions(unknowns: Unknowns): Suggest {
    const suggestions = new Map<Term, number[]>();
    for (const wanted of this.missing) {
      const chosen = wanted.attribute && firstOf(unknowns.given.get(wanted.attribute.name)?.value);
      if (chosen?.kind === 'string' && !suggestions.has(chosen.term)) {
        suggestions.set(chosen.term, [unknowns.path.store.strings.codeOf(wanted.choice as string)]);
      }
      const given = wanted.row && unknowns.given.get(wanted.row.name)?.given;
      const variable = variableOf(unknowns, wanted);
      if (given && !(wanted.absent && suggestions.has(given))) suggestions.set(given, [wanted.absent ? 0 : 1]);
      if (variable) suggestions.set(variable, [...(suggestions.get(variable) ?? []), wanted.value as number]);
    }
    return (term) => suggestions.get(term) ?? [];
  }

  private isShownBy(call: Call, { row, absent = false, column, value, end, attribute, choice }: WantedCall): boolean {
    const { universe, operator } = this.space;
    const { args } = call;
    if (attribute)
      return ([args.get(attribute.name) ?? attribute.default] as unknown[]).flat(Infinity).includes(choice);
    const argument = row && args.get(row.name);
    const operand = isList(argument) ? argument[0] : argument;
    if (!column) return !row || absent === (argument === undefined);
    if (!(operand instanceof Tensor)) return false;
    if (end) {
      const scope = new Machine(universe, operator, bindArguments(universe, operator, call));
      return !breachIn(end, column, argument, scope);
    }
    return value === (column === 'types' ? universe.dataTypes.indexOf(operand.dataType) : operand.shape.length);
  }
}
