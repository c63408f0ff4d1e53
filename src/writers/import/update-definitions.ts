// Carries a document's cells and signatures into definitions that exist, one key at a time.
import { mostCommon } from '../../base/collections.js';
import { covers, type SourceFile, type Span, textOf } from '../../base/source.js';
import { listed } from '../../base/wording.js';
import { type Finding, isError, newFinding } from '../../findings/finding.js';
import type { Operator, Parameter, Specification } from '../../model/specification.js';
import { variableIn } from '../../model/table.js';
import { type Config, readConfig } from '../../read/yaml/read-config.js';
import { readTableFile } from '../../read/yaml/read-table-file.js';
import { writtenYaml } from '../../read/yaml/written-yaml.js';
import { COPIED_SCHEMAS, familiesOf, newTableFile } from '../../render/definitions/folder.js';
import { type Defaults, statedEntries } from '../../render/definitions/table-file.js';
import { byColumn, type TypeSets, typeListsIn, typeSetsValue } from '../../render/definitions/type-sets.js';
import { flowList, mapOf, printYaml } from '../../render/definitions/yaml.js';
import { lostTexts, type OwnText, readBack, wouldLose } from '../read-back.js';
import { type Tree, withEntry } from './edit-yaml.js';
import { type UpdatedFile, withRenames } from './follow-renames.js';
import { keepVariables } from './keep-variables.js';

export interface UpdatePlan {
  readonly updated: readonly UpdatedFile[];
  /** The text of each new file, by the name of its first operator. */
  readonly created: ReadonlyMap<string, string>;
  /** What the editor must settle by hand. If any of these is an error, the caller must write nothing. */
  readonly findings: readonly Finding[];
}

const isOpen = (value: unknown): boolean => value instanceof Map && value.has('unchecked');

/** The paths at which two trees differ, with removals last. An unreadable cell never replaces an existing one. */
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

function valueAt(tree: unknown, path: readonly string[]): unknown {
  return path.reduce((node, key) => (node instanceof Map ? node.get(key) : undefined), tree);
}

/** A bound of a range that does not change keeps its spelling, so `1 to maxRank` becomes `2 to maxRank`, not `2 to 4`. */
function withWrittenBounds(text: string, path: readonly string[], ours: Tree, wanted: Tree): Tree {
  const source = writtenYaml({ path: '', text }).document.toJS({ mapAsMap: true, maxAliasCount: -1 });
  const ranges = [source, ours, wanted].map((tree) => String(valueAt(tree, path)).split(' to '));
  if (ranges.some((bounds) => bounds.length !== 2)) return wanted;
  const [written = [], old = [], now = []] = ranges;
  const range = now.map((bound, index) => (bound === old[index] ? written[index] : bound)).join(' to ');
  return path.reduceRight<unknown>((value, key) => new Map([[key, value]]), range) as Tree;
}

interface Update extends UpdatedFile {
  /** The keys that still differ from the document, because they must not be removed or no edit made them agree. */
  readonly unsettled: readonly string[];
}

/** Editing an anchored value also changes its aliases, so a key may need another try. The limit prevents an endless loop. */
const MAX_TRIES = 3;

/** The file is parsed again after each edit, because one edit may settle other keys, such as a cell that inherits it. */
function updateFile(
  start: UpdatedFile,
  wanted: Tree,
  read: (text: string) => Tree | undefined,
  removes: boolean,
  sets: TypeSets,
): Update {
  const keys = new Set(start.keys);
  const tries = new Map<string, number>();
  let { text } = start;
  for (;;) {
    const ours = read(text);
    const paths = (withRemovals: boolean): string[][] => (ours ? differences(ours, wanted, withRemovals) : []);
    const path = paths(removes).find((each) => (tries.get(each.join('.')) ?? 0) < MAX_TRIES);
    if (!path) return { file: start.file, text, keys: [...keys], unsettled: paths(true).map((each) => each.join('.')) };
    const key = path.join('.');
    tries.set(key, (tries.get(key) ?? 0) + 1);
    const isRemoval = valueAt(wanted, path) === undefined;
    // A caption or `constant` is never removed, as the document may lack it only because `sync` has not run yet.
    if (isRemoval && /^caption$|^inputs\.[^.]+\.constant$/.test(key)) continue;
    const target = key.endsWith('.ranks') ? withWrittenBounds(text, path, ours as Tree, wanted) : wanted;
    const next = withEntry(text, path, target, /^type|\.types$/.test(key) ? sets : new Map());
    if (next !== text) keys.add(isRemoval ? `${key} (removed)` : key);
    text = next;
  }
}

/** A type set takes the document's new types if most of the cells that name the set changed in the same way. */
function followedSets(definitions: Specification, document: Specification, { typeSets }: Config): TypeSets {
  const uses = definitions.tables.flatMap((table) => {
    const theirs = document.operators.get(table.ops[0] ?? '')?.table;
    const lists = new Map(
      theirs && typeListsIn(theirs).map(({ cell, operand, column }) => [column + operand, cell.types.join()]),
    );
    return typeListsIn(table).map(({ cell, operand, column }) => ({
      name: textOf(cell.span).replace(/^\[\s*|\s*\]$/g, ''),
      wanted: lists.get(column + operand) ?? cell.types.join(),
    }));
  });
  const sets = [...typeSets].map(([name, types]) => {
    const lists = uses.filter((use) => use.name === name).map(({ wanted }) => wanted);
    const usual = mostCommon(lists) ?? '';
    const count = lists.filter((list) => list === usual).length;
    const followed = count > 1 && 2 * count > lists.length ? usual.split(',') : types;
    return [name, followed.filter((type) => document.dataTypes.includes(type))] as const;
  });
  return new Map(sets);
}

