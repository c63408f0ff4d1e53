// Compiles the text of steps, cells and shared functions: parses it, resolves its names and checks its types.
import { remember } from '../base/collections.js';
import type { LocatedText, Span } from '../base/source.js';
import { type Finding, isError, newFinding, type Problems } from '../findings/finding.js';
import { TypeChecker } from '../model/check-types.js';
import { type Block, enumValues, type ParameterType } from '../model/specification.js';
import type { Expression, Routine } from '../model/steps.js';
import { OUTPUTS, type Type, typeOfParameter, UNKNOWN, widen } from '../model/types.js';
import { MAX_CALL_DEPTH } from './limits.js';
import { type Alias, Resolver, type Routines } from './resolve.js';
import { operatorsCalled, parseStatements, parseSyntax, type Syntax, type Word } from './syntax.js';
import { typeError } from './type-errors.js';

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

/**
 * The shared functions. Each is compiled when first called. Parameters have no declared types, so a body is checked
 * once alone and once for each combination of argument types.
 */
export class Functions implements Routines {
  readonly names: ReadonlySet<string>;
  private readonly compiled = new Map<string, Compiled>();
  private readonly instances = new Map<string, { readonly type: Type; readonly cause?: Finding }>();
  private readonly callers: { readonly name: string; height: number }[] = [];

  constructor(
    readonly dataTypes: readonly string[],
    private readonly sources: ReadonlyMap<string, FunctionSource> = new Map(),
    readonly aliases: ReadonlyMap<string, Alias> = new Map(),
  ) {
    this.names = new Set(sources.keys());
  }

  /** Compiles every function, even one that nothing calls, and returns all their problems. */
  allProblems(): Finding[] {
    return [...this.names].flatMap((name) => this.compile(name).problems);
  }

  resolve({ text: name, span }: Word, problems: Problems): Routine | undefined {
    const start = this.callers.findIndex((caller) => caller.name === name);
    if (start >= 0) {
      const cycle = [...this.callers.slice(start).map((caller) => caller.name), name].join(' → ');
      const message = `A function may not call itself (${cycle}). Use a comprehension to repeat something.`;
      problems.push(newFinding('recursive-function', span, message));
      return undefined;
    }
    const caller = this.callers.at(-1);
    const compiled = this.callers.length < MAX_CALL_DEPTH ? this.compile(name) : undefined;
    if (!compiled || (caller && compiled.height >= MAX_CALL_DEPTH && !compiled.problems.some(isError))) {
      const message = `Functions call one another deeper than the limit of ${MAX_CALL_DEPTH}. Merge some of them.`;
      problems.push(newFinding('input-limit', span, message));
      return undefined;
    }
    if (caller) caller.height = Math.max(caller.height, compiled.height + 1);
    for (const found of compiled.problems) problems.push(found);
    return compiled.routine;
  }

  /** A type checker that knows these functions, and adds what it finds to `problems`. */
  checker(variables: Map<string, Type>, problems: Problems): TypeChecker {
    return new TypeChecker(variables, {
      dataTypes: this.dataTypes,
      report: (fault) => problems.push(typeError(fault, this.dataTypes)),
      resultOf: (routine, args, call) => this.resultOf(routine, args, call, problems),
    });
  }

  private resultOf(routine: Routine, args: readonly Type[], call: Span, problems: Problems): Type {
    const types = args.map(widen);
    const { type, cause } = remember(this.instances, routine.name + JSON.stringify(types), () => {
      const causes: Problems = [];
      return { type: this.check(routine, types, causes), cause: causes[0] };
    });
    if (!cause) return type;
    const message = `\`${routine.name}\` cannot take these arguments. ${cause.message}`;
    const related = [{ span: cause.span, message: `in ${routine.name}` }, ...(cause.related ?? [])];
    problems.push(newFinding('wrong-arguments', call, message, { related }));
    return UNKNOWN;
  }

  private check({ parameters, body }: Routine, types: readonly Type[], problems: Problems): Type {
    const variables = new Map(parameters.map((name, index) => [name, types[index] ?? UNKNOWN]));
    return this.checker(variables, problems).steps(body);
  }

  private compile(name: string): Compiled {
    const known = this.compiled.get(name);
    if (known) return known;
    const { parameters, steps, problems: given } = this.sources.get(name) as FunctionSource;
    const problems = [...given];
    const frame = { name, height: 1 };
    let routine: Routine | undefined;
    if (steps) {
      this.callers.push(frame);
      const span = steps.spanOf(0, steps.text.trimEnd().length);
      const resolver = new Resolver({ variables: parameters, routines: this, aliases: this.aliases }, problems);
      routine = { name, parameters, body: resolver.steps(parseStatements(steps, problems), span), span };
      this.callers.pop();
      this.check(routine, [], problems);
    }
    const usable = problems.some(isError) ? undefined : routine;
    const compiled = { routine: usable, problems: [...new Set(problems)], height: frame.height };
    this.compiled.set(name, compiled);
    return compiled;
  }
}

/** The names that an operator's steps and cells can use. */
export interface Scope {
  /** The type of each input and attribute. It is undefined if the declaration has an error. */
  readonly parameters: ReadonlyMap<string, ParameterType | undefined>;
  readonly functions: Functions;
  /** The operator's own aliases, in addition to the shared ones in `functions`. */
  readonly aliases?: ReadonlyMap<string, Alias>;
  readonly callees?: ReadonlyMap<string, Routine>;
}

function resolver({ parameters, functions, aliases: own = new Map(), callees }: Scope, problems: Problems): Resolver {
  const aliases = new Map([...functions.aliases, ...own]);
  const values = [...parameters.values()].flatMap(enumValues);
  const names = { variables: parameters.keys(), enumValues: values, routines: functions, aliases, callees };
  return new Resolver(names, problems);
}

function checker({ parameters, functions }: Scope, problems: Problems): TypeChecker {
  const types = new Map<string, Type>();
  for (const [name, type] of parameters) types.set(name, type ? typeOfParameter(type, functions.dataTypes) : UNKNOWN);
  return functions.checker(types, problems);
}

export function parseSteps(source: LocatedText, scope: Scope, syntaxErrors: Problems): Block {
  const { text } = source;
  const span = source.spanOf(text.length - text.trimStart().length, text.trimEnd().length);
  const statements = parseStatements(source, syntaxErrors);
  const compile: Block['compile'] = (callees, problems) => {
    const body = resolver({ ...scope, callees }, problems).steps(statements, span);
    checker(scope, problems).steps(body, OUTPUTS);
    return { body, span, cellsRejectFirst: true, form: 'yaml' };
  };
  return { span, calls: operatorsCalled(statements), compile };
}

/** The result of this function, and of the next, must not be run if an error was added to `problems`. */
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
