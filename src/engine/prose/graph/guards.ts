// Runs a guard, which is a document's definition of "can build" or of validating an operand.
import type { Span } from '../../../base/source.js';
import type { GraphStep, GraphValue } from '../../../model/graph.js';
import type { GraphObject } from './objects.js';
import { GraphRun } from './run-graph.js';

/** In an ordinary call, the operand belongs to the builder, every flag is false, and no promise is settled. */
interface GuardBehaviour {
  readonly holdsOrdinarily: boolean;
  /** These are the guard's tests. One is idle if the guard still holds when only that test's answer flips. */
  readonly tests: readonly { readonly span: Span; readonly isIdle: boolean }[];
}

const OWNERSHIP = 'builder = operand.builder';

/** A guard may read any slot, so this run represents each object only by its access path, such as `builder.context`. */
class GuardRun extends GraphRun {
  readonly asked = new Map<string, Span>();

  /** The `flipped` question gets the opposite of its answer in an ordinary call. */
  constructor(private readonly flipped?: string) {
    super({ args: new Map(), builder: 'fresh' }, []);
  }

  /** Returns undefined unless the steps do nothing but return true or false. */
  answer(steps: readonly GraphStep[]): boolean | undefined {
    const { ending, throws } = this.execute(steps);
    const [result] = ending.kind === 'returned' && throws.length === 0 ? ending.objects : [];
    return result?.kind === 'data' && typeof result.constant === 'boolean' ? result.constant : undefined;
  }

  protected override evaluate(value: GraphValue): GraphObject {
    const { kind, span } = value;
    if (kind !== 'slot' && kind !== 'hasBuilt') return super.evaluate(value);
    const key = `${this.pathOf(value.of)}.${kind === 'slot' ? value.slot : 'built'}`;
    return { kind: 'data', uses: [], key, span };
  }

  protected override test(value: GraphValue): boolean {
    const { kind, span } = value;
    if (kind === 'not') return super.test(value);
    if (kind === 'and' || kind === 'or') {
      // Both sides are tested, so that the ordinary call meets every test.
      const sides = [this.test(value.left), this.test(value.right)];
      return kind === 'and' ? sides.every(Boolean) : sides.some(Boolean);
    }
    if (kind === 'same') {
      if (value.left.kind === 'data' && typeof value.left.constant === 'boolean')
        return this.test(value.right) === value.left.constant;
      const paths = [this.pathOf(value.left), this.pathOf(value.right)];
      return paths.toSorted().join(' = ') === OWNERSHIP ? this.ask(OWNERSHIP, true, span) : paths[0] === paths[1];
    }
    if (kind === 'given' || kind === 'owns' || kind === 'canBuild') return this.stop(span);
    const found = this.evaluate(value);
    if (found.kind === 'data' && typeof found.constant === 'boolean') return found.constant;
    const path = this.pathOf(value);
    return path.includes('.') && !path.endsWith('.builder') ? this.ask(path, false, span) : this.stop(span);
  }

  private pathOf(value: GraphValue): string {
    const found = this.evaluate(value);
    const path = found.kind === 'data' ? (found.key ?? '') : found.kind;
    return /^(?:builder|operand)(?:\.|$)/.test(path) ? path : this.stop(value.span);
  }

  private ask(question: string, ordinarily: boolean, span: Span): boolean {
    if (!this.asked.has(question)) this.asked.set(question, span);
    return ordinarily !== (question === this.flipped);
  }
}

/** Returns undefined if the guard cannot be run. */
export function runGuard(steps: readonly GraphStep[]): GuardBehaviour | undefined {
  const ordinary = new GuardRun();
  const holdsOrdinarily = ordinary.answer(steps);
  const flipped = [...ordinary.asked].map(([test, span]) => ({ span, holds: new GuardRun(test).answer(steps) }));
  if (holdsOrdinarily === undefined || flipped.some(({ holds }) => holds === undefined)) return undefined;
  return { holdsOrdinarily, tests: flipped.map(({ span, holds }) => ({ span, isIdle: holds === true })) };
}
