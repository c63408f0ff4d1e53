// Changes one key of a YAML text in place. Printing the parsed document again would lose its author's layout.
import { isCollection, isMap, isPair, isScalar, type Pair, type ParsedNode, parseDocument, type YAMLMap } from 'yaml';
import { printYaml } from './yaml.js';

type Item = Pair<ParsedNode, ParsedNode | null>;
type Change = readonly [start: number, end: number, text: string];

/** Mappings are `Map`s, and all else is a leaf. */
export type Tree = ReadonlyMap<string, unknown>;

const nameOf = ({ key }: Item): string => (isScalar(key) ? String(key.source) : '');

/** Just past the last character of a value. A block's own range goes on over the comments and empty lines below it. */
function endOf(text: string, node: ParsedNode | Item): number {
  if (isPair(node)) return Math.max(text.indexOf(':', node.key.range[1]) + 1, node.value ? endOf(text, node.value) : 0);
  const last = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  return last ? endOf(text, last) : text.slice(0, node.range[1]).trimEnd().length;
}

const lineStart = (text: string, offset: number): number => text.lastIndexOf('\n', offset - 1) + 1;
const lineEnd = (text: string, offset: number): number => offset + text.slice(offset).search(/\r?\n|$/);

/** Where an item's line starts, or the comments just above it do. */
function topOf(text: string, item: Item): number {
  const start = lineStart(text, item.key.range[0]);
  return start - (/(?:^[ \t]*#.*\r?\n)+$(?![\s\S])/m.exec(text.slice(0, start))?.[0].length ?? 0);
}

function inFlow(value: unknown): string {
  return printYaml([value], true).slice(1, -1);
}

function replace(text: string, map: YAMLMap.Parsed, item: Item, value: unknown): Change {
  const printed = map.flow || value instanceof Map ? inFlow(value) : printYaml(value);
  const afterColon = text.indexOf(':', item.key.range[1]) + 1;
  const [start = afterColon, end = start] = item.value?.range ?? [];
  const isBeside = start < end && start <= lineEnd(text, afterColon);
  return isBeside ? [start, endOf(text, item), printed] : [afterColon, endOf(text, item), ` ${printed}`];
}

function remove(text: string, { items, flow }: YAMLMap.Parsed, item: Item): Change {
  const end = endOf(text, item);
  if (!flow) return [topOf(text, item), text.indexOf('\n', end) + 1 || text.length, ''];
  const [before, after] = [-1, 1].map((step) => items[items.indexOf(item) + step]);
  return before ? [endOf(text, before), end, ''] : [item.key.range[0], after?.key.range[0] ?? end, ''];
}

/** Only what `path` leads to. The rest is left to be inherited, as it was. */
function branchOf(value: unknown, [key, ...rest]: readonly string[]): unknown {
  return key !== undefined && value instanceof Map && value.has(key)
    ? new Map([[key, branchOf(value.get(key), rest)]])
    : value;
}

/** After the nearest key that comes before it in `wanted`, and in that one's style. */
function insert(text: string, map: YAMLMap.Parsed, [name = '', ...rest]: readonly string[], wanted: Tree): Change {
  const names = [...wanted.keys()];
  const earlier = names.slice(0, names.indexOf(name));
  const before = map.items.findLast((item) => earlier.includes(nameOf(item)));
  const neighbour = before ?? map.items[0];
  const entry = new Map([[name, branchOf(wanted.get(name), rest)]]);
  const oneLine = printYaml(entry, true).slice(1, -1);
  if (map.flow || !neighbour) {
    const at = before ? endOf(text, before) : map.range[0] + 1;
    return [at, at, before ? `, ${oneLine}` : oneLine + (neighbour ? ', ' : '')];
  }
  const start = neighbour.key.range[0];
  const indent = ' '.repeat(start - lineStart(text, start));
  const isFlowRow = isMap(neighbour.value) && neighbour.value.flow;
  const lines = (isFlowRow ? oneLine : printYaml(entry)).replace(/^/gm, indent);
  const at = before ? lineEnd(text, endOf(text, before)) : topOf(text, neighbour);
  return [at, at, before ? `\n${lines}` : `${lines}\n`];
}

function changeIn(text: string, map: YAMLMap.Parsed, [name = '', ...rest]: readonly string[], wanted: Tree): Change {
  const item = map.items.find((each) => nameOf(each) === name);
  const value = wanted.get(name);
  if (!item) return value === undefined ? [0, 0, ''] : insert(text, map, [name, ...rest], wanted);
  if (rest.length > 0 && isMap(item.value) && value instanceof Map) return changeIn(text, item.value, rest, value);
  return value === undefined ? remove(text, map, item) : replace(text, map, item, value);
}

/** `text`, with what `wanted` has at `path`, or without that key if it has none. An alias on the way is written out. */
export function withEntry(text: string, path: readonly string[], wanted: Tree): string {
  const root = parseDocument(text, { schema: 'failsafe' }).contents;
  if (!isMap(root)) return text;
  const [start, end, replacement] = changeIn(text, root, path, wanted);
  return text.slice(0, start) + replacement.replaceAll('\n', /\r?\n/.exec(text)?.[0] ?? '\n') + text.slice(end);
}
