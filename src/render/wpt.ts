// Renders test vectors as files for web-platform-tests.
import { groupBy } from '../base/collections.js';
import { formatNumber, isInteger, isNum, type Num, toDouble } from '../base/number.js';
import type { TestVector } from '../model/call.js';
import type { Operator, ParameterType, Specification } from '../model/specification.js';
import { givesList, positionalNames, scalarsOf } from '../model/specification.js';
import { Between, isList, Tensor, type Value } from '../model/value.js';
import { createEngine, type Templates } from './engine.js';

/** web-platform-tests does not look for tests in a folder named `resources`. */
const RUNNER = 'resources/run-validation-tests.js';

/** Matches what could end a string, a comment or a script element, and characters that a reader can't see. */
const UNSAFE = /[\p{C}\u2028\u2029]|(?<=\*)\/|<(?=[/!])/gu;

function stringLiteral(text: string): string {
  const escaped = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  return `'${text.replace(/['\\]/g, '\\$&').replace(UNSAFE, escaped)}'`;
}

function numberLiteral(value: Num, allowsBigInt: boolean): string {
  const double = toDouble(value);
  if (!isInteger(value) || Math.abs(double) > 2 ** 64) return String(double);
  const digits = formatNumber(value);
  return allowsBigInt && BigInt(digits) !== BigInt(double) ? `${digits}n` : digits;
}

/** Writes a tensor as its descriptor. With `allowsBigInt`, a 64-bit integer that a double would round is a BigInt. */
export function literal(value: Value, allowsBigInt = true): string {
  if (isNum(value)) return numberLiteral(value, allowsBigInt);
  if (isList(value)) return `[${value.map((item) => literal(item, allowsBigInt)).join(', ')}]`;
  if (value instanceof Between) return `{min: ${literal(value.min)}, max: ${literal(value.max)}}`;
  if (!(value instanceof Tensor)) return typeof value === 'string' ? stringLiteral(value) : String(value);
  const elements = value.value === undefined ? '' : `, value: ${literal(value.value)}`;
  return `{dataType: ${literal(value.dataType)}, shape: ${literal(value.sizes)}${elements}}`;
}

function propertyKey(name: string): string {
  // As a plain key, `__proto__` would set the object's prototype.
  return /^[a-z]\w*$/i.test(name) ? name : `[${stringLiteral(name)}]`;
}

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

/** Returns a file for each operator that has tests, and the script that they share. @throws FindingError */
export function wptFiles(spec: Specification, tests: readonly TestVector[], templates: Templates): Map<string, string> {
  const engine = createEngine(templates, 'wpt', { js: (value) => literal(value) });
  const files = new Map([[RUNNER, engine('runner', {})]]);
  for (const [op, own] of groupBy(tests, ({ call }) => call.op)) {
    files.set(`${op}.https.any.js`, engine('test', fileView(spec.operators.get(op) as Operator, own)));
  }
  return files;
}
