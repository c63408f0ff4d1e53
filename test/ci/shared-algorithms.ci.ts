// Plants faults in the algorithms that WebNN's operators share, and holds `check` and `diff --steps` against brute force.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { diffSteps } from '../../src/diff/diff-steps.js';
import { auditCall } from '../../src/engine/run/audit.js';
import { parseCall } from '../../src/language/parse-call.js';
import { readDocument } from '../../src/workspace/document.js';
import { checkSpecification } from '../support/check.js';
import { randomFrom } from '../support/random.js';
import { sharedPath } from '../support/shared-data.js';

const THROW = '[=exception/throw=] a {{TypeError}}';

/** The document's own two faults in these operators are corrected, so that each passes until one is planted. */
const WEBNN = readFileSync(sharedPath('data/webnn/index.bs'), 'utf8')
  .replace(/(?<="uint32"\}\}\s+:: .*)"signed"/, '"unsigned"')
  .replace(
    /^ *1\. .*\[=unidirectionally broadcasting=\] .*\|newShape\|/m,
    `    1. If any [=list/item=] in |newShape| is not a [=valid dimension=], then ${THROW}.\n$&`,
  );

function between(text, start, end) {
  const from = text.indexOf(start);
  const to = text.indexOf(end, from + start.length);
  if (from < 0 || to < 0) throw new Error(`The document has nothing from ${start} to ${end}`);
  return text.slice(from, to);
}

/** The sections that one operator needs, which are much quicker to read than the whole. */
const documentFor = (heading) =>
  [
    between(WEBNN, '## {{MLContext}} interface', '### {{MLContext/dispatch'),
    between(WEBNN, '### Errors ###', '## {{MLGraph}} interface'),
    between(WEBNN, '## {{MLOperandDescriptor}} dictionary', '## {{MLTensorDescriptor}}'),
    between(WEBNN, '## {{MLGraphBuilder}} interface', '### {{MLGraphBuilder}} constructor'),
    between(WEBNN, `### ${heading} ###`, '\n### '),
    between(WEBNN, '## Broadcasting ##', '\nExamples {#examples}'),
  ].join('\n');

const RANKS = [0, 1, 2, 3, 4, 7, 8, 9, 10, 12];
const SIZES = [2, 3, 4, 7, 1500];
const NUMBERS = [-1e40, -70000, -129, -1, -0.5, 0, 0.5, 1, 2.5, 7, 100, 127, 300, 1500, 65520, 2 ** 31, 1e19, 1e40];
const TYPES = ['float32', 'float16', 'int32', 'uint32', 'int64', 'uint64', 'int8', 'uint8'];

/** Most dimensions of a long shape are 1, to keep within the limit on elements. */
function shapeFrom({ oneOf, chance }, rank = oneOf(RANKS)) {
  return Array.from({ length: rank }, () => (chance(2 / Math.max(3, rank)) ? oneOf(SIZES) : 1));
}

/** A shape that mostly broadcasts to the given one. */
function partOf({ integer, chance, oneOf }, shape) {
  const kept = shape.slice(chance(0.5) ? 0 : integer(0, shape.length));
  return kept.map((size) => (chance(0.05) ? oneOf(SIZES) : oneOf([size, size, 1])));
}

const ofRank = (size) => ['1', '3', '8', '9', '2 * 5', 'greater than 7'].map((rank) => `${size} is ${rank}`);
const AT_INDEX = ['|index| is greater than 7', '|index| is 2', '|index| is 11'];
const ofSize = (size) => [`${size} is 7`, `${size} is greater than 1000 and ${size} is less than 2000`];

