import type { Heading, Link, Root, RootContent } from 'mdast';
import type { LocatedText } from '../../base/source.js';
import type { Specification } from '../../model/specification.js';
import { nodesOf, readDescription } from '../../read/markdown/description.js';
import { type LinkTarget, linkedName, linkTargets, withoutBrackets } from '../../read/markdown/link-targets.js';
import type { Marked, Markup } from '../engine.js';

/** Renders a description. `ownNames` are the names of its operator and arguments, which are not turned into links. */
export type ProseWriter = (text: LocatedText | undefined, ownNames?: ReadonlySet<string>) => Marked;

/** A description's headings start at this level, because the title, categories and operators use levels 1 to 3. */
const FIRST_HEADING = 4;

/** Without `anchorOf`, a reference to an operator or a term is only its text. */
export function proseWriter(spec: Specification, markup: Pick<Markup, 'prose'> & Partial<Markup>): ProseWriter {
  const targets = linkTargets(spec);
  const linkTo = (target: LinkTarget, children: Link['children']): RootContent[] =>
    markup.anchorOf ? [{ type: 'link', url: `#${markup.anchorOf(target)}`, children }] : children;

  return (text, ownNames) => {
    if (!text) return '';
    const { tree } = readDescription(text);
    const topDepth = Math.min(...nodesOf(tree).flatMap((node) => (node.type === 'heading' ? node.depth : [])));

    const resolve = (node: RootContent): RootContent[] => {
      if (node.type === 'inlineCode') {
        const name = withoutBrackets(node.value);
        return spec.operators.has(name) && !ownNames?.has(name) ? linkTo({ kind: 'operator', name }, [node]) : [node];
      }
      if (node.type === 'link') {
        const name = linkedName(node);
        if (name === undefined) return [node];
        const target = targets.find(name);
        return target ? linkTo(target, node.children) : node.children;
      }
      if (!('children' in node)) return [node];
      const copy = { ...node, children: node.children.flatMap(resolve) } as RootContent;
      if (copy.type === 'heading') copy.depth = Math.min(6, copy.depth - topDepth + FIRST_HEADING) as Heading['depth'];
      return [copy];
    };
    return markup.prose({ type: 'root', children: tree.children.flatMap(resolve) } satisfies Root);
  };
}
