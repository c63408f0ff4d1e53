// Finds words that belong to an algorithm but stand outside its steps, where they may change any of its results.
import { type Span, spanAt } from '../../../../base/source.js';
import { sentencesOf } from '../../../../english/parse.js';
import { joined, type Token } from '../../../../english/tokens.js';
import type { Definition } from './find-definitions.js';

const QUALIFIES = /\b(?:if|unless|when|whenever|where|except|otherwise|only|provided|not|must|throws?|instead)\b/;
const PARAMETERS = /^.*<variable> (?:\( (?:default|an?) [^()]*\) )?/;
const INTRODUCTION =
  /^(?:(?:[,:)]|the|these|following|steps|method|is|are|as follows|when (?:invoked|called)|must|runs?|running|perform|follow|do|value|result|of|(?:returned|given|computed) by|to an? \S+) )*$/;
const DESCRIPTION = /^(?:(?:it|the steps) returns?|(?:<variable> |, |and )+(?:is|are)(?! \w+ed )) (?!.*<variable>)/;
const REMARK = /^(?:$|(?:note|issue|example|todo) [:(]|implementations may )/;

/** A header may only name each parameter once, introduce the steps, and describe the parameters and the result. */
export function strayText(of: Definition, after: Span[], read: (span: Span) => Token[]): Span | undefined {
  const wordsOf = (tokens: readonly Token[]): string => tokens.map(({ word }) => `${word} `).join('');
  const [first = [], ...later] = sentencesOf(read(spanAt(of.span.file, of.span.end, of.header.end)));
  const names = [...read(of.span), ...first].flatMap(({ word, text }) => (word === '<variable>' ? text : []));
  const isPlain = new Set(names).size === names.length && !QUALIFIES.test(PARAMETERS.exec(wordsOf(first))?.[0] ?? '');
  const introduces = isPlain && INTRODUCTION.test(wordsOf(first).replace(PARAMETERS, ''));
  const others = later.filter((tokens) => !DESCRIPTION.test(wordsOf(tokens)) || QUALIFIES.test(wordsOf(tokens)));
  const stray = [introduces ? [] : first, ...others, ...after.map(read)].find((each) => !REMARK.test(wordsOf(each)));
  return stray && joined((stray[0] as Token).span, (stray.at(-1) as Token).span);
}
