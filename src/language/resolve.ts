import { parseNumber } from '../base/number.js';
import type { Span, Word } from '../base/source.js';
import { counted, listed } from '../base/wording.js';
import { addUnknown, type Details, isError, newFinding, type Problems } from '../findings/finding.js';
import { replacement } from '../findings/fix.js';
import type { RuleId } from '../findings/registry.js';
import { BUILTIN_NAMES, BUILTINS, isBuiltinName } from '../model/builtins.js';
import { freeNames } from '../model/cell-expressions.js';
import { builtin, member, variable } from '../model/constructors.js';
import { enumValues, type ParameterType } from '../model/specification.js';
import type { BinaryOperator, Expression, Member, Routine, Step } from '../model/steps.js';
import { type Alias, implied } from './aliases.js';
import type { Functions } from './compile.js';
import { MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_PARTS } from './limits.js';
import { parameterFor } from './parse-call.js';
import { distinct, type Statement, type Syntax } from './syntax.js';

const MEMBERS: readonly string[] = ['shape', 'rank', 'type', 'size', 'value'] satisfies Member[];

/** The names that steps or a cell can use. */
export interface Scope {
  /** The type of each parameter. It is undefined in a shared function, and if the declaration has an error. */
  readonly parameters: ReadonlyMap<string, ParameterType | undefined>;
  readonly functions: Functions;
  /** The operator's type variables, which hide the shared values. */
  readonly aliases?: ReadonlyMap<string, Alias>;
  /** The operators that `op.NAME` can call. It is absent in a cell and in a shared function. */
  readonly callees?: ReadonlyMap<string, Routine>;
}

/** The placeholder for an expression with an error. Steps that contain one are never run. */
const broken = (span: Span): Expression => ({ kind: 'failure', span });

/** Resolves names, and so turns syntax into the step tree. A user's name shadows a built-in one. */
export class Resolver {
  /** The variables in scope. Each maps to its declaration until it is read, so that unused ones can be reported. */
  private readonly unread = new Map<string, Word | undefined>();
  /** The names that a `let` has bound. An alias must not read an argument that they, or a loop variable, shadow. */
  private readonly rebound = new Set<string>();
  /** The variables of the comprehensions that enclose the current expression. */
  private readonly loopVariables: string[] = [];
  private parts = 0;
  private pastLimit = false;

  constructor(
    private readonly scope: Scope,
    private readonly problems: Problems,
  ) {
    for (const name of scope.parameters.keys()) this.unread.set(name, undefined);
  }

  steps(statements: readonly Statement[], span: Span): Step[] {
    const unused: (Word | undefined)[] = [];
    const steps = statements.map((statement) => {
      const step = this.step(statement);
      for (const name of statement.names) {
        this.rebound.add(name.text);
        unused.push(this.unread.get(name.text));
        // A name in `let [a, b] = …` is never reported as unused, since unpacking must name every item.
        this.unread.set(name.text, statement.kind === 'assign' && !name.text.startsWith('_') ? name : undefined);
      }
      return step;
    });
    if (statements.some(({ value }) => !value)) return steps;
    const end = steps.findIndex(({ kind }) => kind === 'return');
    const next = end >= 0 && steps[end + 1];
    if (end < 0)
      this.fail('step-syntax', steps.at(-1)?.span ?? span, 'The steps end without a result. Add a `return`.');
    if (next) this.fail('step-syntax', next.span, 'This step follows `return`, so it never runs. Move or remove it.');
    if (this.problems.some(isError)) return steps;
    for (const name of [...unused, ...this.unread.values()].filter((each) => each !== undefined)) {
      const message = `\`${name.text}\` is set and never read. Use it, remove it, or start its name with \`_\`.`;
      this.problems.push(newFinding('unused-variable', name.span, message));
    }
    return steps;
  }

  private step({ kind, names, value: syntax, reason, span }: Statement): Step {
    const value = syntax ? this.expression(syntax) : broken(span);
    if (kind === 'require') return { kind, test: value, reason, span };
    if (kind === 'return') return { kind, value, span };
    const [first] = names;
    if (kind === 'assign' && first) return { kind, target: variable(first.text, first.span), value, span };
    const named = names.filter(({ text }) => text !== '_');
    if (syntax) distinct(named, this.problems, 'Rename');
    return { kind: 'unpack', names: names.map(({ text }) => text), value, span };
  }

