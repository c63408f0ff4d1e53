import type { Nodes, Parents, Root, RootContent, Text } from 'mdast';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { cached } from '../../base/cache.js';
import type { LocatedText, Span } from '../../base/source.js';

/** A range of offsets in a description's text. */
export type Range = Pick<Span, 'start' | 'end'>;

export interface Description {
  /** The sanitized tree. Raw HTML and unsafe links have become text, and reference links have become inline links. */
  readonly tree: Root;
  /** The ranges in which an `optable-ignore` comment turns a rule off. */
  readonly silenced: readonly (Range & { readonly rule: string })[];
  /** Links that were left as text, because following them could run a script. */
  readonly refusedLinks: readonly Range[];
  /** The text is too long or too deeply nested, so `tree` holds it as plain text. */
  readonly tooLarge: boolean;
}

export const MAX_DESCRIPTION_LENGTH = 20_000;
export const MAX_DESCRIPTION_NESTING = 50;

const IGNORE_COMMENT = /^<!--\s*optable-ignore((?:[\s,]+doc-[a-z]+(?:-[a-z]+)*)+)\s*-->$/;

/** The base of every Markdown processor. The renderers extend it, so that checking loads only the parser. */
export const pipeline = unified().use(remarkParse).freeze();

// HTML blocks are off, as one would swallow the Markdown after it. `optable-ignore` comments parse as inline HTML.
const parser = pipeline().data('micromarkExtensions', [{ disable: { null: ['htmlFlow'] } }]);

export function rangeOf({ position }: Nodes): Range {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

/** Lists `node` and all its descendants in document order. */
export function nodesOf(node: Nodes, found: Nodes[] = []): Nodes[] {
  found.push(node);
  if ('children' in node) for (const child of node.children) nodesOf(child, found);
  return found;
}

const isBlank = (node: Nodes): boolean => node.type === 'text' && node.value.trim() === '';

function isTooDeep(node: Nodes, depth = 0): boolean {
  if (depth > MAX_DESCRIPTION_NESTING) return true;
  return 'children' in node && node.children.some((child) => isTooDeep(child, depth + 1));
}

/**
 * A link is safe if it is relative, http(s) or mailto. Browsers ignore spaces and control characters in a scheme such
 * as `javascript:`, so any text before a colon counts as a scheme.
 */
function isSafe(url: string): boolean {
  return /^(https?|mailto):/i.test(url) || !/^[^/?#]*:/.test(url);
}

function sanitize(tree: Root, source: string): Description {
  const silenced: (Range & { rule: string })[] = [];
  const refusedLinks: Range[] = [];
  const nodes = nodesOf(tree);
  const definitions = nodes.filter((node) => node.type === 'definition');
  const references = nodes.flatMap((node) => ('referenceType' in node ? node.identifier : []));

  const asText = (node: RootContent): Text => {
    const { start, end } = rangeOf(node);
    return { type: 'text', value: source.slice(start, end), position: node.position };
  };

  const replace = (node: RootContent, scope: Range): RootContent[] => {
    if (node.type === 'definition') {
      // Markdown parses `[N]: batch` as a link definition, so an unused one stays text unless its target looks like a
      // URL. An empty target or `#`, as in `[//]: # (remark)`, is the usual way to write a comment.
      const isHidden = !node.url || /[:/#]/.test(node.url) || references.includes(node.identifier);
      return isHidden ? [] : [{ type: 'paragraph', children: [asText(node)], position: node.position }];
    }
    if (node.type === 'html') {
      const rules = IGNORE_COMMENT.exec(node.value)?.[1]?.match(/[a-z-]+/g);
      for (const rule of rules ?? []) silenced.push({ ...scope, rule });
      return rules ? [] : [asText(node)];
    }
    if (node.type === 'linkReference' || node.type === 'imageReference') {
      const { url = '', title } = definitions.find(({ identifier }) => identifier === node.identifier) ?? {};
      const type = node.type === 'linkReference' ? 'link' : 'image';
      return replace({ ...node, type, url, title } as RootContent, scope);
    }
    if ('url' in node && !isSafe(node.url)) {
      refusedLinks.push(rangeOf(node));
      return [asText(node)];
    }
    if ('children' in node) sanitizeChildren(node, scope);
    return node.type === 'paragraph' && node.children.every(isBlank) ? [] : [node];
  };

  const sanitizeChildren = (parent: Parents, outer: Range): void => {
    const children: RootContent[] = parent.children;
    const sanitized = children.flatMap((child, index) => {
      if (child.type !== 'paragraph' && child.type !== 'heading') return replace(child, outer);
      // The `optable-ignore` comments in a paragraph of their own apply to the next block.
      const alone = child.children.every((each) => each.type === 'html' || isBlank(each));
      return replace(child, rangeOf((alone && children[index + 1]) || child));
    });
    // A removed comment leaves a space at the paragraph's edge.
    const [first, last] = parent.type === 'paragraph' ? [sanitized[0], sanitized.at(-1)] : [];
    if (first?.type === 'text') first.value = first.value.trimStart();
    if (last?.type === 'text') last.value = last.value.trimEnd();
    children.splice(0, children.length, ...sanitized);
  };

  sanitizeChildren(tree, rangeOf(tree));
  return { tree, silenced, refusedLinks, tooLarge: false };
}

function parse(source: string): Description {
  const tree = source.length <= MAX_DESCRIPTION_LENGTH ? parser.parse(source) : undefined;
  if (tree && !isTooDeep(tree)) return sanitize(tree, source);
  const plain: Root = { type: 'root', children: [{ type: 'paragraph', children: [{ type: 'text', value: source }] }] };
  return { tree: plain, silenced: [], refusedLinks: [], tooLarge: true };
}

const parsed = new WeakMap<LocatedText, Description>();

/** Parses a description. The rules and the renderers share the cached tree, so they must not change it. */
export function readDescription(text: LocatedText): Description {
  return cached(parsed, text, () => parse(text.text));
}
