import { excerptOf, type Span } from '../../base/source.js';
import type { Call, Outcome } from '../../model/call.js';
import { type Column, emptyCell, type Row } from '../../model/table.js';
import { type Audit, auditCall } from '../run/audit.js';
import { type Breach, inputCells } from '../run/cells.js';
import { all, atMost, below, not } from '../solver/logic.js';
import { constant, type Term, TRUE } from '../solver/term.js';
import { allowsArgument, allowsOperands, type OutputRows, outputRows, withOutputs } from '../symbolic/cells.js';
import type { Accepted } from '../symbolic/run-operator.js';
import { listOf } from '../symbolic/values.js';
import { type CallFinder, type CallSpace, type Gaps, isCall, type Question } from './calls.js';

type Violation =
  | { readonly kind: 'fault'; readonly reason: string; readonly span: Span }
  | { readonly kind: 'count'; readonly expected: number; readonly actual: number; readonly span: Span }
  | { readonly kind: 'input' | 'output'; readonly breach: Breach }
  /** The inputs have ranks that implementations must support, but the output's rank is below the `min` at `span`. */
  | { readonly kind: 'required'; readonly row: Row; readonly rank: number; readonly min: number; readonly span: Span };

/** A call that the interpreter has confirmed to break the steps or the table. */
export type Counterexample = Violation & { readonly call: Call; readonly outcome: Outcome };

/** Maps each refuted claim to its counterexample. The solver is not asked about those claims again. */
export type Refuted = Map<object, Counterexample>;

type Confirm = (audit: Audit) => Violation | undefined;

/** Checks the table's claims on one path, and adds the first counterexample to each claim to `refuted`. */
export class Claims {
  constructor(
    private readonly space: CallSpace,
    private readonly finder: Pick<CallFinder, 'smallest'>,
    private readonly refuted: Refuted = new Map(),
    private readonly gaps?: Gaps,
  ) {}

  readonly noFault = (fault: Term, span: Span, fact = 'never breaks'): void =>
    this.test(span, span, `\`${excerptOf(span)}\` ${fact}`, [() => fault], ({ outcome }) =>
      outcome.kind === 'fault' && !outcome.unread ? outcome : undefined,
    );

  /** Checks the cells at the end of an accepted path. Returns the outputs by row, or none if the counts differ. */
  tableHolds(accepted: Accepted): OutputRows {
    this.inputsEnforced(accepted);
    const rows = this.outputsAllowed(accepted);
    this.requiredRanksSuffice(accepted, rows);
    return rows;
  }

  /** Checks that the steps reject what the input cells forbid, and then narrows the path to the allowed calls. */
  private inputsEnforced({ executor }: Accepted): void {
    const { table, algorithm } = this.space.operator;
    if (!table || algorithm.cellsRejectFirst) return;
    const cells = inputCells(table);
    const conditions = cells.map(([row, column]) => allowsArgument(row, column, executor));
    for (const [at, [row, column]] of cells.entries()) {
      const holds = conditions[at] as Term;
      const onlyThisFails = (): Term => all([not(holds), ...conditions.toSpliced(at, 1)]);
      if (holds !== TRUE) this.cell('input', row, column, [() => not(holds), onlyThisFails]);
    }
    executor.context.path.assume(all(conditions));
  }

  private outputsAllowed({ executor, outputs }: Accepted): OutputRows {
    const { table } = this.space.operator;
    if (!table || table.outputs.length === 0) return [];
    const rows = outputRows(table, outputs, executor);
    if (!rows) {
      this.test(table, table.span, 'the number of outputs is right', [() => TRUE], ({ outcome, expectedCount }) =>
        outcome.kind === 'accepted' && expectedCount !== undefined
          ? { kind: 'count', expected: expectedCount, actual: outcome.outputs.length, span: outcome.span }
          : undefined,
      );
      return [];
    }
    const scope = withOutputs(executor, rows);
    for (const [row, operands] of rows) {
      for (const column of ['types', 'ranks'] as const) {
        const holds = allowsOperands(row, column, listOf(operands), scope);
        if (holds !== TRUE) this.cell('output', row, column, [() => not(holds)]);
      }
    }
    return rows;
  }

  /** Checks only the lowest required rank: a specification may cap an output's required ranks below what can occur. */
  private requiredRanksSuffice({ executor }: Accepted, rows: OutputRows): void {
    const { table } = this.space.operator;
    const asRequired = (row: Row): Row => ({ ...row, ranks: row.requiredRanks ?? emptyCell(row.span) });
    const inputsRequired = (): Term[] =>
      table?.inputs.map((row) => allowsArgument(asRequired(row), 'ranks', executor)) ?? [];
    for (const [index, [row, operands]] of rows.entries()) {
      const { ranks, requiredRanks: required } = row;
      const allowedMin = ranks.kind === 'range' ? ranks.min : 0;
      if (!required || ranks.kind === 'same' || required.min <= allowedMin || !operands[0]) continue;
      const { min, span } = required;
      const rank = operands[0].shape.length;
      const question = (): Term =>
        all([below(rank, constant(min)), atMost(constant(allowedMin), rank), ...inputsRequired()]);
      this.test(required, span, 'the required ranks agree', [question], ({ outcome }) => {
        const found = outcome.kind === 'accepted' ? outcome.outputs[index]?.shape.length : undefined;
        return found !== undefined && found < min ? { kind: 'required', row, rank: found, min, span } : undefined;
      });
    }
  }

  private cell(kind: 'input' | 'output', row: Row, column: Column, questions: Question[]): void {
    const cell = row[column];
    const what = `the ${column === 'types' ? 'type' : 'rank'} of ${row.name} is always within \`${excerptOf(cell.span)}\``;
    this.test(cell, cell.span, what, questions, (audit) => {
      const breach = audit[`${kind}s`].find((found) => found.row === row && found.column === column);
      return breach && { kind, breach };
    });
  }

  /** The first question decides whether the claim holds. Later ones only look for a clearer counterexample. */
  private test(claim: object, span: Span, what: string, questions: Question[], confirm: Confirm): void {
    if (this.refuted.has(claim)) return;
    let holds = false;
    try {
      for (const [index, question] of questions.entries()) {
        const found = this.finder.smallest(question);
        holds = index === 0 && found === 'impossible';
        if (holds) return;
        if (!isCall(found)) continue;
        const audit = auditCall(this.space.universe, this.space.operator, found);
        const violation = confirm(audit);
        if (violation) this.refuted.set(claim, { ...violation, call: found, outcome: audit.outcome });
      }
    } finally {
      // This is in `finally` so that the claim is also reported as undecided when the budget runs out in the search.
      if (!holds && !this.refuted.has(claim)) this.gaps?.add(`the solver cannot tell whether ${what}`, span);
    }
  }
}

/** Narrows an accepted path as `Claims.tableHolds` does and returns the outputs by row, but checks no claim. */
export function assumeTable(space: CallSpace, accepted: Accepted): OutputRows {
  return new Claims(space, { smallest: () => 'impossible' }).tableHolds(accepted);
}
