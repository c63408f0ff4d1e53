import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { printCall } from '../../src/language/print-call.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../src/model/report.js';
import { positionOf } from '../../src/model/source.js';
import { loadSource } from '../../src/project/load-source.js';
import { prove } from '../../src/prove/prove.js';
import { auditCall } from '../../src/run/audit.js';
import { randomFrom } from '../support/random.js';
import { bruteForce } from './brute-force.js';
import { MUTATION_KINDS, mutantOf } from './mutants.js';

/** The default gives each table two mutants. */
const MUTANTS = Number(process.env.MUTANTS ?? 124);
const CALLS_PER_MUTANT = 3000;
const bounds = boundsFor(DEFAULT_MAX_RANK);

const isClean = ({ outcome, inputs, outputs, expectedCount }) =>
  outcome.kind !== 'fault' && inputs.length + outputs.length === 0 && expectedCount === undefined;

function grants({ args }, { row, column, value }, dataTypes) {
  const operand = row && [args.get(row.name)].flat()[0];
  if (!row || !operand) return !row;
  return !column || value === (column === 'types' ? dataTypes.indexOf(operand.dataType) : operand.shape.length);
}

test('the verdict on each mutant of the definitions agrees with brute force', async () => {
  const spec = await loadSource(fileURLToPath(new URL('../../spec', import.meta.url)));
  const counts = { passed: 0, failed: 0, undecided: 0, failedByBruteForce: 0 };
  const disagreements = [];
  for (let seed = 0; seed < MUTANTS; seed++) {
    const random = randomFrom(seed);
    const table = spec.tables[seed % spec.tables.length];
    const examples = spec.documentation.get(table).examples.map(({ call }) => call);
    const kind = MUTATION_KINDS[(seed + Math.floor(seed / spec.tables.length)) % MUTATION_KINDS.length];
    const { edit, operator } = mutantOf(spec.operators.get(table.ops[0]), spec.dataTypes, kind, random);
    const place = `mutant ${seed}, ${edit.kind} at ${edit.node.span.file.path}:${positionOf(edit.node.span).line}`;
    const disagree = (what, call) => disagreements.push(`${place}: ${what} ${printCall(call, operator, spec)}`);

    const proof = prove(spec, operator, bounds);
    const found = proof.counterexamples.filter((counterexample) => counterexample.kind !== 'required');
    for (const { call } of found) if (isClean(auditCall(spec, operator, call))) disagree('does not replay:', call);
    const failed = found.length + proof.refusals.length > 0;
    const verdict = failed ? 'failed' : ['passed', 'undecided'][Math.sign(proof.gaps.length)];
    counts[verdict]++;
    if (verdict === 'undecided') console.log(`${place}: ${proof.gaps[0].reason}`);

    for (const { call, audit } of bruteForce(spec, operator, bounds, examples, CALLS_PER_MUTANT, random)) {
      const outputs = audit.outcome.outputs ?? [];
      if (audit.outcome.outputs && proof.refusals.some((refusal) => grants(call, refusal, spec.dataTypes))) {
        disagree('said to be never accepted:', call);
        break;
      }
      if (isClean(audit) || outputs.length > bounds.outputs || /past the limit/.test(audit.outcome.reason)) continue;
      counts.failedByBruteForce++;
      if (found.length === 0 && proof.gaps.length === 0) disagree('missed:', call);
      break;
    }
  }
  console.log(`${MUTANTS} mutants:`, JSON.stringify(counts));
  expect(disagreements).toEqual([]);
  expect(counts.undecided).toBeLessThanOrEqual(0.02 * MUTANTS);
  // Otherwise the mutants, or the brute force, would be too tame to show anything.
  expect(Math.min(counts.passed, counts.failedByBruteForce)).toBeGreaterThan(0.15 * MUTANTS);
}, 3_600_000);