function updateConfig(definitions: Specification, document: Specification, config: Config): Update {
  const treeOf = (dataTypes: readonly string[], sets: Config['typeSets']): Tree =>
    mapOf({ dataTypes: flowList(dataTypes), typeSets: typeSetsValue(byColumn(sets, definitions)) }) as Tree;
  const read = (text: string): Tree | undefined => {
    const now = readConfig({ ...definitions.file, text }).config;
    return now && treeOf(now.shared.dataTypes, now.typeSets);
  };
  const sets = followedSets(definitions, document, config);
  const { file } = definitions;
  return updateFile({ file, text: file.text, keys: [] }, treeOf(document.dataTypes, sets), read, false, sets);
}

/** A document may set a default in its steps and not in its WebIDL, so a definition with its own steps keeps its default. */
function withOwnDefaults(declared: Operator, own: Operator | undefined): Operator {
  if (!own?.algorithm) return declared;
  const parameters = declared.parameters.map((parameter): Parameter => {
    const stated = own.parameters.find(({ name }) => name === parameter.name);
    return parameter.optional ? { ...parameter, default: parameter.default ?? stated?.default } : parameter;
  });
  return { ...declared, parameters };
}

function ownTextsIn(file: SourceFile): OwnText[] {
  const { comments, anchors, notes } = writtenYaml(file);
  return [...[...comments, ...anchors].map((span) => ({ span })), ...notes];
}

/** The plan, unless its new texts lack a person's text or don't load. Then it has only the errors that say so. */
function verified(definitions: Specification, plan: UpdatePlan): UpdatePlan {
  const { updated, created } = plan;
  const refused = (findings: Finding[]): UpdatePlan => ({ updated: [], created: new Map(), findings });
  const lost = updated.flatMap(({ file, text }) => lostTexts(ownTextsIn(file), ownTextsIn({ ...file, text })));
  const advice = 'The document no longer has what it belongs to. Move or delete it, then update again.';
  if (lost.length > 0) return refused(lost.map((span) => wouldLose(span, advice)));

  const olds = [definitions.file, ...definitions.tables.map(({ span }) => span.file)];
  const news = olds.map((file) => ({ ...file, text: updated.find((each) => each.file === file)?.text ?? file.text }));
  // New files are read back only if the folder links a document. Otherwise they can't load until someone adds steps.
  const added = definitions.document ? [...created].map(([op, text]) => ({ path: `${op}.yaml`, text })) : [];
  const errors = readBack(news[0] as SourceFile, [...news.slice(1), ...added], olds);
  return errors.length > 0 ? refused(errors) : plan;
}

/** Plans the update. `definitions` must have loaded without error, and must not be linked to their document. */
export function planUpdate(definitions: Specification, document: Specification): UpdatePlan {
  const settings = updateConfig(definitions, document, readConfig(definitions.file).config as Config);
  const { config } = readConfig({ ...definitions.file, text: settings.text });
  if (!config)
    return { ...verified(definitions, { updated: [settings], created: new Map(), findings: [] }), updated: [] };
  const schemas = /\$schema=(\.\S*)\/optable\.json/.exec(settings.text)?.[1] ?? COPIED_SCHEMAS;
  const sets = byColumn(config.typeSets, definitions);
  const defaults: Defaults = { ...config, dataTypes: config.shared.dataTypes, sets, schemas };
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
      // If the table has an error, nothing is removed, since a row or cell may be missing only because it was unreadable.
      const faults = document.findings.filter((finding) => isError(finding) && covers(table.span, finding.span));
      const isWhole = faults.length === 0;
      findings.push(...faults.map((fault): Finding => ({ ...fault, severity: 'warning' })));
      const ops = [...new Set([...own.ops.filter((op) => table.ops.includes(op)), ...table.ops])];
      const ours = definitions.operators.get(own.ops[0] ?? '') as Operator;
      const signature = withOwnDefaults(operator, ours);
      const kept = keepVariables(ours, definitions, { ...operator, table }, document);
      for (const { name, types } of kept.differing) {
        const message = `The document gives \`${name}\` other data types than the type variable \`${variableIn(types)}\` does. Change the variable or this cell, or run \`optable sync\` if they are right.`;
        leave(types, table.ops, message);
      }
      const wanted = statedEntries({ ...kept.table, ops }, signature, defaults);
      const { file } = own.span;
      const renamed = withRenames(file, (isWhole && read(file.text)) || wanted, wanted, config);
      const update = updateFile(renamed, wanted, read, isWhole, config.typeSets);
      updated.push(update);
      if (update.unsettled.length > 0) {
        const message = `The document still differs in ${listed(update.unsettled, 'and')}. Change that by hand, or run \`optable sync\` if the definition is right.`;
        leave(own, table.ops, message);
      }
    }
  }
  for (const table of definitions.tables.filter(({ ops }) => !ops.some((op) => document.operators.has(op)))) {
    leave(table, table.ops, `The document has no ${listed(table.ops)}. If it is gone, delete this file.`);
  }
  return verified(definitions, { updated: updated.filter(({ file, text }) => text !== file.text), created, findings });
}
