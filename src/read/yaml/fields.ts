// Reads typed values out of a YAML tree, and reports each value that has the wrong form.
import { type LocatedText, positionOf, type Span, spanAt, textOf } from '../../base/source.js';
import { listed, nearestName } from '../../base/wording.js';
import { type Details, newFinding, type Problems } from '../../findings/finding.js';
import { respelling } from '../../findings/fix.js';
import type { RuleId } from '../../findings/registry.js';
import { isIdentifier, RESERVED_WORDS } from '../../language/limits.js';
import { parseStatements } from '../../language/statements.js';
import type { Word } from '../../language/syntax.js';
import { STEPS_NEED_BLOCK } from './yaml-errors.js';
import { type Entry, MAX_ITEMS, type Node, type TextNode, TOO_MANY_ITEMS } from './yaml-tree.js';

const SHAPES = { text: 'a single value', list: 'a list', map: 'a mapping of keys to values' };

const BOOLEANS = new Map(Object.entries({ true: true, yes: true, false: false, no: false }));

/** Adds a finding. It returns undefined, so that a reader can report a fault and give up in one statement. */
export function report(problems: Problems, rule: RuleId, span: Span, message: string, details?: Details): undefined {
  problems.push(newFinding(rule, span, message, details));
}

/** Reports an unknown name, and offers the nearest of the `known` names as its correction. */
export function reportMisspelt(problems: Problems, name: Word, message: string, known: Iterable<string>): undefined {
  report(problems, 'unknown-name', name.span, message, respelling(name.span, name.text, known));
}

function isEmpty(node: Node): boolean {
  return node.kind === 'text' && (node.text === '' || (node.style === 'plain' && /^(?:~|null)$/.test(node.text)));
}

export function isEmptyList({ value }: Entry): boolean {
  return value.kind === 'list' && value.items.length === 0;
}

export function wrongShape({ key, value }: Entry, wanted: string, problems: Problems): undefined {
  const found = isEmpty(value) ? 'is empty' : `is ${SHAPES[value.kind]}`;
  const quote = wanted === SHAPES.text && !isEmpty(value) ? ' If it is meant as text, put it in double quotes.' : '';
  const span = value.kind === 'text' && !isEmpty(value) ? value.span : key.span;
  return report(problems, 'invalid-value', span, `\`${key.text}\` ${found}, but must be ${wanted}.${quote}`);
}

export function readText(entry: Entry | undefined, problems: Problems): TextNode | undefined {
  if (!entry) return undefined;
  const { value } = entry;
  return value.kind === 'text' && value.text !== '' ? value : wrongShape(entry, SHAPES.text, problems);
}

