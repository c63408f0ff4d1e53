// What a baseline records of a finding, and whether a later finding is the same fault.
import { asSaved, textOf, withoutComments } from '../base/source.js';
import { type Finding, faultOf } from '../findings/finding.js';
import { stepsAround } from './step-text.js';

const EXCERPT_LENGTH = 120;
/** Earlier releases named every refused rank up to this one, and only some above. */
const EARLIER_MAX_RANK = 4;

/** A known finding. It holds no path and no line, so it survives moves. */
export interface BaselineEntry {
  readonly rule: string;
  readonly ops: readonly string[];
  readonly operand?: string;
  /** The start of the source text that the finding points at. */
  readonly text: string;
  readonly message: string;
  /** What is wrong. An entry of an earlier release has neither this nor what follows. */
  readonly fault?: string;
  /** The words of each step that takes part in the fault. */
  readonly steps?: readonly string[];
  /** The operators that share the faulty table or step, and do not have the fault. */
  readonly spared?: readonly string[];
}

const onOneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
const withoutNotes = (text: string): string => onOneLine(withoutComments(text));

export function entryOf(finding: Finding): BaselineEntry {
  const { rule, ops, operand, span, excerpt = span, message, sites = [], callText } = finding;
  // The conditions over a step decide which calls it breaks, but a slip in its words is the same under any.
  const steps = [span, ...sites].flatMap((site) => stepsAround(site).slice(0, callText ? undefined : 1));
  return {
    rule,
    ops: [...ops].sort(),
    operand,
    text: onOneLine(textOf(asSaved(excerpt))).slice(0, EXCERPT_LENGTH),
    message,
    fault: faultOf(finding),
    steps: steps.length > 0 ? [...new Set(steps)].sort() : undefined,
  };
}

const NAME = /`[^`]*`|\|[\w']+\||"[^"]*"/g;
const NAMES = new RegExp(`((?:${NAME.source})(?:(?:, | and | or )(?:${NAME.source}))*)`);

/** The wording of a fault, and each name that it lists, with its list's number. Which `operator()` it names is left out. */
function partsOf(fault: string): string[] {
  const pieces = fault.replace(/\w+\(\)/g, '').split(NAMES);
  const names = pieces.flatMap((piece, at) => (at % 2 ? (piece.match(NAME) ?? []).map((name) => at + name) : []));
  return [pieces.filter((_, at) => at % 2 === 0).join('…'), ...names];
}

const isSubset = (part: readonly string[], whole: readonly string[]): boolean =>
  part.every((item) => whole.includes(item));

/** Such an entry has only its text and its message to go by, and the message may since have been reworded. */
function isEarlierEntryOf(entry: BaselineEntry, now: BaselineEntry, { span, callText }: Finding): boolean {
  const wordsIn = (text: string): string[] => text.match(/\w+/g) ?? [];
  if (entry.text !== now.text) {
    // The step was reworded, unless its old words are still there and the fault is in another.
    return entry.message === now.message && !onOneLine(asSaved(span).file.text).includes(entry.text);
  }
  // A message with a call tells of that call alone.
  const names = callText ? [] : wordsIn(now.fault?.replace(' or higher', '').match(NAME)?.join() ?? '');
  const wasSought = (name: string): boolean => name !== 'higher' && !(Number(name) > EARLIER_MAX_RANK);
  return isSubset(names.filter(wasSought), wordsIn(entry.message));
}

/** Whether a finding of the entry's rule and operand is its fault, or a part of it. `now` is the finding's own entry. */
export function isEntryOf(entry: BaselineEntry, now: BaselineEntry, finding: Finding): boolean {
  if (entry.fault === undefined) return isEarlierEntryOf(entry, now, finding);
  // An operand names its row, and a text that was cut is a whole table or algorithm. Either holds more than the fault.
  const isPlaced =
    now.operand !== undefined ||
    [entry, now].every(({ text }) => text.length === EXCERPT_LENGTH) ||
    withoutNotes(entry.text) === withoutNotes(now.text);
  return (
    isPlaced && isSubset(now.steps ?? [], entry.steps ?? []) && isSubset(partsOf(now.fault ?? ''), partsOf(entry.fault))
  );
}
