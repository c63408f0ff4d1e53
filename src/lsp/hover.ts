import { type Hover, MarkupKind } from 'vscode-languageserver';
import { remember } from '../base/collections.js';
import { offsetIn, type SourceFile } from '../base/source.js';
import { realPath } from '../host/disk.js';
import type { Explanation, Note } from '../model/explanation.js';
import type { Specification } from '../model/specification.js';
import { codeBlock, markdownHelpers } from '../render/markdown-markup.js';
import { explainDefinitions } from './explain-definitions.js';
import type { OpenFiles } from './open-files.js';

/** Explains the text at `offset` in the file whose real path is `real`. */
export function explainAt(spec: Specification, real: string, offset: number): Explanation | undefined {
  const reals = new Map<string, string>();
  const isOpen = ({ path }: SourceFile): boolean => remember(reals, path, () => realPath(path)) === real;
  const document = spec.linked ?? spec;
  const inDocument = document.explain && offsetIn(document.file, isOpen, offset);
  if (inDocument !== undefined) return document.explain?.(inDocument);
  const file = [spec.file, ...spec.tables.map(({ span }) => span.file)].find(isOpen);
  return file && explainDefinitions(spec, file.path, offset);
}

export function hoverOf({ span, notes }: Explanation, open: OpenFiles, isMarkdown: boolean): Hover | undefined {
  if (notes.length === 0) return undefined;
  const write = ({ text, code }: Note): (string | undefined)[] =>
    isMarkdown ? [markdownHelpers.text(text), code && codeBlock(code)] : [text, code];
  const value = notes.flatMap(write).filter(Boolean).join('\n\n');
  const kind = isMarkdown ? MarkupKind.Markdown : MarkupKind.PlainText;
  return { contents: { kind, value }, range: open.locationOf(span).range };
}
