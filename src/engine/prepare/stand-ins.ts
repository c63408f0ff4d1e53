// Puts a built-in in place of each call of an algorithm that agrees with it. The provers decide those in closed form.
import { remember } from '../../base/collections.js';
import type { Memo } from '../../base/memo.js';
import type { Span } from '../../base/source.js';
import { formatOf } from '../../model/number-formats.js';
import { isUnreadValue, unreadValue, withOperands, withParts } from '../../model/rewrite.js';
import type { Operator, Universe } from '../../model/specification.js';
import { type Expression, type ExpressionOf, optionsSetBy, type Routine, type Step } from '../../model/steps.js';
import { type Cast, castFor, type Miscast } from './casts.js';
import { PositiveVariables } from './positive.js';
import { type Arguments, type ShapeFunction, shapeFunctionFor } from './shape-functions.js';
import { isPure } from './trial.js';

/** A miscast that an operator's steps call for, where `type` is that data type. */
export interface MiscastUse extends Miscast {
  readonly operator: Operator;
  readonly type: Expression;
}

const UNKNOWN_FORMAT = 'the range and precision of the data type are not known';
const UNKNOWN_CAST = 'the cast to this data type could not be worked out';

/** `ifListed` for these data types, and `otherwise` for the rest. */
function byType(type: Expression, listed: readonly string[], ifListed: Expression, otherwise: Expression): Expression {
  if (listed.length === 0) return otherwise;
  const { span } = ifListed;
  const items = listed.map((value): Expression => ({ kind: 'literal', value, span }));
  const test: Expression = { kind: 'binary', operator: 'in', left: type, right: { kind: 'list', items, span }, span };
  return { kind: 'conditional', test, ifTrue: ifListed, ifFalse: otherwise, span };
}

function isBroadcastOrFailure(node: Expression): node is ExpressionOf<'conditional'> {
  if (node.kind !== 'conditional' || node.ifFalse.kind !== 'failure') return false;
  return node.test.kind === 'builtin' && (node.test.name === 'broadcastable' || node.test.name === 'broadcastsTo');
}

function negation(operand: Expression, span: Span): Expression {
  if (operand.kind === 'unary' && operand.operator === 'not') return operand.operand;
  if (operand.kind === 'binary' && operand.operator === '==') return { ...operand, operator: '!=' };
  return { kind: 'unary', operator: 'not', operand, span };
}

/** The variable that a step requires not to be failure. */
function checkedBy(step: Step): string | undefined {
  if (step.kind !== 'require' || step.test.kind !== 'unary' || step.test.operand.kind !== 'failed') return undefined;
  const { operand } = step.test.operand;
  return operand.kind === 'name' ? operand.name : undefined;
}

/** Adds a step to a block. After "Let x be a broadcast. If that is failure, throw", x is never failure. */
function push(block: Step[], step: Step): void {
  const last = block.at(-1);
  const sets = last?.kind === 'assign' && last.target.kind === 'name' && last.target.name === checkedBy(step);
  if (!sets || !isBroadcastOrFailure(last.value)) {
    block.push(step);
    return;
  }
  const { test, ifTrue: value } = last.value;
  // `broadcast` rejects a call by itself, and names the shapes.
  const rejectsItself = value.kind === 'builtin' && value.name === 'broadcast' && value.span === test.span;
  block.splice(-1, 1, ...(rejectsItself ? [] : [{ ...step, test } as Step]), { ...last, value });
}

/** For one document. Each of its algorithms is tried once, whichever operators call it. */
export class StandIns {
  private miscasts: Omit<MiscastUse, 'operator'>[] = [];
  private readonly rivals = new Map<string, ShapeFunction | Cast | undefined>();
  private readonly routines = new Map<Routine, Map<string, { routine: Routine; miscasts: StandIns['miscasts'] }>>();
  private readonly purity = new Map<Routine, boolean>();
  private readonly ofUnknownFormat: readonly string[];

