// Runs a block of a document's JavaScript, and answers its calls on the builder from the operators' steps.
import { toDouble } from '../../base/number.js';
import { excerptOf, type Span } from '../../base/source.js';
import { didYouMean } from '../../base/wording.js';
import { type Call, tensorsIn } from '../../model/call.js';
import type { Argument, Bindings, CodeBlock, Signature } from '../../model/code.js';
import { printCall } from '../../model/print.js';
import type { Operator, Universe } from '../../model/specification.js';
import { isList, Tensor } from '../../model/value.js';
import { runCall } from '../run/run-call.js';
import { isRunnable } from '../symbolic/run-operator.js';
import { requiring } from './calls.js';
import { Conversion, type Data, tagOf } from './convert.js';
import { PRELUDE } from './prelude.js';

/** Runs a script, and returns its syntax error if it has one. After `stopped`, no further script runs. */
export type Evaluate = (code: string, name: string) => { message: string; stack: string } | 'stopped' | undefined;
/** Gives the sandbox a global function `host`, which calls `answer`. */
type Connect = (answer: (request: string) => string) => Evaluate;
/** Calls `work` with a new sandbox. It may do so more than once. */
export type Sandbox = <Result>(work: (connect: Connect) => Result) => Promise<Result>;

export interface Environment {
  readonly connect: Connect;
  readonly universe: Universe;
  readonly bindings: Omit<Bindings, 'methods'> & { readonly methodNames: readonly string[] };
  /** The block to run, and then its helpers. */
  readonly blocks: readonly CodeBlock[];
  /** A run is done again only if a method that it asked for has changed. */
  method(name: string): { readonly overloads: readonly Signature[]; readonly operator?: Operator };
}

/** A call on the builder that gave tensors. */
export interface Answered {
  readonly call: Call;
  readonly outputs: readonly Tensor[];
  /** QuickJS's stack trace, whose file names are indexes into `blocks`. */
  readonly stack: string;
  /** The calls that made its operands. */
  readonly sources: readonly Answered[];
}

/** This holds no position in the document, so it stays valid while the text of the blocks is unchanged. */
export interface Fault {
  readonly kind: 'syntax' | 'stopped' | 'thrown' | 'misuse' | 'rejected' | 'result';
  /** What goes wrong, as a predicate such as "throws …". */
  readonly text: string;
  /** The same, without anything that depends on the call. */
  readonly key: string;
  readonly stack: string;
  /** The method or the name that the code uses there. */
  readonly word?: string;
  /** The step that rejects a call. */
  readonly step?: Span;
  readonly nullOption?: string;
  /** The calls that made the tensors in question. The first made `culprit`, if that is set. */
  readonly sources?: readonly Answered[];
  readonly culprit?: { readonly name: string; readonly dataType?: string };
}

/** `stack` is where the code made the request, or where it threw the error that the request reports. */
type Request = [kind: string, name: string, stack: string, data: readonly Data[]];

/** A loop that calls the builder does little work in the sandbox, so its calls are limited too. */
const MAX_REQUESTS = 1500;
const MAX_TEXT = 200;
const STOPPED = "does not finish within optable's limits on work and memory";

/** Identifies a fault across calls. A wrong result is one fault, whichever branch returns it. */
export function identityOf({ kind, key, stack }: Fault): string {
  return kind === 'result' ? key : `${key} ${stack.match(/[( ]\d+:\d+:\d+/g)?.slice(0, 3)}`;
}

export class Session {
  /** These hold what happened in the last script. */
  faults: Fault[] = [];
  answered: Answered[] = [];
  returned?: Data;
  /** Set once the code has used a value that optable doesn't know. What it does after that is no evidence. */
  isLost = false;
  /** Set if no more code can run. */
  isOver = false;
  readonly tensors: Tensor[] = [];
  readonly makers = new Map<Tensor, Answered>();
  /** The stack and the method of the last call on the builder. */
  last: Pick<Fault, 'stack' | 'word'> = { stack: '' };
  /** The options of the operator that is being emulated. */
  dictionary?: Argument;
  /** How often the last script asked the host. */
  private requests = 0;
  /** The stack of the last request. */
  private stack = '';
  private readonly evaluate: Evaluate;

