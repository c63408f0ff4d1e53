import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** This module runs from src/ in tests and from a bundle in dist/ otherwise, at different depths. */
function packageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json')) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

/** The path of something that ships with optable, such as `templates`. */
export function packagePath(name: string): string {
  return join(packageRoot(), name);
}
