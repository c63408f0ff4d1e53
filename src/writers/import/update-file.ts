// Changes one YAML file, a key at a time, until it says what the document does.
import { matchesIn, type SourceFile, splice, textOf } from '../../base/source.js';
import { blocksOf } from '../../model/specification.js';
import type { Config } from '../../read/yaml/read-config.js';
import { readTableFile } from '../../read/yaml/read-table-file.js';
import { printYaml } from '../../render/definitions/yaml.js';
import { type Tree, withEntry, withKeyRenamed, writtenYaml } from './edit-yaml.js';

export interface Update {
  readonly file: SourceFile;
  readonly text: string;
  /** The keys that changed, such as `inputs.a.ranks`. */
  readonly keys: readonly string[];
  /** The keys that still differ from the document, because they must not be removed or no edit made them agree. */
  readonly unsettled: readonly string[];
}

/** Gives what a file's text says, in the form of the wanted tree, or undefined if the text doesn't load. */
export type ReadTree = (text: string) => Tree | undefined;

const isOpen = (value: unknown): boolean => value instanceof Map && value.has('unchecked');

/** The paths at which two trees differ, with removals last. An unreadable cell never replaces an existing one. */
function differences(ours: Tree, theirs: Tree, removes = true): string[][] {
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

/**
 * Detects renames. An output or a positional argument is matched by its position. An option is matched only if it is
 * the only name removed, one name was added, and the two entries are otherwise equal.
 */
function renamesIn(section: string, ours: Tree, theirs: Tree): [from: string, to: string][] {
  const namesIn = (tree: Tree): string[] => [...((tree.get(section) as Tree | undefined)?.keys() ?? [])];
  const gone = namesIn(ours).filter((name) => !namesIn(theirs).includes(name));
  const added = namesIn(theirs).filter((name) => !namesIn(ours).includes(name));
  const placeIn = (tree: Tree, name: string): number =>
    (section === 'outputs' ? namesIn(tree) : (tree.get('positional') as { items: string[] }).items).indexOf(name);
  const printed = (tree: Tree, name: string): string => printYaml(valueAt(tree, [section, name]));
  const isSame = (from: string, to: string): boolean =>
    placeIn(ours, from) === placeIn(theirs, to) &&
    (placeIn(ours, from) >= 0 || (gone.length + added.length === 2 && printed(ours, from) === printed(theirs, to)));
  return gone.flatMap((from) => added.filter((to) => isSame(from, to)).map((to): [string, string] => [from, to]));
}

/**
 * Renames the uses of an argument whose key is already renamed. The reader reports each use in cells and steps as an
 * unknown name. Named arguments in example calls are searched for separately.
 */
function withUsesRenamed(text: string, from: string, to: string, config: Config): string {
  const { problems, documentation, operators } = readTableFile({ path: '', text }, config);
  const all = [...problems];
  for (const block of operators.flatMap(blocksOf)) block.compile(new Map(), all);
  const unknown = all.filter(({ rule }) => rule === 'unknown-name').map(({ span }) => span);
  const inCalls = (documentation?.examples ?? []).flatMap(({ callSpan }) => matchesIn(callSpan, /\w+(?=\s*=)/g));
  const span = [...unknown, ...inCalls].find((each) => textOf(each) === from);
  return span ? withUsesRenamed(splice(text, [{ span, text: to }]), from, to, config) : text;
}

/** Whether the steps have a variable of this name. A named argument, as in `op.f(x, axis=0)`, is no variable. */
function usesName(file: SourceFile, name: string): boolean {
  const { steps, decomposition } = writtenYaml(file).document.toJS({ maxAliasCount: -1 });
  const texts = [steps, ...(typeof decomposition === 'string' ? [decomposition] : Object.values(decomposition ?? {}))];
  const words = texts.join(' ').split(/[(,]\s*\w+\s*=(?!=)|[^\w.]/);
  return words.includes(name);
}

/** Editing an anchored value also changes its aliases, so a key may need another try. The limit prevents an endless loop. */
const MAX_TRIES = 3;

/**
 * With `removes`, a key that `wanted` lacks is removed, or renamed where it can be, so that its description and comments
 * survive. The file is read again after each edit, as one edit may settle other keys, such as a cell that inherits it.
 */
export function updateFile(file: SourceFile, wanted: Tree, read: ReadTree, config: Config, removes: boolean): Update {
  const keys = new Set<string>();
  let { text } = file;
  const old = (removes && read(text)) || wanted;
  for (const section of ['inputs', 'attributes', 'outputs']) {
    for (const [from, to] of renamesIn(section, old, wanted)) {
      const renamed = withKeyRenamed(text, section, from, to);
      if (renamed === text) continue;
      // If the steps already use the new name, renaming would merge two variables, so the uses are left as they are.
      text = usesName(file, to) ? renamed : withUsesRenamed(renamed, from, to, config);
      keys.add(`${section}.${from} (now ${to})`);
    }
  }
  const tries = new Map<string, number>();
  for (;;) {
    const ours = read(text) ?? wanted;
    const path = differences(ours, wanted, removes).find((each) => (tries.get(each.join('.')) ?? 0) < MAX_TRIES);
    if (!path)
      return { file, text, keys: [...keys], unsettled: differences(ours, wanted).map((each) => each.join('.')) };
    const key = path.join('.');
    tries.set(key, (tries.get(key) ?? 0) + 1);
    const isRemoval = valueAt(wanted, path) === undefined;
    // A caption or `constant` is never removed, as the document may lack it only because `sync` has not run yet.
    if (isRemoval && /^caption$|^inputs\.[^.]+\.constant$/.test(key)) continue;
    const target = key.endsWith('.ranks') ? withWrittenBounds(text, path, ours, wanted) : wanted;
    const next = withEntry(text, path, target, /^type|\.types$/.test(key) ? config.shared.typeSets : new Map());
    if (next !== text) keys.add(isRemoval ? `${key} (removed)` : key);
    text = next;
  }
}
