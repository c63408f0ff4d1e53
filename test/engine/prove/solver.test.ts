import { describe, expect, test } from 'vitest';
import * as exact from '../../../src/base/number.js';
import { cast, ceil, divide, floor, product, remainder } from '../../../src/engine/solver/arithmetic.js';
import { Budget } from '../../../src/engine/solver/budget.js';
import { valuesFor } from '../../../src/engine/solver/candidates.js';
import { isImpossibleByCases } from '../../../src/engine/solver/cases.js';
import { isLinearlyImpossible } from '../../../src/engine/solver/elimination.js';
import { add, shift, subtract, total } from '../../../src/engine/solver/linear.js';
import * as logic from '../../../src/engine/solver/logic.js';
import { isImpossibleByProducts } from '../../../src/engine/solver/products.js';
import { rewrite } from '../../../src/engine/solver/rewrite.js';
import { search } from '../../../src/engine/solver/search.js';
import { Store } from '../../../src/engine/solver/store.js';
import { Strings } from '../../../src/engine/solver/strings.js';
import { constant } from '../../../src/engine/solver/term.js';
import { castNumber, formatOf } from '../../../src/model/number-formats.js';
import { FUZZ } from '../../support/fuzz.js';
import { randomFrom } from '../../support/random.js';

const { all, any, atMost, below, equal, not } = logic;
const LARGEST = 2 ** 31 - 1;
const newStore = () => new Store(new Budget(1e8), new Strings(['int3']));

function answer(ranges, constraints) {
  const store = newStore();
  const variables = ranges.map(([lo, hi]) => store.variable(lo, hi));
  for (const constraint of constraints) store.assume(constraint(...variables));
  const result = search(store);
  return result === 'possible' ? variables.map((variable) => valuesFor(variable)[0]) : result;
}

test('a question that runs out of budget during propagation narrows nothing afterwards', () => {
  const store = newStore();
  const size = store.variable(0, 1000);
  const flags = Array.from({ length: 20 }, () => store.variable(0, 1));
  const ask = () => {
    store.restrict(size, 0, 3);
    total([size, ...flags]);
    store.budget.cutTo(0);
    store.restrict(flags[0], 1, 1);
  };
  expect(() => store.tentatively(ask)).toThrow();
  store.budget.limit = Infinity;
  store.restrict(store.variable(0, 1), 1, 1);
  expect(size.hi).toBe(1000);
});

describe('over all 32-bit sizes', () => {
  const sizes = Array(4).fill([1, LARGEST]);

  test.each([
    ['a cycle of inequalities', (a, b, c) => all([below(a, b), below(b, c), below(c, a)])],
    ['equality is transitive', (a, b, c) => all([equal(a, b), equal(b, c), not(equal(a, c))])],
    [
      'equal numbers have equal products',
      (a, b, c) => all([equal(a, b), not(equal(product([a, c]), product([b, c])))]),
    ],
    ['a part is no larger than its sum', (a, b, c) => all([atMost(add(a, b), c), atMost(c, a)])],
    [
      'an exact quotient is at least 1',
      (a, b) => all([equal(remainder(a, b), constant(0)), below(floor(divide(a, b)), constant(1))]),
    ],
    [
      'a multiple leaves no remainder',
      (a, b, c) => all([equal(a, product([b, c])), not(equal(remainder(a, b), constant(0)))]),
    ],
    [
      'one of two neighbours is even',
      (a) => not(equal(remainder(product([a, shift(a, 1)]), constant(2)), constant(0))),
    ],
    ['twice a number is even', (a, b) => equal(add(a, a), shift(add(b, b), 1))],
    ['rounding up by adding', (a, b) => not(equal(ceil(divide(a, b)), floor(divide(shift(add(a, b), -1), b))))],
    [
      'rounding up by the remainder',
      (a, b) => not(equal(ceil(divide(a, b)), add(floor(divide(a, b)), not(equal(remainder(a, b), constant(0)))))),
    ],
    ['the larger and the smaller add up', (a, b) => not(equal(add(logic.max([a, b]), logic.min([a, b])), add(a, b)))],
  ])('refutes the opposite of: %s', (_, constraint) => {
    expect(answer(sizes, [constraint])).toBe('impossible');
  });

  test('finds a value that only the largest size gives', () => {
    expect(answer(sizes.slice(0, 1), [(a) => below(constant(LARGEST), shift(a, 1))])).toEqual([LARGEST]);
  });

  test('finds values that no small or extreme guess hits', () => {
    const [a, b] = answer(sizes, [
      (a, b) => all([equal(product([a, b]), constant(391)), below(constant(1), a), below(a, b)]),
    ]);
    expect([a, b]).toEqual([17, 23]);
  });

  test('is exact where doubles are not', () => {
    const fixed = [LARGEST, LARGEST - 1, LARGEST - 2].map((value) => [value - 1, value]);
    const differsByOne = (a, b, c) => equal(shift(product([a, c]), 1), product([b, b]));
    const [a, b, c] = answer(fixed, [differsByOne]).map(BigInt);
    expect(a * c + 1n).toBe(b * b);
  });

  test('says so when it cannot tell', () => {
    const cube = (x) => product([x, x, x]);
    expect(answer(sizes, [(a, b, c) => equal(add(cube(a), cube(b)), cube(c))])).toBe('unknown');
  });
});