  constructor(
    private readonly universe: Universe,
    private readonly memo: Memo,
  ) {
    this.ofUnknownFormat = universe.dataTypes.filter((dataType) => formatOf(dataType) === undefined);
  }

  applyTo(operator: Operator, body: readonly Step[]): { body: Step[]; miscasts: MiscastUse[] } {
    this.miscasts = [];
    const replaced = this.block(body, PositiveVariables.atStart(operator, this.universe, optionsSetBy(body)));
    return { body: replaced, miscasts: this.miscasts.map((each) => ({ ...each, operator })) };
  }

  private block(steps: readonly Step[], positive: PositiveVariables): Step[] {
    const block: Step[] = [];
    for (const step of steps) {
      if (step.kind === 'each' || step.kind === 'while') positive.forget(step);
      const replaced = withParts(
        step,
        (node) => this.expression(node, positive),
        (inner) => this.block(inner, positive.copy()),
      );
      positive.pass(replaced);
      push(block, replaced);
    }
    return block;
  }

  private expression(written: Expression, outer: PositiveVariables): Expression {
    // A comprehension's variable may hide another.
    const positive = written.kind === 'comprehension' ? outer.only([]) : outer;
    const node = withOperands(written, (operand) => this.expression(operand, positive));
    const { span } = node;
    if (node.kind === 'call' && !isUnreadValue(node)) return this.call(node, positive);
    if (node.kind === 'failed' && isBroadcastOrFailure(node.operand)) return negation(node.operand.test, span);
    if (node.kind === 'unary' && node.operator === 'not') return negation(node.operand, span);
    if (node.kind !== 'builtin' || (node.name !== 'cast' && node.name !== 'largest')) return node;
    const type = node.args.at(-1) as Expression;
    if (type.kind === 'literal')
      return formatOf(String(type.value)) === undefined ? unreadValue(span, UNKNOWN_FORMAT) : node;
    return byType(type, this.ofUnknownFormat, unreadValue(span, UNKNOWN_FORMAT), node);
  }

  private call(node: ExpressionOf<'call'>, positive: PositiveVariables): Expression {
    const { routine: written, span } = node;
    const args = node.args as Arguments;
    const known = written.parameters.filter((_, at) => positive.holds(args[at] as Expression));
    const { routine, miscasts } = remember(
      remember(this.routines, written, () => new Map()),
      known.join(),
      () => {
        const { length } = this.miscasts;
        const body = this.block(written.body, positive.only(known));
        return { routine: { ...written, body }, miscasts: this.miscasts.splice(length) };
      },
    );
    this.miscasts.push(...miscasts);
    const call = { ...node, routine };
    const rival = remember(this.purity, routine, () => isPure(routine)) ? this.rivalOf(routine) : undefined;
    if (!rival) return call;
    if ('formula' in rival) return rival.needsPositive && known.length < args.length ? call : rival.formula(args, span);
    const [, type] = args;
    this.miscasts.push(...rival.miscasts.map((each) => ({ ...each, type })));
    const cast: Expression = { kind: 'builtin', name: 'cast', args, span };
    const asWritten = this.universe.dataTypes.filter((each) => ![...rival.builtIn, ...rival.unread].includes(each));
    return byType(type, rival.unread, unreadValue(span, UNKNOWN_CAST), byType(type, asWritten, call, cast));
  }

  private rivalOf(routine: Routine): ShapeFunction | Cast | undefined {
    const { name, parameters, span } = routine;
    if (parameters.length === 0) return undefined;
    const find = () => shapeFunctionFor(routine, this.universe) ?? castFor(routine, this.universe);
    return remember(this.rivals, `${span.start} ${parameters}`, () => {
      const key = `${span.file.path} ${name} ${parameters}`;
      return this.memo.get(`rival ${key}`, [this.memo.same(`routine ${key}`, routine), this.universe], find);
    });
  }
}
