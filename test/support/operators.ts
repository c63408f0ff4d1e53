import { expect } from 'vitest';
import { readDefinitions } from '../../src/workspace/definitions.js';
import { checkSpecification } from './check.js';

const CONFIG = 'format: 1\ndataTypes: [float32, float16, int32, uint8]\n';

/** `a: 1 to N` is an input of any type, and `a: [TYPES, RANKS, MORE]` says more. */
function rows(title, cells, usualTypes) {
  const lines = Object.entries(cells).flatMap(([name, cell]) => {
    const [types, ranks, ...more] = Array.isArray(cell) ? cell : [usualTypes, cell];
    return [`  ${name}:`, `    types: ${types}`, `    ranks: ${ranks}`, ...more.map((line) => `    ${line}`)];
  });
  return [`${title}:`, ...lines];
}

/** The text of a definition, from a short description of it. An attribute is `TYPE`, `TYPE?` or `TYPE = DEFAULT`. */
export function definition({
  op = 'f',
  inputs = { x: 'N' },
  attributes = {},
  output = 'N',
  outputs = { output },
  steps,
  more = '',
}) {
  const declared = Object.entries(attributes).flatMap(([name, text]) => {
    const [type, value] = text.replace('?', '').split(' = ');
    const absence = text.endsWith('?') ? ['    optional: true'] : [];
    return [`  ${name}:`, `    type: ${type}`, ...(value ? [`    default: ${value}`] : absence)];
  });
  return [
    `op: ${op}`,
    ...rows('inputs', inputs, 'any'),
    ...(declared.length > 0 ? ['attributes:', ...declared] : []),
    ...rows('outputs', outputs, `same as ${Object.keys(inputs)[0]}`),
    'steps: |',
    ...[steps].flat().map((step) => `  ${step}`),
    more,
  ].join('\n');
}

export function specOf(description, config = '') {
  const file = { path: 'f.yaml', text: definition(description) };
  return readDefinitions({ path: 'optable.yaml', text: CONFIG + config }, [file]);
}

/** The findings of a definition, apart from those about its descriptions. */
export function findingsOf(description, options = {}, config = '') {
  return checkSpecification(specOf(description, config), options).findings.filter(
    ({ rule }) => !rule.startsWith('doc-'),
  );
}

/** Each finding as `rule: call`. */
export function summaryOf(description, options, config) {
  return findingsOf(description, options, config).map(
    ({ rule, callText, message }) => `${rule}: ${callText ?? message}`,
  );
}

/** `slip` replaces a piece of the steps, and names the rule that must then fire. */
export function expectPassAndSlip({ slip: [from, to, rule], ...operator }, config) {
  expect(summaryOf(operator, {}, config)).toEqual([]);
  const steps = operator.steps.join('\n').replace(from, to).split('\n');
  expect(steps).not.toEqual(operator.steps);
  expect(findingsOf({ ...operator, steps }, {}, config).map((finding) => finding.rule)).toContain(rule);
}