/** Each has the steps from `from` to `to`. A planted step does one of `actions` under one of `tests`, ahead of `before`. */
const ALGORITHMS = [
  {
    op: 'prelu',
    from: '1. Let |sizeA|',
    before: '1. If |dimA| is not equal',
    tests: [...AT_INDEX, ...ofRank('|sizeA|'), ...ofRank('|sizeB|'), ...ofSize('|dimA|')],
    actions: ['return failure', 'set |dimB| to |shapeB|[|index|]', 'set |dimA| to 1', 'continue', 'break'],
    call(random) {
      const shape = shapeFrom(random);
      return `prelu(float32[${partOf(random, shape)}], float32[${partOf(random, shape)}])`;
    },
  },
  {
    op: 'expand',
    from: '1. Let |sizeFrom|',
    before: '1. If |dimTo| is not equal',
    tests: [...AT_INDEX, ...ofRank('|sizeTo|'), ...ofSize('|dimTo|')],
    actions: ['return failure', 'set |dimFrom| to |shapeFrom|[|index|]', 'set |dimFrom| to 1', 'continue', 'break'],
    call(random) {
      const shape = shapeFrom(random);
      return `expand(float32[${partOf(random, shape)}], [${random.chance(0.9) ? shape : shape.slice(1)}])`;
    },
  },
  {
    op: 'quantizeLinear',
    from: "1. If |shapeFrom|'s [=list/size=] is not equal",
    before: '1. If |shapeFrom|[|index|] is not exactly',
    tests: [...AT_INDEX, ...ofRank("|shapeTo|'s [=list/size=]"), ...ofSize('|shapeTo|[|index|]')],
    actions: ['return false', 'return true', 'let |next| be |shapeTo|[|index| + 1]', 'continue'],
    call(random) {
      const shape = shapeFrom(random);
      const blocks = shape.map((size) => (random.chance(0.1) ? 5 : random.oneOf([size, 1])));
      return `quantizeLinear(float32[${shape}], float32[${blocks}], int8[${blocks}])`;
    },
  },
  ...[
    ['1. If |x| is NaN, then return NaN', '</div>', '1. Let |y| be'],
    ['1. If |signedness| is', '</div>', '1. Round |x|'],
    ['1. Switch on |dataType|', 'NOTE', '1. Switch on |dataType|'],
  ].map(([from, to, before]) => ({
    op: 'clamp',
    from,
    to,
    before,
    tests: ['|x| is greater than 1000 and |x| is less than 2000', '|x| is less than -100'],
    actions: ['return 0', 'set |x| to 1 / (|x| - 1500)'],
    call: ({ oneOf }) => `clamp(${oneOf(TYPES)}[2], minValue=${oneOf(NUMBERS)}, maxValue=${oneOf(NUMBERS)})`,
  })),
  {
    op: 'reduceSum',
    heading: 'Reduction operations',
    from: "1. Let |inputRank| be |inputShape|'s",
    before: '1. If |axes| does not [=list/contain=] |index|',
    tests: [...AT_INDEX, ...ofRank('|inputRank|'), ...ofSize('|inputShape|[|index|]')],
    actions: ['return failure', 'let |next| be |inputShape|[|index| + 1]', '[=list/append=] 0 to |outputShape|'],
    call(random) {
      const shape = shapeFrom(random);
      const axes = [...shape.keys(), shape.length].filter(() => random.chance(0.2));
      return `reduceSum(float32[${shape}], axes=[${axes}], keepDimensions=${random.chance(0.3)})`;
    },
  },
];

const SLIPS = [
  ['is not equal to', 'is equal to'],
  ['is less than', 'is greater than'],
  [' > ', ' >= '],
  [' and |', ' or |'],
  ['maximum', 'minimum'],
  ['prepend', 'append'],
  ['Append', 'Prepend'],
  ['exclusive', 'inclusive'],
  ['return failure', 'continue'],
  ['true', 'false'],
  ['false', 'true'],
  ['"signed"', '"unsigned"'],
  ['|lowerBound|', '|upperBound|'],
  ['+Infinity', '0'],
  [' - 1', ''],
  [' 0 ', ' 1 '],
  [' 1 ', ' 2 '],
  ['32)', '16)'],
  ['64, ', '8, '],
  ['128<', '127<'],
  ['A|', 'B|'],
  ['To|', 'From|'],
  ['[|index|]', '[|index| + 1]'],
  ['[|index|]', '[0]'],
];

