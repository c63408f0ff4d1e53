// A writer reads its result before it writes it, and refuses if that lacks a person's text or doesn't load.
import { groupBy } from '../base/collections.js';
import { excerptOf, lineAround, type SourceFile, type Span, spanAt, textOf, wordIn } from '../base/source.js';
import { type Finding, newFinding } from '../findings/finding.js';
import { readDefinitions } from '../workspace/definitions.js';

export interface OwnText {
  readonly span: Span;
  /** What it says, where that may be written in several ways. */
  readonly text?: string;
}

const keyOf = ({ span, text = textOf(span) }: OwnText): string => text.replace(/\s+/g, ' ').trim();

/** Those of `before` that `after` lacks. A text that stood twice must do so again. */
export function lostTexts(before: readonly OwnText[], after: readonly OwnText[]): Span[] {
  const left = groupBy(after, keyOf);
  return before.filter((each) => !left.get(keyOf(each))?.pop()).map(({ span }) => span);
}

export function wouldLose(span: Span, advice: string): Finding {
  return newFinding('not-written', span, `There is no place left for “${excerptOf(span).trim()}”. ${advice}`);
}

/** What would keep a definitions folder from loading. It is placed in `saved`, the files as they are now, if it can be. */
export function readBack(
  config: SourceFile,
  files: readonly SourceFile[],
  saved: readonly SourceFile[] = [],
): Finding[] {
  const failures = readDefinitions(config, files).findings.filter(({ loadFailure }) => loadFailure);
  return failures.map(({ span, message }) => {
    const file = saved.find(({ path }) => path === span.file.path);
    const line = lineAround(span);
    const place = file ? wordIn(spanAt(file, 0, file.text.length), textOf(line).trim()) : span;
    return newFinding('not-written', place, `The result would not load, at “${excerptOf(line).trim()}”: ${message}`);
  });
}
