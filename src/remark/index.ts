import type { ElementContent } from 'hast';
import { fromHtml } from 'hast-util-from-html';
import type { Code, Paragraph, Parents, Root, RootContent } from 'mdast';
import { visit } from 'unist-util-visit';
import type { MessageOptions, VFile } from 'vfile';
import { UsageError } from '../base/errors.js';
import { PARTS, type RenderPart, type WithUrls } from '../base/public-data.js';
import { placeOf } from '../base/source.js';
import { counted, didYouMean } from '../base/wording.js';
import { type Finding, FindingError } from '../findings/finding.js';
import { checkSource } from '../host/check-source.js';
import { FileError } from '../host/files.js';
import { DEFAULT_SOURCE } from '../host/load-source.js';
import { loadTemplates } from '../host/load-templates.js';
import { checkedOptions } from '../host/options.js';
import { stopsWriting } from '../model/report.js';
import type { Specification } from '../model/specification.js';
import type { Table } from '../model/table.js';
import { writerFor } from '../render/render-files.js';
import { Workspace } from '../workspace/workspace.js';

/** Relative paths are resolved against the working directory. */
export interface Options {
  /** A definitions folder or a Bikeshed document. The default is `spec`. */
  readonly spec?: string;
  /** A baseline, whose findings don't count. */
  readonly baseline?: string;
  /** A folder of templates that replace the default ones. */
  readonly templates?: string;
  /** Whether to check the spelling of descriptions. */
  readonly spelling?: boolean;
}

/** All pages share this workspace, so a source is checked again only after an edit, as under a development server. */
const workspace = new Workspace();

function originOf({ position }: Code, ruleId: string): MessageOptions {
  return { place: position, ruleId, source: 'optable' };
}

/** A vfile message is positioned in the Markdown page, so its text starts with the finding's own position. */
function reasonFor({ span, rule, message, callText }: Finding): string {
  const { file, line, column } = placeOf(span);
  return `${file}:${line}:${column} ${rule}: ${message}${callText ? ` Call: ${callText}` : ''}`;
}

/** Throws the first error. Site generators show only the thrown error, so its message says how many more there are. */
function failOn(file: VFile, errors: readonly Finding[], request: Code): void {
  const [first, ...others] = errors;
  if (!first) return;
  for (const error of others) file.message(reasonFor(error), originOf(request, error.rule)).fatal = true;
  const more = others.length > 0 ? `\nTo see ${counted(others.length, 'more error')}, run \`optable check\`.` : '';
  file.fail(reasonFor(first) + more, originOf(request, first.rule));
}

/** Finds a table by its id or by the name of an operator. @throws UsageError */
function tableNamed({ tables }: Specification, name: string): Table {
  const table = tables.findLast(({ id, ops }) => id === name || ops.includes(name));
  if (table) return table;
  const names = [...tables.flatMap(({ id, ops }) => [id, ...ops]), ...PARTS];
  throw new UsageError(`There is no operator \`${name}\` with a table, and no such part.${didYouMean(name, names)}`);
}

/**
 * Builds a node that works with both back ends. remark-rehype uses the elements in `data`, so a site need not allow raw
 * HTML. remark-stringify ignores `data`, and writes the HTML child.
 */
function tableNode(html: string, { position }: Code): Paragraph {
  const tree = fromHtml(html, { fragment: true });
  // Positions are removed, as they refer to the template's output and not to the page.
  visit(tree, (node) => {
    delete node.position;
  });
  const data = { hName: 'div', hProperties: { className: ['optable'] }, hChildren: tree.children as ElementContent[] };
  return { type: 'paragraph', data, position, children: [{ type: 'html', value: html }] };
}

/** Splits a block's words into parts and names. An empty block may name an operator such as `table` after its language. */
function wordsOf({ meta, value }: Code, { operators }: Specification): { parts: RenderPart[]; names: string[] } {
  const wordsIn = (text: string): string[] => text.match(/[^\s,]+/g) ?? [];
  const [head, body] = [wordsIn(meta ?? ''), wordsIn(value)];
  const isPart = (word: string): word is RenderPart =>
    PARTS.some((part) => part === word) && (body.length > 0 || !operators.has(word));
  const parts = [...new Set(head.filter(isPart))];
  return { parts: parts.length > 0 ? parts : ['table'], names: [...head.filter((word) => !isPart(word)), ...body] };
}

/**
 * Replaces each `optable` code block by the tables, or other parts, of the operators that it names.
 * Warnings become messages on the file, and an error in the definitions is thrown as a fatal one.
 */
export default function remarkOptable(
  options?: WithUrls<Options, 'spec' | 'baseline' | 'templates'> | null,
): (tree: Root, file: VFile) => Promise<undefined> {
  const kinds = { spec: 'path', baseline: 'path', templates: 'path', spelling: 'flag' } as const;
  const { spec: source = DEFAULT_SOURCE, templates, ...settings } = checkedOptions<Options>(options ?? {}, kinds);

  return async (tree, file) => {
    const requests: [Code, Parents][] = [];
    visit(tree, 'code', (node, _, parent) => {
      if (node.lang === 'optable' && parent) requests.push([node, parent]);
    });
    // An error in the input becomes a fatal message at the code block that is being replaced.
    let current = requests[0]?.[0];
    if (!current) return;
    try {
      const { spec, findings } = await checkSource(source, { ...settings, workspace });
      const errors = findings.filter((finding) => stopsWriting(spec, finding));
      failOn(file, errors, current);
      const { fragment } = writerFor('html', { spec, templates: loadTemplates(templates) });
      const unreported = new Set(findings);
      const written = new Set<string>();

      for (const [request, parent] of requests) {
        current = request;
        const { parts, names } = wordsOf(request, spec);
        if (names.length === 0) throw new UsageError('This block names no operator. Write one to a line inside it.');
        // Several operators may share one table, which is shown only once.
        const tables = [...new Set(names.map((name) => tableNamed(spec, name)))];
        const texts = tables.flatMap((table) => parts.map((part) => fragment(part, table).trimEnd()));
        const nodes = texts.map((text) => {
          // An id must be unique on a page, so only the first copy of a fragment has its ids.
          const isCopy = written.has(text);
          written.add(text);
          return tableNode(isCopy ? text.replace(/(<[^<>]*) id="[^"]*"/g, '$1') : text, request);
        });
        const siblings: RootContent[] = parent.children;
        siblings.splice(siblings.indexOf(request), 1, ...nodes);

        const shown = tables.flatMap(({ ops }) => ops);
        for (const finding of unreported) {
          if (finding.ops.length > 0 && !finding.ops.some((op) => shown.includes(op))) continue;
          file.message(reasonFor(finding), originOf(request, finding.rule));
          unreported.delete(finding);
        }
      }
    } catch (error) {
      if (error instanceof FindingError) failOn(file, [error.finding], current);
      if (!(error instanceof FileError || error instanceof UsageError)) throw error;
      file.fail(error.message, originOf(current, error instanceof FileError ? 'file' : 'unknown-name'));
    }
  };
}
