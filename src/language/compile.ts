// Compiles the text of steps, cells and shared functions: parses it, resolves its names and checks its types.

import { remember } from '../base/collections.js';
import type { LocatedText, Word } from '../base/source.js';
import { addProblem, type Finding, isError, type Problems } from '../findings/finding.js';
import { TypeChecker, type TypeContext } from '../model/check-types.js';
import type { Block } from '../model/specification.js';
import type { Expression, Routine } from '../model/steps.js';
import { BOOL, OUTPUTS, type Type, typeOfParameter, UNKNOWN } from '../model/types.js';
import type { Fixed } from './aliases.js';
import { MAX_CALL_DEPTH } from './limits.js';
import { Resolver, type Scope } from './resolve.js';
import { nodesOfKind, parseStatements, parseSyntax, type Syntax } from './syntax.js';

export interface FunctionSource {
  readonly parameters: readonly string[];
  /** The function's steps. They are absent if the reader could not read them, and `problems` then says why. */
  readonly steps?: LocatedText;
  readonly problems: readonly Finding[];
}

interface Compiled {
  readonly routine?: Routine;
  /** The problems of this function, and of the functions that it calls. */
  readonly problems: readonly Finding[];
  /** The length of the longest chain of calls that starts at this function. */
  readonly height: number;
}

/** The shared functions and named values. A function is compiled when first called, with parameters of unknown types. */
export class Functions implements TypeContext {
  readonly instances: TypeContext['instances'] = new Map();
  private readonly compiled = new Map<string, Compiled>();
  private readonly callers: { readonly name: string; height: number }[] = [];

  constructor(
    readonly dataTypes: readonly string[],
    readonly sources: ReadonlyMap<string, FunctionSource> = new Map(),
    readonly values: ReadonlyMap<string, Fixed> = new Map(),
  ) {}

  /** Compiles every function, even one that nothing calls, and returns all their problems. */
  allProblems(): Finding[] {
    return [...this.sources.keys()].flatMap((name) => this.compile(name).problems);
  }

  /** Looks up a function. If it cannot be called, this adds the cause to `problems` and returns undefined. */
  resolve({ text: name, span }: Word, problems: Problems): Routine | undefined {
    const start = this.callers.findIndex((caller) => caller.name === name);
    if (start >= 0) {
      const cycle = [...this.callers.slice(start).map((caller) => caller.name), name].join(' → ');
      const message = `A function may not call itself (${cycle}). Use a comprehension to repeat something.`;
      return addProblem(problems, 'recursive-function', span, message);
    }
    const caller = this.callers.at(-1);
    const compiled = this.callers.length < MAX_CALL_DEPTH ? this.compile(name) : undefined;
    if (!compiled || (caller && compiled.height >= MAX_CALL_DEPTH && !compiled.problems.some(isError))) {
      const message = `Functions call one another deeper than the limit of ${MAX_CALL_DEPTH}. Merge some of them.`;
      return addProblem(problems, 'input-limit', span, message);
    }
    if (caller) caller.height = Math.max(caller.height, compiled.height + 1);
    for (const found of compiled.problems) problems.push(found);
    return compiled.routine;
  }

  private compile(name: string): Compiled {
    return remember(this.compiled, name, () => {
      const { parameters, steps, problems: given } = this.sources.get(name) as FunctionSource;
      const problems = [...given];
      const scope = { parameters: new Map(parameters.map((each) => [each, undefined])), functions: this };
      const frame = { name, height: 1 };
      this.callers.push(frame);
      const block = steps && parseSteps(steps, scope, problems, UNKNOWN).compile(undefined, problems);
      this.callers.pop();
      const isUsable = block && !problems.some(isError);
      const routine = isUsable ? { name, parameters, body: block.body, span: block.span } : undefined;
      return { routine, problems: [...new Set(problems)], height: frame.height };
    });
  }
}

function checker({ parameters, functions }: Scope, problems: Problems): TypeChecker {
  const types = new Map<string, Type>();
  for (const [name, type] of parameters) types.set(name, type ? typeOfParameter(type, functions.dataTypes) : UNKNOWN);
  return new TypeChecker(types, functions, problems);
}

export function parseSteps(source: LocatedText, scope: Scope, syntaxErrors: Problems, result: Type = OUTPUTS): Block {
  const { text } = source;
  const span = source.spanOf(text.length - text.trimStart().length, text.trimEnd().length);
  const statements = parseStatements(source, syntaxErrors);
  const compile: Block['compile'] = (callees, problems) => {
    const body = new Resolver({ ...scope, callees }, problems).steps(statements, span);
    checker(scope, problems).steps(body, result);
    return { body, span, cellsRejectFirst: true, form: 'yaml' };
  };
  const values = statements.flatMap(({ value }) => value ?? []);
  return { span, calls: nodesOfKind('operator', values).map(({ name }) => name as Word), compile };
}

/** The result of this function, and of the next, must not be run if an error was added to `problems`. */
export function compileExpression(syntax: Syntax, wanted: Type, scope: Scope, problems: Problems): Expression {
  const expression = new Resolver(scope, problems).expression(syntax);
  checker(scope, problems).expect(expression, wanted);
  return expression;
}

export function parseCondition(source: LocatedText, scope: Scope, problems: Problems): Expression | undefined {
  const syntax = parseSyntax('LoneExpression', source, 'step-syntax', problems);
  return syntax && compileExpression(syntax, BOOL, scope, problems);
}