const ratio = (a, b) => (b === 0 ? 0 : exact.divide(a, b));
const order = exact.compare;

/** Each operation as a term, and as plain arithmetic. `n` takes a number, and `b` a boolean. */
const NUMBERS = [
  ['nn', add, exact.add],
  ['nn', subtract, exact.subtract],
  ['nn', (a, b) => product([a, b]), exact.multiply],
  ['nn', divide, ratio],
  ['nn', (a, b) => floor(divide(a, b)), (a, b) => exact.floor(ratio(a, b))],
  ['nn', (a, b) => ceil(divide(a, b)), (a, b) => exact.ceil(ratio(a, b))],
  ['n', floor, exact.floor],
  [
    'nn',
    (a, b) => remainder(floor(a), floor(b)),
    (a, b) => (exact.floor(b) === 0 ? 0 : exact.modulo(exact.floor(a), exact.floor(b))),
  ],
  ['nn', (a, b) => logic.max([a, b]), (a, b) => (order(a, b) > 0 ? a : b)],
  ['nn', (a, b) => logic.min([a, b]), (a, b) => (order(a, b) < 0 ? a : b)],
  ['n', (a) => cast(a.store ?? newStore(), a, constant(0)), (a) => castNumber(a, formatOf('int3'))],
  [
    'nn',
    (a, b) => remainder(product([floor(a), add(floor(a), floor(b))]), constant(2)),
    (a, b) => exact.modulo(exact.multiply(exact.floor(a), exact.add(exact.floor(a), exact.floor(b))), 2),
  ],
  ['bnn', logic.pick, (test, a, b) => (test ? a : b)],
  [
    'nnnn',
    (at, ...items) => logic.select(floor(at), items),
    (at, ...items) => items[Math.max(0, Math.min(2, exact.toDouble(exact.floor(at))))],
  ],
];
const BOOLEANS = [
  ['nn', atMost, (a, b) => order(a, b) <= 0],
  ['nn', below, (a, b) => order(a, b) < 0],
  ['nn', equal, (a, b) => order(a, b) === 0],
  ['nn', (a, b) => not(equal(a, b)), (a, b) => order(a, b) !== 0],
  ['n', logic.isWhole, exact.isInteger],
  ['n', (a) => logic.among(floor(a), [0, 2, 3, 7]), (a) => [0, 2, 3, 7].includes(exact.floor(a))],
  ['nnn', (...items) => logic.distinct(items), (...items) => new Set(items.map(exact.formatNumber)).size === 3],
  ['bb', (a, b) => any([a, b]), (a, b) => a || b],
  ['bb', (a, b) => not(all([a, not(b)])), (a, b) => !a || b],
];

function formula(random, kind, depth, shared) {
  if (kind === 'n' && shared.length > 0 && random.chance(0.15)) return random.oneOf(shared);
  if (kind === 'n' && (depth <= 0 || random.chance(0.3))) {
    const index = random.integer(0, 2);
    const value = random.chance(0.1) ? exact.ratio(BigInt(random.integer(-3, 7)), 2n) : random.integer(-2, 5);
    return random.chance(0.7)
      ? { term: (terms) => terms[index], value: (values) => values[index] }
      : { term: () => constant(value), value: () => value };
  }
  const [kinds, term, value] = random.oneOf(kind === 'n' ? NUMBERS : BOOLEANS.slice(0, depth > 1 ? undefined : -2));
  const args = [...kinds].map((own) => formula(random, own, depth - 1, shared));
  const made = {
    term: (terms) => term(...args.map((arg) => arg.term(terms))),
    value: (values) => value(...args.map((arg) => arg.value(values))),
  };
  if (kind === 'n') shared.push(made);
  return made;
}

