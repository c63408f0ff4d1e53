import { basename, dirname, isAbsolute, join } from 'node:path';
import type { SourceFile } from '../base/source.js';
import { operatorNames, type Specification } from '../model/specification.js';
import { type ReadOptions, Workspace } from '../workspace/workspace.js';
import { FileError } from './file-error.js';
import { portablePath, readTextFile, SIZE_LIMITS, statOf } from './files.js';
import { findFiles } from './find-files.js';
import { Includes } from './includes.js';

export const DEFAULT_SOURCE = 'spec';
const CONFIG_NAME = 'optable.yaml';
const DEFINITION_FILES = /\.ya?ml$/i;

/** Where the document is that a folder's optable.yaml names. */
export function linkedDocumentPath(folder: string, { document }: Specification): string | undefined {
  return document && (isAbsolute(document.path) ? document.path : join(folder, document.path));
}

/** With the files that it includes. @throws FileError */
export function loadDocument(
  path: string,
  options: ReadOptions,
  workspace: Workspace = new Workspace(),
): Promise<Specification> {
  return workspace.readDocument(readTextFile(path), { readInclude: new Includes(path).read, ...options });
}

async function loadDefinitions(folder: string, options: ReadOptions, workspace: Workspace): Promise<Specification> {
  const configPath = portablePath(join(folder, CONFIG_NAME));
  if (!statOf(configPath)) {
    throw new FileError(
      folder,
      `holds no ${CONFIG_NAME}. Name a definitions folder, or start one with \`optable init\`.`,
    );
  }
  const [config, ...files] = [configPath, ...findFiles(folder, DEFINITION_FILES).filter((path) => path !== configPath)];
  const read = (path: string): SourceFile => readTextFile(path, SIZE_LIMITS.definition);
  const definitions = await workspace.readDefinitions(read(config), files.map(read), options);

  const documentPath = linkedDocumentPath(folder, definitions);
  if (documentPath === undefined || options.steps === false) return definitions;
  if (!statOf(documentPath)) {
    throw new FileError(
      configPath,
      `names the document ${documentPath}, which doesn't exist. Give its path from ${folder}.`,
    );
  }
  return workspace.link(definitions, await loadDocument(documentPath, options, workspace));
}

/** Reads a definitions folder or a Bikeshed document. Faults in their text are findings. @throws FileError */
export async function loadSource(
  path: string,
  options: ReadOptions = {},
  workspace: Workspace = new Workspace(),
): Promise<Specification> {
  const stats = statOf(path);
  if (!stats) {
    throw new FileError(
      path,
      'there is no such file or folder. Name a definitions folder or a Bikeshed document, or run `optable init`.',
    );
  }
  if (stats.isDirectory()) return loadDefinitions(path, options, workspace);
  if (basename(path) === CONFIG_NAME) return loadDefinitions(dirname(path), options, workspace);
  if (DEFINITION_FILES.test(path)) {
    throw new FileError(path, `is one definition. Name the folder that holds ${CONFIG_NAME}; --op picks an operator.`);
  }
  return loadDocument(path, options, workspace);
}

/** Reads only what `options.ops` need, or everything if one is missing, to find the name that was meant. */
export async function loadOperators(
  path: string,
  options: ReadOptions,
  workspace: Workspace = new Workspace(),
): Promise<Specification> {
  const spec = await loadSource(path, options, workspace);
  const names = operatorNames(spec).filter((op) => !spec.skippedOperators?.includes(op));
  return options.ops?.some((op) => !names.includes(op)) ? loadSource(path, {}, workspace) : spec;
}
