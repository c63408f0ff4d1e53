// Reads typed values out of a YAML tree, and reports each value that has the wrong form.

import { compare, formatNumber, type Num, parseNumber } from '../../base/number.js';
import type { LocatedText, SourceFile, Span, Word } from '../../base/source.js';
import { positionOf, slice, spanAt, textOf } from '../../base/source.js';
import { listed } from '../../base/wording.js';
import { addUnknown, type Details, newFinding, type Problems, reporting } from '../../findings/finding.js';
import type { RuleId } from '../../findings/registry.js';
import { isIdentifier, RESERVED_WORDS } from '../../language/limits.js';
import { distinct, parseStatements } from '../../language/syntax.js';
import type { TextNode } from './scalar-text.js';
import { STEPS_NEED_BLOCK } from './yaml-errors.js';
import { MAX_ITEMS, type Node, parseYaml, TOO_MANY_ITEMS } from './yaml-tree.js';

const SHAPES = { text: 'a single value', list: 'a list', map: 'a mapping of keys to values' };

const BOOLEANS = new Map(Object.entries({ true: true, yes: true, false: false, no: false }));

/** YAML joins the lines of a value without `|`. That is harmless if the steps still parse and have no comment. */
function survivedFolding(node: TextNode): boolean {
  const source = textOf(node.span).trim();
  if (node.style === 'BLOCK_LITERAL' || !/[\r\n]/.test(source)) return true;
  if (node.style === 'QUOTE_DOUBLE' && source.includes('\\n')) return true;
  const problems: Problems = [];
  parseStatements(node, problems);
  return problems.length === 0 && !node.text.includes('#');
}

/** A key and its value. Findings about it, and about the entries inside it, are added to `problems`. */
export class Entry {
  constructor(
    readonly key: Word,
    readonly value: Node,
    readonly problems: Problems,
  ) {}

  /** Parses a file. The entry's key is the file's name, so that messages can name it. */
  static ofFile(file: SourceFile, problems: Problems): Entry | undefined {
    const root = reporting(problems, () => parseYaml(file, problems));
    if (!root) return undefined;
    const { start } = root.span;
    const [first] = root.kind === 'map' ? root.entries.values() : [];
    const key = { text: file.path.replace(/^.*[\\/]/, ''), span: first?.key.span ?? spanAt(file, start, start) };
    return new Entry(key, root, problems);
  }

  reportingTo(problems: Problems): Entry {
    return new Entry(this.key, this.value, problems);
  }

  /** Adds a finding. It returns undefined, so that a reader can report a fault and give up in one statement. */
  report(rule: RuleId, span: Span, message: string, details?: Details): undefined {
    this.problems.push(newFinding(rule, span, message, details));
  }

  invalid(message: string, span: Span = this.value.span): undefined {
    this.report('invalid-value', span, message);
  }

  /** Reports an unknown name, and offers the nearest of the `known` names, or else `advice`. */
  misspelt(word: Word, problem: string, known: readonly string[], advice = ''): undefined {
    addUnknown(this.problems, word, problem, known, advice);
  }

  wrongShape(wanted: string): undefined {
    const { key, value, isEmpty } = this;
    const quote = wanted === SHAPES.text && !isEmpty ? ' If it is meant as text, put it in double quotes.' : '';
    const message = `\`${key.text}\` is ${isEmpty ? 'empty' : SHAPES[value.kind]}, but must be ${wanted}.${quote}`;
    this.invalid(message, value.kind === 'text' && !isEmpty ? value.span : key.span);
  }

  get isEmpty(): boolean {
    const { value } = this;
    return value.kind === 'text' && (value.text === '' || (value.style === 'PLAIN' && /^(?:~|null)$/.test(value.text)));
  }

  /** Whether the value is a list of no words, in either form that `asWords` reads. */
  get hasNoWords(): boolean {
    return this.value.kind === 'text' ? !/[^,\s]/.test(this.value.text) : this.items.length === 0;
  }

  /** The value's text, or undefined if it is a list or a mapping. Unlike `asText`, this reports nothing. */
  get scalar(): string | undefined {
    return this.value.kind === 'text' ? this.value.text : undefined;
  }

  /** The items of a list. A value that is not a list counts as a list of one item. */
  get items(): Entry[] {
    const { key, value, problems } = this;
    return value.kind === 'list' ? value.items.map((item) => new Entry(key, item, problems)) : [this];
  }

  /** The entries of a mapping. Any other value has none. */
  get children(): Entry[] {
    if (this.value.kind !== 'map') return [];
    return [...this.value.entries.values()].map(({ key, value }) => new Entry(key, value, this.problems));
  }

