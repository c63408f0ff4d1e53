import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type Location, type Position, Range } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { attempt } from '../base/errors.js';
import { rangeOf, type Span } from '../base/source.js';
import { realPath } from '../host/disk.js';

export interface OpenFile {
  readonly document: TextDocument;
  readonly path: string;
  readonly real: string;
  /** The length of the byte order mark in the editor's text, 0 or 1. Its offsets count the mark, and ours don't. */
  readonly mark: number;
}

/** Returns undefined for a URI that is not a local file, such as a Git revision or an untitled buffer. */
export function pathOf(uri: string): string | undefined {
  return attempt(() => resolve(fileURLToPath(uri)));
}

/** Tracks the files that are open in the editor, and converts between the editor's positions and our spans. */
export class OpenFiles {
  /** The text of each open file by real path. If one file is open under two names, the one edited last wins. */
  readonly unsaved = new Map<string, string>();
  private readonly byUri = new Map<string, OpenFile>();

  /** The open files, with the most recently edited one last. */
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

  /** Converts an editor's position to an offset in our text of the file, which has no byte order mark. */
  offsetAt({ document, mark }: OpenFile, position: Position): number {
    return Math.max(0, document.offsetAt(position) - mark);
  }

  /** Converts a span to a location. An open file keeps the editor's own URI, which may go through a symbolic link. */
  locationOf(span: Span): Location {
    const { file, line, column, endLine, endColumn } = rangeOf(span);
    const real = realPath(file);
    const open = this.all.findLast((each) => each.real === real);
    const mark = (at: number): number => (at === 1 ? (open?.mark ?? 0) : 0);
    const range = Range.create(line - 1, column - 1 + mark(line), endLine - 1, endColumn - 1 + mark(endLine));
    return { uri: open?.document.uri ?? pathToFileURL(file).href, range };
  }

  private gatherTexts(): void {
    this.unsaved.clear();
    for (const { real, document, mark } of this.all) this.unsaved.set(real, document.getText().slice(mark));
  }
}
