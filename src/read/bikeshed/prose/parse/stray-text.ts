// Every word of an algorithm must be read, be marked as non-normative, or be reported. This file finds the words that
// stand outside the steps, where they may change any of the results.
import { type Span, spanAt } from '../../../../base/source.js';
import { sentencesOf } from '../../../../english/parse.js';
import { spanOver, type Token } from '../../../../english/tokens.js';
import { FUNCTION_WORDS } from '../../../../english/vocabulary.js';
import type { Outline } from '../../outline.js';
import type { Definition } from './find-definitions.js';
import { type Item, readStepList } from './step-list.js';

const LEAD_IN = /^(?:to|the|(?:an? [^,]*)?<variable> is) $/;
const PARAMETERS = /^.*<variable> (?:\( (?:default|an?) [^()]*\) )?/;
const INTRODUCTION =
  /^(?:(?:[,:)]|the|these|following|steps|method|is|are|as follows|when (?:invoked|called)|must|runs?|running|perform|follow|do|value|result|of|(?:returned|given|computed) by|to an? \S+) )*$/;
const DESCRIPTION = /^(?:(?:it|the steps) returns?|(?:<variable> |, |and )+(?:is|are)) (?!.*<variable>)/;
const QUALIFIES = /\b(?:if|unless|when|whenever|where|except|otherwise|only|provided|not|must|throws?|instead)\b/;
const REMARK = /^(?:note|issue|example) [:(]/;
/** These words join the nouns that declare parameters, or belong to the name of a type. */
const JOINER =
  /^(?:[,()<>]|<variable>|<number>|an?|the|and|or|is|are|given|of|with|to|for|from|as|by|on|in|into|at|along|using|representing|optional(?:ly)?|two|(?:un)?signed|unrestricted|long|positive|non-negative|input|output)$/;
/** This matches a default, and a preposition that completes the algorithm's name, as in "is shorter than". */
const UNDECLARING = /\( default [^()]*\)|^(?:than|after|before|above|below|over|under|between|within|against) /g;
/** Outside an algorithm's element, text belongs to the algorithm only if it has one of these words. */
const RULING = /<variable>|\b(?:return|throws?|thrown|reject(?:s|ed)?|instead|otherwise|unless)\b/;
/** A heading, or a paragraph that defines another term, is no part of the algorithm. */
const OTHER_PARAGRAPH = /^(?:#|<h\d|(?:<p>\s*)?(?:An?\s[^.,]*?|The\s+)<dfn\b)/;

const wordsOf = (tokens: readonly Token[]): string => tokens.map(({ word }) => `${word} `).join('');

/** Whether words only name and type parameters. An adjective, as in "a sorted list", restricts the caller. */
function declares(words: string): boolean {
  const all = words.replace(UNDECLARING, '').match(/\S+/g) ?? [];
  return all.every((word, index) => {
    const next = all[index + 1] ?? ',';
    const standsAlone = JOINER.test(next) && next !== '<number>' && all[index - 1] !== '<variable>';
    return JOINER.test(word) || (standsAlone && !FUNCTION_WORDS.has(word) && !/^non|ed$/.test(word));
  });
}

/** A header may only name each parameter once, introduce the steps, and describe the parameters and the result. */
function strayInHeader({ span, header }: Definition, read: (span: Span) => Token[]): Token[][] {
  const [first = [], ...later] = sentencesOf(read(spanAt(span.file, span.end, header.end)));
  const names = [...read(span), ...first].flatMap(({ word, text }) => (word === '<variable>' ? text : []));
  const isPlain = new Set(names).size === names.length && declares(PARAMETERS.exec(wordsOf(first))?.[0] ?? '');
  const introduces = isPlain && INTRODUCTION.test(wordsOf(first).replace(PARAMETERS, ''));
  const describes = (words: string): boolean =>
    DESCRIPTION.test(words) && !QUALIFIES.test(words) && declares(words.replace(/\b(?:it|the steps) returns? .*/, ''));
  return [...(introduces ? [] : [first]), ...later.filter((tokens) => !describes(wordsOf(tokens)))];
}

/** Finds the first stray words. `items` are the definition's steps. */
export function strayText(
  definition: Definition,
  items: readonly Item[],
  { prose, metadata }: Outline,
  read: (span: Span) => Token[],
): Span | undefined {
  const { span, body, extent, enclosed } = definition;
  if (!extent) return undefined;
  const paragraphs = (start: number, end: number): Span[] =>
    readStepList(prose, spanAt(span.file, start, end), metadata.indent).map((item) => item.span);
  const isOwn = ({ start, end }: Span): boolean => !OTHER_PARAGRAPH.test(prose.slice(start, end + '<dfn '.length));
  const endOf = (list: readonly Item[], start: number): number =>
    list.reduce((end, item) => (item.role === 'lost' ? end : endOf(item.children, item.span.end)), start);
  const before = paragraphs(extent.start, span.start);
  const opening = before.slice(-1).flatMap((each) => sentencesOf(read(each)));
  const leadIn = opening.pop() ?? [];
  const others = [...before.slice(0, -1), ...paragraphs(endOf(items, body.end), extent.end)].filter(isOwn);
  const belongs = (tokens: readonly Token[]): boolean => enclosed || RULING.test(wordsOf(tokens));
  const around = [...opening, ...others.map((each) => read(each))].filter(belongs);
  const isPlain = LEAD_IN.test(wordsOf(leadIn)) && declares(wordsOf(leadIn));
  const suspects = [...(isPlain ? [] : [leadIn]), ...strayInHeader(definition, read), ...around];
  const stray = suspects.find((tokens) => tokens.length > 0 && !REMARK.test(wordsOf(tokens)));
  return stray && spanOver(stray);
}
