import type { Num } from '../base/number.js';
import type { Span } from '../base/source.js';
import { BUILTINS, type BuiltinName } from './builtins.js';
import type { Operator } from './specification.js';

export type BinaryOperator = '+' | '-' | '*' | '/' | '%' | '==' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'and' | 'or';

export type Member = 'shape' | 'rank' | 'type' | 'size' | 'value';

export type Expression = {
  readonly span: Span;
  /**
   * Only from prose: an equivalent expression that preserves whether the value is a copy or an alias. Only
   * `engine/prose/aliasing` reads it.
   */
  readonly asWritten?: Expression;
} & Readonly<
  | {
      kind: 'literal';
      value: Num | boolean | string;
      /** The literal comes from expanding a name, such as a type set, so the text at its span does not spell it. */
      implied?: boolean;
    }
  /** A variable of the running routine. An operator's own steps start with every argument bound by its name. */
  | { kind: 'name'; name: string }
  | { kind: 'list'; items: readonly Expression[] }
  | { kind: 'member'; tensor: Expression; member: Member }
  | { kind: 'index'; list: Expression; index: Expression }
  | { kind: 'unary'; operator: '-' | 'not'; operand: Expression }
  | { kind: 'binary'; operator: BinaryOperator; left: Expression; right: Expression }
  | { kind: 'conditional'; test: Expression; ifTrue: Expression; ifFalse: Expression }
  | { kind: 'comprehension'; item: Expression; variable: string; list: Expression; filter?: Expression }
  | { kind: 'builtin'; name: BuiltinName; args: readonly Expression[] }
  /** A bare `name`, `option` or `absent` in `args` may have no value, and the routine's parameter then has none. */
  | { kind: 'call'; routine: Routine; args: readonly Expression[] }
  /** Whether a `name` or an `option` has a value. It is false for `absent`, and true for any other operand. */
  | { kind: 'given'; operand: Expression }
  // The remaining kinds come only from prose.
  /** A member of the call's options dictionary. All routines share it, and may assign to it. */
  | { kind: 'option'; name: string }
  | { kind: 'absent' }
  | { kind: 'failure' }
  | { kind: 'failed'; operand: Expression }
  /** Whether a row of the running operator's table allows `value`, a data type or a rank. A missing row allows all. */
  | { kind: 'allows'; row: string; column: 'types' | 'ranks'; value: Expression }
>;

/** Variables have routine scope. The YAML language uses only `assign` to a name, `unpack`, `require` and `return`. */
export type Step = { readonly span: Span } & Readonly<
  | {
      kind: 'assign';
      /** A `name` or an `option`, with any indices, `.shape` or `.type`. An index just past the end appends. */
      target: Expression;
      /** Only from prose, for `engine/prose/aliasing`: the step mutates a list or descriptor, as "Append" does. */
      inPlace?: 'length' | 'descriptor';
      value: Expression;
    }
  | { kind: 'unpack'; names: readonly string[]; value: Expression }
  /** Rejects the whole call, from any depth, unless `test` holds. */
  | { kind: 'require'; test: Expression; reason?: string }
  /** The steps fault unless `test` holds. */
  | { kind: 'assert'; test: Expression; reason?: string }
  /** An operator that returns failure rejects the call. */
  | { kind: 'return'; value: Expression }
  | { kind: 'if'; test: Expression; ifTrue: readonly Step[]; ifFalse: readonly Step[] }
  | { kind: 'each'; variable: string; list: Expression; body: readonly Step[] }
  | { kind: 'while'; test: Expression; body: readonly Step[] }
  | { kind: 'break' }
  | { kind: 'continue' }
  /**
   * A sentence that the reader did not understand. Nothing is known about a call that reaches it. `reason` replaces the
   * default message.
   */
  | { kind: 'unread'; reason?: string }
>;

/** A shared function, a prose algorithm, or an operator that steps call. Readers refuse recursion, so the tree has no cycle. */
export interface Routine {
  readonly name: string;
  readonly parameters: readonly string[];
  readonly body: readonly Step[];
  readonly standIn?: StandIn;
  /** The operator whose steps `body` is. They run with its own options, after its defaults, signature and cells apply. */
  readonly callee?: Operator;
  readonly span: Span;
}

/** What an argument may be: any number, a list of safe integers, a list of positive ones, or a listed string. */
export type Domain = 'number' | 'integers' | 'dimensions' | readonly string[];

/**
 * An expression over a routine's parameters that is proved to equal the routine. Only the provers use it, and the
 * interpreter runs the steps.
 */
export interface StandIn {
  readonly value: Expression;
  /** For each parameter, the arguments that the proof covers. */
  readonly domains: readonly Domain[];
}

export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;
export type LoopHead = Pick<ExpressionOf<'comprehension'>, 'variable' | 'list' | 'filter'>;
export type StepOf<Kind extends Step['kind']> = Extract<Step, { kind: Kind }>;

export function isVariable(node: Step | Expression): node is ExpressionOf<'name' | 'option'> {
  return node.kind === 'name' || node.kind === 'option';
}

export function isBuiltin(node: Step | Expression, ...names: BuiltinName[]): boolean {
  return node.kind === 'builtin' && names.includes(node.name);
}

