import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Location, Position } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { asSaved, positionOf, type Span, spanAt } from '../base/source.js';
import { realPath } from '../host/disk.js';

export interface OpenFile {
  readonly document: TextDocument;
  readonly path: string;
  readonly real: string;
  /** The length of a byte order mark, which an editor may count and a source's text lacks. */
  readonly mark: number;
}

/** Undefined for what is no local file, such as a version from Git or a buffer with no name. */
export function pathOf(uri: string): string | undefined {
  try {
    return resolve(fileURLToPath(uri));
  } catch {
    return undefined;
  }
}

/** What the editor has open, and the way between its places and ours. */
export class OpenFiles {
  /** By real path. Of two names for one file, the one that was edited last. */
  readonly unsaved = new Map<string, string>();
  private readonly byUri = new Map<string, OpenFile>();

  /** The one that was edited last comes last. */
  get all(): OpenFile[] {
    return [...this.byUri.values()];
  }

  get(uri: string): OpenFile | undefined {
    return this.byUri.get(uri);
  }

  set(document: TextDocument): void {
    const path = pathOf(document.uri);
    if (path === undefined) return;
    const mark = Number(document.getText().startsWith('\uFEFF'));
    this.byUri.delete(document.uri);
    this.byUri.set(document.uri, { document, path, real: realPath(path), mark });
    this.gatherTexts();
  }

  delete(uri: string): void {
    this.byUri.delete(uri);
    this.gatherTexts();
  }

  /** In the file's text as a source has it. */
  offsetAt({ document, mark }: OpenFile, position: Position): number {
    return Math.max(0, document.offsetAt(position) - mark);
  }

  /** Under the name that the editor knows the file by. */
  locationOf(span: Span): Location {
    const saved = asSaved(span);
    const real = realPath(saved.file.path);
    const open = this.all.findLast((file) => file.real === real);
    const positionAt = (start: number): Position => {
      const { line, column } = positionOf(spanAt(saved.file, start, saved.end));
      return { line: line - 1, character: column - 1 + (line === 1 ? (open?.mark ?? 0) : 0) };
    };
    const uri = open?.document.uri ?? pathToFileURL(saved.file.path).href;
    return { uri, range: { start: positionAt(saved.start), end: positionAt(saved.end) } };
  }

  private gatherTexts(): void {
    this.unsaved.clear();
    for (const { real, document, mark } of this.all) this.unsaved.set(real, document.getText().slice(mark));
  }
}
