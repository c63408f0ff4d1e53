import { basename, dirname, isAbsolute, join } from 'node:path';
import type { SourceFile } from '../base/source.js';
import type { Specification } from '../model/specification.js';
import { type ReadOptions, Workspace } from '../workspace/workspace.js';
import { Disk, includeReader } from './disk.js';
import { FileError, portablePath, SIZE_LIMITS } from './files.js';
import type { OnSkip } from './find-files.js';

export const DEFAULT_SOURCE = 'spec';
export const CONFIG_NAME = 'optable.yaml';
export const DEFINITION_FILES = /\.ya?ml$/i;

export interface LoadOptions extends ReadOptions {
  /** Calls that are given the same workspace reuse each other's results. */
  readonly workspace?: Workspace;
  readonly disk?: Disk;
  readonly onSkip?: OnSkip;
}

/** Returns the path of the document that a folder's optable.yaml names, if it names one. */
export function linkedDocumentPath(folder: string, { document }: Pick<Specification, 'document'>): string | undefined {
  return document && (isAbsolute(document.path) ? document.path : join(folder, document.path));
}

/** Reads a document and the files that it includes. @throws FileError */
export function loadDocument(path: string, options: LoadOptions): Promise<Specification> {
  const { disk = new Disk(), workspace = new Workspace() } = options;
  return workspace.readDocument(disk.read(path), { readInclude: includeReader(path, disk), ...options });
}

async function loadDefinitions(folder: string, options: LoadOptions): Promise<Specification> {
  const { ops, disk = new Disk(), workspace = new Workspace() } = options;
  const configPath = portablePath(join(folder, CONFIG_NAME));
  if (!disk.kindOf(configPath)) {
    const advice = 'Name a definitions folder, or start one with `optable init`.';
    throw new FileError(folder, `holds no ${CONFIG_NAME}. ${advice}`);
  }
  const files = disk.find(folder, DEFINITION_FILES, options.onSkip).filter((path) => path !== configPath);
  const read = (path: string): SourceFile => disk.read(path, SIZE_LIMITS.definition);
  const definitions = await workspace.readDefinitions(read(configPath), files.map(read), options);

  const documentPath = linkedDocumentPath(folder, definitions);
  const isLinked = documentPath !== undefined && options.steps !== false;
  if (isLinked && !disk.kindOf(documentPath)) {
    const advice = `Give its path from ${folder}.`;
    throw new FileError(configPath, `names the document ${documentPath}, which doesn't exist. ${advice}`);
  }
  const document = isLinked ? await loadDocument(documentPath, { ...options, workspace }) : undefined;
  // No definition can be skipped if the document's code may call it, or if an error is to suggest a similar name.
  const needsAll = document?.code || ops?.some((op) => !definitions.operators.has(op) && !document?.operators.has(op));
  if (ops && needsAll) return loadDefinitions(folder, { ...options, ops: undefined, workspace });
  return document ? workspace.link(definitions, document) : definitions;
}

/** Reads a definitions folder or a Bikeshed document. Faults in their text are findings. @throws FileError */
export async function loadSource(path: string, options: LoadOptions = {}): Promise<Specification> {
  const kind = (options.disk ?? new Disk()).kindOf(path);
  if (!kind) {
    const advice = 'Name a definitions folder or a Bikeshed document, or run `optable init`.';
    throw new FileError(path, `there is no such file or folder. ${advice}`);
  }
  if (kind === 'folder') return loadDefinitions(path, options);
  if (basename(path) === CONFIG_NAME) return loadDefinitions(dirname(path), options);
  if (DEFINITION_FILES.test(path)) {
    throw new FileError(path, `is one definition. Name the folder that holds ${CONFIG_NAME}; --op picks an operator.`);
  }
  return loadDocument(path, options);
}
