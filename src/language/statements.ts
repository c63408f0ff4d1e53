import type { LocatedText } from '../base/source.js';
import type { Problems } from '../findings/finding.js';
import { parseSyntax, type Statement } from './syntax.js';

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|#.*/g;
const STARTS = /^\s*(?:let|require|return)\b/;
const CONTINUES = /^\s*(?:then|else|and|or)\b/;

function slice({ text, spanOf }: LocatedText, start: number, end: number): LocatedText {
  return { text: text.slice(start, end), spanOf: (from, to) => spanOf(start + from, start + to) };
}

/** Splits the text into statements. Each is parsed separately, so that one syntax error does not hide the next. */
function split(source: LocatedText): LocatedText[] {
  const ranges: { start: number; end: number }[] = [];
  let open = 0;
  for (const { 0: line, index } of source.text.matchAll(/[^\r\n]+/g)) {
    const code = line.replace(STRING_OR_COMMENT, (found) => (found.startsWith('#') ? '' : '_'.repeat(found.length)));
    if (code.trim() === '') continue;
    const last = ranges.at(-1);
    const end = index + code.trimEnd().length;
    if (last && (open > 0 ? !STARTS.test(code) : CONTINUES.test(code))) last.end = end;
    else {
      ranges.push({ start: index + code.length - code.trimStart().length, end });
      open = 0;
    }
    for (const [bracket] of code.matchAll(/[()[\]]/g)) open += '(['.includes(bracket) ? 1 : -1;
  }
  return ranges.map(({ start, end }) => slice(source, start, end));
}

/**
 * Builds a placeholder for a statement with a syntax error. It declares the names that the statement seems to set, so
 * that their uses are not reported too.
 */
function remains({ text, spanOf }: LocatedText): Statement {
  const span = spanOf(0, text.length);
  const target = /^(?:\w+\s)?([\w\s,[\]]*)=(?!=)/.exec(text)?.[1] ?? /^let\s+(\w+)/.exec(text)?.[1] ?? '';
  const names = (target.match(/\w+/g) ?? []).map((name) => ({ text: name, span }));
  return { kind: 'unpack', names, span };
}

export function parseStatements(source: LocatedText, problems: Problems): Statement[] {
  return split(source).map((text) => parseSyntax('Statement', text, 'step-syntax', problems) ?? remains(text));
}
