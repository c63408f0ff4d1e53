// Renders test vectors as files for web-platform-tests.
import { groupBy } from '../base/collections.js';
import type { TestVector } from '../model/call.js';
import type { Operator, ParameterType, Specification } from '../model/specification.js';
import { givesList, positionalNames, scalarsOf } from '../model/specification.js';
import { createEngine, type Templates } from './engine.js';
import { literal, propertyKey } from './javascript.js';

/** web-platform-tests does not look for tests in a folder named `resources`. */
const RUNNER = 'resources/run-validation-tests.js';

/** WebIDL throws on a BigInt where it expects a `double` or a `long long`. */
function allowsBigInt(type: ParameterType): boolean {
  return scalarsOf(type).some((scalar) => 'allBits' in scalar || 'unrestricted' in scalar);
}

function testView({ parameters }: Operator, { name, required, call, outcome }: TestVector): object {
  const members = parameters.flatMap(({ name, type, inOptions }) => {
    const value = call.args.get(name);
    return value === undefined ? [] : { inOptions, key: propertyKey(name), value: literal(value, allowsBigInt(type)) };
  });
  const rejected = outcome.kind !== 'accepted';
  return {
    name,
    required,
    args: members.filter(({ inOptions }) => !inOptions),
    options: members.filter(({ inOptions }) => inOptions),
    rejected,
    reason: rejected ? outcome.reason : '',
    outputs: rejected ? [] : outcome.outputs.map((output) => literal(output)),
  };
}

function fileView(operator: Operator, vectors: readonly TestVector[]): object {
  const { name, parameters, table } = operator;
  // A document's table may have no output rows. The calls then show whether the result is a list.
  const givesSeveral = vectors.some(({ outcome }) => outcome.kind === 'accepted' && outcome.outputs.length !== 1);
  return {
    operator: name,
    runner: RUNNER,
    positional: positionalNames(parameters),
    outputNames: table?.outputs.map((row) => row.name) ?? [],
    returnsList: givesList({ table }) ?? givesSeveral,
    tests: vectors.map((vector) => testView(operator, vector)),
  };
}

/** Returns a file for each operator that has vectors, and the script that they share. @throws TemplateError */
export function wptFiles(
  spec: Specification,
  vectors: readonly TestVector[],
  templates: Templates,
): Map<string, string> {
  const engine = createEngine(templates, 'wpt', { js: (value) => literal(value) });
  const files = new Map([[RUNNER, engine('runner', {})]]);
  for (const [op, own] of groupBy(vectors, ({ call }) => call.op)) {
    files.set(`${op}.https.any.js`, engine('test', fileView(spec.operators.get(op) as Operator, own)));
  }
  return files;
}