function hasSolution([first, ...rest], holds, values = []) {
  if (!first) return holds(values);
  for (let value = first[0]; value <= first[1]; value++) if (hasSolution(rest, holds, [...values, value])) return true;
  return false;
}

test('agrees with enumeration on random formulas', () => {
  const counts = { possible: 0, impossible: 0, unknown: 0 };
  for (let seed = 0; seed < 3 * FUZZ.numRuns; seed++) {
    const random = randomFrom(seed);
    const ranges = [19, 19, 3].map((width) => {
      const lo = random.oneOf([-4, 0, 1, 1]);
      return [lo, lo + width];
    });
    const shared = [];
    const formulas = Array.from({ length: random.integer(1, 4) }, () =>
      formula(random, 'b', random.integer(1, 3), shared),
    );
    const holds = (values) => formulas.every(({ value }) => value(values));
    const found = answer(
      ranges,
      formulas.map(
        ({ term }) =>
          (...terms) =>
            term(terms),
      ),
    );
    counts[Array.isArray(found) ? 'possible' : found]++;
    if (found === 'impossible') expect(hasSolution(ranges, holds), `seed ${seed}`).toBe(false);
    if (!Array.isArray(found)) continue;
    expect(holds(found), `seed ${seed}`).toBe(true);

    // A search that guesses right never asks the algebra, so ask it here.
    const store = newStore();
    const variables = ranges.map(([lo, hi]) => store.variable(lo, hi));
    for (const { term } of formulas) store.assume(term(variables));
    for (const question of [...store.demanded]) {
      expect(isImpossibleByCases(store, question, [...store.demanded], 2000), `seed ${seed}`).toBe(false);
    }
    const constraints = rewrite(store, [...new Set(store.demanded)]);
    expect(
      store.failed || isLinearlyImpossible(store, constraints) || isImpossibleByProducts(store, constraints),
      `seed ${seed}`,
    ).toBe(false);
    expect(
      variables.every((variable, at) => store.restrict(variable, found[at], found[at])),
      `seed ${seed}`,
    ).toBe(true);
  }
  expect(Math.min(counts.possible, counts.impossible)).toBeGreaterThan(FUZZ.numRuns / 2);
  expect(counts.unknown).toBeLessThan(FUZZ.numRuns / 20);
}, 600_000);

test('counts distinct integers as enumeration does', () => {
  const counts = { possible: 0, refuted: 0 };
  for (let seed = 0; seed < FUZZ.numRuns; seed++) {
    const random = randomFrom(seed);
    const ranges = Array.from({ length: random.integer(3, 4) }, () => [random.oneOf([0, 0, 1]), random.integer(3, 4)]);
    const parts = Array.from({ length: random.integer(1, 3) }, () => ({
      kind: random.oneOf(['taken', 'free', 'below', 'at', 'first']),
      place: random.integer(0, 4),
      factor: random.oneOf([1, 1, -1, 2]),
    }));
    // Each part counts conditions, which are terms for the solver and booleans for enumeration.
    const conditions = ({ kind, place }, items, is, under, some, none) => {
      const at = items.map((item) => is(item, place));
      if (kind === 'taken' || kind === 'free') return [kind === 'taken' ? some(at) : none(some(at))];
      return { at, first: at.slice(0, 1), below: items.map((item) => under(item, place)) }[kind];
    };
    const wanted = random.integer(-2, 5);
    const plain = [(a, b) => a === b, (a, b) => a < b, (tests) => tests.includes(true), (test) => !test];
    const holds = (values) =>
      new Set(values).size === values.length &&
      parts.reduce((sum, part) => sum + part.factor * conditions(part, values, ...plain).filter(Boolean).length, 0) ===
        wanted;

    const store = newStore();
    const items = ranges.map(([lo, hi]) => store.variable(lo, hi));
    const terms = [(a, b) => equal(a, constant(b)), (a, b) => below(a, constant(b)), any, not];
    const sum = total(parts.map((part) => product([constant(part.factor), total(conditions(part, items, ...terms))])));
    const question = equal(sum, constant(wanted));
    if (!store.assume(logic.distinct(items)) || !store.assume(question) || !question.store) continue;
    const refuted = isImpossibleByCases(store, question, [...store.demanded], 1e5);
    if (refuted) expect(hasSolution(ranges, holds), `seed ${seed}`).toBe(false);
    counts[refuted ? 'refuted' : 'possible']++;
  }
  expect(Math.min(counts.possible, counts.refuted)).toBeGreaterThan(FUZZ.numRuns / 25);
}, 600_000);
