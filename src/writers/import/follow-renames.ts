// `import --update` renames the YAML entry of a renamed argument, so that its description and comments survive.
import { type SourceFile, spanAt, splice, textOf } from '../../base/source.js';
import { blocksOf } from '../../model/specification.js';
import type { Config } from '../../read/yaml/read-config.js';
import { readTableFile } from '../../read/yaml/read-table-file.js';
import { writtenYaml } from '../../read/yaml/written-yaml.js';
import { printYaml } from '../../render/definitions/yaml.js';
import { type Tree, withKeyRenamed } from './edit-yaml.js';

const rowsOf = (tree: Tree, section: string): Tree => (tree.get(section) as Tree | undefined) ?? new Map();

/**
 * Detects renames. An output or a positional argument is matched by its position. An option is matched only if it is
 * the only name removed, one name was added, and the two entries are otherwise equal.
 */
function renamesIn(section: string, ours: Tree, theirs: Tree): [from: string, to: string][] {
  const [old, now] = [rowsOf(ours, section), rowsOf(theirs, section)];
  const gone = [...old.keys()].filter((name) => !now.has(name));
  const added = [...now.keys()].filter((name) => !old.has(name));
  const placeIn = (tree: Tree, name: string): number =>
    section === 'outputs'
      ? [...rowsOf(tree, section).keys()].indexOf(name)
      : (tree.get('positional') as { items: string[] }).items.indexOf(name);
  const isSame = (from: string, to: string): boolean =>
    placeIn(ours, from) === placeIn(theirs, to) &&
    (placeIn(ours, from) >= 0 ||
      (gone.length + added.length === 2 && printYaml(old.get(from)) === printYaml(now.get(to))));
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
  const inCalls = (documentation?.examples ?? []).flatMap(({ callSpan: span }) =>
    [...textOf(span).matchAll(/\w+(?=\s*=)/g)].map(({ 0: name, index }) =>
      spanAt(span.file, span.start + index, span.start + index + name.length),
    ),
  );
  const span = [...unknown, ...inCalls].find((each) => textOf(each) === from);
  return span ? withUsesRenamed(splice(text, [{ span, text: to }]), from, to, config) : text;
}

export interface UpdatedFile {
  readonly file: SourceFile;
  readonly text: string;
  /** The keys that changed, such as `inputs.a.ranks`. */
  readonly keys: readonly string[];
}

/** Replaces the argument names of `ours` in the file with those of `theirs`. */
export function withRenames(file: SourceFile, ours: Tree, theirs: Tree, config: Config): UpdatedFile {
  const keys: string[] = [];
  let { text } = file;
  for (const section of ['inputs', 'attributes', 'outputs']) {
    for (const [from, to] of renamesIn(section, ours, theirs)) {
      const renamed = withKeyRenamed(text, section, from, to);
      if (renamed === text) continue;
      // If the steps already use the new name, renaming would merge two variables, so the uses are left as they are.
      // The name of another operator's argument, as in `op.f(x, axis=0)`, is no variable.
      const { steps, decomposition } = writtenYaml(file).document.toJS({ maxAliasCount: -1 });
      const texts = [
        steps,
        ...Object.values(typeof decomposition === 'string' ? [decomposition] : (decomposition ?? [])),
      ];
      const words = texts.join(' ').split(/[(,]\s*\w+\s*=(?!=)|[^\w.]/);
      text = words.includes(to) ? renamed : withUsesRenamed(renamed, from, to, config);
      keys.push(`${section}.${from} (now ${to})`);
    }
  }
  return { file, text, keys };
}
