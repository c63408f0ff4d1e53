import { basename, dirname, isAbsolute, join } from 'node:path';
import { FileError } from '../base/errors.js';
import type { OnProgress } from '../base/progress.js';
import type { SourceFile } from '../base/source.js';
import type { Specification } from '../model/specification.js';
import { portablePath, readTextFile, SIZE_LIMITS, statOf } from './files.js';
import { findFiles } from './find-files.js';

export const DEFAULT_SOURCE = 'spec';
export const CONFIG_NAME = 'optable.yaml';
export const DEFINITION_FILES = /\.ya?ml$/i;

export interface LoadOptions {
  /** Definitions of other operators may be skipped. */
  readonly ops?: readonly string[];
  /** With false, a document's prose is not read. That is enough to compare or replace tables. */
  readonly steps?: boolean;
  readonly onProgress?: OnProgress;
}

export async function loadDocument(path: string, options: LoadOptions = {}): Promise<Specification> {
  const file = readTextFile(path);
  const { readDocument } = await import('../read/bikeshed/read-document.js');
  return readDocument(file, options);
}

/** Where the document is that a folder's optable.yaml names. */
export function linkedDocumentPath(folder: string, { document }: Specification): string | undefined {
  return document && (isAbsolute(document.path) ? document.path : join(folder, document.path));
}

async function loadDefinitions(folder: string, options: LoadOptions): Promise<Specification> {
  const configPath = portablePath(join(folder, CONFIG_NAME));
  if (!statOf(configPath)) {
    throw new FileError(
      folder,
      `holds no ${CONFIG_NAME}. Name a definitions folder, or start one with \`optable init\`.`,
    );
  }
  const [config, ...files] = [configPath, ...findFiles(folder, DEFINITION_FILES).filter((path) => path !== configPath)];
  const read = (path: string): SourceFile => readTextFile(path, SIZE_LIMITS.definition);
  const { readDefinitions } = await import('../read/yaml/read-definitions.js');
  const definitions = readDefinitions(read(config), files.map(read), options);

  const documentPath = linkedDocumentPath(folder, definitions);
  if (documentPath === undefined || options.steps === false) return definitions;
  if (!statOf(documentPath)) {
    throw new FileError(
      configPath,
      `names the document ${documentPath}, which doesn't exist. Give its path from ${folder}.`,
    );
  }
  const { linkDocument } = await import('../workspace/link.js');
  return linkDocument(definitions, await loadDocument(documentPath, options));
}

/** Reads a definitions folder or a Bikeshed document. Faults in their text are findings. @throws FileError */
export async function loadSource(path: string, options: LoadOptions = {}): Promise<Specification> {
  const stats = statOf(path);
  if (!stats) {
    throw new FileError(
      path,
      'there is no such file or folder. Name a definitions folder or a Bikeshed document, or run `optable init`.',
    );
  }
  if (stats.isDirectory()) return loadDefinitions(path, options);
  if (basename(path) === CONFIG_NAME) return loadDefinitions(dirname(path), options);
  if (DEFINITION_FILES.test(path)) {
    throw new FileError(path, `is one definition. Name the folder that holds ${CONFIG_NAME}; --op picks an operator.`);
  }
  return loadDocument(path, options);
}
