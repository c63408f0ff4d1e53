import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { positionOf } from '../../src/base/source.js';
import { readDocument } from '../../src/workspace/document.js';
import { checkSpecification } from '../support/check.js';
import { sharedPath } from '../support/shared-data.js';

const ORIGINAL = readFileSync(sharedPath('data/webnn/index.bs'), 'utf8');

function summary(text) {
  const { operators, findings } = checkSpecification(readDocument({ path: 'index.bs', text }));
  return {
    operators,
    findings: findings.map(({ rule, ops, span }) => `${rule} ${positionOf(span).line} ${ops}`).sort(),
  };
}

const EXPECTED = summary(ORIGINAL);

test('most operators pass under their own names', () => {
  expect(EXPECTED.operators.filter(({ verdict }) => verdict === 'passed').length).toBeGreaterThan(60);
});

test.each([
  ['every prefix replaced', (text) => text.replace(/\bML(?=[A-Z])/g, 'Zed')],
  ['every prefix removed', (text) => text.replace(/\bML(?=[A-Z])/g, '')],
  [
    'the tensor and the builder renamed',
    (text) => text.replace(/\bMLOperand(?=s?\b)/g, 'Value').replace(/MLGraphBuilder/g, 'Net_2'),
  ],
  [
    'its own terms renamed',
    (text) =>
      text
        .replaceAll('can build', 'is usable')
        .replaceAll('can not build', 'is not usable')
        .replace(/validat(?:e|(ing)) operand\b/g, 'verify$1 origin')
        .replaceAll('valid dimension', 'proper extent')
        .replaceAll('hasBuilt', 'spent')
        .replace(/ConvertTo/g, 'Make')
        .replace(/(?<=directionally |blockwise )broadcast/g, 'stretch'),
  ],
])('with %s, the verdicts and findings are the same', (_, rename) => {
  expect(summary(rename(ORIGINAL))).toEqual(EXPECTED);
});
