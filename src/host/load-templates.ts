import { didYouMean } from '../base/wording.js';
import type { Templates } from '../render/engine.js';
import { Disk } from './disk.js';
import { FileError, packagePath } from './files.js';

const TEMPLATE_FILES = /\.hbs$/;

/** Loads the default templates. A file at the same path in the folder `overrides` replaces one. @throws FileError */
export function loadTemplates(overrides?: string, disk: Disk = new Disk()): Templates {
  const defaults = new Disk().readFolder(packagePath('templates'), TEMPLATE_FILES);
  if (overrides === undefined) return defaults;

  const own = disk.readFolder(overrides, TEMPLATE_FILES);
  // A file that replaces no default template must be a partial that another includes, or its name is a mistake.
  const uses = [...own.values()].flatMap(({ text }) => [...text.matchAll(/\{\{~?#?>\s*["']?([^\s}~"']+)/g)]);
  const included = new Set(uses.map(([, name]) => name));
  for (const [name, file] of own) {
    if (defaults.has(name) || included.has(/^[^/]+\/(.+)\.hbs$/.exec(name)?.[1])) continue;
    const hint = didYouMean(name, defaults.keys()) || ` The templates are ${[...defaults.keys()].join(', ')}.`;
    throw new FileError(file.path, `replaces no template, and none includes it.${hint}`);
  }
  return new Map([...defaults, ...own]);
}
