import type { Call } from '../../model/call.js';
import type { Bounds } from '../../model/report.js';
import { enumValues, type Parameter, type Universe } from '../../model/specification.js';
import { type Combination, listedTypes, type Row, sourceOf, type Table } from '../../model/table.js';
import { isList, Tensor, type Value } from '../../model/value.js';
import { auditCall } from '../run/audit.js';
import type { Column } from '../run/cells.js';
import { runCall } from '../run/run-call.js';
import { all, atMost, equal, not } from '../solver/logic.js';
import type { Store } from '../solver/store.js';
import { constant, FALSE, type Term, TRUE } from '../solver/term.js';
import { outputRows, takesCombination, withOutputs } from '../symbolic/cells.js';
import type { Accepted, Runnable } from '../symbolic/run-operator.js';
import type { Unknowns } from '../symbolic/unknowns.js';
import { everyItem, type List, type Operand, type Symbolic } from '../symbolic/values.js';
import { type CallFinder, isCall } from './call-finder.js';

/**
 * A kind of call that the table allows: any call, one with this input, one where it has this type or rank, or one
 * where an attribute has this value of its enum, or one whose type variables have this combination.
 */
export interface WantedCall {
  readonly row?: Row;
  readonly column?: Column;
  /** A rank, or the index of a data type. */
  readonly value?: number;
  /** Any rank from `value` up. */
  readonly orHigher?: boolean;
  readonly attribute?: Parameter;
  readonly choice?: string;
  readonly combination?: Combination;
}

/** A rank this close to the bound may be rejected only because another operand would have to pass the bound. */
export const HEADROOM = 2;

function integersFrom(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, index) => from + index);
}

function allowedValues(table: Table, row: Row, column: Column, { dataTypes }: Universe, bounds: Bounds): number[] {
  const cell = sourceOf(table, row, column)?.[column];
  // A variadic input that is the same as itself may be anything, so long as its items agree.
  if (cell?.kind === 'same' && column === 'ranks') return integersFrom(0, bounds.rank - HEADROOM);
  if (cell?.kind === 'any' || cell?.kind === 'same') return integersFrom(0, dataTypes.length - 1);
  if (cell?.kind === 'list') {
    return (listedTypes(cell, table) ?? cell.types)
      .map((type) => dataTypes.indexOf(type))
      .filter((index) => index >= 0);
  }
  const required = row.requiredRanks;
  const highestRequired =
    column === 'ranks' ? Math.min(required?.max ?? bounds.rank - HEADROOM, 2 * bounds.rank + HEADROOM) : 0;
  if (cell?.kind === 'exactly' || cell?.kind === 'between')
    return required ? integersFrom(required.min, highestRequired) : [];
  if (cell?.kind !== 'range') return [];
  const highest = cell.max === undefined || cell.max > bounds.rank + HEADROOM ? bounds.rank - HEADROOM : cell.max;
  return integersFrom(cell.min, Math.min(cell.max ?? Infinity, Math.max(cell.min, highest, highestRequired)));
}

function inputRows({ table, parameters }: Runnable): Row[] {
  return table?.inputs.filter((row) => parameters.some(({ name }) => name === row.name)) ?? [];
}

/** Ranks that an input's range allows, above those for which a call is always wanted. */
export interface HighRanks {
  readonly row: Row;
  readonly from: number;
  readonly to: number;
}

export function highRanksOf(universe: Universe, operator: Runnable, bounds: Bounds): HighRanks[] {
  const table = operator.table as Table;
  return inputRows(operator).flatMap((row) => {
    const cell = sourceOf(table, row, 'ranks')?.ranks;
    if (cell?.kind !== 'range' && cell?.kind !== 'same') return [];
    const from = (allowedValues(table, row, 'ranks', universe, bounds).at(-1) ?? -1) + 1;
    const to = (cell.kind === 'range' ? cell.max : undefined) ?? Infinity;
    return from <= to ? [{ row, from, to }] : [];
  });
}

function wantedCallsOf(universe: Universe, operator: Runnable, bounds: Bounds): WantedCall[] {
  const { table, parameters, algorithm } = operator;
  const rows = inputRows(operator);
  const cells = rows.flatMap((row) =>
    (['types', 'ranks'] as const).flatMap((column) =>
      allowedValues(table as Table, row, column, universe, bounds).map((value) => ({ row, column, value })),
    ),
  );
  // Steps that do all their own checking may share an enum with other operators, and take only a part of it.
  const choices = (algorithm.cellsRejectFirst ? parameters : []).flatMap((attribute) =>
    enumValues(attribute.type).map((choice) => ({ attribute, choice })),
  );
  const combinations = (table?.combinations ?? []).map((combination) => ({ combination }));
  return [...combinations, ...cells, ...choices, ...rows.map((row) => ({ row })), {}];
}

function operandOf(unknowns: Unknowns, row: Row): Operand | undefined {
  const value = unknowns.given.get(row.name)?.value;
  const operand = value?.kind === 'list' ? value.at(0) : value;
  return operand?.kind === 'tensor' ? operand : undefined;
}

function variableOf(unknowns: Unknowns, { row, column }: WantedCall): Term | undefined {
  const operand = row && column && operandOf(unknowns, row);
  return column === 'types' ? operand?.type : operand?.shape.length;
}

