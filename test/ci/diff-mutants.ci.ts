import { expect, test } from 'vitest';
import { printExactJson } from '../../src/base/exact-json.js';
import { diffSteps } from '../../src/diff/diff-steps.js';
import { runCall } from '../../src/engine/run/run-call.js';
import { outcomeToJson } from '../../src/model/call.js';
import { printCall } from '../../src/model/print.js';
import { boundsFor } from '../../src/model/report.js';
import { Tensor } from '../../src/model/value.js';
import { readDefinitions } from '../../src/workspace/definitions.js';
import { bruteForce } from '../engine/prove/brute-force.js';
import { MUTATION_KINDS, mutantOf } from '../engine/prove/mutants.js';
import { randomFrom } from '../support/random.js';
import { randomDefinition } from '../support/random-definitions.js';

const RUNS = Number(process.env.FUZZ_RUNS ?? 30);
const WIDE = { ...boundsFor(24), variadicOperands: 24 };

const SIGNATURE_EDITS = [
  ['type: uint', 'type: int'],
  ['type: list of uint', 'type: list of int'],
  [/default: \d+/, 'default: 3'],
  ['default: false', 'default: true'],
  ['    optional: true\n', ''],
  [/ {4}default: .*\n/, '    optional: true\n'],
  [/type: \[\w+, /, 'type: [other, '],
];

/** Two texts of a definition, with a cap on a rank, a length or a count that is written in one of several ways. */
function withCaps(text, operator, cap, random) {
  const lists = operator.parameters.filter(({ type, optional }) => type.kind === 'list' && !optional);
  const size = random.oneOf([
    'x.rank',
    'size(x.shape)',
    ...lists.flatMap(({ name }) => Array(2).fill(`size(${name})`)),
  ]);
  const write = random.oneOf([
    (n) => `${size} <= ${n}`,
    (n) => `${size} != ${n}`,
    (n) => `2 * ${size} < ${2 * n + 1}`,
    (n) => `${size} - 3 <= ${n - 5} + 2`,
    (n) => `${size} in range(${n + 1})`,
    (n) => `need(${size} <= ${n}, true)`,
  ]);
  return [cap, cap - 1].map((n) => text.replace('steps: |\n', `steps: |\n  require ${write(n)}\n`));
}

function versionsOf({ spec, operator }, seed, cap, random) {
  const { path, text } = operator.span.file;
  const read = (each) => readDefinitions(spec.file, [{ path, text: each }]);
  if (seed % 3 === 0) return withCaps(text, operator, cap, random).map(read);
  const edits = SIGNATURE_EDITS.map(([from, to]) => text.replace(from, to)).filter((each) => each !== text);
  if (seed % 3 === 1 && edits.length > 0) return [spec, read(random.oneOf(edits))];
  const mutant = mutantOf(operator, spec.dataTypes, random.oneOf(MUTATION_KINDS), random).operator;
  return [spec, { ...spec, operators: new Map([['f', mutant]]) }];
}

/** The calls with each rank and list in turn, and all of them, at this size. */
function grown(seeds, size) {
  const fill = (items, filler) => [...items, ...Array(size - items.length).fill(filler)];
  const grow = (value) => {
    if (value instanceof Tensor) return new Tensor(value.dataType, fill(value.shape, 1));
    return Array.isArray(value) && value.length > 0 ? fill(value, value[0]) : value;
  };
  return seeds.flatMap(({ op, args }) => [
    ...[...args].map(([name, value]) => ({ op, args: new Map(args).set(name, grow(value)) })),
    { op, args: new Map([...args].map(([name, value]) => [name, grow(value)])) },
  ]);
}

function answer(spec, call) {
  const outcome = runCall(spec, spec.operators.get('f'), call);
  if (/the limit of/.test(outcome.reason)) return undefined;
  return printExactJson(outcomeToJson(outcome).outputs ?? outcome.kind);
}

/** A call that fits only one signature is a change only if that side accepts it. */
function differs(versions, call) {
  const answers = versions.map((spec) => answer(spec, call));
  if (answers.includes(undefined) || answers[0] === answers[1]) return false;
  return !answers.includes('"invalid"') || answers.some((each) => each.startsWith('['));
}

test('where brute force finds another answer after an edit of the steps or the signature, the diff reports it', () => {
  const counts = { edits: 0, changedByBruteForce: 0, shown: 0, undecided: 0 };
  const missed = [];
  for (let seed = 0; seed < RUNS; seed++) {
    const random = randomFrom(seed);
    const definition = randomDefinition(random);
    const cap = random.integer(6, 20);
    const edited = versionsOf(definition, seed, cap, random);
    if (edited.some(({ operators }) => operators.get('f').broken)) continue;
    const versions = edited.map((spec) => ({ ...spec, operators: new Map([['f', spec.operators.get('f')]]) }));
    const { calls, undecided } = diffSteps(...versions);
    const seeds = [...definition.seeds, ...grown(definition.seeds, cap)];
    const tried = versions.flatMap((spec) => [...bruteForce(spec, spec.operators.get('f'), WIDE, seeds, 150, random)]);
    const change = tried.find(({ call }) => differs(versions, call));
    counts.edits++;
    if (!change) continue;
    counts.changedByBruteForce++;
    if (calls.length + undecided.length > 0) counts[calls.length > 0 ? 'shown' : 'undecided']++;
    else missed.push(`seed ${seed}: ${printCall(change.call, definition.operator, definition.spec)}`);
  }
  console.log(JSON.stringify(counts));
  expect(missed).toEqual([]);
  expect(counts.shown).toBeGreaterThan(Math.max(counts.edits / 4, 0.9 * counts.changedByBruteForce));
});
