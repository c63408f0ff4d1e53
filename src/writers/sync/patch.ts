import { diffArrays, FILE_HEADERS_ONLY, formatPatch } from 'diff';
import { type Edit, type SourceFile, splice } from '../../base/source.js';

/** In the signs of a diff's lines, matches changes that are close together, with three lines of context. */
const HUNK = / {0,3}[+-](?: {0,6}[+-])* {0,3}/g;

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
const printed = (line: string): string[] =>
  line.endsWith('\n') ? [line.slice(0, -1)] : [line, '\\ No newline at end of file'];

/** Prefixes each line with `+`, `-` or a space. Only edited lines are diffed, as the whole file takes quadratic time. */
function signedLines({ text }: SourceFile, replacements: readonly Edit[]): string[] {
  const regions: { start: number; end: number; inside: Edit[] }[] = [];
  for (const replacement of replacements) {
    const start = text.lastIndexOf('\n', replacement.span.start) + 1;
    const end = text.indexOf('\n', replacement.span.end) + 1 || text.length;
    const last = regions.at(-1);
    if (last && start < last.end) Object.assign(last, { end, inside: [...last.inside, replacement] });
    else regions.push({ start, end, inside: [replacement] });
  }
  const kept = (start: number, end?: number): string[] => linesOf(text.slice(start, end)).map((line) => ` ${line}`);
  const signed = regions.flatMap(({ start, end, inside }, index) => [
    ...kept(regions[index - 1]?.end ?? 0, start),
    ...diffArrays(linesOf(text.slice(start, end)), linesOf(splice(text, inside, start, end))).flatMap(
      ({ added, removed, value }) => value.map((line) => `${(added && '+') || (removed && '-') || ' '}${line}`),
    ),
  ]);
  return [...signed, ...kept(regions.at(-1)?.end ?? 0)];
}

/** Prints the edits in the format of `diff -u`, so that `patch -p0` can apply them. */
export function unifiedDiff(file: SourceFile, replacements: readonly Edit[]): string {
  const lines = signedLines(file, replacements);
  const signs = lines.map((line) => line[0]).join('');
  const hunks = [...signs.matchAll(HUNK)].map(({ 0: own, index }) => {
    const count = (part: string, other: string): number => part.replaceAll(other, '').length;
    const [oldStart, newStart] = [count(signs.slice(0, index), '+') + 1, count(signs.slice(0, index), '-') + 1];
    const shown = lines.slice(index, index + own.length).flatMap(printed);
    return { oldStart, newStart, oldLines: count(own, '+'), newLines: count(own, '-'), lines: shown };
  });
  const names = { oldFileName: file.path, newFileName: file.path, oldHeader: undefined, newHeader: undefined };
  return formatPatch({ ...names, hunks }, FILE_HEADERS_ONLY);
}