type Every = (list: List, test: (item: Symbolic) => Term) => Term;

function holdsCode(value: Symbolic, code: Term, every: Every): Term {
  if (value.kind === 'list') return not(every(value, (item) => not(holdsCode(item, code, every))));
  return value.kind === 'string' ? equal(value.term, code) : FALSE;
}

function holdsChoice(value: Value | undefined, choice: string | undefined): boolean {
  return isList(value) ? value.some((item) => holdsChoice(item, choice)) : value === choice;
}

export function isOfKind(unknowns: Unknowns, wanted: WantedCall, every: Every = everyItem): Term {
  const { attribute, choice } = wanted;
  if (attribute && choice !== undefined) {
    const argument = unknowns.given.get(attribute.name);
    return argument
      ? all([argument.given, holdsCode(argument.value, constant(unknowns.codeOf(choice)), every)])
      : FALSE;
  }
  const given = wanted.row ? (unknowns.given.get(wanted.row.name)?.given ?? FALSE) : TRUE;
  const variable = variableOf(unknowns, wanted);
  if (!variable) return given;
  const value = constant(wanted.value as number);
  return all([given, wanted.orHigher ? atMost(value, variable) : equal(variable, value)]);
}

/** Says in which calls of an accepted path a combination is taken. Outputs count too, so this may split the path. */
export function combinationTest({ outputs, executor }: Accepted): (wanted: WantedCall) => Term {
  const { table } = executor.operator;
  if (!table?.combinations) return () => TRUE;
  const scope = withOutputs(executor, outputRows(table, outputs, executor) ?? []);
  return ({ combination }) => (combination ? takesCombination(combination, scope) : TRUE);
}

/** Looks on each path for accepted calls that show the table's inputs to be possible. */
export class Witnesses {
  /** Those for which no accepted call has been found yet. */
  missing: readonly WantedCall[];
  /** For each input, the highest rank that an accepted path of the proof for all ranks left open. */
  readonly ceilings = new Map<Row, number>();

  constructor(
    private readonly universe: Universe,
    private readonly operator: Runnable,
    bounds: Bounds,
  ) {
    this.missing = wantedCallsOf(universe, operator, bounds);
  }

  /** Call at the end of an accepted path on which ranks have no bound. */
  noteCeilings(store: Store, unknowns: Unknowns): void {
    for (const row of inputRows(this.operator)) {
      const rank = variableOf(unknowns, { row, column: 'ranks' });
      const known = this.ceilings.get(row) ?? -1;
      if (!rank || rank.hi <= known) continue;
      const ceiling = store.tentatively(() => (store.assume(isOfKind(unknowns, { row })) ? rank.hi : known));
      this.ceilings.set(row, Math.max(known, ceiling));
    }
  }

  /** Call at the end of an accepted path. It gives up after so many `rejections` of calls that the solver found. */
  seek(finder: CallFinder, accepted: Accepted, among = this.missing, rejections = Infinity): void {
    const { unknowns } = finder;
    const isCombined = combinationTest(accepted);
    for (const wanted of among) {
      const variable = variableOf(unknowns, wanted);
      if (variable && ((wanted.value as number) < variable.lo || (wanted.value as number) > variable.hi)) continue;
      if (!this.missing.includes(wanted)) continue;
      finder.store.budget.spend(this.missing.length);
      const suggestions = this.suggestions(unknowns);
      const found = finder.any(
        () => all([isOfKind(unknowns, wanted), isCombined(wanted)]),
        (term) => suggestions.get(term) ?? [],
      );
      if (!isCall(found)) continue;
      if (runCall(this.universe, this.operator, found).kind === 'accepted') this.note(found);
      else if (--rejections === 0) return;
    }
  }

  private note(accepted: Call): void {
    const taken = this.operator.table?.combinations && auditCall(this.universe, this.operator, accepted).combinations;
    this.missing = this.missing.filter((other) =>
      other.combination ? !taken?.includes(other.combination) : !this.isShownBy(accepted, other),
    );
  }

  /** Steers the search so that one call shows a missing value of every cell. */
  private suggestions(unknowns: Unknowns): Map<Term, number[]> {
    const suggestions = new Map<Term, number[]>();
    for (const wanted of this.missing) {
      const chosen = wanted.attribute && unknowns.given.get(wanted.attribute.name)?.value;
      if (chosen?.kind === 'string' && !suggestions.has(chosen.term)) {
        suggestions.set(chosen.term, [unknowns.codeOf(wanted.choice as string)]);
      }
      const given = wanted.row && unknowns.given.get(wanted.row.name)?.given;
      const variable = variableOf(unknowns, wanted);
      if (given) suggestions.set(given, [1]);
      if (variable) suggestions.set(variable, [...(suggestions.get(variable) ?? []), wanted.value as number]);
    }
    return suggestions;
  }

  private isShownBy({ args }: Call, { row, column, value, attribute, choice }: WantedCall): boolean {
    if (attribute) return holdsChoice(args.get(attribute.name) ?? attribute.default, choice);
    const argument = row && args.get(row.name);
    const operand = isList(argument) ? argument[0] : argument;
    if (!column) return !row || argument !== undefined;
    if (!(operand instanceof Tensor)) return false;
    return value === (column === 'types' ? this.universe.dataTypes.indexOf(operand.dataType) : operand.shape.length);
  }
}