/** Whether the node is a built-in that can reject the operator's call by itself, as a `require` step can. */
export function canReject(node: Step | Expression): boolean {
  return node.kind === 'builtin' && BUILTINS[node.name].rejects;
}

/** The fields that hold the operands of each kind of expression, in the order that they are evaluated. */
export const OPERAND_FIELDS: { readonly [Kind in Expression['kind']]?: readonly (keyof ExpressionOf<Kind>)[] } = {
  list: ['items'],
  member: ['tensor'],
  index: ['list', 'index'],
  unary: ['operand'],
  given: ['operand'],
  failed: ['operand'],
  binary: ['left', 'right'],
  conditional: ['test', 'ifTrue', 'ifFalse'],
  comprehension: ['list', 'filter', 'item'],
  builtin: ['args'],
  call: ['args'],
  allows: ['value'],
};

export type OperandFields = Record<string, Expression | Expression[] | undefined>;

/** The direct operands of an expression, in the order that they are evaluated. */
export function operandsOf(node: Expression): readonly Expression[] {
  const operands: Expression[] = [];
  for (const field of OPERAND_FIELDS[node.kind] ?? []) {
    const held = (node as unknown as OperandFields)[field];
    if (Array.isArray(held)) return held;
    if (held) operands.push(held);
  }
  return operands;
}

/** The expressions that a step holds itself, without those of its substeps. */
export function expressionsOf(step: Step): readonly Expression[] {
  if (step.kind === 'assign') return [step.value, step.target];
  if ('value' in step) return [step.value];
  if ('test' in step) return [step.test];
  return step.kind === 'each' ? [step.list] : [];
}

export function substepsOf(step: Step): readonly Step[] {
  if (step.kind === 'if') return [...step.ifTrue, ...step.ifFalse];
  return 'body' in step ? step.body : [];
}

/**
 * Lists every step and expression that `body` can reach, each before its parts. No step has the same kind as an
 * expression. The steps of a called routine are listed once, if `enters` accepts the routine.
 */
export function nodesIn(body: readonly Step[], enters = (_: Routine): boolean => true): (Step | Expression)[] {
  const nodes: (Step | Expression)[] = [];
  const seen = new Set<Routine>();
  const addExpression = (node: Expression): void => {
    nodes.push(node);
    for (const operand of operandsOf(node)) addExpression(operand);
    if (node.kind !== 'call' || seen.has(node.routine) || !enters(node.routine)) return;
    seen.add(node.routine);
    for (const step of node.routine.body) addStep(step);
  };
  const addStep = (step: Step): void => {
    nodes.push(step);
    for (const node of expressionsOf(step)) addExpression(node);
    for (const substep of substepsOf(step)) addStep(substep);
  };
  for (const step of body) addStep(step);
  return nodes;
}

/** Lists the routine of each call among the nodes that `nodesIn` lists. */
export function routinesIn(body: readonly Step[], enters?: (routine: Routine) => boolean): Routine[] {
  return nodesIn(body, enters).flatMap((node) => (node.kind === 'call' ? node.routine : []));
}

/** The variables, arguments and options that steps read or set, with those of the routines that they call. */
export function namesUsed(steps: readonly Step[]): Set<string> {
  return new Set(nodesIn(steps).flatMap((node) => (isVariable(node) ? node.name : [])));
}

/** Whether an output may have a size that depends on the data. */
export const usesBetween = (body: readonly Step[]): boolean => nodesIn(body).some((node) => isBuiltin(node, 'between'));

export const isFullyRead = (steps: readonly Step[]): boolean => nodesIn(steps).every(({ kind }) => kind !== 'unread');

/** The variable or option that an assignment to `target` changes. */
export function rootOf(target: Expression): Expression {
  if (target.kind === 'index') return rootOf(target.list);
  return target.kind === 'member' ? rootOf(target.tensor) : target;
}

/** The variables that a step assigns itself, without those of its substeps. */
export function variablesSetBy(step: Step | Expression): readonly string[] {
  if (step.kind === 'unpack') return step.names;
  if (step.kind === 'each') return [step.variable];
  const root = step.kind === 'assign' ? rootOf(step.target) : undefined;
  return root?.kind === 'name' ? [root.name] : [];
}

/** The options that steps may set, with those that the routines which they call may. */
export function optionsSetBy(body: readonly Step[]): Set<string> {
  const roots = nodesIn(body).flatMap((step) => (step.kind === 'assign' ? rootOf(step.target) : []));
  return new Set(roots.filter((root) => root.kind === 'option').map(({ name }) => name));
}

/**
 * Evaluates a test in three-valued logic, in which undefined means unknown. It handles `not`, `and` and `or`, and calls
 * `decidePart` for the rest.
 */
export function decideBy(test: Expression, decidePart: (part: Expression) => boolean | undefined): boolean | undefined {
  if (test.kind === 'unary') {
    const inner = decideBy(test.operand, decidePart);
    return inner === undefined ? undefined : !inner;
  }
  if (test.kind !== 'binary' || (test.operator !== 'and' && test.operator !== 'or')) return decidePart(test);
  const decisive = test.operator === 'or';
  const sides = [decideBy(test.left, decidePart), decideBy(test.right, decidePart)];
  if (sides.includes(decisive)) return decisive;
  return sides.includes(undefined) ? undefined : !decisive;
}
