// Plants one-token faults in the decompositions of a folder, and judges each both by `check` and by brute force.
import { readdirSync, readFileSync } from 'node:fs';
import { Memo } from '../../src/base/memo.js';
import { textOf } from '../../src/base/source.js';
import { runCall } from '../../src/engine/run/run-call.js';
import { listedTypes, rowNamed } from '../../src/model/table.js';
import { Tensor, valuesEqual } from '../../src/model/value.js';
import { readDefinitions } from '../../src/workspace/definitions.js';
import { checkSpecification } from './check.js';
import { randomFrom } from './random.js';

const CALLS_TRIED = 3000;

/** Each slip is a pattern, with the texts that may replace a match. */
function slipsFor(spec, operator) {
  const names = operator.parameters.map(({ name }) => name);
  return [
    [/(?<=op\.)\w+/g, () => [...spec.operators.keys()]],
    [/op\.\w+\(([^(),]+)\)/g, ([, argument]) => [argument]],
    [/\((\w+), (\w+)\)/g, ([, a, b]) => [`(${b}, ${a})`, `(${a}, ${a})`]],
    [/, \w+=[^,()]+/g, () => ['']],
    [/(?<==)\w+/g, () => ['true', 'false', '0', '1', '[0]', '[]']],
    [/(?<==\[)\w+/g, ([name]) => ['0', `${name} + 1`, `${name} - 1`, `${name}, 0`]],
    [/\[\]/g, () => ['[1]', '[2]', '[1, 1, 1]', `take(${names[0]}.shape, 1)`]],
    [/(?<=tensor\()[\w.]+/g, () => spec.dataTypes],
    [/(?<=if )/g, () => ['not ']],
    [new RegExp(`(?<![.\\w])(?:${names.join('|')})\\b(?!=)`, 'g'), () => names],
  ];
}

/** Small calls that the steps accept, with their outputs. They are drawn at random, with no help from the solver. */
function acceptedCalls(spec, operator, { integer, chance, oneOf }) {
  const several = (count, make) => Array.from({ length: count }, make);
  const valueFor = (type, types, usual) => {
    if (type.kind === 'list') return several(integer(0, 3), () => valueFor(type.item, types, usual));
    if (type.kind === 'bool') return chance(0.5);
    if (type.kind === 'enum') return oneOf(type.values);
    if (type.kind !== 'tensor') return integer(type.kind === 'uint' ? 0 : -2, 3);
    const dataType = types.includes(usual) ? usual : oneOf(types);
    if (!type.constant)
      return new Tensor(
        dataType,
        several(oneOf([0, 1, 2, 2, 2, 3, 4]), () => integer(spec.limits.minDimension, 3)),
      );
    const value = several(integer(0, 2), () => integer(-2, 2));
    return new Tensor(dataType, [value.length], { value });
  };
  const typesOf = ({ name }) => {
    const row = rowNamed(operator.table, name);
    return (row && listedTypes(row.types, operator.table)) ?? spec.dataTypes;
  };
  return several(CALLS_TRIED, () => {
    const usual = oneOf(typesOf(operator.parameters[0]));
    const given = operator.parameters.filter(({ optional }) => !optional || chance(0.6));
    const call = {
      op: operator.name,
      args: new Map(given.map((each) => [each.name, valueFor(each.type, typesOf(each), usual)])),
    };
    return { call, outputs: runCall(spec, operator, call).outputs };
  }).filter(({ outputs }) => outputs);
}

/** Returns a result for each of up to `count` faults in each decomposition. A fault that doesn't load is not counted. */
export function plantFaults(folder, { seed, count, ops }: { seed: number; count: number; ops?: string[] }) {
  const random = randomFrom(seed);
  const read = (path) => ({ path, text: readFileSync(`${folder}/${path}`, 'utf8') });
  const paths = readdirSync(`${folder}/ops`, { recursive: true }).filter((path) => `${path}`.endsWith('.yaml'));
  const [config, files, memo] = [read('optable.yaml'), paths.sort().map((path) => read(`ops/${path}`)), new Memo()];
  const spec = readDefinitions(config, files, {}, memo);
  const operators = [...spec.operators.values()].filter(
    ({ name, decomposition }) => decomposition && (ops?.includes(name) ?? true),
  );
  return operators.flatMap((operator) => {
    const { span } = operator.decomposition;
    const calls = acceptedCalls(spec, operator, random);
    const code = textOf(span).replace(/#.*/g, (comment) => ' '.repeat(comment.length));
    const places = slipsFor(spec, operator).flatMap(([pattern, texts]) =>
      [...code.matchAll(pattern)].map((match) => ({ match, texts: texts(match) })),
    );
    const results = new Map();
    for (let tries = 0; results.size < count && tries < 10 * count; tries++) {
      const { match, texts } = random.oneOf(places);
      const steps = code.slice(0, match.index) + random.oneOf(texts) + code.slice(match.index + match[0].length);
      if (steps === code || results.has(steps)) continue;
      const text = span.file.text.slice(0, span.start) + steps + span.file.text.slice(span.end);
      const options = { ops: [operator.name] };
      const mutated = readDefinitions(
        config,
        files.map((file) => (file === span.file ? { ...file, text } : file)),
        options,
        memo,
      );
      const { decomposition } = mutated.operators.get(operator.name);
      if (!decomposition) continue;
      const decomposed = { ...operator, algorithm: decomposition };
      const isShown = calls.some(({ call, outputs }) => {
        const outcome = runCall(spec, decomposed, call);
        return outcome.kind !== 'accepted' || !valuesEqual(outcome.outputs, outputs);
      });
      const {
        findings,
        operators: [{ verdict, ranks }],
      } = checkSpecification(mutated, options);
      const isFound = findings.some(({ rule }) => rule === 'decomposition');
      results.set(steps, { op: operator.name, steps, isShown, isFound, verdict, ranks });
    }
    return [...results.values()];
  });
}
