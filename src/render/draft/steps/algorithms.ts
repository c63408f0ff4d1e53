// Turns each shared function into a named prose algorithm. Parameters have no declared types, so those are inferred
// from the calls.
import { remember } from '../../../base/collections.js';
import { termKey } from '../../../english/vocabulary.js';
import { instanceOf, type TypeContext } from '../../../model/check-types.js';
import { type Routine, routinesIn } from '../../../model/steps.js';
import { fits, join, type Type, UNKNOWN } from '../../../model/types.js';

/** What is known statically about a value. */
export interface ValueInfo {
  readonly type: Type;
  /** Whether steps created the tensors in it. Prose calls those descriptors, and the caller's tensors operands. */
  readonly made: boolean;
  readonly optional: boolean;
}

export interface SharedAlgorithm {
  readonly routine: Routine;
  readonly verb: 'check' | 'calculate' | 'convert';
  /** The words of its name after the verb, such as "axis" in "check axis". */
  readonly object: string;
  /** The word before its arguments. "Check bias if given" takes "with", to avoid "given given". */
  readonly preposition: string;
  parameters: readonly ValueInfo[];
}

export function holdsTensors(type: Type): boolean {
  return type.kind === 'tensor' || ('item' in type && holdsTensors(type.item));
}

function wordsOf(name = ''): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z\d]+/g) ?? []).map((word) => word.toLowerCase());
}

/**
 * Derives a prose name: `isAxis` becomes "check axis", `toPlanar(shape)` "convert shape to planar", and
 * `withItem(list)` "calculate list with new item".
 */
function nameOf({ name, parameters }: Routine, result: Type): Pick<SharedAlgorithm, 'verb' | 'object'> {
  const words = wordsOf(name);
  const [first = '', ...rest] = words;
  const hasVerb = rest.length > 0 && /^(?:is|are|check|validate|get|compute|calculate)$/.test(first);
  const subject = /^(?:to|with|without|from|at|in|after|before|or)$/.test(first) ? wordsOf(parameters[0]) : [];
  if (first === 'with') words.splice(1, 0, 'new');
  const object = [...subject, ...(hasVerb ? rest : words)].join(' ') || 'value';
  if (result.kind === 'bool') return { verb: 'check', object };
  if (result.kind === 'tensor' && subject.length === 0) return { verb: 'calculate', object: `${object} descriptor` };
  return { verb: first === 'to' ? 'convert' : 'calculate', object };
}

function merged(a: ValueInfo, b: ValueInfo): ValueInfo {
  const isAlike = a.type.kind === b.type.kind && fits(a.type, b.type) && a.made === b.made;
  return { type: isAlike ? join(a.type, b.type) : UNKNOWN, made: a.made || b.made, optional: a.optional || b.optional };
}

export class Algorithms implements TypeContext {
  readonly all = new Map<Routine, SharedAlgorithm>();
  private readonly waiting = new Set<SharedAlgorithm>();
  readonly instances: TypeContext['instances'] = new Map();

  constructor(readonly dataTypes: readonly string[]) {}

  use(routine: Routine, args: readonly ValueInfo[]): SharedAlgorithm {
    const algorithm = remember(this.all, routine, () => {
      const types = args.map(({ type }) => type);
      const { verb, object } = nameOf(routine, instanceOf(routine, types, this).type);
      const taken = [...this.all.values()].map((other) => termKey(`${other.verb} ${other.object}`));
      let free = object;
      for (let count = 2; taken.includes(termKey(`${verb} ${free}`)); count++) free = `${object} ${count}`;
      return { routine, verb, object: free, preposition: free.endsWith('given') ? 'with' : 'given', parameters: args };
    });
    algorithm.parameters = algorithm.parameters.map((known, at) => merged(known, args[at] as ValueInfo));
    this.waiting.add(algorithm);
    return algorithm;
  }

  /** Takes the next algorithm to write. It picks one that no waiting algorithm calls, so all its calls are known. */
  next(): SharedAlgorithm | undefined {
    const called = new Set([...this.waiting].flatMap(({ routine }) => routinesIn(routine.body)));
    const next = [...this.waiting].find(({ routine }) => !called.has(routine));
    if (next) this.waiting.delete(next);
    return next;
  }
}
