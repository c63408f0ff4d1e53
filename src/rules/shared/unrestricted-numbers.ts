import { CAST_TERM, termKey } from '../../english/vocabulary.js';
import { type Operator, type ParameterType, scalarsOf } from '../../model/specification.js';
import { type Expression, expressionsOf, namesUsed, nodesIn, operandsOf, type Step } from '../../model/steps.js';
import type { Context } from './rule.js';

/** Whether the expression calls the built-in `cast`, or the document's own algorithm for casting a number. */
function isCast(node: Expression): boolean {
  if (node.kind === 'builtin') return node.name === 'cast';
  return node.kind === 'call' && node.args.length === 2 && termKey(node.routine.name) === CAST_TERM;
}

function computes(node: Expression): boolean {
  if (node.kind === 'binary') return '+-*/%'.includes(node.operator);
  return node.kind === 'call' || (node.kind === 'builtin' && !['min', 'max', 'all', 'any', 'size'].includes(node.name));
}

/**
 * The proof covers finite numbers only. It also holds for infinities and NaN if the steps merely copy and cast such an
 * argument, or reject a call by testing it alone. This returns the first step that does more. `copies` collects the
 * variables that hold such a number, and `others` the variables that depend on other arguments.
 */
function firstDependent(steps: readonly Step[], copies: Set<string>, others: Set<string>): Step | undefined {
  const holdsCopy = (node: Expression): boolean =>
    ('name' in node && copies.has(node.name)) || operandsOf(node).some(holdsCopy);
  const isApart = (node: Expression): boolean => {
    if (node.kind === 'name' || node.kind === 'option') return !others.has(node.name);
    if (node.kind === 'given' || (node.kind === 'member' && node.member === 'type')) return true;
    // A cast counts as a copy of its number, whichever argument its data type comes from.
    if (isCast(node)) return operandsOf(node).slice(0, 1).every(isApart);
    // Arithmetic on an infinity is a fault, and a proof over finite numbers would miss it.
    if (computes(node) && operandsOf(node).some(holdsCopy)) return false;
    return operandsOf(node).every(isApart);
  };
  for (const step of steps) {
    const reads = [...namesUsed([step])].some((name) => copies.has(name));
    const apart = expressionsOf(step.kind === 'assign' ? { ...step, target: step.value } : step).every(isApart);
    if (step.kind === 'assign' && 'name' in step.target && (apart || !reads)) {
      if (!reads && !apart) others.add(step.target.name);
      if (reads) copies.add(step.target.name);
    } else if (step.kind === 'if' && reads && apart && testsOnlyPresence(step.test)) {
      const inner = firstDependent([...step.ifTrue, ...step.ifFalse], copies, others);
      if (inner) return inner;
    } else if (reads && !(apart && rejectsOnly(step))) return step;
    else for (const inner of nodesIn([step])) markAssigned(inner, others);
  }
  return undefined;
}

function testsOnlyPresence(test: Expression): boolean {
  const isLogical = 'operator' in test && ['and', 'or', 'not'].includes(test.operator);
  return test.kind === 'given' || (isLogical && operandsOf(test).every(testsOnlyPresence));
}

function markAssigned(step: Step | Expression, names: Set<string>): void {
  if (step.kind === 'assign') for (const name of namesUsed([{ ...step, value: step.target }])) names.add(name);
}

function rejectsOnly(step: Step): boolean {
  if (step.kind !== 'if') return step.kind === 'require';
  return [...step.ifTrue, ...step.ifFalse].every((inner) => inner.kind === 'require' && inner.test.kind === 'literal');
}

/** Reports an operator whose result depends on an argument that may be infinite or NaN, which no proof covers. */
export function unrestrictedNumbers({ operator, report }: Context<{ readonly operator: Operator }>): void {
  const { parameters, algorithm } = operator;
  const isUnrestricted = (type: ParameterType): boolean => type.kind === 'float' && type.unrestricted === true;
  const numbers = parameters.filter(({ type }) => scalarsOf(type).some(isUnrestricted));
  const [first] = numbers;
  if (!first || !algorithm) return;
  const others = parameters.filter((parameter) => !numbers.includes(parameter));
  const namesOf = (all: typeof parameters): Set<string> => new Set(all.map(({ name }) => name));
  const step = firstDependent(algorithm.body, namesOf(numbers), namesOf(others));
  if (!step) return;
  const { name, span } = numbers.find((number) => namesUsed([step]).has(number.name)) ?? first;
  const message = `\`${name}\` may be infinite or NaN, and the steps depend on it, but only finite numbers are checked. If no caller needs the others, remove \`unrestricted\`.`;
  report(span, message, { ops: [operator.name], related: [{ span: step.span, message: 'the step' }] });
}