  private fail(rule: RuleId, span: Span, message: string, details?: Details): Expression {
    this.problems.push(newFinding(rule, span, message, details));
    return broken(span);
  }

  expression(syntax: Syntax, depth = 0): Expression {
    const { kind, text, span } = syntax;
    if (depth > MAX_EXPRESSION_DEPTH || ++this.parts > MAX_EXPRESSION_PARTS) return this.tooLarge(span);
    const operand = (index: number): Expression => this.expression(syntax.args[index] as Syntax, depth + 1);
    const operands = (): Expression[] => syntax.args.map((_, index) => operand(index));
    switch (kind) {
      case 'number': {
        const value = parseNumber(text);
        if (value !== undefined) return { kind: 'literal', value, span };
        return this.fail('input-limit', span, 'This number has too many digits. Write a shorter one.');
      }
      case 'boolean':
        return { kind: 'literal', value: text === 'true', span };
      case 'name':
        return this.name(text, span);
      case 'call':
        return this.givenAlias(syntax) ?? this.call(syntax.name as Word, operands(), span);
      case 'operator':
        return this.operatorCall(syntax, depth);
      case 'list':
        return { kind, items: operands(), span };
      case 'member':
        return this.member(operand(0), syntax.name as Word, span);
      case 'index':
        return { kind, list: operand(0), index: operand(1), span };
      case 'unary':
        return { kind, operator: text as '-' | 'not', operand: operand(0), span };
      case 'binary':
        return { kind, operator: text as BinaryOperator, left: operand(0), right: operand(1), span };
      case 'conditional':
        return { kind, test: operand(0), ifTrue: operand(1), ifFalse: operand(2), span };
      case 'comprehension': {
        const list = operand(1);
        this.loopVariables.push(text);
        const [filter, item] = [syntax.args[2] && operand(2), operand(0)];
        this.loopVariables.pop();
        return { kind, item, variable: text, list, filter, span };
      }
      default:
        return { kind: 'literal', value: text, span };
    }
  }

  private tooLarge(span: Span): Expression {
    if (this.pastLimit) return broken(span);
    this.pastLimit = true;
    const limits = `${MAX_EXPRESSION_DEPTH} operators deep and ${MAX_EXPRESSION_PARTS} parts in all`;
    return this.fail('input-limit', span, `This is past the limit of ${limits}. Split it with \`let\` or a function.`);
  }

  private isVariable(name: string): boolean {
    return this.loopVariables.includes(name) || this.unread.has(name);
  }

  private name(name: string, span: Span): Expression {
    const { functions, aliases, parameters } = this.scope;
    const { dataTypes } = functions;
    if (this.isVariable(name)) {
      if (!this.loopVariables.includes(name)) this.unread.set(name, undefined);
      return { kind: 'name', name, span };
    }
    if (dataTypes.includes(name)) return { kind: 'literal', value: name, span };
    const [alias, value] = [aliases?.get(name), functions.values.get(name)];
    if (alias) return this.expand(name, alias(span, 'value'), span);
    if (value !== undefined) return implied(value, span);
    const problem = `\`${name}\` is not declared.`;
    if ([...parameters.values()].flatMap(enumValues).includes(name)) {
      const message = `${problem} An enum value is written in quotes: "${name}".`;
      return this.fail('unknown-name', span, message, { fix: replacement(span, `"${name}"`) });
    }
    if (isBuiltinName(name) || functions.sources.has(name)) {
      return this.fail('unknown-name', span, `${problem} To call the function, write \`${name}(…)\`.`);
    }
    const named = (): string[] => [...functions.values.keys(), ...(aliases?.keys() ?? []), 'true', 'false'];
    const known = (): string[] => [...this.unread.keys(), ...this.loopVariables, ...dataTypes, ...named()];
    return this.misspelt({ text: name, span }, problem, known, 'Declare it, or correct the name.');
  }

  private givenAlias({ name, args, span }: Syntax): Expression | undefined {
    const [operand] = args;
    if (name?.text !== 'given' || args.length !== 1 || operand?.kind !== 'name') return undefined;
    if (this.isVariable(operand.text) || this.scope.functions.sources.has('given')) return undefined;
    const alias = this.scope.aliases?.get(operand.text);
    return alias && this.expand(operand.text, alias(span, 'given'), span);
  }

