// Changes one key of a YAML text in place. Printing the parsed document again would lose its author's layout.

import { diffArrays } from 'diff';
import type { Alias, Document, Pair, ParsedNode, YAMLMap, YAMLSeq } from 'yaml';
import { CST, isAlias, isCollection, isMap, isNode, isPair, isScalar, isSeq, Lexer, parseDocument, visit } from 'yaml';
import { type SourceFile, type Span, spanAt } from '../../base/source.js';
import type { TypeSets } from '../../read/yaml/read-types.js';
import { yamlSource } from '../../read/yaml/yaml-tree.js';
import { NOT_STATED } from '../../render/definitions/table-file.js';
import { printYaml } from '../../render/definitions/yaml.js';

type Entry = Pair<ParsedNode, ParsedNode | null>;
type Item = Entry | ParsedNode;
type Collection = Pick<YAMLSeq.Parsed, 'flow' | 'range'> & { readonly items: readonly Item[] };
/** A replacement of a range of the text. `isPartial` means that the key needs more changes after this one. */
type Change = readonly [start: number, end: number, text: string, isPartial?: true];

/** The contents of a YAML file, with a `Map` for each mapping. Lists and scalars are leaves. */
export type Tree = ReadonlyMap<string, unknown>;

/** The keys that lead from a mapping to one of its nested values. */
type KeyPath = readonly string[];

/** A text that a person wrote. A `note` is a description, or an entry whose key starts with `x-`. */
interface WrittenText {
  readonly kind: 'comment' | 'anchor' | 'note' | 'unchecked';
  readonly span: Span;
  readonly text: string;
}

interface Written {
  /** The text that was parsed, whose offsets are the same as the file's. */
  readonly source: string;
  readonly document: Document.Parsed;
  readonly texts: readonly WrittenText[];
}

/** The lexer emits these control characters as markers. They are not in the text, so they have no length. */
const MARKS: readonly string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

/** Parses a file, and finds the comments, anchors and descriptions that an edit must keep. */
export function writtenYaml(file: SourceFile): Written {
  const source = yamlSource(file);
  const document = parseDocument(source, { schema: 'failsafe' });
  const texts: WrittenText[] = [];
  const add = (kind: WrittenText['kind'], start: number, end: number, text = file.text.slice(start, end)): unknown =>
    texts.push({ kind, span: spanAt(file, start, end), text });
  let [start, previous] = [0, ''];
  for (const lexeme of new Lexer().lex(source)) {
    const type = previous === CST.SCALAR ? 'scalar' : CST.tokenType(lexeme);
    if (type === 'comment' || type === 'anchor') add(type, start, start + lexeme.trimEnd().length);
    [start, previous] = [start + (MARKS.includes(lexeme) ? 0 : lexeme.length), lexeme];
  }
  visit(document, {
    Pair(_, { key, value }) {
      if (!isScalar(key) || !key.range || !isNode(value) || !value.range) return;
      const [start, end] = value.range;
      if (key.source === 'description' && isScalar(value)) add('note', start, end, String(value));
      if (key.source === 'unchecked' && isScalar(value)) add('unchecked', start, end, String(value).trim());
      if (key.source?.startsWith('x-')) add('note', key.range[0], end, `${key}: ${value}`);
    },
  });
  return { source, document, texts };
}

/** A string of printable ASCII parses back to itself, so a list of such strings can be diffed against the source. */
const isName = (value: unknown): value is string => typeof value === 'string' && /^[ -~]+$/.test(value);

function nameOf(item: Item): string {
  const node = isPair(item) ? item.key : item;
  return isScalar(node) ? String(node.source) : '';
}

/** Where an item starts, including its anchor, which the node's own range leaves out. */
function startOf(text: string, item: Item): number {
  const node = isPair(item) ? item.key : item;
  return node.anchor && !isAlias(node) ? text.lastIndexOf(`&${node.anchor}`, node.range[0]) : node.range[0];
}

/** Where a value's last character ends. The range of a block would also include the comments and empty lines below it. */
function endOf(text: string, node: Item): number {
  if (isPair(node)) return Math.max(text.indexOf(':', node.key.range[1]) + 1, node.value ? endOf(text, node.value) : 0);
  const last = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  return last ? endOf(text, last) : text.slice(0, node.range[1]).trimEnd().length;
}

const lineStart = (text: string, offset: number): number => text.slice(0, offset).lastIndexOf('\n') + 1;
const lineEnd = (text: string, offset: number): number => offset + text.slice(offset).search(/\r?\n|$/);
const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? '';

