import type { Finding } from '../../../model/finding.js';
import type { SourceFile } from '../../../model/source.js';
import type { Algorithm, Operator, StepCounts } from '../../../model/specification.js';
import type { Table } from '../../../model/table.js';

/** What the rest of a document declares. */
export interface ProseInput {
  readonly file: SourceFile;
  /** The WebIDL interface whose methods are the operators. */
  readonly interfaceName: string;
  /** With their tables, and no algorithms yet. */
  readonly operators: ReadonlyMap<string, Operator>;
  readonly tables: readonly Table[];
  readonly dataTypes: readonly string[];
  /** By name. `members` are the dictionary's own, without those that it inherits. */
  readonly dictionaries: ReadonlyMap<string, { readonly parent?: string; readonly members: readonly string[] }>;
  readonly enums: ReadonlyMap<string, readonly string[]>;
}

export interface Prose {
  /** By operator name. An operator whose steps are missing has an `unread-step` finding instead. */
  readonly algorithms: ReadonlyMap<string, Algorithm>;
  readonly findings: readonly Finding[];
  readonly steps: StepCounts;
}

/** Reads the steps of each operator, and of every algorithm that they call. */
export function readProse(_input: ProseInput): Prose {
  return { algorithms: new Map(), findings: [], steps: { total: 0, read: 0, ignored: 0 } };
}