  private expand(name: string, expression: ReturnType<Alias>, span: Span): Expression {
    if (typeof expression === 'string') return this.fail('unknown-name', span, expression);
    const hidden = freeNames(expression).find((each) => this.rebound.has(each) || this.loopVariables.includes(each));
    if (hidden === undefined) return expression;
    const message = `\`${name}\` is read from the argument \`${hidden}\`, which a variable hides here. Rename that variable.`;
    return this.fail('duplicate-name', span, message);
  }

  /** Reports an unknown name. It suggests no spelling after 100 problems, as thousands would take quadratic time. */
  private misspelt(word: Word, problem: string, known: () => readonly string[], advice: string): Expression {
    addUnknown(this.problems, word, problem, this.problems.length < 100 ? known() : [], ` ${advice}`);
    return broken(word.span);
  }

  private member(tensor: Expression, name: Word, span: Span): Expression {
    if (MEMBERS.includes(name.text)) return member(tensor, name.text as Member, span);
    const advice = `It has ${listed(MEMBERS.slice(0, -1), 'and')}.`;
    return this.misspelt(name, `A tensor has no \`${name.text}\`.`, () => MEMBERS, advice);
  }

  private operatorCall({ text: op, args, span }: Syntax, depth: number): Expression {
    const { callees } = this.scope;
    const misplaced = "Only an operator's `steps` and `decomposition` can call an operator. Move the call there.";
    if (!callees) return this.fail('step-syntax', span, misplaced);
    const read = (arg: Syntax, words: readonly string[] = []): Expression => {
      // As in call notation, an enum value needs no quotes.
      const isValue = (name: string): boolean => words.includes(name) && !this.isVariable(name);
      const quoted = (each: Syntax): Syntax =>
        each.kind === 'name' && isValue(each.text) ? { ...each, kind: 'string' } : each;
      return this.expression(arg.kind === 'list' ? { ...arg, args: arg.args.map(quoted) } : quoted(arg), depth + 1);
    };
    const routine = callees.get(op);
    // Without the callee, the names in the arguments are still resolved, since renaming one must find its uses.
    if (!routine?.callee) return { kind: 'list', items: args.map((arg) => read(arg)), span };
    const { parameters } = routine.callee;
    const values = new Map<string, Expression>();
    for (const [index, arg] of args.entries()) {
      const { name, problem } = parameterFor(op, routine.callee, args, index);
      if (name === undefined) return this.fail('wrong-arguments', (arg.label ?? arg).span, problem);
      const type = parameters.find((parameter) => parameter.name === name)?.type;
      const unknown = `\`${op}\` has no argument \`${name}\`.`;
      if (!type) return this.misspelt(arg.label as Word, unknown, () => routine.parameters, 'Remove it.');
      values.set(name, read(arg, enumValues(type)));
    }
    const missing = parameters.find(({ name, optional }) => !optional && !values.has(name));
    if (missing) return this.fail('wrong-arguments', span, `\`${op}\` needs the argument \`${missing.name}\`. Add it.`);
    const absent: Expression = { kind: 'absent', span };
    return { kind: 'call', routine, args: parameters.map(({ name }) => values.get(name) ?? absent), span };
  }

  private call(word: Word, args: readonly Expression[], span: Span): Expression {
    const name = word.text;
    const { functions } = this.scope;
    const wrongCount = (usage: string): Expression =>
      this.fail('wrong-arguments', span, `\`${name}\` is given ${counted(args.length, 'argument')}. Write ${usage}.`);
    if (functions.sources.has(name)) {
      const routine = functions.resolve(word, this.problems);
      if (!routine) return broken(span);
      if (args.length === routine.parameters.length) return { kind: 'call', routine, args, span };
      return wrongCount(`${name}(${routine.parameters.join(', ')})`);
    }
    if (name === 'given') {
      const [operand] = args;
      if (!operand || args.length > 1) return wrongCount('given(name)');
      if (operand.kind === 'name' || operand.kind === 'failure') return { kind: 'given', operand, span };
      return this.fail('wrong-arguments', operand.span, '`given` takes the bare name of an input or an attribute.');
    }
    if (isBuiltinName(name)) {
      const { takes, maxArgs, usage } = BUILTINS[name];
      return args.length < takes.length || args.length > maxArgs ? wrongCount(usage) : builtin(name, args, span);
    }
    const advice = `Define it under \`functions\` in optable.yaml, or use one of ${BUILTIN_NAMES.join(', ')}.`;
    const known = (): string[] => [...functions.sources.keys(), ...BUILTIN_NAMES, 'given'];
    return this.misspelt(word, `There is no function \`${name}\`.`, known, advice);
  }
}
