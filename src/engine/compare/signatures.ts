import type { Operator, Parameter, ParameterType, Universe } from '../../model/specification.js';
import { isOperand } from '../../model/specification.js';
import { valuesEqual } from '../../model/value.js';
import type { CallSpace, Gap } from '../prove/calls.js';
import { implies, not } from '../solver/logic.js';
import { FALSE, type Term } from '../solver/term.js';
import { conforms } from '../symbolic/conforms.js';
import type { Context } from '../symbolic/context.js';
import type { Runnable } from '../symbolic/run-operator.js';
import type { Unknowns } from '../symbolic/unknowns.js';

export type Side = Pick<CallSpace, 'universe' | 'operator'>;

/** The universe in which two sides are compared. It has only the data types that both know. */
export function commonUniverse({ universe: ours }: Side, { universe: theirs }: Side): Universe {
  return { ...ours, dataTypes: ours.dataTypes.filter((type) => theirs.dataTypes.includes(type)) };
}

/** Groups types by the JSON values that they take. Two types of one kind may still differ in range. */
function kindOf(type: ParameterType): string {
  if (type.kind === 'list') return `list of ${kindOf(type.item)}`;
  if (type.kind === 'union') return type.members.map(kindOf).sort().join(' or ');
  if (type.kind === 'uint' || type.kind === 'int') return 'float';
  if (type.kind === 'tensor' && type.constant) return 'constant tensor';
  return type.kind === 'enum' || type.kind === 'dataType' ? 'string' : type.kind;
}

/** Finds the parameter of `operator` that has the same name as `own`. */
export function twinOf(own: Parameter, { parameters }: Operator): Parameter | undefined {
  return parameters.find(({ name }) => name === own.name);
}

/** Lists the arguments that lack a common default, or returns a gap if the signatures are incompatible. */
export function differingDefaults(first: Operator, second: Operator): Set<string> | Gap {
  const parameters = [...first.parameters, ...second.parameters];
  const needed = parameters.find((own) => !own.optional && !(twinOf(own, first) && twinOf(own, second)));
  if (needed) return { reason: `only one source has the argument \`${needed.name}\``, span: needed.span };
  const explicit = new Set<string>();
  for (const own of first.parameters) {
    const twin = twinOf(own, second);
    if (twin && kindOf(own.type) !== kindOf(twin.type)) {
      return { reason: `the two sources give \`${own.name}\` different kinds of value`, span: own.span };
    }
    if (own.default === undefined || twin?.default === undefined || !valuesEqual(own.default, twin.default))
      explicit.add(own.name);
  }
  return explicit;
}

/** Lists the arguments that a call may pass by position, in WebIDL or in call notation. */
function byPosition({ parameters }: Operator): string[] {
  return parameters.filter((own) => !own.inOptions || (isOperand(own) && !own.optional)).map(({ name }) => name);
}

/** Reports a gap if the arguments' order differs. Calls are compared by name, so no call would show that. */
export function orderGap(one: Runnable, other: Runnable): Gap[] {
  const [first, second] = [byPosition(one), byPosition(other)];
  const shared = one.parameters.filter((own) => twinOf(own, other));
  const isSame =
    one.algorithm.form === other.algorithm.form
      ? shared.every(({ name }) => first.indexOf(name) === second.indexOf(name))
      : // A definition need not say which of its arguments a document keeps in a dictionary.
        first.filter((name) => second.includes(name)).join() === second.filter((name) => first.includes(name)).join();
  if (isSame) return [];
  const orders = `\`(${first.join(', ')})\` in one source and \`(${second.join(', ')})\` in the other`;
  return [{ reason: `the arguments are ${orders}, so a call by position may be answered differently`, span: one.span }];
}

/** Requires that `second` finds no unknown and no missing argument in a call of `first`. */
export function requirePresence({ given }: Unknowns, first: Side, second: Side, context: Context): void {
  const isGiven = (name: string): Term => given.get(name)?.given ?? FALSE;
  const known = [...second.operator.parameters.map(({ name }) => name), ...second.universe.ignoredArguments];
  for (const { name, span } of first.operator.parameters)
    if (!known.includes(name)) context.require(not(isGiven(name)), span);
  for (const { name, optional, span } of second.operator.parameters)
    if (!optional) context.require(isGiven(name), span);
}

/** Requires each argument that is given to be within the type that `operator` declares. */
export function requireTypes({ given }: Unknowns, operator: Operator, context: Context): void {
  for (const { name, type, span } of operator.parameters) {
    const argument = given.get(name);
    if (argument) context.require(implies(argument.given, conforms(argument.value, type, context)), span);
  }
}
