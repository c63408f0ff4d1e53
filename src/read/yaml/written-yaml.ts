// Finds a YAML file's comments, anchors and descriptions, so that a command that rewrites the file can keep them.
import { CST, type Document, isNode, isScalar, Lexer, parseDocument, visit } from 'yaml';
import { type SourceFile, type Span, spanAt } from '../../base/source.js';
import { yamlSource } from './yaml-tree.js';

/** A text that a person wrote. A `note` is a description, or an entry whose key starts with `x-`. */
interface WrittenText {
  readonly kind: 'comment' | 'anchor' | 'note' | 'unchecked';
  readonly span: Span;
  readonly text: string;
}

export interface Written {
  /** The text that was parsed, whose offsets are the same as the file's. */
  readonly source: string;
  readonly document: Document.Parsed;
  readonly texts: readonly WrittenText[];
}

/** The lexer emits these control characters as markers. They are not in the text, so they have no length. */
const MARKS: readonly string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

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
