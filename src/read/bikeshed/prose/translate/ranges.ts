import type { PhraseOf } from '../../../../english/phrases.js';
import { DEFAULT_TENSOR_LIMITS } from '../../../../model/specification.js';
import type { Expression } from '../../../../model/steps.js';
import { isWhole, NUMBER } from '../../../../model/types.js';
import { rangeOf } from '../ranges.js';
import { expected, test, translate } from './phrase.js';
import type { Scope, Typed } from './scope.js';
import { unreadDefinition } from './terms.js';
import { binary, builtin, literal } from './tree.js';

/** "X is a valid dimension", by the document's own definition of the term. With no `term` it is that one. */
export function translateInstance(scope: Scope, { term, value, span }: PhraseOf<'instance'>): Typed {
  const { library } = scope.translation;
  const subject = translate(scope, value);
  const number = expected(scope, subject, NUMBER);
  const definition = term === undefined ? library.definitionOfWord('<dimension>') : library.definitionOf(term);
  if (!definition) return test(builtin('validDimension', [number], span));
  const range = rangeOf(library, definition);
  if (!range) return unreadDefinition(scope, definition, span);
  const { min, max } = range;
  const { minDimension, maxDimension } = DEFAULT_TENSOR_LIMITS;
  // The built-in takes its limits from the specification, and the provers know it.
  if (term === undefined && min === minDimension && max === maxDimension) {
    return test(builtin('validDimension', [number], span));
  }
  const parts: Expression[] = [];
  if (min > -Infinity) parts.push(binary('>=', number, literal(min, span), span));
  if (max < Infinity) parts.push(binary('<=', number, literal(max, span), span));
  if (!isWhole(subject.type)) parts.push(binary('==', builtin('floor', [number], span), number, span));
  return test(parts.reduce((left, right) => binary('and', left, right, span), literal(true, span)));
}
