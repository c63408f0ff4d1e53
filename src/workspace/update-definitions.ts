// Carries a document's cells and signatures into definitions that exist, one key at a time.
import { mostCommon } from '../base/collections.js';
import { covers, type SourceFile, type Span, textOf } from '../base/source.js';
import { listed } from '../base/wording.js';
import { type Finding, isError, newFinding } from '../findings/finding.js';
import type { Operator, Parameter, Specification } from '../model/specification.js';
import { variableIn } from '../model/table.js';
import { type Config, readConfig } from '../read/yaml/read-config.js';
import { readTableFile } from '../read/yaml/read-table-file.js';
import { type Tree, withEntry } from '../render/definitions/edit-yaml.js';
import { familiesOf, newTableFile } from '../render/definitions/folder.js';
import { type Defaults, statedEntries } from '../render/definitions/table-file.js';
import { typeListsIn, withSetNames } from '../render/definitions/type-sets.js';
import { flowList, printYaml } from '../render/definitions/yaml.js';
import { keepVariables } from './keep-variables.js';

interface UpdatedFile {
  readonly file: SourceFile;
  readonly text: string;
  /** Such as `inputs.a.ranks`. */
  readonly keys: readonly string[];
}

export interface UpdatePlan {
  readonly updated: readonly UpdatedFile[];
  /** By the name of their first operator. */
  readonly created: ReadonlyMap<string, string>;
  /** What was left for the editor. */
  readonly findings: readonly Finding[];
}

const isOpen = (value: unknown): boolean => value instanceof Map && value.has('unchecked');

/** The paths at which two trees differ, with removals last. A cell that could not be read replaces none. */
function differences(ours: Tree, theirs: Tree, removes: boolean): string[][] {
  const changed = [...theirs].flatMap(([key, value]) => {
    const own = ours.get(key);
    if (own !== undefined && isOpen(value)) return [];
    if (own instanceof Map && value instanceof Map && !isOpen(own)) {
      return differences(own, value, removes).map((path) => [key, ...path]);
    }
    return own !== undefined && printYaml(own) === printYaml(value) ? [] : [[key]];
  });
  return [...changed, ...[...ours.keys()].filter((key) => removes && !theirs.has(key)).map((key) => [key])];
}

/** The file is read again after each change, as one may settle others: a cell inherits, and an id has a default. */
function updateFile(
  file: SourceFile,
  wanted: Tree,
  read: (text: string) => Tree | undefined,
  removes: boolean,
): UpdatedFile {
  const keys: string[] = [];
  let { text } = file;
  for (;;) {
    const ours = read(text);
    const path = ours && differences(ours, wanted, removes).find((each) => !keys.includes(each.join('.')));
    if (!path) return { file, text, keys };
    keys.push(path.join('.'));
    text = withEntry(text, path, wanted);
  }
}

/** A set follows the document if most of the cells that name it changed in the same way. */
function followedSets(
  definitions: Specification,
  document: Specification,
  { typeSets }: Config,
): Map<string, string[]> {
  const uses = definitions.tables.flatMap((table) => {
    const theirs = document.operators.get(table.ops[0] ?? '')?.table;
    const lists = new Map(theirs && typeListsIn(theirs).map(({ cell, place }) => [place.join(), cell.types.join()]));
    return typeListsIn(table).map(({ cell, place }) => ({
      name: textOf(cell.span).replace(/^\[\s*|\s*\]$/g, ''),
      wanted: lists.get(place.join()) ?? cell.types.join(),
    }));
  });
  const sets = new Map<string, string[]>();
  for (const [name, types] of typeSets) {
    const lists = uses.filter((use) => use.name === name).map(({ wanted }) => wanted);
    const usual = mostCommon(lists) ?? '';
    const count = lists.filter((list) => list === usual).length;
    const followed = count > 1 && 2 * count > lists.length ? usual.split(',') : types;
    sets.set(
      name,
      followed.filter((type) => document.dataTypes.includes(type)),
    );
  }
  return sets;
}

