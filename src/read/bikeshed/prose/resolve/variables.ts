import type { Span } from '../../../../base/source.js';
import { nearestName } from '../../../../base/wording.js';
import type { Token } from '../../../../english/tokens.js';
import { offered, replacement, rewording } from '../../../../findings/fix.js';
import type { Expression } from '../../../../model/steps.js';
import { hasForm, join, UNKNOWN } from '../../../../model/types.js';
import type { Problem } from '../reading-log.js';
import type { Block, Context } from './context.js';
import { parameterNamed, type StaticValue, type Typed, valueOfParameter } from './typed.js';

/** One occurrence of a variable's name in the text. */
interface Name {
  readonly name: string;
  readonly span: Span;
}

export interface Variable extends Name {
  /**
   * The last three are names that no step declares. A `guessed` name is taken for the option or variable that it
   * resembles. An `excused` name is not reported, because another finding explains it.
   */
  readonly origin: 'parameter' | 'step' | 'undeclared' | 'guessed' | 'excused';
  value: Typed;
  /** In every call of the current operator, the variable has this literal value or is `absent`. */
  constant?: Expression;
  /** The variable always has a value, unlike an optional argument. */
  present?: boolean;
  read: boolean;
  /** This is the latest "Let" or loop that declared the variable, with the blocks that enclose its scope. */
  declared?: { readonly span: Span; blocks: Block['path'] };
  /** The variable is used outside the block that declared it, so it may have no value there. */
  outlived?: boolean;
  /** If an undeclared name was taken to mean something else, such as an option, a fix writes this text in its place. */
  readonly respelt?: string;
}

/** An algorithm with more variables than this gets no spelling suggestions, which would take quadratic time. */
const MAX_CANDIDATES = 200;
const WORD_START = /(?=[A-Z])/;

/** Whether two names differ only in letter case, in a plural, or in the order of their words. */
function isVariant(a: string, b: string): boolean {
  const singular = (word: string): string => word.toLowerCase().replace(/(?<=..)s$/, '');
  const words = (name: string): string => name.split(WORD_START).map(singular).sort().join();
  return a.toLowerCase() === b.toLowerCase() || words(a) === words(b);
}

export function isDeclared({ origin }: Variable): boolean {
  return origin === 'parameter' || origin === 'step';
}

/** Notes that a step gives the variable another value. What is known of it afterwards must suit both values. */
export function update(variable: Variable, value: StaticValue): void {
  const old = variable.value;
  const row = old.row === value.row ? old.row : undefined;
  variable.value = { ...value, expression: old.expression, type: join(old.type, value.type), row };
  variable.constant = undefined;
}

/** The symbol table of one algorithm. A variable can be used anywhere after its declaration, even outside its block. */
export class Variables {
  readonly byName = new Map<string, Variable>();

  constructor(private readonly context: Context) {}

  /** `argument` is the name by which callers know the parameter. */
  addParameter(argument: string, parameter: Variable): void {
    this.byName.set(parameter.name, parameter);
    this.context.resolution.parameters.set(argument, parameter);
  }

  lookUp(use: Name): Variable {
    const { name, span } = use;
    const known = this.byName.get(name);
    const variable = this.bind(use, known ?? this.guess(use));
    // A variable that is used after its block, as when both branches of an "If" declare it, is in scope from there on.
    if (known?.declared) {
      const open = known.declared.blocks.filter((mark) => this.context.block.path.includes(mark));
      known.outlived ||= open.length < known.declared.blocks.length;
      known.declared.blocks = open;
    }
    if (known?.origin === 'guessed' || known?.origin === 'undeclared') {
      this.reportUndeclared(use, '', { fix: known.respelt ? replacement(span, known.respelt) : undefined });
    }
    if (variable.origin === 'undeclared' || variable.origin === 'excused') this.context.giveUp(span);
    if (variable.origin === 'guessed' && variable.value.expression.kind === 'name') this.context.guessing = true;
    return variable;
  }

  /** Returns a variable's value. If the step reads only one member, `part` names it, and the rest may be unset. */
  read(use: Name, part?: string): Typed {
    const { name, span } = use;
    const { definition } = this.context;
    const variable = this.lookUp(use);
    variable.read = true;
    const { unset = [], ...value } = variable.value;
    if (value.doubtful) this.context.doubts.push(span);
    const missing = unset.filter((member) => part === undefined || part === member);
    if (missing.length > 0 && !this.context.hasUnread) {
      this.context.recordTypeError({ kind: 'unsetRead', name, made: variable.span, members: missing, span });
      return this.context.giveUp(span);
    }
    // A relation is inlined, so its parameter keeps the argument's span and findings point at the caller's step.
    return definition.form === 'relation' ? value : { ...value, expression: { ...value.expression, span } };
  }

  /** Returns the literal or `absent` that a value is in every call of the operator, as a shared algorithm's may be. */
  constantOf(node: Expression): Expression | undefined {
    if (node.kind === 'name') return this.byName.get(node.name)?.constant;
    return node.kind === 'literal' || node.kind === 'absent' ? node : undefined;
  }

  isPresent(node: Expression): boolean {
    if (node.kind === 'name') return this.byName.get(node.name)?.present === true;
    return node.kind !== 'option' && node.kind !== 'absent';
  }

