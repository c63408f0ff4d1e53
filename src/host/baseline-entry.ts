// Defines what a baseline records of a finding, and decides whether a later finding is the same fault.

import { cached } from '../base/cache.js';
import { without } from '../base/collections.js';
import { asSaved, positionOf, type SourceFile, type Span, spanAt, textOf, withoutComments } from '../base/source.js';
import { type Finding, faultOf } from '../findings/finding.js';

const EXCERPT_LENGTH = 120;
/** In release 0.1.0, a message listed every rejected rank up to this one, but only some of the higher ones. */
const EARLIER_MAX_RANK = 4;

/** A known finding. It holds no path and no line number, so it still matches after the text has moved. */
export interface BaselineEntry {
  readonly rule: string;
  readonly ops: readonly string[];
  readonly operand?: string;
  /** The start of the source text that the finding points at. */
  readonly text: string;
  readonly message: string;
  /** A stable description of what is wrong. Entries written by release 0.1.0 lack this field and the two below. */
  readonly fault?: string;
  /** The text of each step that is involved in the fault. */
  readonly steps?: readonly string[];
  /** The operators that share the faulty table or step, and do not have the fault. */
  readonly spared?: readonly string[];
}

// A baseline identifies a step by its words, which survive moving, renumbering, rewrapping and a new comment.
const YAML_STEP = /^\s*(?=(?:let|require|return)\b)/;
const PROSE_STEP = /^\s*(?:\d+\.\s|::\s|<li\b[^>]*>)/;

const cachedLines = new WeakMap<SourceFile, string[]>();

/** A blank line counts as infinitely indented, so that it never ends a step. */
const indentOf = (line = ''): number => (line.trim() === '' ? Infinity : line.search(/\S/));

/** Returns the text of each step that contains the whole span, innermost first. */
function stepsAround(place: Span): string[] {
  const span = asSaved(place);
  const lines = cached(cachedLines, span.file, () => withoutComments(span.file.text).split(/\r\n?|\n/));
  const opening = /\.ya?ml$/i.test(span.file.path) ? YAML_STEP : PROSE_STEP;
  const opens = (at: number): boolean => opening.test(lines[at] ?? '');
  /** Finds the line after the step that starts at `start`. A note or a tag under a step is not part of it. */
  const endOf = (start: number): number => {
    let end = start + 1;
    const isOwn = (line: string): boolean => indentOf(line) >= indentOf(lines[start]) && !/^\s*(<|note:)/i.test(line);
    while (end < lines.length && !opens(end) && isOwn(lines[end] ?? '')) end++;
    return end;
  };

  const steps: string[] = [];
  const last = positionOf(spanAt(span.file, Math.max(span.start, span.end - 1), span.end)).line - 1;
  let limit = Infinity;
  for (let at = positionOf(span).line - 1; at >= 0 && limit > 0; at--) {
    if (indentOf(lines[at]) >= limit) continue;
    if (opens(at)) {
      if (steps.length === 0 && endOf(at) <= last) break;
      steps.push(onOneLine(lines.slice(at, endOf(at)).join(' ').replace(opening, '')));
      limit = indentOf(lines[at]);
    } else if (/^\s*</.test(lines[at] ?? '') || (steps.length > 0 && opening === YAML_STEP)) break;
  }
  return steps;
}

const onOneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
const cut = (text: string): string => onOneLine(text).slice(0, EXCERPT_LENGTH);
/** Removes each space that doesn't separate two words, so that `f(a, b)` and `f( a,b )` compare equal. */
const unspaced = (text: string): string => text.replace(/(?<!\w) | (?!\w)/g, '');

export function entryOf(finding: Finding): BaselineEntry {
  const { rule, ops, operand, span, excerpt = span, message, sites = [], callText } = finding;
  // For a finding with a call, the enclosing steps are recorded too, as their conditions decide which calls fail. Any
  // other finding is about the step's own words, so only that step is recorded.
  const steps = [span, ...sites].flatMap((site) => stepsAround(site).slice(0, callText ? undefined : 1));
  return {
    rule,
    ops: [...ops].sort(),
    operand,
    text: cut(withoutComments(textOf(asSaved(excerpt)))),
    message,
    fault: faultOf(finding),
    steps: steps.length > 0 ? [...new Set(steps)].sort() : undefined,
  };
}

const NAME = /`[^`]*`|\|[\w']+\||"[^"]*"/g;
const NAMES = new RegExp(`((?:${NAME.source})(?:(?:, | and | or )(?:${NAME.source}))*)`);

/**
 * Splits a fault into its fixed wording and the quoted names that it lists, each tagged with the position of its list.
 * Mentions such as `relu()` are dropped, so that operators can share an entry.
 */
function partsOf(fault: string): string[] {
  const pieces = fault.replace(/\w+\(\)/g, '').split(NAMES);
  const names = pieces.flatMap((piece, at) => (at % 2 ? (piece.match(NAME) ?? []).map((name) => at + name) : []));
  return [pieces.filter((_, at) => at % 2 === 0).join('…'), ...names];
}

/** Whether two excerpts have the same words. Added spaces may have pushed the end of `excerpt` past the cut. */
const startsAlike = (excerpt: string, other: string): boolean =>
  excerpt.length === EXCERPT_LENGTH
    ? unspaced(other).startsWith(unspaced(excerpt))
    : unspaced(other) === unspaced(excerpt);

const isSubset = (part: readonly string[], whole: readonly string[]): boolean => without(part, whole).length === 0;

/** Matches an entry from release 0.1.0, which has only source text and a message that may have been reworded since. */
function isEarlierEntryOf(entry: BaselineEntry, now: BaselineEntry, finding: Finding): boolean {
  const { span, excerpt = span, callText } = finding;
  const wordsIn = (text: string): string[] => text.match(/\w+/g) ?? [];
  if (![now.text, cut(textOf(asSaved(excerpt)))].map(unspaced).includes(unspaced(entry.text))) {
    // The same message counts as the same fault in a reworded step. If the old text is still in the file, though, this
    // finding is about another step.
    return entry.message === now.message && !onOneLine(asSaved(span).file.text).includes(entry.text);
  }
  // A message about one call doesn't list every faulty value, so its names are not compared.
  const names = callText ? [] : wordsIn(now.fault?.replace(' or higher', '').match(NAME)?.join() ?? '');
  const wasSought = (name: string): boolean => name !== 'higher' && !(Number(name) > EARLIER_MAX_RANK);
  return isSubset(names.filter(wasSought), wordsIn(entry.message));
}

/**
 * Tells whether a finding is the fault that an entry records, or a part of that fault. The caller has already matched
 * the rule and the operand. `now` is the entry that the finding would get today.
 */
export function isEntryOf(entry: BaselineEntry, now: BaselineEntry, finding: Finding): boolean {
  if (entry.fault === undefined) return isEarlierEntryOf(entry, now, finding);
  // The source text need not match if an operand identifies the row, or if the text was truncated and so is a whole
  // table or algorithm. In both cases, unrelated edits can change the text.
  const isPlaced =
    now.operand !== undefined ||
    [entry, now].every(({ text }) => text.length === EXCERPT_LENGTH) ||
    startsAlike(entry.text, now.text) ||
    startsAlike(now.text, entry.text);
  const stepsOf = ({ steps = [] }: BaselineEntry): string[] => steps.map(unspaced);
  return isPlaced && isSubset(stepsOf(now), stepsOf(entry)) && isSubset(partsOf(now.fault ?? ''), partsOf(entry.fault));
}
