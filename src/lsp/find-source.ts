// Finds the source and the baseline that belong to an open file. `check` gets these as arguments, but an editor sends
// only file names.

import { dirname, join } from 'node:path';
import { attempt } from '../base/errors.js';
import { isError } from '../findings/finding.js';
import { includeReader, isListedIn, realPath } from '../host/disk.js';
import { FileError } from '../host/files.js';
import { CONFIG_NAME, DEFAULT_SOURCE, DEFINITION_FILES, linkedDocumentPath } from '../host/load-source.js';
import type { WatchedDisk } from '../host/watched-disk.js';
import { expand } from '../read/bikeshed/markup/expand.js';
import { readConfig } from '../read/yaml/read-config.js';

const DOCUMENT_FILES = /\.bs$/i;
const BASELINE_NAME = 'baseline.json';

/** Lists the folders that contain `path`, the nearest first. */
function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}

/** The search passes unrelated files, and an unreadable one is treated as no match. */
const ifReadable = <Result>(look: () => Result): Result | undefined => attempt(look, FileError);

function textOf(path: string, disk: WatchedDisk): string | undefined {
  return ifReadable(() => (disk.kindOf(path) === 'file' ? disk.read(path).text : undefined));
}

function hasConfig(folder: string, disk: WatchedDisk): boolean {
  return ifReadable(() => disk.kindOf(join(folder, CONFIG_NAME))) !== undefined;
}

function folderOf(definition: string, disk: WatchedDisk): string | undefined {
  const folder = foldersAbove(definition).find((each) => hasConfig(each, disk));
  return folder !== undefined && isListedIn(folder, definition) ? folder : undefined;
}

/**
 * Finds the outermost document that includes a file. Only folders above the file are searched, because Bikeshed
 * includes only from a document's own folder and below.
 */
function includerOf(path: string, disk: WatchedDisk): string | undefined {
  const real = realPath(path);
  const documents = foldersAbove(path).flatMap((folder) => ifReadable(() => disk.list(folder, DOCUMENT_FILES)) ?? []);
  const includers = documents.flatMap((document) => {
    const text = realPath(document) === real ? undefined : textOf(document, disk);
    const files = new Map();
    if (text?.includes('include')) expand({ path: document, text }, includeReader(document, disk, files));
    const included = [...files.keys()].map(realPath);
    return included.includes(real) ? [{ document, included }] : [];
  });
  return includers.find(({ document }) => !includers.some(({ included }) => included.includes(realPath(document))))
    ?.document;
}

/** Finds the definitions folder whose optable.yaml names this document, or else one where it is too broken to tell. */
function folderLinkedTo(document: string, disk: WatchedDisk): string | undefined {
  let broken: string | undefined;
  for (const folder of foldersAbove(document).flatMap((above) => [above, join(above, DEFAULT_SOURCE)])) {
    if (!hasConfig(folder, disk)) continue;
    const read = ifReadable(() => readConfig(disk.read(join(folder, CONFIG_NAME))));
    const linked = read?.config && linkedDocumentPath(folder, read.config.shared);
    if (linked && realPath(linked) === realPath(document)) return folder;
    if (!linked && (!read || read.problems.some(isError))) broken ??= folder;
  }
  return broken;
}

/**
 * Returns the sources to check for a file: an optable.yaml, a document, or both. A linked document is checked by itself
 * too, because the folder's check replaces the document's tables with its own.
 */
export function findSources(path: string, disk: WatchedDisk): string[] {
  disk.watch(`target ${path}`, () => realPath(path));
  const names = [...new Set([path, realPath(path)])];
  const configIn = (folder: string | undefined): string[] => (folder ? [join(folder, CONFIG_NAME)] : []);
  if (DEFINITION_FILES.test(path)) return configIn(names.map((name) => folderOf(name, disk)).find(Boolean));
  const includer = names.map((name) => includerOf(name, disk)).find(Boolean);
  const document = includer ?? (DOCUMENT_FILES.test(path) ? path : undefined);
  return document ? [...configIn(folderLinkedTo(document, disk)), document] : [];
}

/** Finds the nearest baseline.json above the source that looks like ours, as other tools use that name too. */
export function findBaseline(source: string, disk: WatchedDisk): string | undefined {
  return foldersAbove(source)
    .map((folder) => join(folder, BASELINE_NAME))
    .find((path) => /"format"\s*:\s*\d+,\s*"findings"\s*:/.test(textOf(path, disk) ?? ''));
}
