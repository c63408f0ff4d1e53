import { expect, test } from 'vitest';
import { prove } from '../../../src/engine/prove/prove.js';
import { carriesOver } from '../../../src/engine/prove/same-proof.js';
import { boundsFor } from '../../../src/model/report.js';
import { checkSpecification } from '../../support/check.js';
import { ANY, N, sameRank, sameType, table } from '../../support/document.js';
import { algorithm, method, readText, THROW } from '../../support/prose.js';

const member = (name) => method(name, `1. Return the result of [=turning=] given "${name}" and |input|.`, '|input|');

/** Two operators with one table, which pass their names to the same steps. */
function family(step, hints = false) {
  const { spec } = readText(`<script type=idl>
enum Kind { "f32", "i8" };
interface MLOperand { readonly attribute Kind dataType; };
interface MLGraphBuilder { MLOperand left(MLOperand input); MLOperand right(MLOperand input); };
</script>
${table(
  'limits-turn',
  ['left(input)', 'right(input)'],
  [
    ['{{input}}', ANY, ANY, N, '1'],
    ['*output*', sameType('input'), ANY, sameRank('input'), '1'],
  ],
).replaceAll('Net/', 'MLGraphBuilder/')}
${algorithm('To <dfn>turn</dfn> given [=string=] |op| and {{MLOperand}} |input|:', `1. ${step}\n1. Return |input|.`)}
${member('left')}
${member('right')}`);
  const [left, right] = spec.operators.values();
  return {
    isShared: carriesOver(prove(spec, left, boundsFor(4), hints), left, right),
    verdicts: checkSpecification(spec, { hints }).operators.map(({ verdict }) => verdict),
  };
}

test.each([
  ['[=Assert=]: |op| is one of "left", "right".', true, ['passed', 'passed']],
  [`If |op| is "up", then ${THROW}.`, true, ['passed', 'passed']],
  ['[=Assert=]: |op| is one of "left", "up".', false, ['passed', 'failed']],
  [`If |op| is "right", then ${THROW}.`, false, ['passed', 'failed']],
  [`Let |name| be |op|.\n1. If |name| is "right", then ${THROW}.`, false, ['passed', 'failed']],
  [`If |input|'s [=MLOperand/rank=] is 1, then ${THROW}.`, false, ['failed', 'failed']],
])('with the step %j, one proof does for both members: %s', (step, isShared, verdicts) => {
  expect(family(step)).toEqual({ isShared, verdicts });
});

test('a proof that looked for hints and found none does for both members', () => {
  expect(family('[=Assert=]: |op| is one of "left", "right".', true).isShared).toBe(true);
});
