import type { Span } from '../../../../base/source.js';
import type { Phrase } from '../../../../english/phrases.js';
import type { GraphStep, GraphValue, GraphValueOf } from '../../../../model/graph.js';
import type { Operator } from '../../../../model/specification.js';
import type { ReadingLog } from '../reading-log.js';
import type { Binding, Resolution } from '../resolve/resolution.js';

type Data = GraphValueOf<'data'>;

/** The state that one operator's algorithms share while they are lowered. */
export interface Lowering {
  readonly operator: Operator;
  readonly log?: ReadingLog;
  /** A guard keeps every call that it makes. A method keeps only those that touch the graph. */
  readonly isGuard?: boolean;
  readonly lowerCall: (lowering: Lowering, callee: Resolution, args: readonly GraphValue[]) => GraphStep[];
  /** This counter gives each frame and each reassigned value a unique name. */
  count: number;
  /** This many more statements and phrases may be lowered. */
  budget: number;
}

export function isData(value: GraphValue): value is Data {
  return value.kind === 'data';
}

export function constantIn(value: GraphValue): Data['constant'] {
  return isData(value) ? value.constant : undefined;
}

export function constant(value: Data['constant'], span: Span): Data {
  return { kind: 'data', uses: [], key: JSON.stringify(value), constant: value, span };
}

/** A longer key is dropped, because a step such as "Let b be a + a" doubles the key's length. */
const MAX_KEY_LENGTH = 500;

/**
 * Returns data computed from `parts`. The same `operation` on the same parts gets the same key, and with no `operation`
 * there is no key.
 */
export function dataFrom(parts: readonly GraphValue[], span: Span, operation?: string): Data {
  const uses = new Set(parts.flatMap((part) => (part.kind === 'argument' ? part.name : ((part as Data).uses ?? []))));
  const keys = parts.map((part) => ('name' in part && typeof part.name === 'string' ? part.name : (part as Data).key));
  const key = operation === undefined || keys.includes(undefined) ? undefined : `${operation}(${keys.join()})`;
  return { kind: 'data', uses: [...uses], key: key && key.length <= MAX_KEY_LENGTH ? key : undefined, span };
}

/**
 * The variables of one call of an algorithm. A variable that holds a part of the graph gets a register, and exists when
 * the steps run. Any other is replaced by its value during lowering.
 */
export class Frame {
  private readonly variables = new Map<Binding | undefined, GraphValue>();
  private readonly id: number;
  /** These steps run first. They initialise the register of each variable that got one only after it had a value. */
  readonly prologue: GraphStep[] = [];
  /** Lowering a phrase or an assignment may emit steps. They wait here until `lowerStatement` takes them. */
  readonly block: GraphStep[] = [];
  /** These pronouns are being replaced by their antecedents. The set stops a cycle such as "x[it]". */
  readonly following = new Set<Phrase>();

  constructor(
    readonly lowering: Lowering,
    readonly resolution: Resolution,
  ) {
    this.id = lowering.count++;
  }

  lookUp(binding: Binding | undefined, span: Span): GraphValue {
    return { ...(this.variables.get(binding) ?? { kind: 'unread' }), span };
  }

  /** Binds a parameter to its argument, with no register if evaluating the argument again would give the same value. */
  bind(binding: Binding, value: GraphValue): void {
    if (['data', 'argument', 'builder', 'absent', 'unread'].includes(value.kind)) this.variables.set(binding, value);
    else this.assign(binding, value, value.span);
  }

  assign(binding: Binding, value: GraphValue, span: Span): void {
    const known = this.variables.get(binding);
    if (value.kind === 'unread' && known?.kind !== 'variable') this.variables.set(binding, value);
    else if (!isData(value) || (known && !isData(known) && known.kind !== 'unread' && known.kind !== 'absent')) {
      this.block.push({ kind: 'assign', variable: this.registerOf(binding, span), value, span });
    } else if (known || value.key === undefined) {
      // The assignment may be in a branch, so the variable may come from the arguments of either value.
      const key = `value ${this.lowering.count++}`;
      this.variables.set(binding, { ...dataFrom(known ? [known, value] : [value], span), key });
    } else this.variables.set(binding, value);
  }

  /** Returns the name that the variable has when the steps run, and allocates one if it has none yet. */
  registerOf(binding: Binding, span: Span): string {
    const known = this.variables.get(binding);
    if (known?.kind === 'variable') return known.name;
    const variable = `${binding.name} ${this.id}`;
    this.variables.set(binding, { kind: 'variable', name: variable, span });
    if (known) this.prologue.push({ kind: 'assign', variable, value: known, span });
    return variable;
  }

  /** Notes that `value` becomes a tensor's shape, if it is an unchanged argument. The graph then keeps it. */
  noteShape(value: GraphValue): void {
    if (isData(value) && value.key !== undefined && value.key === value.uses[0]) {
      this.block.push({ kind: 'shape', argument: value.key, span: value.span });
    }
  }
}
