// Random tables of type variables. Their operands are scalars, so every call can be tried.
import { prove } from '../../../src/engine/prove/prove.js';
import { auditCall } from '../../../src/engine/run/audit.js';
import { printCall } from '../../../src/model/print.js';
import { boundsFor } from '../../../src/model/report.js';
import { Tensor } from '../../../src/model/value.js';
import { read } from '../../support/definitions.js';
import { randomFrom } from '../../support/random.js';

const TYPES = ['f32', 'i8', 'u8'];
const CONFIG = `format: 1\ndataTypes: [${TYPES}]\ntypeSets: {bytes: [i8, u8]}\n`;

const product = (lists) =>
  lists.reduce((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);

function randomTable(random) {
  const someOf = (types) => [...new Set([random.oneOf(types), ...types.filter(() => random.chance(0.6))])];
  const variables = { T: someOf(TYPES), U: someOf(TYPES) };
  const cell = (earlier) =>
    earlier.length > 0 && random.chance(0.2)
      ? { types: [random.oneOf(TYPES)], sameAs: random.oneOf(earlier) }
      : { variable: random.oneOf(['T', 'U']) };
  const names = ['a', 'b', 'c'].slice(0, random.integer(1, 3));
  const inputs = names.map((name, at) => ({
    name,
    ...cell(names.slice(0, at)),
    optional: random.chance(0.4),
    variadic: random.chance(0.2),
  }));
  const attributes = random.chance(0.4) ? [{ name: 'to', ...cell([]), optional: random.chance(0.5) }] : [];
  const outputs = ['y', 'z'].slice(0, random.integer(1, 2)).map((name) => ({ name, ...cell(names) }));
  const row = () => ({ T: someOf(variables.T), U: [random.oneOf(variables.U)] });
  const combinations = random.chance(0.6) ? Array.from({ length: random.integer(1, 3) }, row) : [];
  const typeOf = ({ variable }) => {
    const fallback = random.oneOf(variables[variable] ?? TYPES);
    const name = variable && random.chance(0.9) ? variable : random.oneOf(['T', 'U']);
    return random.oneOf([name, name, `if given(${name}) then ${name} else ${fallback}`, fallback]);
  };
  const requirement = random.chance(0.25) ? ['require not given(T) or T in bytes'] : [];
  const steps = [...requirement, `return [${outputs.map((output) => `tensor(${typeOf(output)}, [])`)}]`];
  return { variables, inputs, attributes, outputs, combinations, steps };
}

function textOf({ variables, inputs, attributes, outputs, combinations, steps }) {
  const types = ({ variable, types, sameAs }) => variable ?? [...types, `same as ${sameAs}`];
  const byName = (rows, fields) => Object.fromEntries(rows.map((row) => [row.name, fields(row)]));
  return JSON.stringify({
    op: 'f',
    typeVariables: variables,
    combinations: combinations.length > 0 ? combinations : undefined,
    inputs: byName(inputs, (row) => ({ types: types(row), ranks: 0, optional: row.optional, variadic: row.variadic })),
    attributes: byName(attributes, ({ variable, optional }) => ({ type: variable, optional })),
    outputs: byName(outputs, (row) => ({ types: types(row), ranks: 0 })),
    steps: steps.join('\n'),
  });
}

/** Each call, as the types that it gives each name. */
function allCalls({ variables, inputs, attributes }) {
  const singles = (types) => types.map((type) => [type]);
  const choices = [
    ...inputs.map((row) => [row, [...singles(TYPES), ...(row.variadic ? product([TYPES, TYPES]) : [])]]),
    ...attributes.map((row) => [row, singles(variables[row.variable])]),
  ].map(([{ name, optional }, lists]) => [...lists, ...(optional ? [[]] : [])].map((types) => [name, types]));
  return product(choices).map((entries) => new Map(entries));
}

/** What the manual says, with no regard to order: some choice for the variables fits every operand. */
function fits({ variables, combinations }, rows, given) {
  const choices = (combinations.length > 0 ? combinations : [variables]).flatMap(({ T, U }) => product([T, U]));
  const allows = ({ variable, types, sameAs }, type, [T, U]) =>
    variable ? type === { T, U }[variable] : types.includes(type) || (given.get(sameAs)[0] ?? type) === type;
  return choices.some((choice) => rows.every((row) => given.get(row.name).every((type) => allows(row, type, choice))));
}

function callOf({ inputs }, given) {
  const args = [...given]
    .filter(([, types]) => types.length > 0)
    .map(([name, types]) => {
      const input = inputs.find((row) => row.name === name);
      const tensors = types.map((type) => new Tensor(type, []));
      if (!input) return [name, types[0]];
      return [name, input.variadic ? tensors : tensors[0]];
    });
  return { op: 'f', args: new Map(args) };
}

function disagreement(table, spec, counts) {
  const operator = spec.operators.get('f');
  const rows = [...table.inputs, ...table.attributes];
  const taken = new Set();
  let isFaulty = false;
  for (const given of allCalls(table)) {
    const call = callOf(table, given);
    const { outcome, outputs, combinations = [] } = auditCall(spec, operator, call);
    const isOutside = outcome.kind === 'rejected' && /the table allows only|must have the type of/.test(outcome.reason);
    if (isOutside === fits(table, rows, given)) return `the inputs of ${printCall(call, operator, spec)}`;
    isFaulty ||= outcome.kind === 'fault' || outputs.length > 0;
    if (outcome.kind !== 'accepted') continue;
    for (const [at, { name }] of table.outputs.entries()) given.set(name, [outcome.outputs[at].dataType]);
    if (outputs.length > 0 === fits(table, [...rows, ...table.outputs], given)) {
      return `the outputs of ${printCall(call, operator, spec)}`;
    }
    for (const combination of combinations) taken.add(combination);
  }
  const { counterexamples, refusals, gaps, allRanks } = prove(spec, operator, boundsFor(6));
  counts[isFaulty || refusals.length > 0 ? 'failed' : 'passed']++;
  if (counterexamples.length > 0 !== isFaulty || allRanks === isFaulty) return 'the verdict';
  if (refusals.some(({ combination }) => taken.has(combination))) return 'a combination that is taken';
  const untaken = operator.table.combinations?.some((each) => !taken.has(each));
  counts.withUntakenCombination += Boolean(untaken);
  if (!isFaulty && untaken && refusals.length === 0) return 'a combination that is never taken';
  return !isFaulty && gaps.length > 0 ? gaps[0].reason : undefined;
}

/** Holds the interpreter against the manual's rule, and the prover against the interpreter. */
export function trialOfRandomTypes(count) {
  const counts = { passed: 0, failed: 0, withUntakenCombination: 0 };
  const disagreements = [];
  for (let seed = 0; counts.passed + counts.failed + disagreements.length < count; seed++) {
    const table = randomTable(randomFrom(seed));
    const spec = read(textOf(table), CONFIG);
    const error = spec.findings.find(({ severity }) => severity === 'error')?.message;
    if (error?.includes('unbound')) continue;
    const found = error ?? disagreement(table, spec, counts);
    if (found) disagreements.push(`${found}: ${textOf(table)}`);
  }
  console.log(`${count} random tables of type variables: ${JSON.stringify(counts)}`);
  return { counts, disagreements };
}
