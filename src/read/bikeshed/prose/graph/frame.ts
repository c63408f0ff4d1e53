import type { Span } from '../../../../base/source.js';
import type { GraphStep, GraphValue, GraphValueOf } from '../../../../model/graph.js';
import type { Operator } from '../../../../model/specification.js';
import type { Library } from '../library.js';
import type { Definition } from '../parse/find-definitions.js';
import type { ReadingLog } from '../reading-log.js';

type Data = GraphValueOf<'data'>;

/** What the algorithms of one operator share. */
interface Extraction {
  readonly operator: Operator;
  readonly library: Library;
  readonly log: ReadingLog;
  /** The algorithms being read, outermost first. */
  readonly callers: Definition[];
  /** How many frames and keys have been made. */
  count: number;
  /** How many more statements and phrases may be read. */
  budget: number;
}

export function isData(value: GraphValue): value is Data {
  return value.kind === 'data';
}

export function constant(value: Data['constant'], span: Span): Data {
  return { kind: 'data', uses: [], key: JSON.stringify(value), constant: value, span };
}

/** A key can double with each step. */
const MAX_KEY_LENGTH = 500;

/** Data that is computed from `parts`. The same `operation` on the same parts gives the same value. */
export function dataFrom(parts: readonly GraphValue[], span: Span, operation?: string): Data {
  const uses = new Set<string>();
  const keys: (string | undefined)[] = [];
  for (const part of parts) {
    if (part.kind === 'argument') uses.add(part.name);
    if (part.kind === 'data') for (const name of part.uses) uses.add(name);
    keys.push('name' in part && typeof part.name === 'string' ? part.name : (part as Data).key);
  }
  const key = operation === undefined || keys.includes(undefined) ? undefined : `${operation}(${keys.join()})`;
  return { kind: 'data', uses: [...uses], key: key && key.length <= MAX_KEY_LENGTH ? key : undefined, span };
}

/** The variables of one call of an algorithm. Only those that hold a part of the graph exist when the steps run. */
export class Frame {
  private readonly variables = new Map<string, GraphValue>();
  private readonly id: number;
  /** Gives a first value to each variable that held data before it held a part of the graph. */
  readonly prologue: GraphStep[] = [];
  /** The block that is being written. */
  block: GraphStep[] = [];
  /** What "it" and "that" mean. */
  topic?: GraphValue;
  result?: GraphValue;

  constructor(readonly extraction: Extraction) {
    this.id = extraction.count++;
  }

  lookUp(name: string, span: Span): GraphValue {
    return { ...(this.variables.get(name) ?? { kind: 'unread' }), span };
  }

  /** Lets a parameter stand for a value that no step has to compute. */
  bind(name: string, value: GraphValue): void {
    if (!isSettled(value)) this.assign(name, value, value.span);
    else this.variables.set(name, value);
  }

  assign(name: string, value: GraphValue, span: Span): void {
    const known = this.variables.get(name);
    if (value.kind === 'unread' && known?.kind !== 'variable') this.variables.set(name, value);
    else if (!isData(value) || (known && !isData(known) && known.kind !== 'unread' && known.kind !== 'absent')) {
      this.block.push({ kind: 'assign', variable: this.slotFor(name, span), value, span });
    } else if (known || value.key === undefined) {
      const key = `value ${this.extraction.count++}`;
      this.variables.set(name, { ...dataFrom(known ? [known, value] : [value], span), key });
    } else this.variables.set(name, value);
  }

  /** The name that a variable has when the steps run. */
  slotFor(name: string, span: Span): string {
    const known = this.variables.get(name);
    if (known?.kind === 'variable') return known.name;
    const variable = `${name} ${this.id}`;
    this.variables.set(name, { kind: 'variable', name: variable, span });
    if (known) this.prologue.push({ kind: 'assign', variable, value: known, span });
    return variable;
  }

  /** `value` becomes a tensor's shape. */
  noteShape(value: GraphValue): void {
    if (isData(value) && value.key !== undefined && value.key === value.uses[0]) {
      this.block.push({ kind: 'shape', argument: value.key, span: value.span });
    }
  }

  /** The steps that `work` writes. */
  blockOf(work: () => void): GraphStep[] {
    const { block: outer, topic } = this;
    const block: GraphStep[] = [];
    this.block = block;
    work();
    this.block = outer;
    this.topic = topic;
    return block;
  }
}

function isSettled({ kind }: GraphValue): boolean {
  return kind === 'data' || kind === 'argument' || kind === 'builder' || kind === 'absent' || kind === 'unread';
}
