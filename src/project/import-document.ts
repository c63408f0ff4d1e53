import { relative } from 'node:path';
import type { Finding } from '../model/finding.js';
import type { Specification } from '../model/specification.js';
import { definitionsFolder } from '../render/definitions/folder.js';
import { portablePath } from './files.js';
import { schemaFiles } from './init.js';

export interface ImportPlan {
  /** By path in the folder. */
  readonly files: ReadonlyMap<string, string>;
  readonly tables: number;
  /** What is wrong inside the imported tables, and what was left out. */
  readonly findings: readonly Finding[];
}

/** `spec` was read from the document at `path`. */
export function planImport(spec: Specification, path: string, folder: string): ImportPlan {
  const { files, tables, skipped } = definitionsFolder(spec, portablePath(relative(folder, path)));
  const inTables = spec.findings.filter(({ span: { start } }) =>
    tables.some(({ span }) => span.start <= start && start < span.end),
  );
  return {
    files: new Map([...files, ...schemaFiles()]),
    tables: tables.length,
    findings: [...inTables.map((finding): Finding => ({ ...finding, severity: 'warning' })), ...skipped],
  };
}
