// Writes a document's tables as definitions: optable.yaml, and a file for each table.
import { mostCommon } from '../../base/collections.js';
import { isEqual } from '../../base/deep-equal.js';
import { tracked } from '../../base/progress.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import type { Operator, Specification } from '../../model/specification.js';
import type { Table } from '../../model/table.js';
import { DEFAULT_ID_PREFIX } from '../../read/yaml/read-config.js';
import { type Defaults, type Family, newTableFile, optionsValue } from './table-file.js';
import { repeatedLists, typeSetsValue } from './type-sets.js';
import { flowList, mapOf, yamlFile } from './yaml.js';

/** Where a folder keeps a copy of the JSON Schemas, if its project has not installed optable. */
export const COPIED_SCHEMAS = '.schema';

interface Folder {
  /** The text of each file, by its path in the folder. */
  readonly files: Map<string, string>;
  readonly tables: readonly Table[];
  /** A warning for each table or operator that was left out. */
  readonly skipped: readonly Finding[];
}

/** Two operators with equal signatures take the same arguments and options. */
function signatureOf({ parameters, options }: Operator): unknown {
  return [options, parameters.map(({ span: _, ...rest }) => rest)];
}

/** Chooses the settings of optable.yaml from what most of the document's tables have in common. */
function defaultsOf(spec: Specification, schemas: string): Defaults {
  const { tables, operators, dataTypes } = spec;
  const named = tables.map(({ id, ops }) => ({ id, name: ops.join('-') }));
  const prefixes = named.flatMap(({ id, name }) => (id.endsWith(`-${name}`) ? id.slice(0, -name.length) : []));
  const all = tables.map(({ ops }) => operators.get(ops[0] ?? '')?.options);
  const usual = mostCommon(all.map((options) => JSON.stringify(options ?? null)));
  const sharing = all.filter((options) => JSON.stringify(options) === usual);
  const options = sharing.length > 1 ? sharing[0] : undefined;
  const idPrefix = mostCommon(prefixes) ?? DEFAULT_ID_PREFIX;
  return { dataTypes, schemas, sets: repeatedLists(spec), idPrefix, options };
}

/** Finds the tables that can be written as definitions, and warns of each table or operator that cannot. */
export function familiesOf(spec: Specification): { families: Family[]; skipped: Finding[] } {
  const families: Family[] = [];
  const skipped: Finding[] = [];
  const skip = ({ span }: Table | Operator, ops: readonly string[], message: string): void => {
    skipped.push(newFinding('not-imported', span, `${message}, then import again with --update.`, { ops }));
  };
  for (const table of spec.tables) {
    const family = table.ops
      .flatMap((op) => spec.operators.get(op) ?? [])
      .filter((each) => each.table?.span === table.span);
    const [operator] = family;
    if (!operator) {
      skip(table, [], 'The table is for no operator, or for one with another table. Correct its `link-for`');
    } else if (family.some((each) => !isEqual(signatureOf(each), signatureOf(operator)))) {
      const problem = "The table's operators take different arguments, but a definition has one signature.";
      skip(table, table.ops, `${problem} Split the table`);
    } else {
      families.push({ ...operator, table: { ...table, ops: family.map(({ name }) => name) } });
    }
  }
  for (const operator of spec.operators.values()) {
    if (!operator.table) skip(operator, [operator.name], `${operator.name}() has no table to import. Add one`);
  }
  return { families, skipped };
}

/** Chooses an unused path for an operator's file. Paths are compared in lower case, as some file systems ignore case. */
export function freePath(op: string, taken: Iterable<string>): string {
  const lowered = new Set([...taken].map((path) => path.toLowerCase()));
  let name = op.slice(0, 100);
  while (lowered.has(`ops/${name}.yaml`.toLowerCase())) name += '_';
  return `ops/${name}.yaml`;
}

/** Writes definitions that hold a document's tables and take their steps from it. Both paths start from the folder. */
export function definitionsFolder(spec: Specification, document: string, schemas = COPIED_SCHEMAS): Folder {
  const defaults = defaultsOf(spec, schemas);
  const config = yamlFile(`${schemas}/optable.json`, {
    format: 1,
    title: spec.title,
    document,
    dataTypes: flowList(spec.dataTypes),
    typeSets: mapOf(typeSetsValue(defaults.sets)),
    idPrefix: defaults.idPrefix === DEFAULT_ID_PREFIX ? undefined : defaults.idPrefix,
    options: defaults.options && optionsValue(defaults.options),
    links: mapOf({ ...spec.links, owners: undefined }),
  });
  const files = new Map([['optable.yaml', config]]);
  const { families, skipped } = familiesOf(spec);
  for (const family of tracked('Importing', families)) {
    files.set(freePath(family.name, files.keys()), newTableFile(family, defaults));
  }
  return { files, tables: families.map(({ table }) => table), skipped };
}
