import { UsageError } from '../base/errors.js';
import { didYouMean } from '../base/wording.js';
import { loadTemplates } from '../host/load-templates.js';
import type { Specification } from '../model/specification.js';
import { htmlEngine, htmlTable } from '../render/render-files.js';

export interface EmbeddedTable {
  readonly id: string;
  readonly ops: readonly string[];
  readonly html: string;
}

/**
 * Gives tables for another tool's page, each by an operator's name or its own id.
 * @throws FileError; the function that it returns throws UsageError and TemplateError.
 */
export function embeddedTables(spec: Specification, templates?: string): (name: string) => EmbeddedTable {
  const engine = htmlEngine(loadTemplates(templates));
  const tables = new Map(
    spec.tables.flatMap((table) => [table.id, ...table.ops].map((name) => [name, table] as const)),
  );
  return (name) => {
    const table = tables.get(name);
    if (!table)
      throw new UsageError(`There is no operator \`${name}\` with a table.${didYouMean(name, tables.keys())}`);
    return { id: table.id, ops: table.ops, html: htmlTable(spec, table, engine).trimEnd() };
  };
}
