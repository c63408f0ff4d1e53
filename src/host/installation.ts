// Finds where a project has installed optable, and how another machine can install the same.

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createTar } from 'nanotar';
import manifest from '../../package.json' with { type: 'json' };
import { attempt } from '../base/errors.js';
import { COPIED_SCHEMAS } from '../render/definitions/folder.js';
import { Disk, pathInside, realPath } from './disk.js';
import { packagePath, portablePath, readTextFile, statOf } from './files.js';
import { findFiles } from './find-files.js';

const INSTALLED = `node_modules/${manifest.name}`;

/** Lists a folder and those above it, up to the root of its git repository. */
export function foldersUp(folder: string): string[] {
  const path = resolve(folder);
  return existsSync(join(path, '.git')) || dirname(path) === path ? [path] : [path, ...foldersUp(dirname(path))];
}

/** The folder whose `node_modules` holds the optable that is running, such as a project's `tools`, if there is one. */
const runningFrom = (): string[] => packagePath('').split(`${sep}node_modules${sep}`).slice(0, -1).slice(0, 1);

/** Gives the path from `folder` to the JSON Schemas of the optable that its project has installed, if it has one. */
export function installedSchemas(folder: string): string | undefined {
  const holders = [...foldersUp(folder), ...runningFrom().filter((holder) => pathInside('.', holder))];
  const schemas = holders.map((holder) => join(holder, INSTALLED, 'schema')).find((path) => existsSync(path));
  return schemas && portablePath(relative(folder, schemas));
}

/**
 * Adds a copy of the JSON Schemas, for text editors, unless they are `installed`. optable.yaml is written last, so that a
 * half-written folder is not taken for a valid source.
 */
export function folderOf(definitions: Iterable<[name: string, text: string]>, installed?: string): Map<string, string> {
  const schemas = installed ? [] : [...new Disk().readFolder(packagePath('schema'), /\.json$/)];
  const files = [...schemas.map(([name, { text }]) => [`${COPIED_SCHEMAS}/${name}`, text] as const), ...definitions];
  return new Map(files.sort(([a], [b]) => Number(a === 'optable.yaml') - Number(b === 'optable.yaml')));
}

/** npm records each package's origin in `node_modules`, even with `--no-save`. Otherwise package.json has to say. */
function originIn(holder: string): unknown {
  const read = (name: string) => attempt(() => JSON.parse(readTextFile(join(holder, name)).text));
  const { dependencies, devDependencies } = read('package.json') ?? {};
  const recorded = read('node_modules/.package-lock.json')?.packages?.[INSTALLED]?.resolved;
  return recorded ?? { ...dependencies, ...devDependencies }[manifest.name];
}

/** npm records a repository on these hosts with an SSH address, even if it was asked for HTTPS. A runner has no key. */
const HOSTED = /^git\+ssh:\/\/git@(?=(github\.com|gitlab\.com|bitbucket\.org)\/)/;

/** A user name, a password or a query may be a credential. A path with `/-/optable-` is how a registry serves a package. */
const PUBLIC_URL = /^(git\+)?https?:\/\/(?!.*\/-\/optable-)[^\s/@?]+\/[^\s?]+$/;

/**
 * Gives the origin of the project's optable as `npm install` takes it: a URL, or a tarball in the working folder. It is
 * undefined if a clone of the project can't use that origin, or if it must not be published.
 */
export function publicOrigin(): string | undefined {
  for (const holder of [...runningFrom(), ...foldersUp('.')]) {
    const origin = originIn(holder);
    if (typeof origin !== 'string') continue;
    const url = origin.replace(HOSTED, 'git+https://');
    if (PUBLIC_URL.test(url)) return url;
    const tarball =
      origin.startsWith('file:') && pathInside('.', realPath(resolve(holder, origin.replace('file:', ''))));
    return tarball && statOf(tarball)?.isFile() ? `./${tarball}` : undefined;
  }
  return undefined;
}

/** Packs the optable that is running. The tarball holds no time and no owner, so it is the same on every run. */
export function packSelf(): Buffer {
  const files = ['package.json', 'LICENSE', ...manifest.files]
    .map(packagePath)
    .flatMap((path) => (statOf(path)?.isDirectory() ? findFiles(path, /./) : path))
    .map((path) => ({ name: `package/${portablePath(relative(packagePath(''), path))}`, data: readFileSync(path) }));
  return gzipSync(createTar(files, { attrs: { mtime: 0 } }));
}