  /** Loads the blocks, and so runs their statements. `builders` are the globals that hold the builder. */
  constructor(
    private readonly environment: Environment,
    builders: readonly string[] = [],
  ) {
    const { connect, bindings, blocks } = environment;
    this.evaluate = connect((request) => JSON.stringify(this.answer(JSON.parse(request)) ?? null));
    const settings = JSON.stringify([bindings.builder, bindings.accessors, bindings.interfaces]);
    this.run(`${PRELUDE}(...${settings}); $optable.builders(${JSON.stringify(builders)})`);
    for (const [index, { text, functions }] of [...blocks.entries()].reverse()) {
      // Each block has its own scope. It starts on the second line, so that columns are not shifted.
      const exports = functions.map((name) => `$optable.declare('${name}', () => ${name});`).join('');
      this.run(`$optable.load(async () => {${exports}\n${text}\n})`, String(index));
      if (this.isOver) return;
    }
  }

  private reset(): void {
    Object.assign(this, { faults: [], answered: [], returned: undefined, isLost: false, last: { stack: '' } });
  }

  run(code: string, name = 'optable'): void {
    this.reset();
    this.requests = 0;
    const error = this.evaluate(code, name);
    if (error === 'stopped' || this.requests > MAX_REQUESTS) this.stop();
    else if (error) this.report('syntax', `has a syntax error: ${error.message}`, { stack: error.stack });
    this.isOver ||= error !== undefined;
  }

  /** Registers a tensor, and returns what the sandbox makes its object from. */
  share(tensor: Tensor): object {
    const id = this.tensors.push(tensor) - 1;
    return { id, dataType: tensor.dataType, shape: tensor.shape.map(toDouble) };
  }

  report(kind: Fault['kind'], whole: string, details: Partial<Fault> = {}): undefined {
    const text = whole.length > MAX_TEXT && kind !== 'rejected' ? `${whole.slice(0, MAX_TEXT)}…` : whole;
    if (!this.isLost && !this.isOver) this.faults.push({ kind, text, key: text, stack: this.stack, ...details });
  }

  /** Reports the use of an option or a method that the WebIDL lacks, unless it may be in a part that was not read. */
  private reportUnknown(use: string, word: string, owner: string, known: readonly string[]): undefined {
    if (this.environment.bindings.unread.includes(word)) return;
    const key = `${use} \`${word}\`, which \`${owner}\` lacks`;
    this.report('misuse', `${key}.${didYouMean(word, known)}`, { key, word });
  }

  /** What a runaway loop reported on its way depends on where it was stopped, so that is dropped. */
  private stop(): void {
    if (this.isOver) return;
    if (!this.isLost) this.reset();
    this.report('stopped', STOPPED, { stack: '' });
    this.isOver = true;
  }

  private answer([kind, name, stack, data]: Request): unknown {
    const { dictionary } = this;
    if (++this.requests > MAX_REQUESTS) throw new Error(STOPPED);
    this.stack = stack;
    if (kind === 'call') return this.call(name, data) ?? {};
    if (kind === 'lost') this.isLost = true;
    if (kind === 'return') this.returned = data[0];
    if (kind === 'escape')
      this.report('misuse', `reaches for \`${name}\`, which a specification's code has no access to`, { word: name });
    const options = dictionary?.members?.map((member) => member.name) ?? [];
    if (kind === 'option' && dictionary) this.reportUnknown('reads the option', name, dictionary.typeName, options);
    // With no memory left for an error object, QuickJS throws null.
    if (kind === 'error' && /^(?:null|InternalError: (?:out of memory|interrupted))$/.test(name)) this.stop();
    else if (kind === 'error') this.report('thrown', `throws ${name}`, { sources: this.answered.slice() });
    return undefined;
  }

