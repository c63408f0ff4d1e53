import { isOperand, type Operator, type Universe } from '../../model/specification.js';
import { type Expression, rootOf, type Step, substepsOf } from '../../model/steps.js';

/** Built-ins whose result is made of their first argument's items, and of all their arguments'. */
const OF_FIRST = ['take', 'drop', 'reverse'];
const OF_ALL = ['concat', 'broadcast'];

/** The variables that hold only whole numbers from 1, alone or as a list or a shape, at one place in the steps. */
export class PositiveVariables {
  constructor(
    private readonly names: Set<string>,
    private readonly options: ReadonlySet<string>,
  ) {}

  static atStart(
    { parameters }: Operator,
    { limits }: Universe,
    changedOptions: ReadonlySet<string>,
  ): PositiveVariables {
    const operands = limits.minDimension < 1 ? [] : parameters.filter(isOperand).map(({ name }) => name);
    return new PositiveVariables(new Set(operands), new Set(operands.filter((name) => !changedOptions.has(name))));
  }

  only(names: readonly string[]): PositiveVariables {
    return new PositiveVariables(new Set(names), this.options);
  }

  copy(): PositiveVariables {
    return this.only([...this.names]);
  }

  /** Failure holds no number. */
  holds(node: Expression): boolean {
    switch (node.kind) {
      case 'name':
        return this.names.has(node.name);
      case 'option':
        return this.options.has(node.name);
      case 'literal':
        return typeof node.value === 'number' && Number.isInteger(node.value) && node.value >= 1;
      case 'failure':
      case 'absent':
        return true;
      case 'list':
        return node.items.every((item) => this.holds(item));
      case 'member':
        return node.member === 'shape' && this.holds(node.tensor);
      case 'index':
        return this.holds(node.list);
      case 'conditional':
        return this.holds(node.ifTrue) && this.holds(node.ifFalse);
      case 'builtin':
        if (node.name === 'tensor') return node.args.slice(1).every((arg) => this.holds(arg));
        if (OF_FIRST.includes(node.name)) return node.args.slice(0, 1).every((arg) => this.holds(arg));
        return OF_ALL.includes(node.name) && node.args.every((arg) => this.holds(arg));
      default:
        return false;
    }
  }

  /** Follows an assignment. Of any other step, it forgets whatever that may set. */
  pass(step: Step): void {
    if (step.kind === 'assign') {
      const variable = rootOf(step.target);
      if (variable.kind !== 'name') return;
      if (!this.holds(step.value)) this.names.delete(variable.name);
      else if (variable === step.target) this.names.add(variable.name);
      return;
    }
    this.forget(step);
  }

  forget(step: Step): void {
    const variable = step.kind === 'assign' ? rootOf(step.target) : undefined;
    if (variable?.kind === 'name') this.names.delete(variable.name);
    if (step.kind === 'each') this.names.delete(step.variable);
    for (const name of step.kind === 'unpack' ? step.names : []) this.names.delete(name);
    for (const inner of substepsOf(step)) this.forget(inner);
  }
}
