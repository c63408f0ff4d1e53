// examples/onnx, held against the signatures that ONNX publishes and against the prover.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isNum, toDouble } from '../../src/base/number.js';
import { loadSource } from '../../src/host/load-source.js';
import { checkSpecification } from '../support/check.js';
import { sharedPath } from '../support/shared-data.js';

const spec = await loadSource('examples/onnx');
const schemas = JSON.parse(readFileSync(sharedPath('data/onnx/schemas.json'), 'utf8'));

const byName = (a, b) => a.name.localeCompare(b.name);

const plain = (value) => {
  if (Array.isArray(value)) return value.map(plain);
  return isNum(value) ? toDouble(value) : value;
};

/** An operator in the form of its schema, without the kinds of its attributes. */
function schemaOf({ table, parameters }) {
  const operand = ({ name, types, optional, variadic }) => ({
    name,
    type: types.variable ?? types.types.join(),
    optional: optional || parameters.some((parameter) => parameter.name === name && parameter.optional) || undefined,
    variadic: variadic || undefined,
  });
  const attributes = parameters.filter(({ name }) => !table.inputs.some((input) => input.name === name)).sort(byName);
  return {
    inputs: table.inputs.map(operand),
    attributes: attributes.map(({ name, optional, default: value }) =>
      value === undefined ? { name, optional: optional || undefined } : { name, default: plain(value) },
    ),
    outputs: table.outputs.map(operand),
    typeVariables: Object.fromEntries(
      (table.typeVariables ?? []).map(({ variable, types }) => [variable, types.toSorted()]),
    ),
  };
}

test('it has the operators of the schemas, and no others', () => {
  expect([...spec.operators.keys()].sort()).toEqual(schemas.map(({ op }) => op).sort());
});

test.each(schemas)('$op has the signature of its schema', ({ op, inputs, attributes, outputs, typeVariables }) => {
  // An attribute that holds a tensor is written as a last input.
  const tensors = attributes.filter(({ type }) => type === 'tensor');
  expect(schemaOf(spec.operators.get(op))).toEqual({
    inputs: [...inputs, ...tensors.map((tensor) => ({ ...tensor, type: expect.any(String) }))],
    attributes: attributes
      .filter((attribute) => !tensors.includes(attribute))
      .map((attribute) => ({ ...attribute, type: undefined }))
      .sort(byName),
    outputs,
    typeVariables,
  });
});

test('each operator passes for all ranks, with no loose cell and no idle requirement', () => {
  const { operators, findings } = checkSpecification(spec, { hints: true });
  expect(operators.filter(({ verdict, ranks }) => verdict !== 'passed' || ranks !== 'all')).toEqual([]);
  expect(
    findings.filter(({ rule }) => rule !== 'large-output' && rule !== 'unused-attribute').map(({ message }) => message),
  ).toEqual([]);
});
