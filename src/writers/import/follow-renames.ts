// An argument that the document renames keeps its entry, and so its description and comments.
import { type SourceFile, spanAt, splice, textOf } from '../../base/source.js';
import type { Config } from '../../read/yaml/read-config.js';
import { readTableFile } from '../../read/yaml/read-table-file.js';
import { writtenYaml } from '../../read/yaml/written-yaml.js';
import { type Tree, withKeyRenamed } from '../../render/definitions/edit-yaml.js';
import { printYaml } from '../../render/definitions/yaml.js';

const rowsOf = (tree: Tree, section: string): Tree => (tree.get(section) as Tree | undefined) ?? new Map();

/** An output or a positional argument is known by its place. An option must be the only one, and be the same otherwise. */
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

/** Once its key is renamed, the reader finds each use of the old name in cells and steps. An example's call may name it too. */
function withUsesRenamed(text: string, from: string, to: string, config: Config): string {
  const { problems, documentation } = readTableFile({ path: '', text }, config);
  const unknown = problems.filter(({ rule }) => rule === 'unknown-name').map(({ span }) => span);
  const inCalls = (documentation?.examples ?? []).flatMap(({ callSpan: span }) =>
    [...textOf(span).matchAll(/\w+(?=\s*=)/g)].map(({ 0: name, index }) =>
      spanAt(span.file, span.start + index, span.start + index + name.length),
    ),
  );
  const span = [...unknown, ...inCalls].find((each) => textOf(each) === from);
  return span ? withUsesRenamed(splice(text, [{ span, text: to }]), from, to, config) : text;
}

/** The file's text with the names of `theirs` in place of those of `ours`, and the keys that this changes. */
export function withRenames(
  file: SourceFile,
  ours: Tree,
  theirs: Tree,
  config: Config,
): { text: string; keys: string[] } {
  const keys: string[] = [];
  let { text } = file;
  for (const section of ['inputs', 'attributes', 'outputs']) {
    for (const [from, to] of renamesIn(section, ours, theirs)) {
      const renamed = withKeyRenamed(text, section, from, to);
      if (renamed === text) continue;
      // A variable of the steps that has the new name would capture the uses.
      const isTaken = String(writtenYaml(file).document.get('steps'))
        .split(/[^\w.]+/)
        .includes(to);
      text = isTaken ? renamed : withUsesRenamed(renamed, from, to, config);
      keys.push(`${section}.${from} (now ${to})`);
    }
  }
  return { text, keys };
}
