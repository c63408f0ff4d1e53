import { parseTokens, Refusal, sentencesOf } from '../../../../english/parse.js';
import type { PhraseOf } from '../../../../english/phrases.js';
import { DEFAULT_TENSOR_LIMITS, INTEGER_RANGES } from '../../../../model/specification.js';
import type { Expression } from '../../../../model/steps.js';
import { isWhole, NUMBER } from '../../../../model/types.js';
import type { Definition } from '../parse/find-definitions.js';
import { expected, test, translate } from './phrase.js';
import type { Scope, Typed } from './scope.js';
import { binary, builtin, literal } from './tree.js';

type Limits = readonly [min: number, max: number];

const { minDimension, maxDimension } = DEFAULT_TENSOR_LIMITS;

function limitsOf(relation: string, bound: unknown): Limits | undefined {
  if (relation === 'long') return INTEGER_RANGES.int;
  if (relation === 'unsigned long') return INTEGER_RANGES.uint;
  if (typeof bound !== 'number') return undefined;
  if (relation.startsWith('>')) return [relation === '>' ? bound + 1 : bound, Infinity];
  return relation.startsWith('<') ? [-Infinity, relation === '<' ? bound - 1 : bound] : undefined;
}

/** Reads "an integer greater than zero and at most 8". */
function readLimits({ translation: { library } }: Scope, { body }: Definition): Limits | undefined {
  const bounds = parseTokens('Bounds', sentencesOf(library.tokens(body))[0] ?? []);
  if (bounds instanceof Refusal) return undefined;
  let [min, max] = [-Infinity, Infinity];
  for (const [relation, bound] of bounds) {
    const limits = limitsOf(relation, bound);
    if (!limits) return undefined;
    [min, max] = [Math.max(min, limits[0]), Math.min(max, limits[1])];
  }
  return [min, max];
}

/** "X is a valid dimension", by the document's own definition of the term. */
export function translateInstance(scope: Scope, { term, value, span }: PhraseOf<'instance'>): Typed {
  const subject = translate(scope, value);
  const number = expected(scope, subject, NUMBER);
  const definition = scope.translation.library.definitionOf(term);
  const limits = definition ? readLimits(scope, definition) : ([minDimension, maxDimension] as const);
  if (!limits)
    return scope.giveUp(span, `The definition of “${definition?.names[0]}” could not be read as a range of integers.`);
  const [min, max] = limits;
  if (min === minDimension && max === maxDimension) return test(builtin('validDimension', [number], span));
  const parts: Expression[] = [];
  if (min > -Infinity) parts.push(binary('>=', number, literal(min, span), span));
  if (max < Infinity) parts.push(binary('<=', number, literal(max, span), span));
  if (!isWhole(subject.type)) parts.push(binary('==', builtin('floor', [number], span), number, span));
  return test(parts.reduce((left, right) => binary('and', left, right, span), literal(true, span)));
}
