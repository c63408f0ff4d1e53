import type { PhrasingContent, Root } from 'mdast';

type Point = NonNullable<Root['position']>['start'];

/** One line that starts with a letter, and has no mark of Markdown's but names in single backticks. */
const PLAIN_LINE = /^[A-Za-z](?:[A-Za-z\d ,.;:'"()/+=?-]|`\w+`(?!`))*(?<! )\n?$/;

/**
 * What the pipeline would make of a plain line. Most descriptions are one, and the pipeline's cost for each text
 * would otherwise be a large part of a check.
 */
export function parsePlainLine(text: string): Root | undefined {
  if (!PLAIN_LINE.test(text)) return undefined;
  const line = text.trimEnd();
  const point = (offset: number): Point => ({ line: 1, column: offset + 1, offset });
  const children = [...line.matchAll(/`(\w+)`|[^`]+/g)].map(({ 0: piece, 1: name, index }): PhrasingContent => {
    const position = { start: point(index), end: point(index + piece.length) };
    return name === undefined
      ? { type: 'text', value: piece, position }
      : { type: 'inlineCode', value: name, position };
  });
  const position = { start: point(0), end: point(line.length) };
  return { type: 'root', children: [{ type: 'paragraph', children, position }] };
}
