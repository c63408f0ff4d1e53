import { positionOf, type Span, spanAt } from '../../base/source.js';
import { listed, nearestName } from '../../base/wording.js';
import { newFinding, type Problems } from '../../findings/finding.js';
import { respelling } from '../../findings/fix.js';
import { isIdentifier, RESERVED_WORDS } from '../../language/names.js';
import type { Word } from '../../language/syntax.js';
import { type Entry, MAX_ITEMS, type Node, type TextNode, TOO_MANY_ITEMS } from './yaml-tree.js';

const SHAPES = { text: 'a single value', list: 'a list', map: 'a mapping of keys to values' };

const BOOLEANS: ReadonlyMap<string, boolean> = new Map([
  ['true', true],
  ['yes', true],
  ['false', false],
  ['no', false],
]);

function isEmpty(node: Node): boolean {
  return node.kind === 'text' && (node.text === '' || (node.style === 'plain' && /^(?:~|null)$/.test(node.text)));
}

export function wrongShape({ key, value }: Entry, wanted: string, problems: Problems): undefined {
  const found = isEmpty(value) ? 'is empty' : `is ${SHAPES[value.kind]}`;
  const quote = wanted === SHAPES.text && !isEmpty(value) ? ' If it is meant as text, put it in double quotes.' : '';
  const span = value.kind === 'text' && !isEmpty(value) ? value.span : key.span;
  problems.push(newFinding('invalid-value', span, `\`${key.text}\` ${found}, but must be ${wanted}.${quote}`));
  return undefined;
}

export function readText(entry: Entry | undefined, problems: Problems): TextNode | undefined {
  if (!entry) return undefined;
  return entry.value.kind === 'text' && entry.value.text !== ''
    ? entry.value
    : wrongShape(entry, SHAPES.text, problems);
}

