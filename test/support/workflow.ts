// Runs the workflow that `init DOC` writes as GitHub would for a pull request from a fork.
import { execFileSync, spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { parse } from 'yaml';
import { project } from './cli.js';

export const WORKFLOW = '.github/workflows/optable.yml';

/** A runner has no token, no variable of the repository's, and nothing that leads npm back to this checkout. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => /^(HOME|npm_config_(registry|cafile))$/i.test(name)),
  ),
  PATH: process.env.PATH.replace(/[^:]*node_modules[^:]*:/g, ''),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

/** Runs a script in a folder, and stops at its first failure. */
export function shell({ root }, script, variables = {}) {
  const options = { cwd: root, env: { ...env, ...variables }, encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  const { status, stdout, stderr } = spawnSync('bash', ['-e', '-c', script], options);
  return { status, stdout, output: stdout + stderr };
}

export function git({ root }, ...args) {
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  return execFileSync('git', [...author, ...args], { cwd: root, env, stdio: 'pipe', encoding: 'utf8' });
}

/** Writes the files, and commits them with whatever is staged. */
export function commit(repository, files = {}) {
  for (const [name, text] of Object.entries(files)) {
    repository.write(name, text);
    git(repository, 'add', name);
  }
  git(repository, 'commit', '--allow-empty', '--message', 'Edit');
}

export function newRepository(files) {
  const repository = project();
  git(repository, 'init', '--initial-branch=main');
  commit(repository, files);
  return repository;
}

/** Packs this checkout, as it was last bundled, into `folder`, and returns the tarball's path. */
export function pack(folder) {
  const { stdout } = shell({ root: '.' }, 'npm pack --ignore-scripts --silent --pack-destination "$TO"', {
    TO: folder,
  });
  return `${folder}/${stdout.trim()}`;
}

/** Installs optable, runs `init`, and commits what `init` says to commit. */
export function adopt(repository, install, document = 'index.bs') {
  const { status, output } = shell(repository, `${install}\nnpx --no optable init "$DOC"`, { DOC: document });
  if (status !== 0) throw new Error(output);
  shell(repository, /git add .*/.exec(output)[0]);
  commit(repository);
}

/** Runs each step on a pull request's merge, which is all that GitHub has of a fork's branch. */
export function runPullRequest(repository, change) {
  git(repository, 'switch', '--detach', 'main');
  commit(repository, change);
  commit(repository, { 'notes.txt': 'A second commit.' });
  git(repository, 'update-ref', 'refs/pull/1/head', 'HEAD');
  git(repository, 'switch', '--detach', 'main');
  git(repository, 'merge', '--no-ff', '--message', 'Merge', 'refs/pull/1/head');
  git(repository, 'update-ref', 'refs/pull/1/merge', 'HEAD');
  git(repository, 'switch', 'main');

  const { steps } = parse(repository.read(WORKFLOW)).jobs.check;
  const [workspace, temporary] = [project(), project({ summary: '' })];
  const depth = steps.find(({ uses }) => uses?.startsWith('actions/checkout')).with['fetch-depth'];
  git(workspace, 'init');
  git(workspace, 'fetch', `--depth=${depth}`, pathToFileURL(repository.root).href, 'refs/pull/1/merge');
  git(workspace, 'switch', '--detach', 'FETCH_HEAD');
  const failures = [];
  for (const step of steps.filter(({ run }) => run)) {
    if (failures.length > 0 && !step.if?.includes('!cancelled()')) continue;
    const { status, output } = shell(workspace, step.run, { GITHUB_STEP_SUMMARY: temporary.path('summary') });
    if (status !== 0) failures.push(output);
  }
  return { failures, summary: temporary.read('summary') };
}
