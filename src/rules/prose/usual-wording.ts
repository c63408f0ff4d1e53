// A fix writes as the document does elsewhere.
import { mostCommon } from '../../base/collections.js';
import type { SourceFile } from '../../base/source.js';

export function usualWording({ text }: SourceFile, pattern: RegExp): string | undefined {
  return mostCommon(text.match(pattern) ?? []);
}

/** The link to a term of one word, or the bare word if the document never links it. */
export function usualLink(file: SourceFile, term: string): string {
  return usualWording(file, new RegExp(`\\[=[\\w/]*\\b${term}=\\]`, 'g')) ?? term;
}