function updateConfig(definitions: Specification, document: Specification, config: Config): UpdatedFile {
  const treeOf = (dataTypes: readonly string[], sets: Config['typeSets']): Tree => {
    // A set may name those above it.
    const lists = [...sets].map(([name, types], index) => {
      return [name, flowList(withSetNames(types, new Map([...sets].slice(0, index))))] as const;
    });
    return new Map<string, unknown>([
      ['dataTypes', flowList(dataTypes)],
      ['typeSets', new Map(lists)],
    ]);
  };
  const read = (text: string): Tree | undefined => {
    const now = readConfig({ ...definitions.file, text }).config;
    return now && treeOf(now.shared.dataTypes, now.typeSets);
  };
  return updateFile(
    definitions.file,
    treeOf(document.dataTypes, followedSets(definitions, document, config)),
    read,
    false,
  );
}

/** Where the prose gives an argument its default, a definition with steps of its own states that default. */
function withOwnDefaults(declared: Operator, own: Operator | undefined): Operator {
  if (!own?.algorithm) return declared;
  const parameters = declared.parameters.map((parameter): Parameter => {
    const stated = own.parameters.find(({ name }) => name === parameter.name);
    return parameter.optional ? { ...parameter, default: parameter.default ?? stated?.default } : parameter;
  });
  return { ...declared, parameters };
}

/** `definitions` loaded without error, and are not linked. */
export function planUpdate(definitions: Specification, document: Specification): UpdatePlan {
  const settings = updateConfig(definitions, document, readConfig(definitions.file).config as Config);
  const config = readConfig({ ...definitions.file, text: settings.text }).config as Config;
  const defaults: Defaults = { ...config, dataTypes: config.shared.dataTypes };
  const read = (text: string): Tree | undefined => {
    const { table, operators } = readTableFile({ path: '', text }, config);
    return table && operators[0] && statedEntries(table, operators[0], defaults);
  };

  const { families, skipped } = familiesOf(document);
  const findings = [...skipped];
  const leave = ({ span }: { span: Span }, ops: readonly string[], message: string): void => {
    findings.push(newFinding('not-imported', span, message, { ops }));
  };
  const updated = [settings];
  const created = new Map<string, string>();
  for (const { table, operator } of families) {
    const owners = new Set(table.ops.flatMap((op) => definitions.operators.get(op)?.table ?? []));
    const [own] = owners;
    if (!own) {
      created.set(operator.name, newTableFile(table, operator, defaults));
    } else if (owners.size > 1 || own.ops.some((op) => !table.ops.includes(op) && document.operators.has(op))) {
      const message = `The table is for ${listed(table.ops, 'and')}, which the definitions group in another way. Split or join those, then update again.`;
      leave(table, table.ops, message);
    } else {
      // A row or a cell may be missing only because it could not be read.
      const isWhole = !document.findings.some((finding) => isError(finding) && covers(table.span, finding.span));
      const ops = [...new Set([...own.ops.filter((op) => table.ops.includes(op)), ...table.ops])];
      const ours = definitions.operators.get(own.ops[0] ?? '') as Operator;
      const signature = withOwnDefaults(operator, ours);
      const kept = keepVariables(ours, definitions, { ...operator, table }, document);
      for (const { name, types } of kept.differing) {
        const message = `The document gives \`${name}\` other data types than the type variable \`${variableIn(types)}\` does. Change the variable or this cell, or run \`optable sync\` if they are right.`;
        leave(types, table.ops, message);
      }
      const wanted = statedEntries({ ...kept.table, ops }, signature, defaults);
      updated.push(updateFile(own.span.file, wanted, read, isWhole));
    }
  }
  for (const table of definitions.tables.filter(({ ops }) => !ops.some((op) => document.operators.has(op)))) {
    leave(table, table.ops, `The document has no ${listed(table.ops)}. If it is gone, delete this file.`);
  }
  return { updated: updated.filter(({ file, text }) => text !== file.text), created, findings };
}
