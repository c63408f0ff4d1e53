// Finds a YAML file's comments, anchors and descriptions, so that a command that rewrites the file can keep them.
import { CST, type Document, isNode, isScalar, Lexer, parseDocument, visit } from 'yaml';
import { type SourceFile, type Span, spanAt } from '../../base/source.js';
import { yamlSource } from './yaml-tree.js';

interface Note {
  readonly span: Span;
  readonly text: string;
}

export interface Written {
  /** The text that was parsed, whose offsets are the same as the file's. */
  readonly source: string;
  readonly document: Document.Parsed;
  readonly comments: readonly Span[];
  readonly anchors: readonly Span[];
  /** The descriptions, and the entries whose keys start with `x-`. */
  readonly notes: readonly Note[];
  /** The texts of the cells that are `unchecked`, each on one line. */
  readonly unchecked: readonly Note[];
}

/** The lexer emits these control characters as markers. They are not in the text, so they have no length. */
const MARKS: readonly string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

export function writtenYaml(file: SourceFile): Written {
  const source = yamlSource(file);
  const document = parseDocument(source, { schema: 'failsafe' });
  const [comments, anchors] = [[] as Span[], [] as Span[]];
  let [start, previous] = [0, ''];
  for (const lexeme of new Lexer().lex(source)) {
    const type = previous === CST.SCALAR ? 'scalar' : CST.tokenType(lexeme);
    const end = start + (MARKS.includes(lexeme) ? 0 : lexeme.length);
    if (type === 'comment') comments.push(spanAt(file, start, start + lexeme.trimEnd().length));
    if (type === 'anchor') anchors.push(spanAt(file, start, end));
    [start, previous] = [end, lexeme];
  }
  const [notes, unchecked] = [[] as Note[], [] as Note[]];
  visit(document, {
    Pair(_, { key, value }) {
      if (!isScalar(key) || !key.range || !isNode(value) || !value.range) return;
      const [start, end] = value.range;
      if (key.source === 'description' && isScalar(value))
        notes.push({ span: spanAt(file, start, end), text: String(value) });
      if (key.source === 'unchecked' && isScalar(value))
        unchecked.push({ span: spanAt(file, start, end), text: String(value).trim().replace(/\s+/g, ' ') });
      if (key.source?.startsWith('x-')) notes.push({ span: spanAt(file, key.range[0], end), text: `${key}: ${value}` });
    },
  });
  return { source, document, comments, anchors, notes, unchecked };
}
