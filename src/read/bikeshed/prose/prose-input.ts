import type { Operator } from '../../../model/specification.js';
import type { Table } from '../../../model/table.js';
import type { Api } from '../idl/api.js';
import type { Declarations } from '../idl/declarations.js';
import type { Outline } from '../outline.js';

/** What the rest of a document declares. */
export interface ProseInput {
  readonly outline: Outline;
  readonly idl: Declarations;
  readonly api: Api;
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