  /** Creates a variable, or updates the one that already has this name. */
  declare(use: Name, value: StaticValue): Variable {
    const { name, span } = use;
    const { definition, operator } = this.context;
    const known = this.byName.get(name);
    if (known && (isDeclared(known) || (known.origin === 'guessed' && known.value.expression.kind === 'option'))) {
      update(known, value);
      return this.bind(use, known);
    }
    // The step tree uses each argument's WebIDL name, even if the header does not, so a local must avoid that name.
    const taken = definition.form === 'method' && parameterNamed(operator, name, 'argument');
    const own: Expression = { kind: 'name', name: taken ? `${name}'` : name, span };
    const expression: Expression = hasForm(value.type) ? own : { kind: 'absent', span };
    return this.bind(use, { name, span, origin: 'step', value: { ...value, expression }, read: false });
  }

  /** Runs `work` with a temporary variable, which shadows any other of that name. */
  shadowing<Result>({ name, span }: Name, value: Typed, work: () => Result): Result {
    const shadowed = this.byName.get(name);
    this.byName.set(name, { name, span, origin: 'step', value, present: true, read: true });
    const result = work();
    if (shadowed) this.byName.set(name, shadowed);
    else this.byName.delete(name);
    return result;
  }

  /** Starts the variable's scope at `span`. If it is in scope already, returns its earlier declaration instead. */
  openScope(variable: Variable, span: Span): Span | undefined {
    const { origin, declared } = variable;
    const { path } = this.context.block;
    if (origin === 'parameter') return variable.span;
    if (declared?.blocks.every((mark) => path.includes(mark))) return declared.span;
    variable.declared = { span, blocks: path };
    return undefined;
  }

  /** Assumes that a sentence which was not understood declares its variables and tests them for failure. */
  excuse(sentence: readonly Token[]): void {
    for (const { word, text: name, span } of sentence) {
      if (word !== '<variable>') continue;
      const variable = this.byName.get(name) ?? this.declare({ name, span }, { type: UNKNOWN });
      variable.value = { ...variable.value, failures: undefined };
    }
  }

  recordUnused(): void {
    const all = [...this.byName.values()];
    // A step that cannot be run, or a misspelt name, may be a use of any variable.
    if (this.context.incomplete || all.some(({ origin }) => origin === 'undeclared')) return;
    for (const { name, span, origin, value } of all.filter(({ read }) => !read)) {
      this.context.record({ kind: 'unused', name, type: value.type, isParameter: origin === 'parameter', span });
    }
  }

  private bind(use: Name, variable: Variable): Variable {
    this.byName.set(use.name, variable);
    this.context.resolution.record(use, variable);
    return variable;
  }

  private reportUndeclared({ name, span }: Name, advice: string, details: Partial<Problem>): void {
    const message = `No step declares |${name}| before this one, and it is not a parameter.${advice}`;
    const merging = { cause: name, within: this.context.definition.span };
    this.context.report('unknown-name', span, message, { ...merging, ...details });
  }

  /** Reports an undeclared name. If it evidently means an option or another variable, it gets that value. */
  private guess(use: Name): Variable {
    const { name, span } = use;
    const { operator, library } = this.context;
    const { options } = operator;
    const option = parameterNamed(operator, name, 'option');
    const candidates = this.byName.size > MAX_CANDIDATES ? [] : [...this.byName.values()].filter(isDeclared);
    const [meant, rival] = candidates.filter((candidate) => isVariant(candidate.name, name));
    const names = candidates.map((candidate) => candidate.name);
    const nearest = meant?.name ?? nearestName(name, names);
    // An earlier step that was not understood may be the one that declares the name.
    if (this.context.hasUnread && nearest === undefined) {
      return { name, span, origin: 'excused', value: this.context.giveUp(span), read: true };
    }
    if (option) {
      const advice = ` If the option is meant, write |${options?.name}|.{{${options?.dictionary}/${name}}}.`;
      const text = `|${options?.name}|.{{${option.dictionary}/${name}}}`;
      // If a variable has almost this name, it may be meant instead, so the option is only suggested.
      this.reportUndeclared(use, advice, offered(replacement(span, text), !meant));
      const value = valueOfParameter(library.input, option, span);
      return { name, span, origin: 'guessed', value, read: true, respelt: meant ? undefined : text };
    }
    const advice = nearest ? ` Did you mean |${nearest}|?` : ' Declare it with “Let”, or correct the name.';
    // A variable that no step has used yet is often the one that was renamed in one place only.
    const unused = meant ?? candidates.findLast(({ read, origin }) => !read && origin === 'step');
    const related = unused && [{ span: unused.span, message: `|${unused.name}| is declared here` }];
    const isEvident = !rival && nearest?.toLowerCase() === name.toLowerCase();
    const correction = nearest ? offered(rewording(span, name, nearest), isEvident) : {};
    this.reportUndeclared(use, advice, { related, ...correction });
    if (!meant || rival) return { name, span, origin: 'undeclared', value: this.context.giveUp(span), read: true };
    meant.read = true;
    return { ...meant, name, origin: 'guessed', respelt: isEvident ? `|${meant.name}|` : undefined };
  }
}
