import { lineAround, type Span, textOf } from '../../base/source.js';
import type { Algorithm } from '../../model/specification.js';

/** Removes the common indentation, and the empty lines at both ends. */
function dedented(text: string): string {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trimEnd());
  const indent = lines.reduce((least, line) => (line ? Math.min(least, line.search(/\S/)) : least), Infinity);
  const shifted = lines.map((line) => line.slice(indent));
  return shifted.join('\n').replace(/^\n+|\n+$/g, '');
}

/** Replaces Bikeshed's links, variables and tags with the text that a reader of the published document sees. */
function withoutMarkup(prose: string): string {
  const shown = (link: string): string => link.replace(/^.*\|/, '').replace(/!!.*/, '').replace(/^.*\//, '');
  const power = (_: string, simple?: string, compound?: string): string => `^${simple ?? `(${compound})`}`;
  return prose
    .replace(/<sup>(?:(\|?\w+\|?)|(.*?))<\/sup>/g, power)
    .replace(/<\/?[a-z][^<>]*>/g, '')
    .replace(/\[=([^=\n]+)=\]|\{\{([^{}\n]+)\}\}/g, (_, term?: string, idl?: string) => shown(term ?? idl ?? ''))
    .replace(/\|([\w ]+)\||\[([^[\]\n]+)\]\(#[^()\s]*\)|(?<!\S)\*(\w[^*\n]*)\*(?!\w)/g, '$1$2$3')
    .replace(/&(lt|gt|amp|quot);/g, (_, name: 'lt') => ({ lt: '<', gt: '>', amp: '&', quot: '"' })[name])
    .replace(/\n\s*\n/g, '\n');
}

/** Numbers the steps of each nested list, as authors write `1.` for every step and let Bikeshed count. */
function renumbered(prose: string): string {
  const open: { indent: number; count: number }[] = [];
  return prose.replace(/^( *)\d+\./gm, (_, spaces: string) => {
    while ((open.at(-1)?.indent ?? 0) > spaces.length + 1) open.pop();
    let list = open.at(-1);
    if (!list || list.indent < spaces.length - 1) {
      list = { indent: spaces.length, count: 0 };
      open.push(list);
    }
    return `${spaces}${++list.count}.`;
  });
}

export function stepsText(span: Span, form: Algorithm['form']): string {
  // The span may start in mid-line, so its column counts as its first line's indent.
  const source = dedented(' '.repeat(span.start - lineAround(span).start) + textOf(span));
  if (form === 'yaml') return source;
  // The sentence that introduces the steps is dropped, as the page's heading already names the algorithm.
  return renumbered(dedented(withoutMarkup(source).replace(/^.*?\n(?= *\d+\.)/s, '')));
}
