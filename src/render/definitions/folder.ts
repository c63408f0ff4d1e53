import { mostCommon } from '../../base/collections.js';
import type { Finding } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import type { Operator, Specification } from '../../model/specification.js';
import type { Table } from '../../model/table.js';
import { formatValue } from '../../model/value.js';
import { DEFAULT_ID_PREFIX } from '../../read/yaml/read-config.js';
import { type Defaults, optionsValue, tableEntries } from './table-file.js';
import { flowList, mapOf, yamlFile } from './yaml.js';

export interface Folder {
  /** By path in the folder. */
  readonly files: Map<string, string>;
  readonly tables: readonly Table[];
  /** One for each table or operator that was left out. */
  readonly skipped: readonly Finding[];
}

function signatureOf({ parameters, options }: Operator): string {
  const described = parameters.map(({ span: _, default: value, ...rest }) => [
    rest,
    value === undefined ? [] : formatValue(value),
  ]);
  return JSON.stringify([described, options]);
}

function defaultsOf({ tables, operators, dataTypes }: Specification): Defaults {
  const prefixes = tables.flatMap(({ id, ops }) =>
    id.endsWith(`-${ops.join('-')}`) ? [id.slice(0, -ops.join('-').length)] : [],
  );
  const all = tables.map(({ ops }) => operators.get(ops[0] ?? '')?.options);
  const usual = mostCommon(all.map((options) => JSON.stringify(options ?? null)));
  const sharing = all.filter((options) => JSON.stringify(options) === usual);
  return {
    dataTypes,
    idPrefix: mostCommon(prefixes) ?? DEFAULT_ID_PREFIX,
    options: sharing.length > 1 ? sharing[0] : undefined,
  };
}

/** Definitions that hold a document's tables, and take their steps from it. `document` is its path from the folder. */
export function definitionsFolder(spec: Specification, document: string): Folder {
  const defaults = defaultsOf(spec);
  const config = yamlFile('.schema/optable.json', [
    ['format', 1],
    ['title', spec.title],
    ['document', document],
    ['dataTypes', flowList(spec.dataTypes)],
    ['idPrefix', defaults.idPrefix === DEFAULT_ID_PREFIX ? undefined : defaults.idPrefix],
    ['options', defaults.options && optionsValue(defaults.options)],
    ['links', mapOf(Object.entries({ ...spec.links, owners: undefined }))],
  ]);
  const folder = { files: new Map([['optable.yaml', config]]), tables: [] as Table[], skipped: [] as Finding[] };
  const skip = ({ span }: Table | Operator, ops: readonly string[], message: string): void => {
    folder.skipped.push(newFinding('not-imported', span, message, { ops }));
  };

  const names = new Set<string>();
  for (const table of spec.tables) {
    const family = table.ops
      .flatMap((op) => spec.operators.get(op) ?? [])
      .filter((each) => each.table?.span === table.span);
    const [first] = family;
    if (!first) {
      skip(
        table,
        [],
        'The table is for no operator that lacks another. Correct its `link-for`, then import into a new folder.',
      );
    } else if (family.some((each) => signatureOf(each) !== signatureOf(first))) {
      skip(
        table,
        table.ops,
        "The table's operators take different arguments, but a definition has one signature. Split the table, then import into a new folder.",
      );
    } else {
      // Some file systems ignore letter case.
      let name = first.name.slice(0, 100);
      while (names.has(name.toLowerCase())) name += '_';
      names.add(name.toLowerCase());
      const own = { ...table, ops: family.map((each) => each.name) };
      folder.files.set(`ops/${name}.yaml`, yamlFile('../.schema/table.json', tableEntries(own, first, defaults)));
      folder.tables.push(table);
    }
  }
  for (const operator of spec.operators.values()) {
    if (!operator.table)
      skip(
        operator,
        [operator.name],
        `${operator.name}() has no table to import. Write its definition, or add its table.`,
      );
  }
  return folder;
}
