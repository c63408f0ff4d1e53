import type { LocatedText } from '../base/source.js';
import type { Problems } from '../findings/finding.js';
import type { TypeChecker } from '../model/check-types.js';
import { type Algorithm, enumValues, type ParameterType } from '../model/specification.js';
import type { Expression } from '../model/steps.js';
import { TENSOR, type Type, typeOfParameter, UNKNOWN } from '../model/types.js';
import type { Functions } from './functions.js';
import { type Alias, Resolver } from './resolve.js';
import { parseStatements } from './statements.js';
import { parseSyntax, type Syntax } from './syntax.js';

/** The names that an operator's steps and cells can use. */
export interface Scope {
  /** The type of each input and attribute. It is undefined if the declaration has an error. */
  readonly parameters: ReadonlyMap<string, ParameterType | undefined>;
  readonly functions: Functions;
  /** The operator's own aliases, in addition to the shared ones in `functions`. */
  readonly aliases?: ReadonlyMap<string, Alias>;
}

const OUTPUTS: Type = { kind: 'either', single: TENSOR, item: TENSOR };

function resolver({ parameters, functions, aliases: own = new Map() }: Scope, problems: Problems): Resolver {
  const aliases = new Map([...functions.aliases, ...own]);
  const values = [...parameters.values()].flatMap(enumValues);
  return new Resolver({ variables: parameters.keys(), enumValues: values, routines: functions, aliases }, problems);
}

function checker({ parameters, functions }: Scope, problems: Problems): TypeChecker {
  const types = new Map<string, Type>();
  for (const [name, type] of parameters) types.set(name, type ? typeOfParameter(type, functions.dataTypes) : UNKNOWN);
  return functions.checker(types, problems);
}

/**
 * Parses and type-checks steps. The result of this function, and of those below, must not be run if an error was added
 * to `problems`.
 */
export function parseSteps(source: LocatedText, scope: Scope, problems: Problems): Algorithm {
  const { text } = source;
  const span = source.spanOf(text.length - text.trimStart().length, text.trimEnd().length);
  const body = resolver(scope, problems).steps(parseStatements(source, problems), span);
  checker(scope, problems).steps(body, OUTPUTS);
  return { body, span, cellsRejectFirst: true, form: 'yaml' };
}

export function compileExpression(syntax: Syntax, wanted: Type, scope: Scope, problems: Problems): Expression {
  const expression = resolver(scope, problems).expression(syntax);
  checker(scope, problems).expect(expression, wanted);
  return expression;
}

export function parseExpression(
  source: LocatedText,
  scope: Scope,
  problems: Problems,
  wanted: Type = UNKNOWN,
): Expression | undefined {
  const syntax = parseSyntax('LoneExpression', source, 'step-syntax', problems);
  return syntax && compileExpression(syntax, wanted, scope, problems);
}