/** Warns where free text such as `summary: see issue #12` loses its end, which YAML takes for a comment. */
export function warnIfCut({ key, value }: Entry, problems: Problems): void {
  if (value.kind !== 'text' || value.style !== 'plain') return;
  const { file, end } = value.span;
  const [, gap = '', comment] = /^(\s*)(#.*)/.exec(file.text.slice(end)) ?? [];
  if (!comment) return;
  const span = spanAt(file, end + gap.length, end + gap.length + comment.length);
  // The `#` probably belongs to the text if no space follows it, or if it is one space after an unfinished sentence.
  const isInSentence = /^#\S/.test(comment) || (gap === ' ' && /[^.!?]$/.test(value.text));
  if (isInSentence && positionOf(span).column > positionOf(key.span).column) {
    const message = `YAML cuts \`${key.text}\` at \` #\`, and takes the rest for a comment. Put the text in quotes, or the comment on a line of its own.`;
    report(problems, 'text-cut', span, message);
  }
}

/** YAML joins the lines of a value without `|`. That is harmless if the steps still parse and have no comment. */
function survivedFolding(node: TextNode): boolean {
  const source = textOf(node.span).trim();
  if (node.style === 'literal' || !/[\r\n]/.test(source)) return true;
  if (node.style === 'double' && source.includes('\\n')) return true;
  const problems: Problems = [];
  parseStatements(node, problems);
  return problems.length === 0 && !node.text.includes('#');
}

export function readStepsText(entry: Entry | undefined, problems: Problems): LocatedText | undefined {
  if (!entry) return undefined;
  if (entry.value.kind === 'text' && survivedFolding(entry.value)) return entry.value;
  return report(problems, 'yaml-syntax', entry.key.span, STEPS_NEED_BLOCK);
}

export function readBoolean(entry: Entry | undefined, problems: Problems): boolean | undefined {
  if (!entry) return undefined;
  const { key, value } = entry;
  const flag = value.kind === 'text' ? BOOLEANS.get(value.text.toLowerCase()) : undefined;
  return flag ?? report(problems, 'invalid-value', value.span, `\`${key.text}\` must be \`true\` or \`false\`.`);
}

/** Gives the items of a list. A value that is not a list counts as a list of one item. */
export function itemsOf(entry: Entry | undefined): Entry[] {
  if (!entry) return [];
  const { key, value } = entry;
  return value.kind === 'list' ? value.items.map((item) => ({ key, value: item })) : [entry];
}

/** Reads a list of words, written as `[a, b]` or as `a, b`. */
export function readWords(entry: Entry | undefined, problems: Problems): Word[] {
  if (entry?.value.kind === 'map') return wrongShape(entry, SHAPES.list, problems) ?? [];
  if (entry?.value.kind === 'text') {
    const { text, spanOf } = entry.value;
    const matches = [...text.matchAll(/[^,\s][^,]*/g)];
    if (matches.splice(MAX_ITEMS).length > 0) report(problems, 'input-limit', entry.key.span, TOO_MANY_ITEMS);
    return matches.map(({ 0: found, index }) => {
      const word = found.trimEnd();
      return { text: word, span: spanOf(index, index + word.length) };
    });
  }
  return itemsOf(entry).flatMap(({ key, value }) => {
    if (value.kind === 'text' && value.text !== '') return [value];
    report(problems, 'invalid-value', value.span, `Each item of \`${key.text}\` must be ${SHAPES.text}.`);
    return [];
  });
}

export function withoutDuplicates(words: readonly Word[], problems: Problems): Word[] {
  const seen = new Map<string, Word>();
  for (const word of words) {
    if (!seen.has(word.text)) seen.set(word.text, word);
    else report(problems, 'duplicate-name', word.span, `\`${word.text}\` is listed twice. Remove one.`);
  }
  return [...seen.values()];
}

export function entriesOf(node: Node): Entry[] {
  return node.kind === 'map' ? [...node.entries.values()] : [];
}

/** Reads a mapping whose keys the user chooses, such as the names under `inputs`. */
export function readEntries(entry: Entry | undefined, problems: Problems): Entry[] {
  if (!entry || isEmptyList(entry)) return [];
  if (entry.value.kind !== 'map') wrongShape(entry, SHAPES.map, problems);
  return entriesOf(entry.value);
}

export function checkIdentifier({ text, span }: Word, what: string, problems: Problems): boolean {
  if (isIdentifier(text)) return true;
  const message = `\`${text}\` cannot name ${what}, as it is not an identifier. Use only ASCII letters, digits and \`_\`, and no digit first.`;
  report(problems, 'invalid-name', span, message);
  return false;
}

/** Checks a name that steps can refer to, which must be an identifier and not a reserved word. */
export function checkName(word: Word, what: string, problems: Problems): boolean {
  if (!RESERVED_WORDS.has(word.text)) return checkIdentifier(word, what, problems);
  const message = `\`${word.text}\` cannot name ${what}, as it is a word of the step language. Choose another name.`;
  report(problems, 'invalid-name', word.span, message);
  return false;
}

/** Reads a mapping with a fixed set of keys, and reports any other key. A key with no value counts as absent. */
export class Fields<Key extends string> {
  private readonly entries = new Map<string, Entry>();
  private readonly owner: Word;
  private readonly isMapping: boolean;

  constructor(
    entry: Entry,
    keys: readonly Key[],
    private readonly problems: Problems,
  ) {
    this.owner = entry.key;
    this.isMapping = entry.value.kind === 'map' || isEmpty(entry.value);
    if (!this.isMapping) wrongShape(entry, `a mapping with keys such as ${listed(keys.slice(0, 3), 'and')}`, problems);
    if (entry.value.kind !== 'map') return;
    const given = entry.value.entries;
    for (const [name, field] of given) {
      if ((keys as readonly string[]).includes(name)) this.entries.set(name, field);
      // A key that starts with `x-` is the user's own, for YAML anchors or for other tools.
      else if (!name.startsWith('x-')) this.unknown(field, keys, given);
    }
  }

  /** Reports an unknown key. Its value is then read under the nearest valid key, so one typo gives one error. */
  private unknown(field: Entry, keys: readonly Key[], given: ReadonlyMap<string, Entry>): void {
    const { text, span } = field.key;
    const nearest = nearestName(text, keys);
    let hint = nearest ? `Did you mean \`${nearest}\`?` : `The keys here are ${listed(keys, 'and')}.`;
    const [, head = ''] = /^(\w+):\S/.exec(text) ?? [];
    if ((keys as readonly string[]).includes(head)) hint = `Put a space after \`${head}:\`.`;
    const message = `\`${text}\` is not a key of \`${this.owner.text}\`. ${hint}`;
    const unused = keys.filter((key) => !given.has(key));
    report(this.problems, 'unknown-key', span, message, respelling(span, text, unused));
    if (nearest && !given.has(nearest)) this.entries.set(nearest, field);
  }

  get span(): Span {
    return this.owner.span;
  }

  get(key: Key): Entry | undefined {
    const entry = this.entries.get(key);
    return entry && !isEmpty(entry.value) ? entry : undefined;
  }

  /** Unlike `get`, this also returns an entry whose value is empty. */
  raw(key: Key): Entry | undefined {
    return this.entries.get(key);
  }

  /** Gets a required key. If it is missing, the error shows `example` as a value to write. */
  need(key: Key, example: string): Entry | undefined {
    const entry = this.get(key);
    if (entry || !this.isMapping) return entry;
    const empty = this.entries.get(key)?.key;
    const message = empty
      ? `\`${key}\` is empty. Write, for example, \`${key}: ${example}\`.`
      : `\`${this.owner.text}\` has no \`${key}\`. Add it, as in \`${key}: ${example}\`.`;
    return report(this.problems, 'missing-key', (empty ?? this.owner).span, message);
  }

  text(key: Key): TextNode | undefined {
    return readText(this.get(key), this.problems);
  }

  /** Reads free text, such as a summary, with a warning if YAML cut it short at a `#`. */
  wording(key: Key): TextNode | undefined {
    const entry = this.raw(key);
    if (entry) warnIfCut(entry, this.problems);
    return this.text(key);
  }

  flag(key: Key): boolean | undefined {
    return readBoolean(this.get(key), this.problems);
  }

  identifier(key: Key, what: string): string | undefined {
    const word = this.text(key);
    return word && checkIdentifier(word, what, this.problems) ? word.text : undefined;
  }
}

/** Wraps a file's root node as an entry whose key is the file's name, so that messages can name it. */
export function rootEntry(root: Node): Entry {
  const { file, start } = root.span;
  const first = entriesOf(root)[0]?.key.span;
  return { key: { text: file.path.replace(/^.*[\\/]/, ''), span: first ?? spanAt(file, start, start) }, value: root };
}