  private call(op: string, given: readonly Data[]): object | undefined {
    const { universe, bindings } = this.environment;
    this.last = { stack: this.stack, word: op };
    const { overloads, operator } = this.environment.method(op);
    const conversions = overloads.map((each) => new Conversion(each, given, this.tensors, universe.dataTypes));
    // The overload is the one that has a place for each argument, and then has the fewest problems.
    const distance = ({ signature, problems }: Conversion): number =>
      10 * Math.max(0, given.length - signature.args.length) +
      problems.length +
      5 * Number(Boolean(signature.args[0]?.members) !== (tagOf(given[0]).is === 'object'));
    const [conversion] = conversions.sort((a, b) => distance(a) - distance(b));
    if (!conversion) return this.reportUnknown('calls', op, bindings.builder, bindings.methodNames);
    const { signature, problems, args, isComplete } = conversion;
    const wrongly = `calls \`${op}\` wrongly: `;
    for (const { key, text = key, nullOption } of problems)
      this.report('misuse', wrongly + text, { key: wrongly + key, word: op, nullOption });
    if (signature.returns === 'other') return { returns: 'other' };
    if (!isComplete) return undefined;

    const call = { op, args };
    const sources = tensorsIn([...args.values()]).flatMap((tensor) => this.makers.get(tensor) ?? []);
    const results = operator ? this.apply(operator, call, sources) : this.create(call, given);
    if (!results || results.some(({ greatest }) => greatest)) return undefined;
    // The steps may return an input itself, but each result needs its own maker.
    const outputs = results.map(({ dataType, shape }) => new Tensor(dataType, shape));
    const answered = { call, outputs, stack: this.stack, sources };
    this.answered.push(answered);
    for (const output of outputs) this.makers.set(output, answered);
    return { returns: signature.returns, outputs: outputs.map((output) => this.share(output)) };
  }

  /** A method that is no operator, such as one for constants, gives a tensor of the type and shape that it is given. */
  private create({ op, args }: Call, given: readonly Data[]): Tensor[] | undefined {
    const { universe, method } = this.environment;
    const declared = method(op).overloads.flatMap((each) => each.args.flatMap((one) => one.members ?? one));
    const ofKind = (kind: string): unknown =>
      args.get(declared.find(({ name, type }) => type.kind === kind && args.has(name))?.name ?? '');
    const [dataType, shape = []] = [ofKind('dataType'), ofKind('list')] as [string?, number[]?];
    if (dataType === undefined || !shape.every((size) => typeof size === 'number')) return undefined;
    const tensor = new Tensor(dataType, shape);
    const { array = '', length } = given.map(tagOf).find((data) => data.array) ?? {};
    const itemType = array.replace(/^Big|Array$/g, '').toLowerCase();
    // Any data may be given as bytes.
    const isTyped =
      universe.dataTypes.includes(itemType) && universe.dataTypes.includes(dataType) && itemType !== 'uint8';
    const calls = `calls \`${op}\``;
    const wrong = (key: string, text: string): undefined =>
      this.report('misuse', `${calls} for ${tensor}${text}`, { key: `${calls} with a wrong ${key}`, word: op });
    if (shape.some((size) => size < universe.limits.minDimension))
      return wrong('shape', ', which is not a valid shape');
    if (isTyped && (itemType !== dataType || length !== shape.reduce((a, b) => a * b, 1)))
      wrong('buffer', ` with \`${array}\` of length ${length}`);
    return [tensor];
  }

  private apply(operator: Operator, call: Call, sources: readonly Answered[]): readonly Tensor[] | undefined {
    const { universe } = this.environment;
    const outcome = runCall(universe, operator, call);
    if (outcome.kind === 'accepted') return outcome.outputs;
    // Where the steps break or were not read, the fault is theirs, and the answer is unknown.
    if (outcome.kind !== 'rejected' || !isRunnable(operator)) return undefined;
    // A document's step often tests several operands at once. The table tells which of them is wrong.
    const byCells = runCall(universe, requiring(operator), call);
    const { reason, span } = byCells.kind === 'rejected' ? byCells : outcome;
    const row = operator.table?.inputs.find(({ types, ranks }) => types.span === span || ranks.span === span);
    const operand = call.args.get(row?.name ?? '') ?? [];
    const maker = isList(operand) ? undefined : this.makers.get(operand as Tensor);
    const isType = row?.types.span === span;
    const cell = row && `the ${isType ? 'data type' : 'rank'} of \`${row.name}\``;
    const what = cell ?? (span ? excerptOf(span) : 'an argument');
    return this.report('rejected', `calls ${printCall(call, operator, universe)}, which is rejected: ${reason}`, {
      key: `calls \`${call.op}\`, which rejects ${what}`,
      word: call.op,
      step: outcome.span,
      sources: maker ? [maker, ...sources] : sources,
      culprit: row && maker && { name: row.name, dataType: isType ? maker.outputs[0]?.dataType : undefined },
    });
  }
}
