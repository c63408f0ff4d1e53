import { compare, divide, formatNumber, isNum, type Num, parseNumber } from '../base/number.js';
import { type LocatedText, type Span, textOf, verbatim } from '../base/source.js';
import { counted, didYouMean, listed } from '../base/wording.js';
import { addProblem, addUnknown, type Finding, newFinding, type Problems } from '../findings/finding.js';
import type { RuleId } from '../findings/registry.js';
import type { Call } from '../model/call.js';
import { elementsProblem } from '../model/elements.js';
import type { Operator, ParameterType, Universe } from '../model/specification.js';
import { enumValues, isConstant, isOperand } from '../model/specification.js';
import { listedTypes, type Table } from '../model/table.js';
import { type Dimension, isList, leavesOf, Tensor, type Value } from '../model/value.js';
import { dimensionNameProblem } from './limits.js';
import { nodesOfKind, parseSyntax, type Syntax } from './syntax.js';

/** The result of parsing a call. Most checks against the signature happen later, when the call is run. */
type ParsedCall =
  | { readonly call: Call<Dimension>; readonly error?: undefined }
  | { readonly call?: undefined; readonly error: Finding };

type Signature = Pick<Operator, 'parameters' | 'table'>;

/** The operators that a call may name, and the settings that its values are read with. */
export type CallScope = Universe & { readonly operators: ReadonlyMap<string, Signature> };

const RULE = 'call-syntax';

/** Matches a typographic minus sign or dash, and also a whole string, so that its contents are left alone. */
const STRING_OR_MINUS = /"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|[−–]/g;

function numberOf({ text, span }: Syntax, problems: Problems): Num {
  if (text === '-Infinity') return -Infinity;
  const [top, bottom] = `${text}/1`.split('/').map(parseNumber);
  if (top !== undefined && bottom !== undefined && bottom !== 0) return divide(top, bottom);
  return addProblem(problems, RULE, span, 'This number has too many digits, or divides by zero. Write another.') ?? 0;
}

export function checkWord(word: Syntax, known: readonly string[], what: string, problems: Problems): void {
  if (known.includes(word.text)) return;
  addUnknown(problems, word.name ?? word, `\`${word.text}\` is not ${what}.`, known, ` Write ${listed(known)}.`);
}

function dimensionOf(syntax: Syntax, { dataTypes }: Universe, problems: Problems): Dimension {
  if (syntax.kind === 'number') return numberOf(syntax, problems);
  const text = syntax.kind === 'string' ? syntax.text : textOf(syntax.span);
  const problem = dimensionNameProblem(text, dataTypes);
  if (problem) problems.push(newFinding(RULE, syntax.span, `The dimension \`${text}\` ${problem}.`));
  return text;
}

interface Argument {
  readonly name: string;
  /** If it is an enum, its values are the only words that the argument may have without quotes. */
  readonly type?: ParameterType;
  /** The call's dimension names. Other arguments may have these without quotes, and data types and booleans too. */
  readonly names: string[];
  readonly anyWord?: boolean;
  readonly universe: Universe;
  readonly problems: Problems;
}

function readValue(syntax: Syntax, argument: Argument): Value<Dimension> {
  const { name, type, names, anyWord, universe, problems } = argument;
  const values = enumValues(type);
  switch (syntax.kind) {
    case 'number':
      return numberOf(syntax, problems);
    case 'boolean':
      return syntax.text === 'true';
    case 'list':
      return syntax.args.map((item) => readValue(item, argument));
    case 'tensor': {
      checkWord(syntax, universe.dataTypes, 'a data type', problems);
      const shape = syntax.args.map((dimension) => dimensionOf(dimension, universe, problems));
      // Any word is accepted among the elements here. They are validated only if the input is a constant.
      const value = syntax.value && readValue(syntax.value, { ...argument, type: undefined, anyWord: true });
      const tensor = new Tensor(syntax.text, shape, { value });
      // Running the call would find the same error, but not its position.
      const wrong = isConstant(type) ? elementsProblem(tensor, universe, names) : undefined;
      const { span } = syntax.value?.args[wrong?.index ?? -1] ?? syntax;
      if (wrong) addProblem(problems, RULE, span, `\`${name}\` ${wrong.text}.`);
      return tensor;
    }
    default:
      if (anyWord || syntax.kind === 'string') return syntax.text;
      if (syntax.text === 'Infinity' && ![...values, ...names].includes(syntax.text)) return Infinity;
      if (values.length > 0) checkWord(syntax, values, 'a value of this argument', problems);
      else checkWord(syntax, [...names, ...universe.dataTypes, 'true', 'false'], 'a value', problems);
      return syntax.text;
  }
}

