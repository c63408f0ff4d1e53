// Changes one key of a YAML text in place. Printing the parsed document again would lose its author's layout.
import { diffArrays } from 'diff';
import {
  type Alias,
  Document,
  isAlias,
  isCollection,
  isMap,
  isPair,
  isScalar,
  isSeq,
  type Pair,
  type ParsedNode,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { type Written, writtenYaml } from '../../read/yaml/written-yaml.js';
import type { TypeSets } from './type-sets.js';
import { printYaml } from './yaml.js';

type Entry = Pair<ParsedNode, ParsedNode | null>;
type Item = Entry | ParsedNode;
type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;
/** With `isPartial`, further changes must follow. */
type Change = readonly [start: number, end: number, text: string, isPartial?: true];

/** Mappings are `Map`s, and all else is a leaf. */
export type Tree = ReadonlyMap<string, unknown>;

/** Such an item is read back as it was printed, so a list of them can be compared item by item. */
const isName = (value: unknown): value is string => typeof value === 'string' && /^[ -~]+$/.test(value);

function nameOf(item: Item): string {
  const node = isPair(item) ? item.key : item;
  return isScalar(node) ? String(node.source) : '';
}

/** With its anchor, which a node's own range leaves out. */
function startOf(text: string, item: Item): number {
  const node = isPair(item) ? item.key : item;
  return node.anchor && !isAlias(node) ? text.lastIndexOf(`&${node.anchor}`, node.range[0]) : node.range[0];
}

/** Just past the last character of a value. A block's own range goes on over the comments and empty lines below it. */
function endOf(text: string, node: Item): number {
  if (isPair(node)) return Math.max(text.indexOf(':', node.key.range[1]) + 1, node.value ? endOf(text, node.value) : 0);
  const last = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  return last ? endOf(text, last) : text.slice(0, node.range[1]).trimEnd().length;
}

const lineStart = (text: string, offset: number): number => text.slice(0, offset).lastIndexOf('\n') + 1;
const lineEnd = (text: string, offset: number): number => offset + text.slice(offset).search(/\r?\n|$/);
const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? '';

/** Where an item's line starts, or the comments just above it do. */
function topOf(text: string, item: Item): number {
  const start = lineStart(text, startOf(text, item));
  const indent = indentAt(text, start);
  // A line that is indented further may be the last of a block of text.
  const comments = new RegExp(`(?:^ {0,${indent.length}}#.*\\r?\\n)+$(?![\\s\\S])`, 'm');
  return start - (comments.exec(text.slice(0, start))?.[0].length ?? 0);
}

function inFlow(value: unknown): string {
  return printYaml([value], true).slice(1, -1);
}

function replace(text: string, map: YAMLMap.Parsed, item: Entry, value: unknown): Change {
  const printed = map.flow || value instanceof Map ? inFlow(value) : printYaml(value);
  const afterColon = text.indexOf(':', item.key.range[1]) + 1;
  const [start = afterColon, end = start] = item.value?.range ?? [];
  if (start < end && start <= lineEnd(text, afterColon)) return [start, endOf(text, item), printed];
  return [afterColon, endOf(text, item), `${item.value?.anchor ? ` &${item.value.anchor}` : ''} ${printed}`];
}

function hasOwnLine(text: string, item: Item): boolean {
  const [start, end] = [startOf(text, item), endOf(text, item)];
  return text.slice(lineStart(text, start), start).trim() === '' && /^ *,? *(?:#|\r?\n)/.test(text.slice(end));
}

function remove(text: string, collection: Collection, item: Item): Change {
  const [start, end] = [startOf(text, item), endOf(text, item)];
  if (!collection.flow || hasOwnLine(text, item)) {
    return [lineStart(text, start), text.indexOf('\n', end) + 1 || text.length, ''];
  }
  const items: readonly Item[] = collection.items;
  const [before, after] = [-1, 1].map((step) => items[items.indexOf(item) + step]);
  return before ? [endOf(text, before), end, ''] : [start, after ? startOf(text, after) : end, ''];
}

/** Puts an item that is printed in the collection's style after `before`, or else first. */
function insert(text: string, collection: Collection, before: Item | undefined, printed: string): Change {
  const items: readonly Item[] = collection.items;
  const after = items[before ? items.indexOf(before) + 1 : 0];
  const neighbour = before ?? after;
  if (collection.flow && after && hasOwnLine(text, after)) {
    return [topOf(text, after), topOf(text, after), `${indentAt(text, startOf(text, after))}${printed},\n`];
  }
  if (collection.flow || !neighbour) {
    const at = before ? endOf(text, before) : collection.range[0] + 1;
    return [at, at, before ? `, ${printed}` : printed + (neighbour ? ', ' : '')];
  }
  const lines = printed.replace(/^/gm, indentAt(text, collection.range[0]));
  const at = before ? lineEnd(text, endOf(text, before)) : topOf(text, neighbour);
  return [at, at, before ? `\n${lines}` : `${lines}\n`];
}

/** Only what `path` leads to. The rest is left to be inherited, as it was. */
function branchOf(value: unknown, [key, ...rest]: readonly string[]): unknown {
  return key !== undefined && value instanceof Map && value.has(key)
    ? new Map([[key, branchOf(value.get(key), rest)]])
    : value;
}

/** After the nearest key that comes before it in `wanted`, and in that one's style. */
function insertKey(text: string, map: YAMLMap.Parsed, [name = '', ...rest]: readonly string[], wanted: Tree): Change {
  const names = [...wanted.keys()];
  const earlier = ['<<', ...names.slice(0, names.indexOf(name))];
  const before = map.items.findLast((item) => earlier.includes(nameOf(item)));
  const neighbour = (before ?? map.items[0])?.value;
  const entry = new Map([[name, branchOf(wanted.get(name), rest)]]);
  const isFlow = map.flow || (isMap(neighbour) && neighbour.flow);
  return insert(text, map, before, isFlow ? printYaml(entry, true).slice(1, -1) : printYaml(entry));
}

/** One step from `list` towards `values`. Items come before any go, as a block list can't be empty. */
function changeList(text: string, list: YAMLSeq.Parsed, values: string[], sets: TypeSets): Change | undefined {
  const names = list.items.map(nameOf);
  // A list that spells its types out goes on doing so, as its comments may speak of them.
  const spelt = values.flatMap((value) => (names.includes(value) ? value : (sets.get(value) ?? value)));
  let [read, written] = [0, 0];
  let removal: Change | undefined;
  for (const { added, removed, count } of diffArrays(names, spelt)) {
    const printed = list.flow ? inFlow(spelt[written]) : `- ${printYaml(spelt[written])}`;
    if (added) return insert(text, list, list.items[read - 1], printed);
    if (removed) removal ??= remove(text, list, list.items[read] as Item);
    else written += count;
    read += count;
  }
  return removal;
}

/** What an alias stands for, in its place. */
function writtenOut({ source: text, document }: Written, alias: Alias, anchor = ''): Change {
  const [start = 0, end = 0] = alias.range ?? [];
  const value = new Document([alias.toJS(document, { mapAsMap: true, maxAliasCount: -1 })], {
    schema: 'failsafe',
    flow: true,
    aliasDuplicateObjects: false,
  });
  const printed = value.toString({ lineWidth: 0, flowCollectionPadding: false }).trim().slice(1, -1).trim();
  return [start, end, anchor + printed.replace(/\n(?=.)/g, `\n${indentAt(text, start)}  `), true];
}

/** The mapping or alias that gives `map` the key `name` through `<<`. */
function mergedInto(written: Written, map: YAMLMap.Parsed, name: string): ParsedNode | undefined {
  const merged = map.items.find((item) => nameOf(item) === '<<')?.value;
  return ((isSeq(merged) ? merged.items : [merged]) as ParsedNode[]).find((node) => {
    const source = (isAlias(node) ? node.resolve(written.document) : node) as ParsedNode | undefined;
    return isMap(source) && (source.has(name) || mergedInto(written, source, name));
  });
}

/** One step towards what `wanted` has at `path`, or none once it is there. */
function changeIn(
  written: Written,
  map: ParsedNode,
  path: readonly string[],
  wanted: Tree,
  sets: TypeSets,
): Change | undefined {
  if (isAlias(map)) return writtenOut(written, map);
  if (!isMap(map)) return undefined;
  const text = written.source;
  const [name = '', ...rest] = path;
  const item = map.items.find((each) => nameOf(each) === name);
  const value = wanted.get(name);
  if (!item) {
    const merged = (rest.length > 0 || value === undefined) && mergedInto(written, map, name);
    if (merged) return changeIn(written, merged, path, wanted, sets);
    return value === undefined ? undefined : insertKey(text, map, path, wanted);
  }
  const own = item.value;
  if (value === undefined) return remove(text, map, item);
  if (rest.length > 0 && value instanceof Map && (isMap(own) || isAlias(own))) {
    return changeIn(written, own, rest, value, sets);
  }
  const names: unknown[] = isSeq(value) ? value.items : [value];
  if (isSeq(own) && (isSeq(value) || sets.has(String(value))) && names.length > 0 && names.every(isName)) {
    const [start, end = 0, replacement = ''] = changeList(text, own, names, sets) ?? [];
    return start === undefined ? undefined : [start, end, replacement, true];
  }
  return replace(text, map, item, value);
}

/** An anchor that `change` would take away moves to the first alias that still needs it. */
function anchorMove(written: Written, [start, end, replacement]: Change): Change | undefined {
  let move: Change | undefined;
  visit(written.document, {
    Alias(_, alias) {
      const target = alias.resolve(written.document) as ParsedNode | undefined;
      const at = target ? startOf(written.source, target) : -1;
      const goes = start <= at && at < end && !replacement.startsWith(` &${alias.source} `);
      if (goes && (alias.range?.[0] ?? 0) >= end) move ??= writtenOut(written, alias, `&${alias.source} `);
    },
  });
  return move;
}

/** Comments in the changed range go on lines of their own above it. */
function applied(text: string, { source, comments }: Written, [start, end, replacement]: Change): string {
  const top = lineStart(source, start);
  const kept = comments.filter((each) => start <= each.start && each.start < end);
  const lines = kept.map((each) => `${indentAt(source, start)}${text.slice(each.start, each.end)}\n`).join('');
  const saved = (part: string): string => part.replaceAll('\n', /\r\n?|\n/.exec(text)?.[0] ?? '\n');
  return text.slice(0, top) + saved(lines) + text.slice(top, start) + saved(replacement) + text.slice(end);
}

/** `text`, with what `wanted` has at `path`, or without that key if it has none. `sets` are those that the value may name. */
export function withEntry(text: string, path: readonly string[], wanted: Tree, sets: TypeSets): string {
  for (let now = text; ; ) {
    const written = writtenYaml({ path: '', text: now });
    const { contents, errors } = written.document;
    const change = contents && errors.length === 0 && changeIn(written, contents, path, wanted, sets);
    if (!change) return now;
    const step = anchorMove(written, change) ?? change;
    now = applied(now, written, step);
    const [, , , isPartial] = step;
    if (!isPartial) return now;
  }
}

/** `text`, with the key `from` of its mapping `section` renamed. */
export function withKeyRenamed(text: string, section: string, from: string, to: string): string {
  const written = writtenYaml({ path: '', text });
  const map = written.document.get(section) as ParsedNode | undefined;
  const key = isMap(map) && map.items.find((item) => nameOf(item) === from)?.key;
  return key ? applied(text, written, [key.range[0], key.range[1], map.flow ? inFlow(to) : printYaml(to)]) : text;
}
