import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** This module runs from src/ in tests and from a bundle in dist/ otherwise, at different depths. */
function packageRoot(): string {
  let folder = import.meta.dirname;
  while (!existsSync(join(folder, 'package.json')) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

/** The path of something that ships with optable, such as `templates`. */
export function packagePath(name: string): string {
  return join(packageRoot(), name);
}
