import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { project } from '../support/cli.js';
import { DOCUMENT, INCLUDED, LINKED_FILES } from '../support/edited-sources.js';
import { adopt, git, newRepository, pack, runPullRequest, WORKFLOW } from '../support/workflow.js';

const FILES = { 'index.bs': DOCUMENT, 'parts/shared.bs': INCLUDED };
const REWORDED = { 'parts/shared.bs': INCLUDED.replaceAll('longer', 'grown') };
const PASSES = { failures: [], summary: expect.not.stringContaining('raise(') };

function withTarball(files) {
  const repository = newRepository(files);
  pack(repository.root);
  return repository;
}

test('a change in an included file fails the check of the definitions, and the summary shows the calls that it changes', () => {
  const repository = withTarball(LINKED_FILES);
  expect(repository.run('sync', 'index.bs').status).toBe(0);
  git(repository, 'add', 'index.bs');
  adopt(repository, 'npm install --save-dev ./*.tgz');
  expect(runPullRequest(repository, REWORDED)).toEqual(PASSES);
  const { failures, summary } = runPullRequest(repository, {
    'parts/shared.bs': INCLUDED.replace('Append=] 1', 'Append=] 2'),
  });
  expect(failures).toEqual([expect.stringMatching(/^::error file=.*steps-differ/m)]);
  expect(summary).toMatch(/raise\(.*\[1,1\].*\[1,2\]/s);
});

test('a pull request may add the document, whose name may need quotes, and the project may have no package.json', () => {
  const name = "editor's $draft #1.bs";
  const repository = withTarball({ 'parts/shared.bs': INCLUDED });
  repository.write(name, DOCUMENT);
  adopt(repository, 'npm install --prefix . --no-save ./*.tgz', name);
  expect(git(repository, 'ls-files')).toMatch(/^\.github\/workflows\/optable.yml\nbaseline.json\noptable-.*tgz\nparts/);
  expect(runPullRequest(repository, { [name]: DOCUMENT })).toEqual({ failures: [], summary: '' });
});

test('a tarball outside the repository is replaced by a copy, although the committed package.json names it', () => {
  const repository = newRepository(FILES);
  const tarball = pack(project().root);
  adopt(repository, `npm install --prefix . --save-dev ${tarball}; git add package.json package-lock.json`);
  rmSync(tarball);
  expect(repository.read(WORKFLOW)).toContain(' ./.github/optable.tgz\n');
  expect(runPullRequest(repository, REWORDED)).toEqual(PASSES);
});

const SERVER = `const server = require('http').createServer((_, response) => response.end(require('fs').readFileSync(process.argv[1])));
server.listen(0, '127.0.0.1', () => console.log(server.address().port));`;

test('a tarball on the web is fetched from its URL', async () => {
  const server = spawn(process.execPath, ['-e', SERVER, pack(project().root)]);
  onTestFinished(() => void server.kill());
  const url = `http://127.0.0.1:${String(await once(server.stdout, 'data')).trim()}/optable.tgz`;
  const repository = newRepository(FILES);
  adopt(repository, `npm install --prefix . --save-dev ${url}`);
  expect(repository.read(WORKFLOW)).toContain(` ${url}\n`);
  expect(runPullRequest(repository, REWORDED)).toEqual(PASSES);
});
