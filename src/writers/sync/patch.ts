import { diffArrays, FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk } from 'diff';
import { type Edit, type SourceFile, splice } from '../../base/source.js';

const CONTEXT = 3;

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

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
  const hunks: StructuredPatchHunk[] = [];
  let hunk: StructuredPatchHunk | undefined;
  let [oldStart, newStart] = [1, 1];
  for (const [index, line] of lines.entries()) {
    const near = lines.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1);
    const [inOld, inNew] = [Number(line[0] !== '+'), Number(line[0] !== '-')];
    if (near.every((each) => each[0] === ' ')) hunk = undefined;
    else {
      hunk ??= { oldStart, newStart, oldLines: 0, newLines: 0, lines: [] };
      if (hunk !== hunks.at(-1)) hunks.push(hunk);
      hunk.lines.push(...(line.endsWith('\n') ? [line.slice(0, -1)] : [line, '\\ No newline at end of file']));
      hunk.oldLines += inOld;
      hunk.newLines += inNew;
    }
    oldStart += inOld;
    newStart += inNew;
  }
  const names = { oldFileName: file.path, newFileName: file.path, oldHeader: undefined, newHeader: undefined };
  return formatPatch({ ...names, hunks }, FILE_HEADERS_ONLY);
}
