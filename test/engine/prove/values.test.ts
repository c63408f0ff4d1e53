import { expect, test } from 'vitest';
import { checkSpecification } from '../../../src/workspace/check.js';
import { VALUED, valuedSpec, WIDE, withSlip } from '../../support/valued-operators.js';

function checked(operators, config) {
  const {
    findings,
    operators: [status],
  } = checkSpecification(valuedSpec(operators, config), {});
  const faults = findings.filter(({ rule }) => !rule.startsWith('doc-'));
  return { ...status, faults: faults.map(({ rule, callText, message }) => `${rule}: ${callText ?? message}`) };
}

test.each(Object.keys(VALUED))('%s passes for all ranks, and fails after a slip', (op) => {
  expect(checked({ [op]: VALUED[op] }, WIDE)).toEqual({ op, verdict: 'passed', ranks: 'all', faults: [] });
  expect(checked(withSlip(op), WIDE)).toMatchObject({ verdict: 'failed' });
});
