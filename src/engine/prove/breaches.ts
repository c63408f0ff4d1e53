// Lists all the ways in which calls break one claim. A finding shows only one call, but a baseline must notice when
// its fault spreads.
import { covers, type Span } from '../../base/source.js';
import type { Outcome } from '../../model/call.js';
import { type Bounds, boundsFor, DEFAULT_MAX_RANK, RANK_BOUND_LIMIT } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import type { Column, Row } from '../../model/table.js';
import { auditCall } from '../run/audit.js';
import { Budget } from '../solver/budget.js';
import { all, atMost, equal, not } from '../solver/logic.js';
import { constant, FALSE, type Term, TRUE } from '../solver/term.js';
import { allowsOperands, outputRows, termOf, withOutputs } from '../symbolic/cells.js';
import type { Runnable } from '../symbolic/run-operator.js';
import { always, type Binding, listOf, type Symbolic } from '../symbolic/values.js';
import { boundaryValues } from './boundary-values.js';
import { type CallSpace, type Calls, exploreCalls, isCall, STEPS_AFTER_FAILURE, spaceOf } from './calls.js';
import { assumeTable } from './claims.js';

type CellClaim = { readonly row: Row; readonly column: Column };

/** A claim is that a cell holds, that the step at a span never faults, or that the number of outputs is right. */
export type Claim = CellClaim | Span | 'count';

/** All ranks from the default bound up are reported as one, so that the result doesn't depend on the bounds. */
const HIGH = `${DEFAULT_MAX_RANK} or more`;

/** Finds the data types or ranks with which a cell is broken: those of its own operand, and those of the inputs. */
function noteValues(space: CallSpace, { finder, run, path }: Calls, claim: CellClaim, found: Set<string>): void {
  const { row, column } = claim;
  const names = column === 'types' ? space.universe.dataTypes : [...Array(DEFAULT_MAX_RANK).keys(), HIGH].map(String);
  const inputs = space.operator.table?.inputs ?? [];
  const isInput = inputs.includes(row);
  const accepted = run();
  const rows = isInput ? [] : assumeTable(space, accepted);
  const scope = withOutputs(accepted.executor, rows);
  const outputs = rows.find(([each]) => each === row)?.[1];
  const own = outputs ? always(listOf(outputs)) : isInput && scope.args.get(row.name);
  if (!own) return;
  const some = ({ given, value }: Binding, test: (operand: Symbolic) => Term): Term => {
    const fails = (item: Symbolic): Term => (item.kind === 'list' ? scope.context.every(item, fails) : not(test(item)));
    return all([given, not(path.under(given, () => fails(value)) ?? TRUE)]);
  };
  const isForbidden = (operand: Symbolic): Term => not(allowsOperands(row, column, operand, scope));
  const isBroken = some(own, isForbidden);
  // An input that breaks a list or a range does so whatever the other inputs are.
  const others = isInput && ['list', 'range'].includes(row[column].kind) ? [] : inputs;
  const questions = names.flatMap((name, code) => {
    const has = (operand: Symbolic): Term => {
      if (operand.kind !== 'tensor') return FALSE;
      const value = termOf(operand, column);
      return name === HIGH ? atMost(constant(code), value) : equal(value, constant(code));
    };
    const ofInputs = others.flatMap((input) => {
      const argument = scope.args.get(input.name);
      return argument ? [[`${input.name}: ${name}`, all([isBroken, some(argument, has)])] as const] : [];
    });
    return [[name, some(own, (operand) => all([has(operand), isForbidden(operand)]))] as const, ...ofInputs];
  });
  if (finder.any(() => isBroken) === 'impossible') return;
  for (const [name, question] of questions) if (!found.has(name) && isCall(finder.any(() => question))) found.add(name);
}

const faultsIn = (span: Span, outcome: Outcome): boolean => outcome.kind === 'fault' && covers(span, outcome.span);

export function breachesOf(universe: Universe, operator: Runnable, bounds: Bounds, claim: Claim): string[] {
  const space = spaceOf(universe, operator, bounds);
  const found = new Set<string>();
  const observe = (calls: Calls): void => {
    const { finder, run } = calls;
    if (claim === 'count') {
      const { outputs, executor } = run();
      const call =
        operator.table && !outputRows(operator.table, outputs, executor) ? finder.any(() => TRUE) : 'unknown';
      const expected = isCall(call) ? auditCall(universe, operator, call).expectedCount : undefined;
      if (expected !== undefined) found.add(outputs.length < expected ? 'too few' : 'too many');
    } else if ('row' in claim) noteValues(space, calls, claim, found);
    else {
      run({
        fault: (fault, _span, _fact, cases) => {
          if (!cases || finder.easy(() => fault) === 'impossible') return;
          for (const [name, condition] of cases().filter(([name]) => !found.has(name))) {
            const call = finder.easy(() => all([fault, condition]));
            if (isCall(call) && faultsIn(claim, auditCall(universe, operator, call).outcome)) found.add(name);
          }
        },
      });
    }
  };
  const explore = (bounds: Bounds): unknown =>
    exploreCalls({ ...space, bounds }, { budget: new Budget(STEPS_AFTER_FAILURE) }, observe);
  explore(space.bounds);
  const { ranks, lengths } = boundaryValues(space);
  const highest = Math.max(...[...ranks, ...lengths].filter((rank) => rank <= RANK_BOUND_LIMIT));
  if (highest > space.bounds.rank) explore(boundsFor(highest));
  return [...found].sort();
}
