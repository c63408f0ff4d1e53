import type { Code, Parents, Root, RootContent } from 'mdast';
import { visit } from 'unist-util-visit';
import type { VFile } from 'vfile';
import type { WithUrls } from '../base/public-data.js';
import { checkSource } from '../host/check-source.js';
import { DEFAULT_SOURCE } from '../host/load-source.js';
import { checkedOptions } from '../host/options.js';
import { stopsWriting } from '../model/report.js';
import { Workspace } from '../workspace/workspace.js';
import { failingAt, failOn, failOnEmpty, warn } from './messages.js';
import { embeddedTables, tableNode } from './tables.js';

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

/**
 * All pages share this workspace, so a source is checked once, and again only after an edit, as under a development
 * server.
 */
const workspace = new Workspace();

/**
 * Replaces each `optable` code block by the tables of the operators that it names.
 * Warnings become messages on the file, and an error in the definitions is thrown as a fatal one.
 */
export default function remarkOptable(
  options?: WithUrls<Options, 'spec' | 'baseline' | 'templates'> | null,
): (tree: Root, file: VFile) => Promise<undefined> {
  const {
    spec: source = DEFAULT_SOURCE,
    baseline,
    templates,
    spelling,
  } = checkedOptions<Options>(options ?? {}, { spec: 'path', baseline: 'path', templates: 'path', spelling: 'flag' });

  return async (tree, file) => {
    const requests: [Code, Parents][] = [];
    visit(tree, 'code', (node, _, parent) => {
      if (node.lang === 'optable' && parent) requests.push([node, parent]);
    });
    const first = requests[0]?.[0];
    if (!first) return;

    const { spec, findings } = await failingAt(file, first, () =>
      checkSource(source, { baseline, spelling }, workspace),
    );
    const errors = findings.filter((finding) => stopsWriting(spec, finding));
    failOn(file, errors, first);
    const tableOf = await failingAt(file, first, () => embeddedTables(spec, templates));
    const unreported = new Set(findings);

    for (const [request, parent] of requests) {
      const names = `${request.meta ?? ''} ${request.value}`.match(/[^\s,]+/g) ?? [];
      if (names.length === 0) failOnEmpty(file, request);
      const asked = await failingAt(file, request, () => names.map(tableOf));
      // Several operators may share one table, which is shown only once.
      const tables = [...new Map(asked.map((table) => [table.id, table])).values()];
      const siblings: RootContent[] = parent.children;
      siblings.splice(siblings.indexOf(request), 1, ...tables.map(({ html }) => tableNode(html, request)));

      const shown = tables.flatMap(({ ops }) => ops);
      for (const finding of unreported) {
        if (finding.ops.length > 0 && !finding.ops.some((op) => shown.includes(op))) continue;
        warn(file, finding, request);
        unreported.delete(finding);
      }
    }
  };
}
