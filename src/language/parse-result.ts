// Parses the result that an example states: its output types, which may use the call's named dimensions.
import { type LocatedText, textOf, verbatim } from '../base/source.js';
import { newFinding, type Problems } from '../findings/finding.js';
import type { Expression } from '../model/steps.js';
import { TensorType } from '../model/tensor-type.js';
import { NUMBER } from '../model/types.js';
import { compileExpression, Functions } from './compile.js';
import { RESERVED_WORDS } from './limits.js';
import { checkWord } from './parse-call.js';
import type { Scope } from './resolve.js';
import { nodesOfKind, parseSyntax, type Syntax } from './syntax.js';

const RULE = 'call-syntax';

/** The scope of a call's named dimensions. */
export function scopeOf(names: readonly string[], dataTypes: readonly string[]): Scope {
  return { parameters: new Map(names.map((name) => [name, { kind: 'uint' }])), functions: new Functions(dataTypes) };
}

/** Parses outputs such as `float32[2], float32[n + 1]`. If the scope is empty, each dimension must be a number. */
export function parseOutputs(source: LocatedText, scope: Scope, problems: Problems): TensorType<Expression>[] {
  const { dataTypes } = scope.functions;
  const dimensionOf = (syntax: Syntax): Expression => {
    const { kind, args, span } = syntax;
    if (kind === 'range') return { kind: 'builtin', name: 'between', args: args.map(dimensionOf), span };
    if (scope.parameters.size > 0 || kind === 'number') return compileExpression(syntax, NUMBER, scope, problems);
    problems.push(newFinding(RULE, span, 'The call names no dimension. Write a number here.'));
    return { kind: 'literal', value: 0, span };
  };
  return (parseSyntax('Tensors', source, RULE, problems, dataTypes[0]) ?? []).map((tensor) => {
    checkWord(tensor, dataTypes, 'a data type', problems);
    return new TensorType<Expression>(tensor.text, tensor.args.map(dimensionOf));
  });
}

/**
 * Reads a tensor type whose dimensions may be names or expressions, as in `float32[batch,3,h + 1]`.
 * @throws SyntaxError for any other text.
 */
export function parseNamedType(text: string): TensorType<number | string> {
  const problems: Problems = [];
  const tensors = parseSyntax('Tensors', verbatim({ path: 'type', text }), RULE, []);
  const refuse = (advice: string): never => {
    throw new SyntaxError(`${JSON.stringify(text)} is not a tensor type. ${advice}`);
  };
  const tensor = (tensors?.length === 1 && tensors[0]) || refuse('Write one as float32[batch,3,h + 1].');
  const shape = tensor.args.map((dimension) => {
    const written = textOf(dimension.span);
    if (/^\d+$/.test(written) && Number.isSafeInteger(+written)) return +written;
    if (RESERVED_WORDS.has(written)) refuse(`\`${written}\` is a word of the step language.`);
    if (dimension.kind === 'range') refuse(`\`${written}\` is a range, and not one size.`);
    const names = nodesOfKind('name', [dimension]).map(({ text }) => text);
    if (names.length === 0) refuse(`\`${written}\` is not a size, and holds no name.`);
    // No list of data types is available here, so only its position shows that `int8` in `cast(n, int8)` is one.
    const casts = nodesOfKind('call', [dimension]).filter(({ text }) => text === 'cast');
    const types = casts.flatMap(({ args }) => args[1]?.text ?? []);
    const sizes = names.filter((name) => !types.includes(name));
    compileExpression(dimension, NUMBER, scopeOf(sizes, types), problems);
    return problems[0] ? refuse(problems[0].message) : written;
  });
  return new TensorType<number | string>(tensor.text, shape);
}
