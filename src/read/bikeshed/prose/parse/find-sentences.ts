// Finds the terms that one sentence defines, with no steps.
import { type SourceFile, spanAt } from '../../../../base/source.js';
import { tagAt } from '../../markup/html.js';
import { type Definition, DFN, linkingOf } from './find-definitions.js';

const MAX_LENGTH = 3000;
const PARAGRAPH_END = /<\/(?:p|div|details|dd|li)>|\n[ \t]*\r?\n|\n[ \t]*:\s|<dfn\b/;
/** This matches the words before a defined term: "An X", "An X's", "An X |x| is", "The" or "A". */
const LEAD_IN =
  /(?:^|[\s>])((?:An?|The)\s+(?:(?:\{\{\w+\}\}|\[=[^=]+=\]|\w+)(?:['’]s)?\s+(?:\|\w+\|(?:['’]s)?\s+)?(?:is\s+)?)?)$/;
/** This matches the words after the term in "The rank of an X |x|". */
const OWNER = /^\s+of\s+an?\s+\S+\s+\|\w+\|/;
/** A `<dfn>` with one of these attributes only describes something that the WebIDL declares, so steps cannot run it. */
const DESCRIBED = /\b(?:attribute|method|constructor|typedef|dict-member|argument|enum-value)\b/;
const LISTED = /(?:<\/dfn>[\s,]*(?:and)?|\n[ \t]*\r?\n)\s*$/;

function formOf(leadIn: string, rest: string): Definition['form'] {
  if (
    /^An?\s+$/.test(leadIn) &&
    /^\s+is\s+(?:either\s+)?(?:an?|any)\s+(?:[\w-]+\s+)?(?:integer|whole number)\b/.test(rest)
  ) {
    return 'range';
  }
  return /^An?\s+\S/.test(leadIn) && /^\s+(?:if|when)\s/.test(rest) ? 'state' : 'sentence';
}

/** `taken` are the definitions that `findDefinitions` found in the same text, and they are skipped here. */
export function findSentences(file: SourceFile, text: string, taken: readonly Definition[]): Definition[] {
  const starts = new Set(taken.map(({ span }) => span.start));
  return [...text.matchAll(DFN)].flatMap(({ 0: whole, 1: content = '', index }): Definition[] => {
    const { attributes } = tagAt(whole, 0);
    const before = text.slice(Math.max(0, index - 100), index);
    if (
      starts.has(index) ||
      DESCRIBED.test([...attributes.keys(), attributes.get('dfn-type')].join(' ')) ||
      /(?:\n[ \t]*[-:*]|<dt>)\s*$/.test(before)
    )
      return [];
    const end = index + whole.length;
    const window = text.slice(end, end + MAX_LENGTH);
    const rest = window.slice(0, PARAGRAPH_END.exec(window)?.index);
    // A bare list of terms names them, and says nothing of what they mean.
    if (/^[\s,.;]*(?:and\s*)?$/.test(rest) && LISTED.test(before)) return [];
    const leadIn = LEAD_IN.exec(before)?.[1] ?? '';
    return [
      {
        form: formOf(leadIn, rest),
        ...linkingOf(content.trim(), attributes),
        span: spanAt(file, index, end),
        header: spanAt(file, index - leadIn.length, end + (OWNER.exec(rest)?.[0].length ?? 0)),
        body: spanAt(file, end, end + rest.length),
        inline: true,
      },
    ];
  });
}
