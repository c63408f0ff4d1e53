import { divide, type Num, parseNumber } from '../base/number.js';
import { type LocatedText, type Span, verbatim } from '../base/source.js';
import { counted, didYouMean, listed } from '../base/wording.js';
import type { Finding } from '../findings/finding.js';
import { newFinding, type Problems } from '../findings/finding.js';
import type { RuleId } from '../findings/registry/index.js';
import type { Call } from '../model/call.js';
import { enumValues, isOperand, type Operator, type Universe } from '../model/specification.js';
import { Tensor, type Value } from '../model/value.js';
import { parseSyntax, type Syntax } from './syntax.js';

/** Whether the arguments suit the operator is left to running the call. */
export type ParsedCall =
  { readonly call: Call; readonly error?: undefined } | { readonly call?: undefined; readonly error: Finding };

type Signature = Pick<Operator, 'parameters'>;

const RULE = 'call-syntax';

function numberOf({ text, span }: Syntax, problems: Problems): Num {
  const [top, bottom] = `${text}/1`.split('/').map(parseNumber);
  if (top !== undefined && bottom !== undefined && bottom !== 0) return divide(top, bottom);
  problems.push(newFinding(RULE, span, 'This number has too many digits, or divides by zero. Write another.'));
  return 0;
}

function checkWord({ text, name, span }: Syntax, known: readonly string[], what: string, problems: Problems): void {
  if (known.includes(text)) return;
  const hint = didYouMean(text, known) || ` Write ${listed(known)}.`;
  problems.push(newFinding('unknown-name', name?.span ?? span, `\`${text}\` is not ${what}.${hint}`));
}

function tensorOf(syntax: Syntax, { dataTypes }: Universe, problems: Problems): Tensor {
  checkWord(syntax, dataTypes, 'a data type', problems);
  return new Tensor(
    syntax.text,
    syntax.args.map((dimension) => numberOf(dimension, problems)),
  );
}

function readValue(syntax: Syntax, words: readonly string[], universe: Universe, problems: Problems): Value {
  switch (syntax.kind) {
    case 'number':
    case 'fraction':
      return numberOf(syntax, problems);
    case 'boolean':
      return syntax.text === 'true';
    case 'list':
      return syntax.args.map((item) => readValue(item, words, universe, problems));
    case 'tensor':
      return tensorOf(syntax, universe, problems);
    case 'name':
      if (words.length > 0) checkWord(syntax, words, 'a value of this argument', problems);
      else checkWord(syntax, [...universe.dataTypes, 'true', 'false'], 'a value', problems);
      return syntax.text;
    default:
      return syntax.text;
  }
}

/** The required inputs, then whatever else the signature takes by position. */
function positionalNames({ parameters }: Signature): string[] {
  const inputs = parameters.filter((parameter) => isOperand(parameter) && !parameter.optional);
  const others = parameters.filter((parameter) => !parameter.inOptions && !inputs.includes(parameter));
  return [...inputs, ...others].map(({ name }) => name);
}

function readCall(
  source: LocatedText,
  operators: ReadonlyMap<string, Signature>,
  universe: Universe,
  problems: Problems,
): Call | undefined {
  const fail = (rule: RuleId, span: Span, message: string): undefined =>
    void problems.push(newFinding(rule, span, message));
  const syntax = parseSyntax('Call', source, RULE, problems);
  if (!syntax) return undefined;
  const op = syntax.op.text;
  const operator = operators.get(op);
  if (!operator) {
    return fail(
      'unknown-name',
      syntax.op.span,
      `There is no operator \`${op}\` here.${didYouMean(op, operators.keys())}`,
    );
  }
  const positional = positionalNames(operator);
  const args = new Map<string, Value>();
  for (const [index, { name: word, value }] of syntax.args.entries()) {
    if (!word && syntax.args[index - 1]?.name) {
      return fail(RULE, value.span, 'An argument with no name follows one with a name. Write it as `name=value`.');
    }
    const name = word?.text ?? positional[index];
    if (name === undefined) {
      const takes = `\`${op}\` takes ${counted(positional.length, 'argument')} by position`;
      return fail(RULE, value.span, `${takes}. Write any other as \`name=value\`.`);
    }
    if (args.has(name)) return fail(RULE, (word ?? value).span, `\`${name}\` is given twice. Remove one.`);
    const words = enumValues(operator.parameters.find((parameter) => parameter.name === name)?.type);
    args.set(name, readValue(value, words, universe, problems));
  }
  return { op, args };
}

/** Reads `name(float32[2,3], axis=0)`. For a plain string, an error's span lies in a file named `call`. */
export function parseCall(
  text: string | LocatedText,
  operators: ReadonlyMap<string, Signature>,
  universe: Universe,
): ParsedCall {
  const problems: Problems = [];
  const call = readCall(
    typeof text === 'string' ? verbatim({ path: 'call', text }) : text,
    operators,
    universe,
    problems,
  );
  return problems[0] ? { error: problems[0] } : { call: call as Call };
}

/** Reads `float32[2], float32[3]`. */
export function parseTensors(source: LocatedText, universe: Universe, problems: Problems): Tensor[] | undefined {
  return parseSyntax('Tensors', source, RULE, problems)?.map((tensor) => tensorOf(tensor, universe, problems));
}
