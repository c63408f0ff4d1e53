import { printExactJson } from '../../../src/base/exact-json.js';
import { positionOf } from '../../../src/base/source.js';
import { compareSteps } from '../../../src/engine/compare/steps.js';
import { prove } from '../../../src/engine/prove/prove.js';
import { auditCall } from '../../../src/engine/run/audit.js';
import { runCall } from '../../../src/engine/run/run-call.js';
import { isConcrete, outcomeToJson } from '../../../src/model/call.js';
import { printCall } from '../../../src/model/print.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../../src/model/report.js';
import { randomFrom } from '../../support/random.js';
import { randomDefinition } from '../../support/random-definitions.js';
import { bruteForce } from './brute-force.js';
import { MUTATION_KINDS, mutantOf } from './mutants.js';

const bounds = boundsFor(DEFAULT_MAX_RANK);
/** No `never-accepted` and no hint may rest on a bound, so brute force goes past them all. */
const wideBounds = { ...boundsFor(10), variadicOperands: 8 };

const isClean = ({ outcome, inputs, outputs, expectedCount }) =>
  outcome.kind !== 'fault' && inputs.length + outputs.length === 0 && expectedCount === undefined;

const isPastBounds = ({ outputs = [], reason }) => outputs.length > bounds.outputs || /the limit of/.test(reason);

function grants(
  { args },
  audit,
  { row, absent, end, column, value, orHigher, attribute, choice, combination },
  dataTypes,
  isAtEnd,
) {
  if (combination) return audit.combinations?.includes(combination);
  if (attribute) return [args.get(attribute.name) ?? attribute.default].flat().includes(choice);
  const operand = row && [args.get(row.name)].flat()[0];
  if (absent) return !operand;
  if (!row || !operand) return !row;
  if (end) return isAtEnd(end);
  if (orHigher) return operand.shape.length >= value;
  return !column || value === (column === 'types' ? dataTypes.indexOf(operand.dataType) : operand.shape.length);
}

/** Holds the prover's verdicts against brute force, and keeps count. */
export class Trial {
  counts = { passed: 0, failed: 0, undecided: 0, failedByBruteForce: 0 };
  disagreements = [];

  constructor(callsEach, withHints = false) {
    this.callsEach = callsEach;
    this.withHints = withHints;
  }

  record(failed, gaps) {
    this.counts[failed ? 'failed' : ['passed', 'undecided'][Math.sign(gaps.length)]]++;
  }

  proof(name, spec, operator, seeds, random) {
    const disagree = (what, call) =>
      void this.disagreements.push(`${name}: ${what} ${printCall(call, operator, spec)}`);
    const { counterexamples, refusals, gaps, hints } = prove(spec, operator, bounds, this.withHints);
    const idle = hints?.idleRequirements ?? [];
    const found = counterexamples.filter(({ kind }) => kind !== 'required');
    for (const { call } of found) if (isClean(auditCall(spec, operator, call))) disagree('does not replay:', call);
    this.record(found.length + refusals.length > 0, gaps);
    const unbounded = refusals.length + idle.length > 0 ? this.callsEach : 0;
    for (const { call, audit } of bruteForce(spec, operator, wideBounds, seeds, unbounded, random)) {
      const { kind, span } = audit.outcome;
      const allowed = kind === 'accepted' && audit.inputs.length === 0;
      const isAtEnd = (end) => {
        const inputs = operator.table.inputs.map((row) => (row.name === end.name ? end : row));
        return runCall(spec, { ...operator, table: { ...operator.table, inputs } }, call).kind === 'accepted';
      };
      if (allowed && refusals.some((refusal) => grants(call, audit, refusal, spec.dataTypes, isAtEnd)))
        return disagree('said to be never accepted:', call);
      if (kind === 'rejected' && idle.includes(span)) return disagree('said to be idle:', call);
    }
    for (const { call, audit } of bruteForce(spec, operator, bounds, seeds, this.callsEach, random)) {
      if (isClean(audit) || isPastBounds(audit.outcome)) continue;
      this.counts.failedByBruteForce++;
      return found.length + gaps.length === 0 ? disagree('missed:', call) : undefined;
    }
  }

  comparison(name, spec, operator, original, seeds, random) {
    const { differences, gaps } = compareSteps(
      { universe: spec, operator },
      { universe: spec, operator: original },
      bounds,
    );
    this.record(differences.length > 0, gaps);
    const answer = (outcome) => printExactJson(outcomeToJson(outcome).outputs ?? outcome.kind);
    for (const { call, audit } of bruteForce(spec, operator, bounds, seeds, this.callsEach, random)) {
      const other = runCall(spec, original, call);
      if (answer(audit.outcome) === answer(other) || isPastBounds(audit.outcome) || isPastBounds(other)) continue;
      this.counts.failedByBruteForce++;
      if (differences.length + gaps.length === 0)
        this.disagreements.push(`${name}: missed ${printCall(call, operator, spec)}`);
      return;
    }
  }
}

/** Mutants of each table's first operator in turn. `examples` are definitions, which give the calls to start from. */
export function* mutants(spec, examples, count) {
  for (let seed = 0; seed < count; seed++) {
    const random = randomFrom(seed);
    const table = examples.tables[seed % examples.tables.length];
    const original = spec.operators.get(table.ops[0]);
    const kind = MUTATION_KINDS[(seed + Math.floor(seed / examples.tables.length)) % MUTATION_KINDS.length];
    const { edit, operator } = mutantOf(original, spec.dataTypes, kind, random);
    const name = `mutant ${seed}, ${edit.kind} at ${edit.node.span.file.path}:${positionOf(edit.node.span).line}`;
    yield {
      name,
      operator,
      original,
      random,
      seeds: examples.documentation
        .get(table)
        .examples.map(({ call }) => call)
        .filter(isConcrete),
    };
  }
}

export function trialOfRandomDefinitions(count, generate = randomDefinition) {
  const trial = new Trial(300, true);
  for (let seed = 0; seed < count; seed++) {
    const random = randomFrom(seed);
    const { spec, operator, seeds, text } = generate(random);
    const error = spec.findings.find(({ severity }) => severity === 'error');
    if (error) trial.disagreements.push(`${text}: ${error.message}`);
    else trial.proof(text, spec, operator, seeds, random);
  }
  console.log(`${count} random definitions: ${JSON.stringify(trial.counts)}`);
  return trial;
}