/** Where the comment lines directly above an item start, or where its own line starts if it has none. */
function topOf(text: string, item: Item): number {
  const start = lineStart(text, startOf(text, item));
  const indent = indentAt(text, start);
  // A `#` line that is indented further than the item may be the end of a block scalar, so it is not taken as a comment.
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

function remove(text: string, { flow, items }: Collection, item: Item): Change {
  const [start, end] = [startOf(text, item), endOf(text, item)];
  if (!flow || hasOwnLine(text, item)) {
    return [lineStart(text, start), text.indexOf('\n', end) + 1 || text.length, ''];
  }
  const [before, after] = [-1, 1].map((step) => items[items.indexOf(item) + step]);
  return before ? [endOf(text, before), end, ''] : [start, after ? startOf(text, after) : end, ''];
}

/** Inserts `printed` after the item `before`, or at the start. It must already have the collection's flow or block style. */
function insert(text: string, { flow, items, range }: Collection, before: Item | undefined, printed: string): Change {
  const after = items[before ? items.indexOf(before) + 1 : 0];
  const neighbour = before ?? after;
  if (flow && after && hasOwnLine(text, after)) {
    return [topOf(text, after), topOf(text, after), `${indentAt(text, startOf(text, after))}${printed},\n`];
  }
  if (flow || !neighbour) {
    const at = before ? endOf(text, before) : range[0] + 1;
    return [at, at, before ? `, ${printed}` : printed + (neighbour ? ', ' : '')];
  }
  const lines = printed.replace(/^/gm, indentAt(text, range[0]));
  const at = before ? lineEnd(text, endOf(text, before)) : topOf(text, neighbour);
  return [at, at, before ? `\n${lines}` : `${lines}\n`];
}

/** Keeps only the branch of `value` along a path, so that inserting one key does not also spell out inherited ones. */
function branchOf(value: unknown, [key, ...rest]: KeyPath): unknown {
  if (key === undefined || !(value instanceof Map) || !value.has(key)) return value;
  return new Map([[key, branchOf(value.get(key), rest)]]);
}

/** Inserts a key after the last existing key that precedes it in `wanted`, in that neighbour's flow or block style. */
function insertKey(text: string, map: YAMLMap.Parsed, [name = '', ...rest]: KeyPath, wanted: Tree): Change {
  const names = [...wanted.keys()];
  const earlier = ['<<', ...names.slice(0, names.indexOf(name))];
  const before = map.items.findLast((item) => earlier.includes(nameOf(item)));
  const neighbour = (before ?? map.items[0])?.value;
  const entry = new Map([[name, branchOf(wanted.get(name), rest)]]);
  const isFlow = map.flow || (isMap(neighbour) && neighbour.flow);
  return insert(text, map, before, isFlow ? printYaml(entry, true).slice(1, -1) : printYaml(entry));
}

/** The next change that brings `list` closer to `values`. Insertions come first, as a block list cannot be empty. */
function changeList(text: string, list: YAMLSeq.Parsed, values: string[], sets: TypeSets): Change | undefined {
  const names = list.items.map(nameOf);
  // A set that the list does not already name is expanded to its types, because the list's comments may refer to them.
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

/** Replaces an alias with a copy of its value, so that the copy can be changed without changing the original. */
function inlineAlias({ source: text, document }: Written, alias: Alias, anchor = ''): Change {
  const [start = 0, end = 0] = alias.range ?? [];
  const value = alias.toJS(document, { mapAsMap: true, maxAliasCount: -1 });
  const printed = printYaml([value], true, 'failsafe').slice(1, -1).trim();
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

/** The next change that brings `map` closer to the value that `wanted` has at `path`, if one is needed. */
function changeIn(written: Written, map: ParsedNode, path: KeyPath, wanted: Tree, sets: TypeSets): Change | undefined {
  if (isAlias(map)) return inlineAlias(written, map);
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

/** If a change would delete an anchor that is still used, this moves the anchor and its value to the first such alias. */
function anchorMove(written: Written, [start, end, replacement]: Change): Change | undefined {
  let move: Change | undefined;
  visit(written.document, {
    Alias(_, alias) {
      const target = alias.resolve(written.document) as ParsedNode | undefined;
      const at = target ? startOf(written.source, target) : -1;
      const goes = start <= at && at < end && !replacement.startsWith(` &${alias.source} `);
      if (goes && (alias.range?.[0] ?? 0) >= end) move ??= inlineAlias(written, alias, `&${alias.source} `);
    },
  });
  return move;
}

/** Applies a change. The comments and `unchecked` texts inside the replaced range are kept, as comments above it. */
function applied(text: string, { source, texts }: Written, [start, end, replacement]: Change): string {
  const top = lineStart(source, start);
  const kept = texts.flatMap(({ kind, span, text: own }) => {
    if (span.start < start || span.start >= end) return [];
    if (kind === 'comment') return own;
    return kind === 'unchecked' && own !== NOT_STATED ? `# Was unchecked: ${own.replace(/\s+/g, ' ')}` : [];
  });
  const lines = kept.map((comment) => `${indentAt(source, start)}${comment}\n`).join('');
  const saved = (part: string): string => part.replaceAll('\n', /\r\n?|\n/.exec(text)?.[0] ?? '\n');
  return text.slice(0, top) + saved(lines) + text.slice(top, start) + saved(replacement) + text.slice(end);
}

/** Sets the key at `path` to its value in `wanted`, or removes it if it has none there. The value may name the `sets`. */
export function withEntry(text: string, path: KeyPath, wanted: Tree, sets: TypeSets): string {
  const written = writtenYaml({ path: '', text });
  const { contents, errors } = written.document;
  const change = contents && errors.length === 0 && changeIn(written, contents, path, wanted, sets);
  if (!change) return text;
  const step = anchorMove(written, change) ?? change;
  const [, , , isPartial] = step;
  const next = applied(text, written, step);
  return isPartial ? withEntry(next, path, wanted, sets) : next;
}

export function withKeyRenamed(text: string, section: string, from: string, to: string): string {
  const written = writtenYaml({ path: '', text });
  const map = written.document.get(section) as ParsedNode | undefined;
  const key = isMap(map) && map.items.find((item) => nameOf(item) === from)?.key;
  return key ? applied(text, written, [key.range[0], key.range[1], map.flow ? inFlow(to) : printYaml(to)]) : text;
}
