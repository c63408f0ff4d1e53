// Tests an emulation on varied calls, and runs an example once.
import { remember } from '../../base/collections.js';
import { isNum, toDouble } from '../../base/number.js';
import { counted } from '../../base/wording.js';
import { bySize, type Call } from '../../model/call.js';
import type { Argument, CodeBlock, Emulation } from '../../model/code.js';
import { printCall } from '../../model/print.js';
import { isList, Tensor, type Value, valuesEqual } from '../../model/value.js';
import { runCall } from '../run/run-call.js';
import { isRunnable } from '../symbolic/run-operator.js';
import { requiring, smallerCalls, testCalls } from './calls.js';
import { tagOf } from './convert.js';
import { type Answered, type Environment, type Fault, identityOf, Session } from './session.js';

/** One run of some code. */
export interface Trial {
  /** The call that was emulated, if the code got that far. */
  readonly call?: Call;
  readonly faults: readonly Fault[];
  /** Set in place of `call` if the code ran on this call, but what it returned can't be told. */
  readonly unknownOn?: string;
  /** The calls on the builder that gave tensors. Only an example's trial lists them. */
  readonly answered?: readonly Answered[];
}

/** No more calls than this are tried to make one fault's call smaller. */
const MAX_SHRINKS = 12;

/** Writes a call's arguments in JavaScript, as a method's steps get them: with the WebIDL's defaults filled in. */
function argumentsOf({ args }: Call, declared: readonly Argument[], session: Session): string[] {
  const write = (value: Value | undefined): string => {
    if (isList(value)) return `[${value.map(write)}]`;
    if (value instanceof Tensor) return `$optable.tensor(${JSON.stringify(session.share(value))})`;
    return isNum(value) ? String(toDouble(value)) : (JSON.stringify(value) ?? 'undefined');
  };
  const valueFor = (argument: Argument): Value | undefined => args.get(argument.name) ?? argument.default;
  return declared.map((argument) => {
    const { members, variadic } = argument;
    if (!members) return (variadic ? '...' : '') + write(valueFor(argument));
    const given = members.filter((each) => valueFor(each) !== undefined);
    const entries = given.map((each) => `"${each.name}": ${write(valueFor(each))}`);
    return `$optable.options({${entries}}, ${JSON.stringify(members.map(({ name }) => name))})`;
  });
}

/** Reports how the returned value differs from the outputs. Returns whether that could be told. */
function compareResult(session: Session, expected: readonly Tensor[], isSequence: boolean): boolean {
  const { returned, last, tensors, makers } = session;
  const { is, items } = tagOf(returned);
  if (returned === undefined || is === 'unknown' || session.isLost) return false;
  const differs = (key: string, text: string, details: Partial<Fault> = last): boolean => {
    session.report('result', `${text}, but the operator gives ${expected.join(', ')}`, { key, ...details });
    return true;
  };
  if (is === 'undefined') return differs('returns nothing', 'returns nothing');
  const results = isSequence ? items : [returned];
  const form = isSequence ? 'an array of tensors' : 'a tensor';
  if (!results?.every((item) => ['tensor', 'unknown'].includes(tagOf(item).is ?? '')))
    return differs('returns no tensor', `returns something other than ${form}`);
  if (results.length !== expected.length)
    return differs('returns another count', `returns ${counted(results.length, 'tensor')}`);
  const found = results.map((item) => tensors[tagOf(item).id ?? -1]);
  for (const [index, tensor] of found.entries()) {
    const wanted = expected[index] as Tensor;
    if (!tensor) continue;
    const maker = makers.get(tensor);
    const details = { stack: maker?.stack ?? '', word: maker?.call.op, sources: maker ? [maker] : [] };
    const text = `returns ${tensor}${isSequence ? ` at index ${index}` : ''}`;
    if (!valuesEqual(tensor.shape, wanted.shape)) differs('returns another shape', text, details);
    if (tensor.dataType !== wanted.dataType) differs('returns another data type', text, details);
  }
  return !found.includes(undefined);
}

/** Whether a fault only says that the code uses a variable which the text around it may have introduced. */
export function freeNameIn({ kind, text }: Fault): string | undefined {
  return kind === 'thrown' ? /^throws ReferenceError: '?([\w$]+)'? is not defined/.exec(text)?.[1] : undefined;
}

/**
 * Gives a trial for each call on which the emulation failed or was seen to be right, smallest call first. A last one
 * names the first call with an unknown result.
 */
export function testEmulation(emulation: Emulation, environment: Environment): Trial[] {
  const { op } = emulation;
  const { universe } = environment;
  const session = new Session(environment);
  // The statements beside the function are an example of its use, which may be a fragment.
  const atLoad = session.faults.filter((fault) => !freeNameIn(fault));
  const loading: Trial[] = atLoad.length > 0 ? [{ faults: atLoad }] : [];
  const { overloads, operator: whole } = environment.method(op);
  const signature = overloads.toSorted((a, b) => b.args.length - a.args.length)[0];
  if (!whole || !isRunnable(whole) || !signature || session.isOver) return loading;
  const operator = requiring(whole, emulation.scope.tests);
  session.dictionary = signature.args.findLast(({ members }) => members);

  let unknown: Trial | undefined;
  const attempt = (call: Call): (Trial & { call: Call }) | undefined => {
    const outcome = runCall(universe, operator, call);
    if (outcome.kind !== 'accepted' || session.isOver) return undefined;
    session.run(`$optable.test('${op}', [${argumentsOf(call, signature.args, session)}])`);
    const isCompared = compareResult(session, outcome.outputs, signature.returns === 'tensors');
    if (isCompared || session.faults.length > 0) return { call, faults: session.faults };
    unknown ??= { faults: [], unknownOn: printCall(call, operator, universe) };
    return undefined;
  };
  const tried = new Map<string, ReturnType<typeof attempt>>();
  const faultsOn = (call: Call): string[] =>
    remember(tried, printCall(call, operator, universe), () => attempt(call))?.faults.map(identityOf) ?? [];
  const shrink = (call: Call, fault: string, limit: number): undefined => {
    for (const smaller of smallerCalls(call, { universe, operator })) {
      if (tried.size >= limit) return;
      if (faultsOn(smaller).includes(fault)) return shrink(smaller, fault, limit);
    }
  };
  const seen = new Set<string>();
  for (const call of testCalls({ universe, operator })) {
    const faults = faultsOn(call);
    const unseen = faults.find((fault) => !seen.has(fault));
    for (const fault of faults) seen.add(fault);
    if (unseen) shrink(call, unseen, tried.size + MAX_SHRINKS);
  }
  const trials = [...tried.values()].flatMap((trial) => trial ?? []).sort((a, b) => bySize(a.call, b.call));
  return [...loading, ...trials, ...(unknown ? [unknown] : [])];
}

export function runExample({ builders }: CodeBlock, environment: Environment): Trial[] {
  const { faults, answered } = new Session(environment, ['builder', ...builders]);
  return [{ faults, answered }];
}
