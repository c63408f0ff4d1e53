// Lists all the ways in which calls break one claim. A finding shows only one call, but a baseline must notice when
// its fault spreads.
import { cached } from '../../base/cache.js';
import { covers, type Span } from '../../base/source.js';
import { printCell } from '../../model/print.js';
import { boundsFor, DEFAULT_MAX_RANK, RANK_BOUND_LIMIT } from '../../model/report.js';
import { rowNamed } from '../../model/table.js';
import { auditCall } from '../run/audit.js';
import type { Breach } from '../run/cells.js';
import { Budget } from '../solver/budget.js';
import { all, atMost, equal, not } from '../solver/logic.js';
import { constant, FALSE, type Term, TRUE } from '../solver/term.js';
import { allowsOperands, outputRows, termOf, withOutputs } from '../symbolic/cells.js';
import { always, type Binding, listOf, type Symbolic } from '../symbolic/values.js';
import { boundaryValues } from './boundary-values.js';
import { type CallSpace, type Calls, exploreCalls, isCall, STEPS_AFTER_FAILURE, spaceOf } from './calls.js';
import { assumeTable, type Counterexample } from './claims.js';

/** All ranks from the default bound up are reported as one, so that the result doesn't depend on the bounds. */
const HIGH = `${DEFAULT_MAX_RANK} or more`;

/** Finds the data types or ranks with which a cell is broken: those of its own operand, and those of the inputs. */
function noteValues(space: CallSpace, { finder, run, path }: Calls, { row, column }: Breach, found: Set<string>): void {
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

function noteCounts({ universe, operator }: CallSpace, { finder, run }: Calls, found: Set<string>): void {
  const { outputs, executor } = run();
  const call = operator.table && !outputRows(operator.table, outputs, executor) ? finder.any(() => TRUE) : 'unknown';
  const expected = isCall(call) ? auditCall(universe, operator, call).expectedCount : undefined;
  if (expected !== undefined) found.add(outputs.length < expected ? 'too few' : 'too many');
}

function noteFaults({ universe, operator }: CallSpace, { finder, run }: Calls, step: Span, found: Set<string>): void {
  run({
    fault: (fault, _span, _fact, cases) => {
      if (!cases || finder.easy(() => fault) === 'impossible') return;
      for (const [name, condition] of cases().filter(([name]) => !found.has(name))) {
        const call = finder.easy(() => all([fault, condition]));
        const outcome = isCall(call) ? auditCall(universe, operator, call).outcome : undefined;
        if (outcome?.kind === 'fault' && covers(step, outcome.span)) found.add(name);
      }
    },
  });
}

function collect(space: CallSpace, note: (calls: Calls, found: Set<string>) => void): string[] {
  const found = new Set<string>();
  const { ranks, lengths } = boundaryValues(space);
  const highest = Math.max(...[...ranks, ...lengths].filter((rank) => rank <= RANK_BOUND_LIMIT));
  for (const bounds of [space.bounds, ...(highest > space.bounds.rank ? [boundsFor(highest)] : [])])
    exploreCalls({ ...space, bounds }, { budget: new Budget(STEPS_AFTER_FAILURE) }, (calls) => note(calls, found));
  return [...found].sort();
}

/** Names the claim that a counterexample breaks, and then each way in which calls break it. */
function breachesOf(space: CallSpace, shown: Counterexample): string[] {
  if (shown.kind === 'count') return ['outputs', ...collect(space, (calls, found) => noteCounts(space, calls, found))];
  if (shown.kind === 'fault') {
    // Numbers, strings and shapes are stripped from the reason, so that it is the same for any call.
    const [kind = ''] = shown.reason.replace(/\w*\[.*\]|-?\d[\d./]*|"[^"]*"|(?<=item)s/g, '').split(/,| is not /);
    const claim = kind.replace(/ +/g, ' ').trim();
    if (!/^the (index|output)/.test(claim)) return [claim];
    return [claim, ...collect(space, (calls, found) => noteFaults(space, calls, shown.span, found))];
  }
  if (shown.kind === 'required' || !rowNamed(space.operator.table, shown.breach.row.name)) return [];
  const { row, column } = shown.breach;
  // The text of a list or a range is left out, so that a baseline entry still matches when the cell allows other values.
  const claim = ['list', 'range'].includes(row[column].kind) ? column : `${column} ${printCell(row[column])}`;
  return [claim, ...collect(space, (calls, found) => noteValues(space, calls, shown.breach, found))];
}

const KNOWN = new WeakMap<Counterexample, string[]>();

/** Gives a finding's `fault`. It is one list of names, which stays one list when findings are merged. */
export function describeFault({ universe, operator, bounds }: CallSpace, shown: Counterexample): string | undefined {
  const names = cached(KNOWN, shown, () => breachesOf(spaceOf(universe, operator, bounds), shown));
  return names.map((name) => `\`${name.replaceAll('`', '')}\``).join(', ') || undefined;
}
