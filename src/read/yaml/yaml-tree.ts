import type { CST, ParsedNode, YAMLMap } from 'yaml';
import { Composer, isAlias, isMap, isScalar, Lexer, Parser } from 'yaml';
import { CONFLICT_MESSAGE, conflictsIn } from '../../base/merge-conflict.js';
import { type SourceFile, type Span, spanAt, type Word, withLineFeeds } from '../../base/source.js';
import { didYouMean } from '../../base/wording.js';
import { addProblem, FindingError, newFinding, type Problems } from '../../findings/finding.js';
import type { RuleId } from '../../findings/registry.js';
import { MAX_NESTING } from '../../language/limits.js';
import { type TextNode, textNode } from './scalar-text.js';
import { explainYamlErrors } from './yaml-errors.js';

/** The most values that a file may hold, with every alias expanded. */
const MAX_VALUES = 100_000;
/** The most characters that those values may hold in total. */
const MAX_CHARACTERS = 4_000_000;
/** The most items that one list or mapping may hold. */
export const MAX_ITEMS = 2000;
export const TOO_MANY_ITEMS = `This is past the limit of ${MAX_ITEMS} items in one list or mapping. Shorten it.`;

type Pair = { readonly key: Word; readonly value: Node };

/** Scalars are kept as text, so a number loses no digits and means the same with or without quotes. */
export type Node =
  | TextNode
  | { readonly kind: 'list'; readonly span: Span; readonly items: readonly Node[] }
  | { readonly kind: 'map'; readonly span: Span; readonly entries: ReadonlyMap<string, Pair> };

/** Stops reading a file whose structure cannot be trusted. `Entry.ofFile` catches the error. */
function fail(rule: RuleId, span: Span, message: string): never {
  throw new FindingError(newFinding(rule, span, message));
}

/** Builds the tree, resolving aliases and `<<`. An alias reuses its anchor's nodes, but counts toward the limits. */
function buildTree(root: ParsedNode, file: SourceFile, source: string, problems: Problems): Node {
  const anchors = new Map<string, { node: Node; values: number; characters: number }>();
  const total = { values: 0, characters: 0 };

  function build(node: ParsedNode): Node {
    const span = spanAt(file, node.range[0], node.range[1]);
    if (isAlias(node)) return alias(node.source, span);
    if (!isScalar(node) && node.items.length > MAX_ITEMS) {
      fail('input-limit', spanAt(file, span.start, span.start + 1), TOO_MANY_ITEMS);
    }
    const { values, characters } = total;
    count(1, isScalar(node) ? span.end - span.start : 0, span);
    let built: Node;
    if (isScalar(node)) built = textNode(node.source, span, source, node.type);
    else built = isMap(node) ? map(node, span) : { kind: 'list', span, items: node.items.map(build) };
    const size = { values: total.values - values, characters: total.characters - characters };
    if (node.anchor) anchors.set(node.anchor, { node: built, ...size });
    return built;
  }

  function count(values: number, characters: number, span: Span): void {
    total.values += values;
    total.characters += characters;
    if (total.values <= MAX_VALUES && total.characters <= MAX_CHARACTERS) return;
    const limit = total.values > MAX_VALUES ? `${MAX_VALUES} values` : `${MAX_CHARACTERS} characters`;
    const message = `With every alias expanded, this file is past the limit of ${limit}. Use fewer aliases or shorter lists.`;
    fail('input-limit', span, message);
  }

  function alias(name: string, span: Span): Node {
    const anchor = anchors.get(name);
    if (!anchor) {
      const hint = didYouMean(name, anchors.keys()) || ' If this is text, put it in double quotes.';
      fail('yaml-syntax', span, `YAML reads \`*\` as an alias, but no anchor \`&${name}\` ends above it.${hint}`);
    }
    count(anchor.values, anchor.characters, span);
    return anchor.node;
  }

  function map({ items, flow }: YAMLMap.Parsed, span: Span): Node {
    const entries = new Map<string, Pair>();
    const merged: Node[] = [];
    let previous: Node | undefined;
    for (const pair of items) {
      const key = build(pair.key);
      if (key.kind !== 'text') {
        fail('yaml-syntax', key.span, 'A key must be plain text. If this is text, put it in double quotes.');
      }
      if (flow && !pair.value && previous?.kind === 'text' && previous.style === 'PLAIN') {
        const message = `Inside \`{ }\`, YAML splits a value at each comma, so this one ends at \`${previous.text}\`. Put it in quotes, or put each key on its own line.`;
        fail('yaml-syntax', spanAt(previous.span.file, previous.span.start, key.span.end), message);
      }
      const value = pair.value ? build(pair.value) : textNode('', key.span, source);
      previous = value;
      const first = entries.get(key.text)?.key.span;
      if (key.text === '<<') merged.push(value);
      else if (!first) entries.set(key.text, { key, value });
      else {
        const related = [{ span: first, message: 'first given here' }];
        const message = `The key \`${key.text}\` is given twice. Remove or rename one of the two.`;
        addProblem(problems, 'duplicate-name', key.span, message, { related });
      }
    }
    for (const other of merged.flatMap((node) => (node.kind === 'list' ? node.items : [node]))) {
      if (other.kind !== 'map') {
        fail('yaml-syntax', other.span, '`<<` merges a mapping. Give it an alias of one, as in `<<: *name`.');
      }
      for (const [name, entry] of other.entries) if (!entries.has(name)) entries.set(name, entry);
    }
    // The order of inputs matters, so sort keys by their place in the file. Merged keys then come first.
    if (merged.length === 0) return { kind: 'map', span, entries };
    const ordered = [...entries].sort(([, a], [, b]) => a.key.span.start - b.key.span.start);
    return { kind: 'map', span, entries: new Map(ordered) };
  }

  return build(root);
}

/** Parses the text and limits its nesting, as the recursive composer that runs next could overflow the stack. */
function tokensOf(file: SourceFile, source: string): CST.Token[] {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(source)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length <= MAX_NESTING + 2) continue;
    const span = spanAt(file, parser.offset - 1, parser.offset);
    fail('input-limit', span, `This nests deeper than the limit of ${MAX_NESTING} levels. Remove some brackets.`);
  }
  return [...tokens, ...parser.end()];
}

/** Replaces non-breaking spaces and lone CRs, which the YAML parser does not accept. Offsets do not change. */
export function yamlSource({ text }: SourceFile): string {
  return withLineFeeds(text.replace(/[\u00a0\u2007\u202f]/g, ' '));
}

/** Returns undefined, or throws a `FindingError`, if the text can't be read. An empty file gives an empty mapping. */
export function parseYaml(file: SourceFile, problems: Problems): Node | undefined {
  const marker = conflictsIn(file)[0]?.marker;
  if (marker) fail('yaml-syntax', marker, CONFLICT_MESSAGE);
  const source = yamlSource(file);
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false, resolveKnownTags: false, merge: false });
  const documents = [...composer.compose(tokensOf(file, source), true, source.length)];
  const errors = documents.flatMap((document) => document.errors);
  if (errors.length > 0) return void problems.push(...explainYamlErrors(errors, file));
  const roots = documents.flatMap(({ contents }) => contents ?? []);
  const [root, second] = roots.filter((node) => !isScalar(node) || node.source);
  if (second) {
    const span = spanAt(file, second.range[0], second.range[0] + 1);
    fail('yaml-syntax', span, 'A second YAML document starts here, after `---`. Give each table a file of its own.');
  }
  if (root) return buildTree(root, file, source, problems);
  return { kind: 'map', span: spanAt(file, 0, 0), entries: new Map() };
}
