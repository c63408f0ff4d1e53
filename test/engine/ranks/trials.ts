import { holdsWithoutBounds } from '../../../src/engine/prove/all-ranks.js';
import { spaceOf } from '../../../src/engine/prove/calls.js';
import { counterexamplesAbove } from '../../../src/engine/prove/past-bounds.js';
import { proveWithin } from '../../../src/engine/prove/prove.js';
import { auditCall } from '../../../src/engine/run/audit.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../../src/model/report.js';
import { randomFrom } from '../../support/random.js';
import { bruteForce } from '../prove/brute-force.js';
import { isFaulty, plantedFaults } from './planted.js';

const spaceFor = (spec, operator) => spaceOf(spec, operator, boundsFor(DEFAULT_MAX_RANK));

export const passesAllRanks = (spec, operator) => holdsWithoutBounds(spaceFor(spec, operator));

export function sideChecksOf(spec, operator) {
  const sideChecks = { possible: false };
  return { allRanks: holdsWithoutBounds(spaceFor(spec, operator), { sideChecks }), ...sideChecks };
}

/** Planted faults. With `seek`, it also counts those for which a call is found that replays. */
export function trialOfPlantedFaults(spec, count, seek = true) {
  const counts = { mutants: 0, ofProvedOriginals: 0, found: 0 };
  const falsePasses = [];
  const proved = new Map();
  for (const { name, operator, original } of plantedFaults(spec, count)) {
    if (!proved.has(original)) proved.set(original, passesAllRanks(spec, original));
    counts.mutants++;
    counts.ofProvedOriginals += proved.get(original);
    if (passesAllRanks(spec, operator)) falsePasses.push(name);
    const refuted = new Map();
    if (seek) counterexamplesAbove(spaceFor(spec, operator), refuted);
    const found = [...refuted.values()];
    counts.found += found.some(({ call }) => isFaulty(auditCall(spec, operator, call)));
  }
  return { counts, falsePasses };
}

/** Holds each pass for all ranks against the bounded prover alone, at rank 12, or else against brute force. */
export function trialAtRank12(generate, count, first = 0) {
  const counts = { cases: count, allRanks: 0, passedAt12: 0, undecidedAt12: 0 };
  const falsePasses = [];
  for (let seed = first; seed < first + count; seed++) {
    const random = randomFrom(seed);
    const { spec, operator, seeds } = generate(random);
    const { allRanks, possible } = sideChecksOf(spec, operator);
    if (!allRanks) continue;
    counts.allRanks++;
    const { counterexamples, gaps, pastEnds } = proveWithin(spaceOf(spec, operator, boundsFor(12)));
    const calls = gaps.length > 0 ? [...bruteForce(spec, operator, boundsFor(12), seeds, 300, random)] : [];
    const isRefuted = calls.some(({ audit }) => isFaulty(audit) && !/the limit of/.test(audit.outcome.reason));
    if (counterexamples.length > 0 || isRefuted || (pastEnds.length > 0 && !possible)) falsePasses.push(`seed ${seed}`);
    else counts[gaps.length > 0 ? 'undecidedAt12' : 'passedAt12']++;
  }
  return { counts, falsePasses };
}
