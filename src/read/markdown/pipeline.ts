import type { Root } from 'mdast';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

/** The one pipeline. Writers extend it in their own modules, so that checking loads only the parser. */
export const pipeline = unified().use(remarkParse).freeze();

/** Parses CommonMark. Every node has a `position` with offsets into `text`. */
export function parseMarkdown(text: string): Root {
  return pipeline.parse(text);
}
