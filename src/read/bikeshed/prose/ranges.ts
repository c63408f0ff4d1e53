// Reads the integer ranges that a document defines, such as "valid dimension", and derives the limits on tensors.
import { isNum, toDouble } from '../../../base/number.js';
import type { Span } from '../../../base/source.js';
import { parseTokens, Refusal, type Results } from '../../../english/parse.js';
import type { Phrase } from '../../../english/phrases.js';
import { DEFAULT_TENSOR_LIMITS, INTEGER_RANGES, type TensorLimits } from '../../../model/specification.js';
import { bitsOf } from '../idl/types.js';
import type { Library } from './library.js';
import type { Definition } from './parse/find-definitions.js';

/** If the definition also allows something that is not a number, as in "or a string", `other` is those words. */
type Range = Readonly<{ min: number; max: number; other?: Span }>;

function constantOf(phrase: Phrase): number {
  if (phrase.kind === 'literal') return isNum(phrase.value) ? toDouble(phrase.value) : Number.NaN;
  if (phrase.kind !== 'binary') return Number.NaN;
  const [left, right] = [constantOf(phrase.left), constantOf(phrase.right)];
  const results: Readonly<Record<string, number>> = { '+': left + right, '-': left - right, '*': left * right };
  return results[phrase.operator] ?? Number.NaN;
}

function rangeOfBound(bound: Results['Bounds']['bounds'][number]): readonly [number, number] {
  if ('type' in bound) {
    const count = 2 ** (bitsOf(bound.type) as number);
    return bound.type.startsWith('unsigned') ? [0, count - 1] : [-count / 2, count / 2 - 1];
  }
  const value = constantOf(bound.value);
  if (bound.operator.startsWith('>')) return [bound.operator === '>' ? value + 1 : value, Infinity];
  if (bound.operator.startsWith('<')) return [-Infinity, bound.operator === '<' ? value - 1 : value];
  return [Number.NaN, Number.NaN];
}

/** Reads a definition such as "is an integer from 1 to 8, inclusive". Finite bounds are clamped to safe integers. */
export function rangeOf(library: Library, definition: Definition): Range | undefined {
  const read = parseTokens('Bounds', library.sentenceOf(definition) ?? []);
  if (read instanceof Refusal) return undefined;
  const ranges = read.bounds.map(rangeOfBound);
  const safe = (end: number): number =>
    Number.isFinite(end) ? Math.sign(end) * Math.min(Math.abs(end), Number.MAX_SAFE_INTEGER) + 0 : end;
  const min = safe(Math.max(...ranges.map(([low]) => low)));
  const max = safe(Math.min(...ranges.map(([, high]) => high)));
  return min <= max ? { min, max, other: read.other } : undefined;
}

/** Returns the term of the range that a step tests a property against: "its element count is not a valid dimension". */
function rangeHolding(library: Library, property: '<count>' | '<shape>'): string | undefined {
  const test = new RegExp(`^${property} is not an? <(?:dimension|range)>$`);
  const hint = property === '<count>' ? /element\s+count/ : /is\s+not\s+an?\s/;
  for (const { form, body } of library.definitions) {
    if (form !== 'steps' || !hint.test(library.input.outline.prose.slice(body.start, body.end))) continue;
    const tokens = library.tokens(body);
    const words = tokens.map(({ word }) => word);
    const at = words.findIndex((word, from) => word === property && test.test(words.slice(from, from + 5).join(' ')));
    if (at >= 0) return tokens[at + 4]?.target ?? '';
  }
  return undefined;
}

/**
 * Reads the definition of "valid dimension", or else that of the range which steps test a shape's items against. If it
 * cannot be read, it is returned as `unread`. The minimum is never below 0, and a range with no maximum gets that of an
 * `unsigned long`.
 */
export function readLimits(library: Library): { limits: TensorLimits; other?: Span; unread?: Definition } {
  const dimension =
    library.definitionOfWord('<dimension>') ?? library.terms.get(rangeHolding(library, '<shape>') ?? '');
  const range = dimension && rangeOf(library, dimension);
  if (!range || range.max < 1) return { limits: DEFAULT_TENSOR_LIMITS, other: range?.other, unread: dimension };
  const count = rangeHolding(library, '<count>');
  const counts = count === undefined ? undefined : rangeOf(library, library.terms.get(count) ?? dimension);
  const bounded = (max: number): number => (max === Infinity ? INTEGER_RANGES.uint[1] : max);
  const maxElements = bounded(counts?.max ?? Math.max(range.max, DEFAULT_TENSOR_LIMITS.maxElements));
  const limits = { minDimension: Math.max(range.min, 0), maxDimension: bounded(range.max), maxElements };
  return { limits, other: range.other };
}
