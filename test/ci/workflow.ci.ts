import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { project } from '../support/cli.js';
import { INCLUDED, LINKED_FILES } from '../support/edited-sources.js';

const [, WORKFLOW] = /```yaml\n(.*?)```/s.exec(readFileSync('docs/existing-document.md', 'utf8'));
const { steps } = parse(WORKFLOW).jobs.tables;

/** A runner has no variable of the repository's, and nothing that leads npm back to this checkout. */
const env = { HOME: process.env.HOME, PATH: process.env.PATH.replace(/[^:]*node_modules[^:]*:/g, '') };

function git(folder, ...args) {
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  execFileSync('git', [...author, ...args], { cwd: folder.root, env, stdio: 'pipe' });
}

function commit(repository, files) {
  for (const [name, text] of Object.entries(files)) repository.write(name, text);
  git(repository, 'add', '--all');
  git(repository, 'commit', '--message', 'Edit');
}

/** A repository that installs the bundled command, and whose document is in step with its definitions. */
function newRepository() {
  const { name, version, bin } = JSON.parse(readFileSync('package.json', 'utf8'));
  const optable = project({ 'package.json': JSON.stringify({ name, version, bin }) });
  for (const folder of ['dist', 'templates', 'dictionary']) cpSync(folder, optable.path(folder), { recursive: true });
  const repository = project({ ...LINKED_FILES, 'package.json': '{}', '.gitignore': 'node_modules\n' });
  execFileSync('npm', ['install', '--save-dev', '--offline', optable.root], { cwd: repository.root, env });
  expect(repository.run('sync', 'index.bs', '--spec', 'spec').status).toBe(0);
  repository.run('check', 'spec', '--complete', '--baseline', 'baseline.json', '--update-baseline');
  git(repository, 'init', '--initial-branch=main');
  return repository;
}

/** Runs each step on a pull request's merge, which is all that GitHub has of a fork's branch. */
function runPullRequest(repository, change) {
  git(repository, 'switch', '--detach');
  commit(repository, change);
  commit(repository, { 'notes.txt': 'A second commit.' });
  git(repository, 'update-ref', 'refs/pull/1/head', 'HEAD');
  git(repository, 'switch', '--detach', 'main');
  git(repository, 'merge', '--no-ff', '--message', 'Merge', 'refs/pull/1/head');
  git(repository, 'update-ref', 'refs/pull/1/merge', 'HEAD');
  // The base may move on before the job runs.
  git(repository, 'switch', 'main');
  commit(repository, { 'index.bs': 'Later.' });

  const [workspace, temporary] = [project(), project({ summary: '' })];
  const depth = steps.find(({ uses }) => uses?.startsWith('actions/checkout')).with?.['fetch-depth'] ?? 1;
  git(workspace, 'init');
  git(workspace, 'remote', 'add', 'origin', pathToFileURL(repository.root).href);
  git(workspace, 'fetch', `--depth=${depth}`, 'origin', 'refs/pull/1/merge');
  git(workspace, 'switch', '--detach', 'FETCH_HEAD');
  const runner = {
    GITHUB_BASE_REF: 'main',
    GITHUB_STEP_SUMMARY: temporary.path('summary'),
    RUNNER_TEMP: temporary.root,
  };
  const options = { cwd: workspace.root, env: { ...env, ...runner }, encoding: 'utf8' } as const;
  const failures = [];
  for (const step of steps.filter(({ run }) => run)) {
    if (failures.length > 0 && !step.if?.includes('!cancelled()')) continue;
    const { status, stdout, stderr } = spawnSync('bash', ['-e', '-c', step.run], options);
    if (status !== 0) failures.push(stdout + stderr);
  }
  return { failures, summary: temporary.read('summary') };
}

test("the manual's workflow uses nothing that GitHub withholds from a fork", () => {
  expect(WORKFLOW).not.toMatch(/\b(vars|secrets)\b/);
  expect(parse(WORKFLOW).permissions).toEqual({ contents: 'read' });
});

test('a change in an included file fails the check, and the summary still shows the calls that it changes', () => {
  const repository = newRepository();
  commit(repository, {});
  const { failures, summary } = runPullRequest(repository, {
    'parts/shared.bs': INCLUDED.replace('Append=] 1', 'Append=] 2'),
  });
  expect(failures).toEqual([expect.stringMatching(/^::error file=.*steps-differ/m)]);
  expect(summary).toMatch(/raise\(.*\[1,1\].*\[1,2\]/s);
});

test('a pull request that changes no call passes, as does one that adds the document', () => {
  const repository = newRepository();
  commit(repository, {});
  const reworded = runPullRequest(repository, { 'parts/shared.bs': INCLUDED.replaceAll('longer', 'grown') });
  expect(reworded).toEqual({ failures: [], summary: expect.not.stringContaining('raise(') });

  const fresh = newRepository();
  const document = fresh.read('index.bs');
  commit(fresh, {});
  git(fresh, 'rm', 'index.bs');
  commit(fresh, {});
  expect(runPullRequest(fresh, { 'index.bs': document })).toEqual({ failures: [], summary: '' });
});