  /** Reads a mapping whose keys the user chooses, such as the names under `inputs`. */
  asEntries(): Entry[] {
    if (this.value.kind !== 'map' && this.items.length > 0) this.wrongShape(SHAPES.map);
    return this.children;
  }

  /** Reads a mapping whose keys must be among the `names` that the key `source` lists. */
  asEntriesFor(names: readonly string[], what: string, source: string): Entry[] {
    const advice = ` \`${source}\` lists ${listed(names, 'and')}.`;
    for (const { key } of this.children.filter(({ key }) => names.length > 0 && !names.includes(key.text)))
      this.misspelt(key, `\`${key.text}\` is not ${what}.`, names, advice);
    return this.asEntries();
  }

  asText(): TextNode | undefined {
    return this.value.kind === 'text' && this.value.text !== '' ? this.value : this.wrongShape(SHAPES.text);
  }

  asSteps(): LocatedText | undefined {
    if (this.value.kind === 'text' && survivedFolding(this.value)) return this.value;
    return this.report('yaml-syntax', this.key.span, STEPS_NEED_BLOCK);
  }

  asBoolean(): boolean | undefined {
    const flag = BOOLEANS.get(this.scalar?.toLowerCase() ?? '');
    return flag ?? this.invalid(`\`${this.key.text}\` must be \`true\` or \`false\`.`);
  }

  asWhole(least: number, most: Num): Num | undefined {
    const word = this.asText();
    const value = word && /^-?\d+$/.test(word.text) ? parseNumber(word.text) : undefined;
    if (!word || (value !== undefined && compare(value, least) >= 0 && compare(value, most) <= 0)) return value;
    return this.invalid(`\`${this.key.text}\` must be a whole number from ${least} to ${formatNumber(most)}.`);
  }

  /** Reads a list of words, written as `[a, b]` or as `a, b`. */
  asWords(): (Word & LocatedText)[] {
    const { key, value } = this;
    if (value.kind === 'map') return this.wrongShape(SHAPES.list) ?? [];
    if (value.kind === 'list') {
      return value.items.flatMap((item) => {
        if (item.kind === 'text' && item.text !== '') return item;
        return this.invalid(`Each item of \`${key.text}\` must be ${SHAPES.text}.`, item.span) ?? [];
      });
    }
    const matches = [...value.text.matchAll(/[^,\s][^,]*/g)];
    if (matches.splice(MAX_ITEMS).length > 0) this.report('input-limit', key.span, TOO_MANY_ITEMS);
    return matches.map(({ 0: found, index }) => {
      const end = index + found.trimEnd().length;
      return { ...slice(value, index, end), span: value.spanOf(index, end) };
    });
  }

  /** Reads a list of names. It drops each that repeats an earlier one, or that `check` reports. */
  asNames(check: (word: Word) => boolean = () => true): Word[] {
    return distinct(this.asWords(), this.problems).filter(check);
  }

  /** Warns where free text such as `summary: see issue #12` loses its end, which YAML takes for a comment. */
  warnIfCut(): void {
    const { key, value } = this;
    if (value.kind !== 'text' || value.style !== 'PLAIN') return;
    const { file, end } = value.span;
    const [, gap = '', comment] = /^(\s*)(#.*)/.exec(file.text.slice(end)) ?? [];
    if (!comment) return;
    const span = spanAt(file, end + gap.length, end + gap.length + comment.length);
    // The `#` probably belongs to the text if no space follows it, or if it is one space after an unfinished sentence.
    const isInSentence = /^#\S/.test(comment) || (gap === ' ' && /[^.!?]$/.test(value.text));
    if (isInSentence && positionOf(span).column > positionOf(key.span).column) {
      const message = `YAML cuts \`${key.text}\` at \` #\`, and takes the rest for a comment. Put the text in quotes, or the comment on a line of its own.`;
      this.report('text-cut', span, message);
    }
  }

  checkIdentifier(what: string, { text, span }: Word = this.key): boolean {
    if (isIdentifier(text)) return true;
    const message = `\`${text}\` cannot name ${what}, as it is not an identifier. Use only ASCII letters, digits and \`_\`, and no digit first.`;
    return this.report('invalid-name', span, message) ?? false;
  }

  /** Checks a name that steps can refer to, which must be an identifier and not a reserved word. */
  checkName(what: string, word: Word = this.key): boolean {
    if (!RESERVED_WORDS.has(word.text)) return this.checkIdentifier(what, word);
    const message = `\`${word.text}\` cannot name ${what}, as it is a word of the step language. Choose another name.`;
    return this.report('invalid-name', word.span, message) ?? false;
  }
}
