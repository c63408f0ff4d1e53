import type { CST, ParsedNode, Scalar, YAMLMap } from 'yaml';
import { Composer, isAlias, isMap, isScalar, Lexer, Parser } from 'yaml';
import { CONFLICT_MESSAGE, conflictsIn } from '../../base/merge-conflict.js';
import { type LocatedText, type SourceFile, type Span, spanAt, withLineFeeds } from '../../base/source.js';
import { didYouMean } from '../../base/wording.js';
import { FindingError, newFinding, type Problems, reporting } from '../../findings/finding.js';
import type { RuleId } from '../../findings/registry.js';
import { MAX_NESTING } from '../../language/limits.js';
import type { Word } from '../../language/syntax.js';
import { locateScalar } from './scalar-text.js';
import { explainYamlErrors } from './yaml-errors.js';

/** The most values that a file may hold, with every alias expanded. */
const MAX_VALUES = 100_000;
/** The most characters that those values may hold in total. */
const MAX_CHARACTERS = 4_000_000;
/** The most items that one list or mapping may hold. */
export const MAX_ITEMS = 2000;
export const TOO_MANY_ITEMS = `This is past the limit of ${MAX_ITEMS} items in one list or mapping. Shorten it.`;

interface Pair {
  readonly key: Word;
  readonly value: Node;
}

export type TextNode = { readonly kind: 'text'; readonly span: Span; readonly style: Scalar.Type } & LocatedText;

/** Scalars are kept as text, so a number loses no digits and means the same with or without quotes. */
export type Node =
  | TextNode
  | { readonly kind: 'list'; readonly span: Span; readonly items: readonly Node[] }
  | { readonly kind: 'map'; readonly span: Span; readonly entries: ReadonlyMap<string, Pair> };

/** Stops reading a file whose structure cannot be trusted. `parseYaml` catches the error. */
function fail(rule: RuleId, span: Span, message: string): never {
  throw new FindingError(newFinding(rule, span, message));
}

/** Builds the tree, resolving aliases and `<<`. An alias reuses its anchor's nodes, but counts toward the limits. */
class TreeBuilder {
  private readonly anchors = new Map<string, { node: Node; values: number; characters: number }>();
  private values = 0;
  private characters = 0;

  constructor(
    private readonly file: SourceFile,
    private readonly source: string,
    private readonly problems: Problems,
  ) {}

  build(node: ParsedNode): Node {
    const span = spanAt(this.file, node.range[0], node.range[1]);
    if (isAlias(node)) return this.alias(node.source, span);
    if (!isScalar(node) && node.items.length > MAX_ITEMS) {
      fail('input-limit', spanAt(span.file, span.start, span.start + 1), TOO_MANY_ITEMS);
    }
    const { values, characters } = this;
    this.count(1, isScalar(node) ? span.end - span.start : 0, span);
    let built: Node;
    if (isScalar(node)) built = this.text(node.source, span, node.type ?? 'PLAIN');
    else if (isMap(node)) built = this.map(node, span);
    else built = { kind: 'list', span, items: node.items.map((item) => this.build(item)) };
    const size = { values: this.values - values, characters: this.characters - characters };
    if (node.anchor) this.anchors.set(node.anchor, { node: built, ...size });
    return built;
  }

  private count(values: number, characters: number, span: Span): void {
    this.values += values;
    this.characters += characters;
    if (this.values <= MAX_VALUES && this.characters <= MAX_CHARACTERS) return;
    const limit = this.values > MAX_VALUES ? `${MAX_VALUES} values` : `${MAX_CHARACTERS} characters`;
    const message = `With every alias expanded, this file is past the limit of ${limit}. Use fewer aliases or shorter lists.`;
    fail('input-limit', span, message);
  }

  private alias(name: string, span: Span): Node {
    const anchor = this.anchors.get(name);
    if (!anchor) {
      const hint = didYouMean(name, this.anchors.keys()) || ' If this is text, put it in double quotes.';
      fail('yaml-syntax', span, `YAML reads \`*\` as an alias, but no anchor \`&${name}\` ends above it.${hint}`);
    }
    this.count(anchor.values, anchor.characters, span);
    return anchor.node;
  }

  private text(value: string, span: Span, style: Scalar.Type): TextNode {
    return { kind: 'text', span, style, ...locateScalar(value, span, this.source, style) };
  }

  private map({ items, flow }: YAMLMap.Parsed, span: Span): Node {
    const entries = new Map<string, Pair>();
    const merged: Node[] = [];
    let previous: Node | undefined;
    for (const pair of items) {
      const key = this.build(pair.key);
      if (key.kind !== 'text') {
        fail('yaml-syntax', key.span, 'A key must be plain text. If this is text, put it in double quotes.');
      }
      if (flow && !pair.value && previous?.kind === 'text' && previous.style === 'PLAIN') {
        const message = `Inside \`{ }\`, YAML splits a value at each comma, so this one ends at \`${previous.text}\`. Put it in quotes, or put each key on its own line.`;
        fail('yaml-syntax', spanAt(previous.span.file, previous.span.start, key.span.end), message);
      }
      const value = pair.value ? this.build(pair.value) : this.text('', key.span, 'PLAIN');
      previous = value;
      const first = entries.get(key.text)?.key.span;
      if (key.text === '<<') merged.push(value);
      else if (!first) entries.set(key.text, { key, value });
      else {
        const related = [{ span: first, message: 'first given here' }];
        const message = `The key \`${key.text}\` is given twice. Remove or rename one of the two.`;
        this.problems.push(newFinding('duplicate-name', key.span, message, { related }));
      }
    }
    for (const source of merged.flatMap((node) => (node.kind === 'list' ? node.items : [node]))) {
      if (source.kind !== 'map') {
        fail('yaml-syntax', source.span, '`<<` merges a mapping. Give it an alias of one, as in `<<: *name`.');
      }
      for (const [name, entry] of source.entries) if (!entries.has(name)) entries.set(name, entry);
    }
    // The order of inputs matters, so sort keys by their place in the file. Merged keys then come first.
    if (merged.length === 0) return { kind: 'map', span, entries };
    const ordered = [...entries].sort(([, a], [, b]) => a.key.span.start - b.key.span.start);
    return { kind: 'map', span, entries: new Map(ordered) };
  }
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

function readTree(file: SourceFile, problems: Problems): Node | undefined {
  const marker = conflictsIn(file)[0]?.marker;
  if (marker) fail('yaml-syntax', marker, CONFLICT_MESSAGE);
  const source = yamlSource(file);
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false, resolveKnownTags: false, merge: false });
  const documents = [...composer.compose(tokensOf(file, source), true, source.length)];
  const errors = documents.flatMap((document) => document.errors);
  if (errors.length > 0) {
    problems.push(...explainYamlErrors(errors, file));
    return undefined;
  }
  const [root, second] = documents.flatMap(({ contents }) =>
    !contents || (isScalar(contents) && !contents.source) ? [] : [contents],
  );
  if (second) {
    const span = spanAt(file, second.range[0], second.range[0] + 1);
    fail('yaml-syntax', span, 'A second YAML document starts here, after `---`. Give each table a file of its own.');
  }
  if (root) return new TreeBuilder(file, source, problems).build(root);
  return { kind: 'map', span: spanAt(file, 0, 0), entries: new Map() };
}

/** Returns undefined if the file is invalid YAML or exceeds a limit. An empty file gives an empty mapping. */
export function parseYaml(file: SourceFile, problems: Problems): Node | undefined {
  return reporting(problems, () => readTree(file, problems));
}
