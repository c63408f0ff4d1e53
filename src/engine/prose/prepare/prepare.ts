// Prepares steps read from prose for the engine. Each algorithm that is proved to equal a built-in gets that built-in
// as its stand-in: the provers then reason about the built-in, while the interpreter still runs the algorithm's steps.
import { remember } from '../../../base/collections.js';
import { type Memo, MemoKey } from '../../../base/memo.js';
import { binary, conditional, constant, negation, not } from '../../../model/constructors.js';
import { formatOf } from '../../../model/number-formats.js';
import { isUnreadValue, unreadValue, withOperands, withParts } from '../../../model/rewrite.js';
import type { Algorithm, Operator, Specification, Universe } from '../../../model/specification.js';
import type { Expression, ExpressionOf, Routine, Step } from '../../../model/steps.js';
import { canReject, isBuiltin, nodesIn } from '../../../model/steps.js';
import { type Cast, castFor, type Miscast } from './casts.js';
import { shapeFunctionFor } from './shape-functions.js';
import { isPure } from './trial.js';
import { withUnreadValuesDeferred } from './unread-values.js';

/** What was proved about an algorithm. Only a cast has more than a stand-in. */
type Analysis = Partial<Cast>;
type Prepared = { readonly operator: Operator; readonly miscasts: readonly MiscastUse[] };

const ANALYSES = new MemoKey<Analysis>();
const PREPARED = new MemoKey<Prepared>();

/** A wrong cast at one call site in an operator. `type` is the expression that gives the data type there. */
export interface MiscastUse extends Miscast {
  readonly operator: Operator;
  readonly type: Expression;
}

const UNKNOWN_FORMAT = 'the range and precision of the data type are not known';
const UNKNOWN_CAST = 'the cast to this data type could not be worked out';

/** Builds an expression that is `ifListed` if `type` is one of the listed data types, and `otherwise` if not. */
function byType(type: Expression, listed: readonly string[], ifListed: Expression, otherwise: Expression): Expression {
  if (listed.length === 0) return otherwise;
  const { span } = ifListed;
  return conditional(binary('in', type, constant(listed, span), span), ifListed, otherwise);
}

function isBroadcastOrFailure(node: Expression): node is ExpressionOf<'conditional'> {
  const mayFail = node.kind === 'conditional' && node.ifFalse.kind === 'failure';
  return mayFail && isBuiltin(node.test, 'broadcastable', 'broadcastsTo');
}

/** If a step requires that a variable is not failure, returns that variable's name. */
function checkedBy(step: Step): string | undefined {
  if (step.kind !== 'require' || step.test.kind !== 'unary' || step.test.operand.kind !== 'failed') return undefined;
  const { operand } = step.test.operand;
  return operand.kind === 'name' ? operand.name : undefined;
}

/** Appends a step. "Let x be a broadcast. If x is failure, throw" becomes a requirement and a plain assignment. */
function push(block: Step[], step: Step): void {
  const last = block.at(-1);
  const sets = last?.kind === 'assign' && last.target.kind === 'name' && last.target.name === checkedBy(step);
  if (sets && isBroadcastOrFailure(last.value)) {
    const { test, ifTrue: value } = last.value;
    // The built-in `broadcast` itself rejects the call, with a message that names the shapes, so it needs no requirement.
    const rejectsItself = canReject(value) && value.span === test.span;
    block.splice(-1, 1, ...(rejectsItself ? [] : [{ ...step, test } as Step]), { ...last, value });
  } else block.push(step);
}

/** The result depends only on the algorithm and the universe, so all of its callers can share it. */
function analyse(routine: Routine, universe: Universe, memo: Memo): Analysis {
  // A routine that uses `broadcast` is excluded, since that can reject a call, and a proof skips rejected calls.
  if (routine.parameters.length !== 2 || !isPure(routine) || nodesIn(routine.body).some(canReject)) return {};
  const key = `${routine.span.file.path} ${routine.name} ${routine.parameters}`;
  const compute = (): Analysis => castFor(routine, universe) ?? { standIn: shapeFunctionFor(routine, universe) };
  return memo.get(ANALYSES, key, [memo.intern('routine', key, routine), universe], compute);
}

function prepareOperator(operator: Operator, algorithm: Algorithm, universe: Universe, memo: Memo): Prepared {
  const uses: MiscastUse[] = [];
  const routines = new Map<Routine, Analysis & { routine: Routine }>();

  function block(steps: readonly Step[]): Step[] {
    const rewritten: Step[] = [];
    for (const step of steps) push(rewritten, withParts(step, expression, block));
    return rewritten;
  }

  function expression(written: Expression): Expression {
    const node = withOperands(written, expression);
    const { span } = node;
    if (node.kind === 'call' && !isUnreadValue(node)) return call(node);
    if (node.kind === 'failed' && isBroadcastOrFailure(node.operand)) return not(node.operand.test, span);
    if (node.kind === 'unary' && node.operator === 'not') return negation(node.operand, (atom) => not(atom, span));
    if (node.kind !== 'builtin' || (node.name !== 'cast' && node.name !== 'largest')) return node;
    const type = node.args.at(-1) as Expression;
    const unknown = unreadValue(span, UNKNOWN_FORMAT);
    if (type.kind === 'literal') return formatOf(String(type.value)) ? node : unknown;
    const ofUnknownFormat = universe.dataTypes.filter((dataType) => !formatOf(dataType));
    return byType(type, ofUnknownFormat, unknown, node);
  }

  function call(node: ExpressionOf<'call'>): Expression {
    const analysed = remember(routines, node.routine, () => {
      const routine = { ...node.routine, body: block(node.routine.body) };
      const analysis = analyse(routine, universe, memo);
      return { ...analysis, routine: { ...routine, standIn: analysis.standIn } };
    });
    const { routine, unread = [], miscasts = [] } = analysed;
    const type = node.args[1] as Expression;
    uses.push(...miscasts.map((each) => ({ ...each, type, operator })));
    return byType(type, unread, unreadValue(node.span, UNKNOWN_CAST), { ...node, routine });
  }

  const body = withUnreadValuesDeferred(block(algorithm.body));
  return { operator: { ...operator, algorithm: { ...algorithm, body } }, miscasts: uses };
}

/** Attaches stand-ins and defers unread values in each operator's steps, and lists the wrong casts that it finds. */
export function prepare(spec: Specification, memo: Memo): { operators: Map<string, Operator>; miscasts: MiscastUse[] } {
  const { file, dataTypes, limits, ignoredArguments } = spec;
  const universe = memo.intern('universe', file.path, { dataTypes, limits, ignoredArguments });
  const operators = new Map(spec.operators);
  const miscasts: MiscastUse[] = [];
  for (const [name, operator] of spec.operators) {
    const { algorithm } = operator;
    if (!algorithm) continue;
    const compute = (): Prepared => prepareOperator(operator, algorithm, universe, memo);
    const prepared = memo.get(PREPARED, `${file.path} ${name}`, [operator, universe], compute);
    operators.set(name, prepared.operator);
    miscasts.push(...prepared.miscasts);
  }
  return { operators, miscasts };
}
