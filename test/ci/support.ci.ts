import { expect, test } from 'vitest';
import { check, load } from '../../src/index.js';
import { sharedPath } from '../support/shared-data.js';

const support = sharedPath('data/chromium/limits.json');

test("Chromium lacks only rank 0 for three of WebNN's operands", async () => {
  const { findings } = await check(await load('spec'), { support });
  expect(
    findings.map(({ rule, ops, operand, message }) => [rule, ...ops, operand, /rank \d+/.exec(message)?.[0]]),
  ).toEqual([
    ['not-supported', 'gather', 'output', 'rank 0'],
    ['not-supported', 'gatherND', 'output', 'rank 0'],
    ['not-supported', 'scatterND', 'updates', 'rank 0'],
  ]);
});

test("of WebNN's document, only cast and transpose leave an argument unused", async () => {
  const { findings } = await check(await load(sharedPath('data/webnn/index.bs')));
  const unused = findings.filter(({ rule }) => rule === 'unused-argument');
  expect(unused.flatMap(({ ops }) => ops)).toEqual(['cast', 'transpose']);
});
