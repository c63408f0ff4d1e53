import { expect, test } from 'vitest';
import { verdictOf } from '../../src/model/report.js';

const finding = (rule, severity, op = 'f') => ({ rule, severity, ops: [op] });

test.each([
  ['passed', [finding('doc-missing', 'warning'), finding('output-rank', 'error', 'g')]],
  ['undecided', [finding('undecided', 'warning')]],
  ['unread', [finding('undecided', 'warning'), finding('unread-step', 'warning')]],
  ['failed', [finding('unread-step', 'warning'), finding('output-rank', 'error')]],
])('an operator is %s', (verdict, findings) => expect(verdictOf('f', findings)).toBe(verdict));
