import { diffArrays } from 'diff';
import { without } from '../base/collections.js';
import { type Span, textOf } from '../base/source.js';
import { type Finding, newFinding } from '../findings/finding.js';
import { nodesOf, type Range, rangeOf } from '../read/markdown/description.js';
import type { LinkTargets } from '../read/markdown/link-targets.js';
import { howToAllow } from './shared/allowances.js';
import { mentionAt, ownNames, type Passage, wordsOfName } from './shared/passages.js';

const RULE = 'doc-copied';

interface Summary {
  readonly passage: Passage;
  /** The summary's text without letter case, punctuation or markup. */
  readonly wording: string;
  /** The summary's words without stop words such as "the", and without plural endings. */
  readonly words: readonly string[];
}

const FILLERS = new Set(
  'a an the this that its it of to into in is are by with and given specified provided supplied requested'.split(' '),
);
const TOKEN = /[\p{L}\p{N}_]+|\p{Sm}|[*/^%]|(?<!\w)-/gu;
/** This token replaces every argument's name, so that a copied summary is found even if the names were changed. */
const ARGUMENT = '`';
const NEARLY_THE_SAME = 0.8;
const FEWEST_WORDS = 3;
/** Only this many words of a summary are compared, because the comparison takes quadratic time. */
const MOST_WORDS = 80;
/** For each rare word, a summary is compared with at most this many earlier ones, which keeps the time linear. */
const NEIGHBOURS = 20;

function summaryOf(passage: Passage): Summary {
  const argumentNames = passage.table ? ownNames(passage.spec, passage.table) : [];
  const tokens: string[] = [];
  const words: string[] = [];
  for (const node of nodesOf(passage.markdown.tree)) {
    if (node.type === 'inlineCode') {
      tokens.push(node.value.toLowerCase());
      words.push(argumentNames.includes(node.value) ? ARGUMENT : node.value);
    }
    for (const [token] of node.type === 'text' ? node.value.toLowerCase().matchAll(TOKEN) : []) {
      tokens.push(token);
      if (!FILLERS.has(token)) words.push(token.replace(/(?<=...)s$/, ''));
    }
  }
  return { passage, wording: tokens.join(' '), words: words.slice(0, MOST_WORDS) };
}

/** Measures similarity from 0 to 1: the longest common subsequence of words, relative to the mean length. */
function likeness(a: readonly string[], b: readonly string[]): number {
  const common = diffArrays([...a], [...b]).flatMap(({ added, removed, value }) => (added || removed ? [] : value));
  return (2 * common.length) / (a.length + b.length);
}

/**
 * Yields the pairs of summaries that are the same or nearly so, the earlier one first. Two similar summaries must share
 * one of their rarest words, so only such pairs are compared.
 */