/** The steps with each slip at each of its places, and with each planted step. */
function mutantsOf(steps, { before, tests, actions }) {
  const slipped = SLIPS.flatMap(([right, wrong]) => {
    const parts = steps.split(right);
    return parts.slice(1).map((_, at) => parts.slice(0, at + 1).join(right) + wrong + parts.slice(at + 1).join(right));
  });
  const at = steps.indexOf(before);
  const indent = /(?<=^|\n) *$/.exec(steps.slice(0, at))[0];
  const planted = tests.flatMap((test) =>
    actions.map((action) => `${steps.slice(0, at)}1. If ${test}, then ${action}.\n${indent}${steps.slice(at)}`),
  );
  return [...slipped, ...planted];
}

function read(text, op) {
  const spec = readDocument({ path: 'index.bs', text });
  return { ...spec, operators: new Map([[op, spec.operators.get(op)]]) };
}

/** What the interpreter, which runs the prose, makes of a call. */
function answerTo(spec, call) {
  const { outcome, inputs, outputs } = auditCall(spec, spec.operators.get(call.op), call);
  if (outcome.unread) return 'unread';
  if (outcome.kind === 'fault' || inputs.length + outputs.length > 0) return 'fault';
  return outcome.kind === 'accepted' ? outcome.outputs.join() : outcome.kind;
}

const FAULTS = Number(process.env.FUZZ_RUNS ?? 300);
const CALLS = 400;

test('no fault in a shared algorithm passes, and no changed answer is called unchanged', () => {
  const random = randomFrom(1);
  const candidates = ALGORITHMS.flatMap((algorithm) => {
    const { op, heading = op, from, to = '</details>' } = algorithm;
    const text = documentFor(heading);
    const steps = between(text, from, to);
    const original = read(text, op);
    expect(checkSpecification(original).operators).toEqual([{ op, verdict: 'passed', ranks: 'all' }]);
    const calls = Array.from({ length: CALLS }, () => parseCall(algorithm.call(random), original).call);
    const answers = calls.map((call) => answerTo(original, call));
    expect(answers).not.toContain('fault');
    const shared = { op, text, steps, original, calls, answers };
    return mutantsOf(steps, algorithm).map((mutant) => ({ ...shared, mutant, order: random.integer(0, 2 ** 30) }));
  });
  const counts = { planted: 0, broken: 0, failed: 0, changed: 0, shown: 0 };
  const missed = [];
  for (const each of candidates.sort((a, b) => a.order - b.order).slice(0, FAULTS)) {
    const { op, text, steps, mutant, original, calls, answers } = each;
    const spec = read(text.replace(steps, mutant), op);
    const now = calls.map((call) => answerTo(spec, call));
    const line = mutant.split('\n').find((written, at) => written !== steps.split('\n')[at]);
    counts.planted++;
    if (now.includes('fault')) {
      const [{ verdict }] = checkSpecification(spec).operators;
      counts.broken++;
      if (verdict === 'failed') counts.failed++;
      if (verdict === 'passed') missed.push(`${op} passes: ${line}`);
    }
    if (now.some((answer, at) => answer !== answers[at] && answer !== 'unread')) {
      const { calls: shown, undecided } = diffSteps(original, spec);
      counts.changed++;
      if (shown.length > 0) counts.shown++;
      if (shown.length + undecided.length === 0) missed.push(`${op} is unchanged: ${line}`);
    }
  }
  console.log(`Of ${candidates.length} possible faults: ${JSON.stringify(counts)}`);
  expect(missed).toEqual([]);
  expect(counts.planted).toBe(Math.min(FAULTS, candidates.length));
  expect(candidates.length).toBeGreaterThanOrEqual(300);
  expect(Math.min(counts.broken, counts.changed)).toBeGreaterThan(counts.planted / 10);
});
