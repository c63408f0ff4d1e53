import type { Nodes } from 'mdast';
import { type Span, textOf } from '../../base/source.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import type { Specification } from '../../model/specification.js';
import { nodesOf, type Range, rangeOf } from '../../read/markdown/description.js';
import type { LinkTargets } from '../../read/markdown/link-targets.js';
import {
  howToAllow,
  isAllowed,
  isSilenced,
  mentionAt,
  ownNames,
  type Passage,
  unlessSilenced,
  wordsOfName,
} from '../shared/passages.js';
import { type Summary, similarPairs, summaryOf } from './similar-summaries.js';

const RULE = 'doc-copied';

const nameWords = ({ passage }: Summary): string[] =>
  passage.ops.flatMap(wordsOfName).filter(({ length }) => length > 2);
const wholeOf = ({ source }: Passage): Range => ({ start: 0, end: source.text.trimEnd().length });
const spanOf = (passage: Passage): Span => passage.source.spanOf(0, wholeOf(passage).end);

/** Whether one of `words` starts like a word of the operator's name, as "multiplies" does for `mul`. */
function echoesName(summary: Summary, words: readonly string[]): boolean {
  return nameWords(summary).some((part) => words.some((word) => word.startsWith(part.slice(0, 5))));
}

/** Related operators, such as two of one family, may have similar summaries. Identical ones are still reported. */
function areRelated(spec: Specification, a: Summary, b: Summary): boolean {
  const stepsOf = ({ passage }: Summary): string | undefined => {
    const span = spec.operators.get(passage.ops[0] ?? '')?.algorithm?.span;
    return span && textOf(span).trim();
  };
  const adapted = (one: Summary, other: Summary): boolean => {
    const ownWords = one.words.filter((word) => !other.words.includes(word));
    return echoesName(one, ownWords);
  };
  const sameStepsAndWordsDiffer =
    stepsOf(a) !== undefined && stepsOf(a) === stepsOf(b) && a.words.join() !== b.words.join();
  return (
    a.passage.table === b.passage.table ||
    nameWords(a).some((word) => nameWords(b).includes(word)) ||
    sameStepsAndWordsDiffer ||
    adapted(a, b) ||
    adapted(b, a)
  );
}

function copiedSummaries(spec: Specification, passages: readonly Passage[]): Finding[] {
  const summaries = passages.flatMap((passage) =>
    passage.role === 'summary' && passage.table ? summaryOf(passage, ownNames(spec, passage.table)) : [],
  );
  const excuses = ({ passage }: Summary, other: Summary): boolean =>
    isSilenced(passage, RULE, wholeOf(passage)) ||
    other.passage.ops.some((op) => isAllowed(spec, passage.table, RULE, op));
  const findings = new Map<Summary, Finding>();
  for (const [a, b] of similarPairs(summaries)) {
    const same = a.wording === b.wording;
    const sameOperator = a.passage.ops.some((op) => b.passage.ops.includes(op));
    if (sameOperator || excuses(a, b) || excuses(b, a) || (!same && areRelated(spec, a, b))) continue;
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

/** Masks a paragraph's links and code, since an operator named there is named on purpose. Offsets stay the same. */
function plainPart(paragraph: Nodes, source: string): string {
  const whole = rangeOf(paragraph);
  let text = source.slice(whole.start, whole.end);
  for (const node of nodesOf(paragraph)) {
    if (node.type !== 'inlineCode' && node.type !== 'link') continue;
    const { start, end } = rangeOf(node);
    text = text.slice(0, start - whole.start) + '#'.repeat(end - start) + text.slice(end - whole.start);
  }
  return text;
}

/** Reports phrases such as "the NAME operation" in paragraphs that never name the passage's own operator. */
function strayMentions(spec: Specification, passage: Passage, operators: ReadonlyMap<string, string>): Finding[] {
  const { tree, source, table, ops } = passage;
  const own = new Set(ops.map((op) => op.toLowerCase()));
  return nodesOf(tree).flatMap((node) => {
    if (!table || node.type !== 'paragraph') return [];
    const { start, end } = rangeOf(node);
    const words = source.text.slice(start, end).toLowerCase().match(/\w+/g) ?? [];
    if (words.some((word) => own.has(word))) return [];
    return [...plainPart(node, source.text).matchAll(PHRASE)].flatMap(({ 0: phrase, 1: name = '', indices }) => {
      const other = operators.get(name.toLowerCase());
      if (!other || ownNames(spec, table).includes(other) || isAllowed(spec, table, RULE, other)) return [];
      const message =
        `This paragraph describes ${ops.join(', ')}, but says "${phrase.replace(/\s+/g, ' ')}" and never names its own operator. ` +
        `If it was copied from ${other}, correct it; if ${other} is meant, put that name in backticks.`;
      return unlessSilenced(passage, RULE, mentionAt(name, start + (indices?.[1]?.[0] ?? 0)), message);
    });
  });
}

export function docCopied(spec: Specification, passages: readonly Passage[], targets: LinkTargets): Finding[] {
  const operators = new Map([...targets.operators].map((op) => [op.toLowerCase(), op]));
  return [...copiedSummaries(spec, passages), ...passages.flatMap((each) => strayMentions(spec, each, operators))];
}
