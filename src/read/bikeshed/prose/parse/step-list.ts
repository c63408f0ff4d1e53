import type { RootContent } from 'mdast';
import type { SourceFile, Span } from '../../../../base/source.js';
import { parseMarkdown } from '../../../markdown/pipeline.js';

/** A numbered step, or the term (`: x`) or description (`:: y`) of a switch's case. */
export interface Item {
  /** `lost` is text that has no clear place among the steps, and `excess` stands for steps past the limits. */
  readonly role: 'step' | 'term' | 'description' | 'lost' | 'excess';
  readonly span: Span;
  readonly children: readonly Item[];
}

interface Line {
  readonly role?: Item['role'];
  readonly indent: number;
  /** The text after the marker. */
  readonly start: number;
  readonly end: number;
}

export const MAX_LINES = 2000;
export const MAX_DEPTH = 20;
const TAB_WIDTH = 4;

const MARKER = /^(?:(\d{1,9}[.)]|[-*+])(?:\s+|$)|(::(?:\s+|$)|<dd>\s*)|(:\s+|<dt>\s*))/;
const STRUCTURE = /^(?:<\/?(?:dl|summary|details|div|section|p)\b[^<>]*>\s*|<\/d[dt]>\s*)+$/;
const NOTE = /^(?:note|issue(?:\([^)]*\))?|advisement|example)[:,]/i;

/** Undefined stands for a blank line. */
function linesOf(text: string, { start, end }: Span): (Line | undefined)[] {
  let inNote = false;
  return Array.from(text.slice(start, end).matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g), ({ 1: line = '', index }) => {
    const content = line.trim();
    const [marker = '', step, description, term] = MARKER.exec(content) ?? [];
    const blank = content === '' || STRUCTURE.test(content);
    inNote = !blank && !marker && (inNote || NOTE.test(content));
    if (blank || inNote) return undefined;
    const margin = line.slice(0, line.length - line.trimStart().length);
    const offset = start + index + margin.length;
    return {
      role: (step && 'step') || (description && 'description') || (term && 'term') || undefined,
      indent: margin.replaceAll('\t', ' '.repeat(TAB_WIDTH)).length,
      start: offset + marker.length,
      end: offset + content.length,
    };
  });
}

/**
 * The lines' structure as CommonMark, with a placeholder for each sentence: those are read from the source.
 * Bikeshed has no indented code, so a margin grows by at most one level from line to line.
 */
function skeletonOf(lines: readonly (Line | undefined)[]): string[] {
  const open: { indent: number; margin: number }[] = [];
  return lines.map((line) => {
    if (!line) return '';
    const parent = open.findLast(({ indent }) => indent <= line.indent);
    const margin = parent ? parent.margin + Math.min(line.indent - parent.indent, TAB_WIDTH) : 0;
    if (line.role) {
      while ((open.at(-1)?.indent ?? -1) >= line.indent) open.pop();
      open.push({ indent: line.indent, margin });
    }
    return ' '.repeat(margin) + (line.role ? '- x' : 'x');
  });
}

/** One line of a skeleton. It stands for a run of steps at one margin, of which only the last can have substeps. */
interface Run {
  readonly skeleton: string;
  readonly lines: Line[];
}

/** Splits before each outermost step, where CommonMark closes everything that is open. */
function blocksOf(lines: readonly (Line | undefined)[], skeleton: readonly string[]): Run[][] {
  const blocks: Run[][] = [[]];
  for (const [index, text] of skeleton.entries()) {
    const line = lines[index];
    const last = blocks.at(-1)?.at(-1);
    if (line?.role && last?.skeleton === text) last.lines.push(line);
    else if (text.startsWith('-')) blocks.push([{ skeleton: text, lines: line ? [line] : [] }]);
    else blocks.at(-1)?.push({ skeleton: text, lines: line ? [line] : [] });
  }
  return blocks;
}

function itemsOf(nodes: readonly RootContent[], runs: readonly Run[], file: SourceFile): Item[] {
  return nodes.flatMap((node): Item[] => {
    if (node.type === 'list') return itemsOf(node.children, runs, file);
    const [own = node, ...rest] = node.type === 'listItem' ? node.children : [];
    const [first, ...continued] = runs.slice((own.position?.start.line ?? 1) - 1, own.position?.end.line);
    return (first?.lines ?? []).map(({ role = 'lost', start, end }, index, { length }) => {
      if (index < length - 1) return { role, span: { file, start, end }, children: [] };
      const span = { file, start, end: continued.at(-1)?.lines.at(-1)?.end ?? end };
      return { role, span, children: itemsOf(rest, runs, file) };
    });
  });
}

function countSteps(items: readonly Item[]): number {
  return items.reduce((count, { role, children }) => count + Number(role !== 'lost') + countSteps(children), 0);
}

/** Reads lists of steps. One serves a document, whose blocks have only a few dozen different structures. */
export class StepLists {
  private readonly trees = new Map<string, readonly RootContent[]>();

  constructor(private readonly text: string) {}

  read(body: Span): Item[] {
    const all = linesOf(this.text, body);
    const lines = all.filter((line, index) => line ?? all[index - 1]);
    const first = lines[0];
    if (!first) return [];
    const refused = (role: Item['role']): Item[] => [{ role, span: { ...body, start: first.start }, children: [] }];
    if (lines.length > MAX_LINES) return refused('excess');
    const skeleton = skeletonOf(lines);
    if (skeleton.some((line) => line.search(/\S/) > MAX_DEPTH * TAB_WIDTH)) return refused('excess');
    const items = blocksOf(lines, skeleton).flatMap((runs) =>
      itemsOf(
        this.parse(
          runs
            .map((run) => run.skeleton)
            .join('\n')
            .trimEnd(),
        ),
        runs,
        body.file,
      ),
    );
    // A step that Markdown took for running text would otherwise vanish.
    return countSteps(items) === lines.filter((line) => line?.role).length
      ? this.withoutSequel(items)
      : refused('lost');
  }

  private parse(skeleton: string): readonly RootContent[] {
    const tree = this.trees.get(skeleton) ?? parseMarkdown(skeleton).children;
    this.trees.set(skeleton, tree);
    return tree;
  }

  /** Text after the closing "Return" is no longer the algorithm's. */
  private withoutSequel(items: Item[]): Item[] {
    const returns = (item?: Item): boolean =>
      item !== undefined && /^return\b/i.test(this.text.slice(item.span.start, item.span.end));
    const end = items.findIndex(({ role }, index) => role === 'lost' && returns(items[index - 1]));
    return end < 0 ? items : items.slice(0, end);
  }
}
