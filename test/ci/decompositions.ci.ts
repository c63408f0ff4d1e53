import { expect, test } from 'vitest';
import { plantFaults } from '../support/planted-decompositions.js';

const count = Number(process.env.FUZZ_RUNS ?? 6);

test('each fault planted in a decomposition is found, if brute force shows it', () => {
  const results = ['spec', 'examples/onnx'].flatMap((folder) => plantFaults(folder, { seed: 1, count }));
  const counted = (test) => results.filter(test).length;
  const figures = {
    decompositions: new Set(results.map(({ op }) => op)).size,
    planted: results.length,
    shown: counted(({ isShown }) => isShown),
    found: counted(({ isFound }) => isFound),
    provedForAllRanks: counted(({ ranks }) => ranks === 'all'),
    provedWithinBounds: counted(({ verdict, ranks }) => verdict === 'passed' && ranks !== 'all'),
    undecided: counted(({ verdict }) => verdict === 'undecided'),
  };
  console.log(figures);
  expect(results.filter(({ isShown, isFound }) => isShown && !isFound)).toEqual([]);
  expect(figures.decompositions).toBeGreaterThanOrEqual(30);
  expect(figures.shown).toBeGreaterThanOrEqual(100);
}, 600_000);