function* similarPairs(summaries: readonly Summary[]): Generator<readonly [Summary, Summary]> {
  const counts = new Map<string, number>();
  for (const word of summaries.flatMap(({ words }) => words)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const byRarity = (a: string, b: string): number => (counts.get(a) ?? 0) - (counts.get(b) ?? 0) || (a < b ? -1 : 1);
  const byWording = new Map<string, Summary>();
  const byWord = new Map<string, Summary[]>();

  for (const summary of summaries) {
    const { wording, words } = summary;
    const twin = byWording.get(wording);
    if (twin) yield [twin, summary];
    else if (wording) byWording.set(wording, summary);
    if (twin || words.length < FEWEST_WORDS) continue;

    const candidates = new Set<Summary>();
    for (const word of [...new Set(words)].sort(byRarity).slice(0, Math.floor(words.length / 3) + 1)) {
      const earlier = byWord.get(word) ?? [];
      for (const candidate of earlier) candidates.add(candidate);
      byWord.set(word, [...earlier, summary].slice(-NEIGHBOURS));
    }
    for (const candidate of candidates) {
      if (likeness(candidate.words, words) >= NEARLY_THE_SAME) yield [candidate, summary];
    }
  }
}

const nameWords = ({ passage }: Summary): string[] =>
  passage.ops.flatMap(wordsOfName).filter(({ length }) => length > 2);
const wholeOf = ({ source }: Passage): Range => ({ start: 0, end: source.text.trimEnd().length });
const spanOf = (passage: Passage): Span => passage.source.spanOf(0, wholeOf(passage).end);

/** Whether one of `words` starts like a word of the operator's name, as "multiplies" does for `mul`. */
function echoesName(summary: Summary, words: readonly string[]): boolean {
  return nameWords(summary).some((part) => words.some((word) => word.startsWith(part.slice(0, 5))));
}

/** Related operators, such as two of one family, may have similar summaries. Identical ones are still reported. */
function areRelated(a: Summary, b: Summary): boolean {
  const stepsOf = ({ passage }: Summary): string | undefined => {
    const span = passage.spec.operators.get(passage.ops[0] ?? '')?.algorithm?.span;
    return span && textOf(span).trim();
  };
  const adapted = (one: Summary, other: Summary): boolean => echoesName(one, without(one.words, other.words));
  if (a.passage.table === b.passage.table || nameWords(a).some((word) => nameWords(b).includes(word))) return true;
  const haveSameSteps = stepsOf(a) !== undefined && stepsOf(a) === stepsOf(b);
  return (haveSameSteps && a.words.join() !== b.words.join()) || adapted(a, b) || adapted(b, a);
}

function copiedSummaries(passages: readonly Passage[]): Finding[] {
  const summaries = passages.filter(({ role }) => role === 'summary').map(summaryOf);
  const excuses = ({ passage }: Summary, other: Summary): boolean =>
    passage.silences(RULE, wholeOf(passage)) || other.passage.ops.some((op) => passage.allows(RULE, op));
  const findings = new Map<Summary, Finding>();
  for (const [a, b] of similarPairs(summaries)) {
    const same = a.wording === b.wording;
    const sameOperator = a.passage.ops.some((op) => b.passage.ops.includes(op));
    if (sameOperator || excuses(a, b) || excuses(b, a) || (!same && areRelated(a, b))) continue;
    const [original, copy] = echoesName(b, b.words) && !echoesName(a, a.words) ? [b, a] : [a, b];
    if (findings.has(copy)) continue;
    const { ops } = original.passage;
    const message =
      `The summary of ${copy.passage.ops.join(', ')} is ${same ? '' : 'nearly '}the same as that of ${ops.join(', ')}. ` +
      `Say what each does that the other does not. ${howToAllow(RULE, ops[0] ?? '')}`;
    const related = [{ span: spanOf(original.passage), message: 'the other summary' }];
    findings.set(copy, newFinding(RULE, spanOf(copy.passage), message, { ops: copy.passage.ops, related }));
  }
  return [...findings.values()];
}

const PHRASE =
  /(?<![\w-])(?:an?|the|this)\s+[*"'“‘]*([A-Za-z_]\w*)[*"'”’]*\s+(?:operation|operator|op|result)(?![\w-])/dgi;

/** Reports phrases such as "the NAME operation" in paragraphs that never name the passage's own operator. */
function strayMentions(passage: Passage, operators: ReadonlyMap<string, string>): Finding[] {
  const { spec, table, ops } = passage;
  if (!table) return [];
  const own = new Set(ops.map((op) => op.toLowerCase()));
  return passage.nodes('paragraph').flatMap((node) => {
    const { text, start } = passage.written(node);
    if (text.match(/\w+/g)?.some((word) => own.has(word.toLowerCase()))) return [];
    // An operator in a link or in code is named on purpose.
    const marked = nodesOf(node).flatMap((each) => (['inlineCode', 'link'].includes(each.type) ? rangeOf(each) : []));
    return [...text.matchAll(PHRASE)].flatMap(({ 0: phrase, 1: name = '', indices }) => {
      const mention = mentionAt(name, start + (indices?.[1]?.[0] ?? 0));
      if (marked.some((range) => range.start <= mention.start && mention.start < range.end)) return [];
      const other = operators.get(name.toLowerCase());
      if (!other || ownNames(spec, table).includes(other) || passage.allows(RULE, other)) return [];
      const message =
        `This paragraph describes ${ops.join(', ')}, but says "${phrase.replace(/\s+/g, ' ')}" and never names its own operator. ` +
        `If it was copied from ${other}, correct it; if ${other} is meant, put that name in backticks.`;
      return passage.report(RULE, mention, message);
    });
  });
}

export function docCopied(passages: readonly Passage[], targets: LinkTargets): Finding[] {
  const operators = new Map([...targets.operators].map((op) => [op.toLowerCase(), op]));
  return [...copiedSummaries(passages), ...passages.flatMap((each) => strayMentions(each, operators))];
}