/** Corrects a constant input that is written as its elements, `[4,6]`, or with them as its shape, `int64[4,6]`. */
function constantAdvice(value: Value<Dimension>, { name, universe }: Argument, table?: Table): string | undefined {
  const row = table?.inputs.find((each) => each.name === name);
  if (!table || !row || row.variadic) return undefined;
  const { min = 0, max = Infinity } = row.ranks.kind === 'range' ? row.ranks : {};
  const isTensor = value instanceof Tensor;
  const isNoShape = (shape: readonly Dimension[]): boolean =>
    max <= 1 && (shape.length > 1 || shape.some((size) => isNum(size) && compare(size, 0) < 0));
  if (isTensor && (value.value !== undefined || !isNoShape(value.shape))) return undefined;
  const elements = leavesOf(isTensor ? value.shape : value);
  const shape = isTensor ? [elements.length] : shapeOf(value);
  if (shape.length < min && shape.length === 0) shape.push(1);
  const types = isTensor ? [value.dataType] : (listedTypes(row.types, table) ?? universe.dataTypes);
  const tensors = types.map((type) => new Tensor<Dimension>(type, shape, { value: elements }));
  const names = elements.filter((element) => typeof element === 'string');
  const tensor = tensors.find((each) => !elementsProblem(each, universe, names));
  if (!tensor) return undefined;
  const written = elements.map((element) => (isNum(element) ? formatNumber(element) : element));
  return `\`${name}\` is a constant input. Write its data type and shape, then its elements: \`${tensor}=[${written}]\`.`;
}

function shapeOf(value: Value<Dimension> | undefined): number[] {
  return isList(value) ? [value.length, ...shapeOf(value[0])] : [];
}

/** The order of positional arguments in call notation: the required inputs, then all others but the options. */
function namesByPosition({ parameters }: Signature): string[] {
  const inputs = parameters.filter((parameter) => isOperand(parameter) && !parameter.optional);
  const others = parameters.filter((parameter) => !parameter.inOptions && !inputs.includes(parameter));
  return [...inputs, ...others].map(({ name }) => name);
}

/** The parameter that an argument is for, or the reason why the argument is misplaced. */
type Binding = { name: string; problem?: undefined } | { name?: undefined; problem: string };

export function parameterFor(op: string, signature: Signature, args: readonly Syntax[], index: number): Binding {
  const positional = namesByPosition(signature);
  const names = args.slice(0, index + 1).map(({ label }, at) => label?.text ?? positional[at]);
  const name = names.pop();
  if (!args[index]?.label && args[index - 1]?.label)
    return { problem: 'An argument with no name follows one with a name. Write it as `name=value`.' };
  if (name !== undefined)
    return names.includes(name) ? { problem: `\`${name}\` is given twice. Remove one.` } : { name };
  const takes = `\`${op}\` takes ${counted(positional.length, 'argument')} by position`;
  return { problem: `${takes}. Write any other as \`name=value\`.` };
}

/** A misplaced argument is usually the second item of a list that was written without brackets. */
function listAdvice({ parameters }: Signature, given: ReadonlyMap<string, Value<Dimension>>): string | undefined {
  const list = parameters.find(({ name, type }) => type.kind === 'list' && given.has(name) && !isList(given.get(name)));
  return list && `\`${list.name}\` is a list. Write its items in square brackets, as in \`[first, second]\`.`;
}

/** Reads `name(float32[2,3], axis=0)`. For a plain string, an error's span lies in a file named `call`. */
export function parseCall(written: string | LocatedText, universe: CallScope): ParsedCall {
  const fail = (rule: RuleId, span: Span, message: string): ParsedCall => ({ error: newFinding(rule, span, message) });
  const problems: Problems = [];
  const source = typeof written === 'string' ? verbatim({ path: 'call', text: written }) : written;
  const text = source.text.replace(STRING_OR_MINUS, (found) => (/^["']/.test(found) ? found : '-'));
  const syntax = parseSyntax('Call', { ...source, text }, RULE, problems, universe.dataTypes[0]);
  if (!syntax) return { error: problems[0] as Finding };
  const op = syntax.op.text;
  const operator = universe.operators.get(op);
  if (!operator) {
    const hint = didYouMean(op, universe.operators.keys());
    return fail('unknown-name', syntax.op.span, `There is no operator \`${op}\` here.${hint}`);
  }
  const declared = operator.parameters.map(({ name }) => name);
  const dimensions = nodesOfKind('tensor', syntax.args).flatMap(({ args }) => args);
  const names = dimensions.filter(({ kind }) => kind === 'name').map(({ text }) => text);
  const args = new Map<string, Value<Dimension>>();
  for (const [index, value] of syntax.args.entries()) {
    const { label: word } = value;
    const { name, problem } = parameterFor(op, operator, syntax.args, index);
    if (name === undefined) return fail(RULE, (word ?? value).span, listAdvice(operator, args) ?? problem);
    const type = operator.parameters.find((parameter) => parameter.name === name)?.type;
    const argument = { name, type, names, universe, problems };
    const read = readValue(value, argument);
    args.set(name, read);
    const advice = isConstant(type) && problems.length === 0 && constantAdvice(read, argument, operator.table);
    if (advice) return fail(RULE, value.span, advice);
    const [error] = problems;
    if (!error) continue;
    if (!word || [...declared, ...universe.ignoredArguments].includes(name)) return { error };
    // The argument's name is unknown. That is reported instead of the error in its value, which probably follows from it.
    return fail('unknown-name', word.span, `\`${op}\` has no argument \`${name}\`.${didYouMean(name, declared)}`);
  }
  return { call: { op, args } };
}