/** For text that people read, in which a `#` may be a word. YAML ends a plain value there, and takes the rest for a comment. */
export function warnIfCut({ key, value }: Entry, problems: Problems): void {
  if (value.kind !== 'text' || value.style !== 'plain') return;
  const { file, end } = value.span;
  const [, gap = '', comment] = /^(\s*)(#.*)/.exec(file.text.slice(end)) ?? [];
  if (!comment) return;
  const span = spanAt(file, end + gap.length, end + gap.length + comment.length);
  // A real comment has a space after its `#`, and follows a whole sentence or stands well apart.
  const isInSentence = /^#\S/.test(comment) || (gap === ' ' && /[^.!?]$/.test(value.text));
  if (isInSentence && positionOf(span).column > positionOf(key.span).column) {
    const message = `YAML cuts \`${key.text}\` at \` #\`, and takes the rest for a comment. Put the text in quotes, or the comment on a line of its own.`;
    problems.push(newFinding('text-cut', span, message));
  }
}

export function readBoolean(entry: Entry | undefined, problems: Problems): boolean | undefined {
  if (!entry) return undefined;
  const value = entry.value.kind === 'text' ? BOOLEANS.get(entry.value.text.toLowerCase()) : undefined;
  if (value !== undefined) return value;
  problems.push(newFinding('invalid-value', entry.value.span, `\`${entry.key.text}\` must be \`true\` or \`false\`.`));
  return undefined;
}

/** A lone value is a list of one. */
export function itemsOf(entry: Entry | undefined): Entry[] {
  if (!entry) return [];
  const { key, value } = entry;
  return value.kind === 'list' ? value.items.map((item) => ({ key, value: item })) : [entry];
}

/** A list of words. The brackets may be left out. */
export function readWords(entry: Entry | undefined, problems: Problems): Word[] {
  if (entry?.value.kind === 'map') return wrongShape(entry, SHAPES.list, problems) ?? [];
  if (entry?.value.kind === 'text') {
    const { text, spanOf } = entry.value;
    const matches = [...text.matchAll(/[^,\s][^,]*/g)];
    if (matches.splice(MAX_ITEMS).length > 0) problems.push(newFinding('input-limit', entry.key.span, TOO_MANY_ITEMS));
    return matches.map(({ 0: found, index }) => {
      const word = found.trimEnd();
      return { text: word, span: spanOf(index, index + word.length) };
    });
  }
  return itemsOf(entry).flatMap(({ key, value }) => {
    if (value.kind === 'text' && value.text !== '') return [value];
    problems.push(newFinding('invalid-value', value.span, `Each item of \`${key.text}\` must be ${SHAPES.text}.`));
    return [];
  });
}

export function withoutDoubles(words: readonly Word[], problems: Problems): Word[] {
  const seen = new Map<string, Word>();
  for (const word of words) {
    if (!seen.has(word.text)) seen.set(word.text, word);
    else problems.push(newFinding('duplicate-name', word.span, `\`${word.text}\` is listed twice. Remove one.`));
  }
  return [...seen.values()];
}

/** A mapping whose keys the user chooses. */
export function readEntries(entry: Entry | undefined, problems: Problems): Entry[] {
  if (!entry || (entry.value.kind === 'list' && entry.value.items.length === 0)) return [];
  return entry.value.kind === 'map'
    ? [...entry.value.entries.values()]
    : (wrongShape(entry, SHAPES.map, problems) ?? []);
}

export function checkIdentifier({ text, span }: Word, what: string, problems: Problems): boolean {
  if (isIdentifier(text)) return true;
  const message = `\`${text}\` cannot name ${what}, as it is not an identifier. Use only ASCII letters, digits and \`_\`, and no digit first.`;
  problems.push(newFinding('invalid-name', span, message));
  return false;
}

/** For a name that steps can use. */
export function checkName(word: Word, what: string, problems: Problems): boolean {
  if (!RESERVED_WORDS.has(word.text)) return checkIdentifier(word, what, problems);
  const message = `\`${word.text}\` cannot name ${what}, as it is a word of the step language. Choose another name.`;
  problems.push(newFinding('invalid-name', word.span, message));
  return false;
}

/** A mapping with fixed keys. A key with no value counts as left out. */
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
      // Such keys hold anchors, or data for other tools.
      else if (!name.startsWith('x-')) this.unknown(field, keys, given);
    }
  }

  /** Reads on as if a misspelt key were right, so that one slip gives one error. */
  private unknown(field: Entry, keys: readonly Key[], given: ReadonlyMap<string, Entry>): void {
    const { text, span } = field.key;
    const nearest = nearestName(text, keys);
    let hint = nearest ? `Did you mean \`${nearest}\`?` : `The keys here are ${listed(keys, 'and')}.`;
    const [, head = ''] = /^(\w+):\S/.exec(text) ?? [];
    if ((keys as readonly string[]).includes(head)) hint = `Put a space after \`${head}:\`.`;
    this.problems.push(
      newFinding(
        'unknown-key',
        span,
        `\`${text}\` is not a key of \`${this.owner.text}\`. ${hint}`,
        respelling(
          span,
          text,
          keys.filter((key) => !given.has(key)),
        ),
      ),
    );
    if (nearest && !given.has(nearest)) this.entries.set(nearest, field);
  }

  get span(): Span {
    return this.owner.span;
  }

  get(key: Key): Entry | undefined {
    const entry = this.entries.get(key);
    return entry && !isEmpty(entry.value) ? entry : undefined;
  }

  /** Also gives a key whose value is empty. */
  raw(key: Key): Entry | undefined {
    return this.entries.get(key);
  }

  /** `example` shows what to add where the key is missing. */
  need(key: Key, example: string): Entry | undefined {
    const entry = this.get(key);
    if (entry || !this.isMapping) return entry;
    const empty = this.entries.get(key)?.key;
    const message = empty
      ? `\`${key}\` is empty. Write, for example, \`${key}: ${example}\`.`
      : `\`${this.owner.text}\` has no \`${key}\`. Add it, as in \`${key}: ${example}\`.`;
    this.problems.push(newFinding('missing-key', (empty ?? this.owner).span, message));
    return undefined;
  }

  text(key: Key): TextNode | undefined {
    return readText(this.get(key), this.problems);
  }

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

/** A file's top level, named by the file. */
export function rootEntry(root: Node): Entry {
  const { file, start } = root.span;
  const first = root.kind === 'map' ? [...root.entries.values()][0]?.key.span : undefined;
  return { key: { text: file.path.replace(/^.*[\\/]/, ''), span: first ?? spanAt(file, start, start) }, value: root };
}
