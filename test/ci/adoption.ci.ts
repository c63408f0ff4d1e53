// Follows docs/existing-document.md on WebNN's document, with optable installed from a tarball.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sharedPath } from '../support/shared-data.js';
import { adopt, commit, git, newRepository, pack, runPullRequest, shell } from '../support/workflow.js';

const WEBNN = readFileSync(sharedPath('data/webnn/index.bs'), 'utf8');
const MANUAL = readFileSync('docs/existing-document.md', 'utf8');

function started() {
  const repository = newRepository({ 'index.bs': WEBNN, '.gitignore': 'node_modules\n' });
  pack(repository.root);
  adopt(repository, 'npm install --prefix . --save-dev ./*.tgz');
  /** Runs the manual's command that starts with these words. */
  const follow = (start) => {
    const [command] = new RegExp(`optable ${start}[^\`\n]*`).exec(MANUAL);
    return shell(repository, `npx --no ${command}`);
  };
  const change = (name, from, to) => {
    expect(repository.read(name)).toMatch(from);
    repository.write(name, repository.read(name).replace(from, to));
  };
  return { ...repository, follow, change };
}

test("the workflow passes on the day that it is written, and fails on a slip in a fork's pull request", () => {
  const repository = started();
  expect(runPullRequest(repository, {}).failures).toEqual([]);
  const slip = WEBNN.replace(/(id=.?tensor-limits-gemm.*?\*output\*.*?<td>)2</s, '$13<');
  const { failures, summary } = runPullRequest(repository, { 'index.bs': slip });
  expect(failures).toEqual([expect.stringMatching(/^::error file=index.bs,.*output-rank/m)]);
  expect(summary).toContain('gemm');
});

test('the installed definitions show a wrong shape of the right rank', () => {
  const { follow, change } = started();
  const command = 'check index.bs --against';
  expect(follow(command).output).not.toContain('steps-differ');
  change('index.bs', 'and « |shapeA|[0], |shapeB|[1] »', 'and « |shapeB|[1], |shapeA|[0] »');
  expect(follow(command)).toMatchObject({ status: 1, output: expect.stringContaining('steps-differ') });
});

test('adopting the YAML takes under 2,000 lines, and a new data type then changes no required cell', () => {
  const repository = started();
  const { follow, change, read, run, write } = repository;
  expect(follow('import index.bs --out').status).toBe(0);
  change('spec/ops/gather.yaml', /(?<=outputs:.*)1 to N(.*)1 to 5/s, 'N$10 to 5');
  change('spec/ops/isNaN.yaml', /types: any/, 'types: floats');
  change('spec/ops/dequantizeLinear.yaml', /\[(required\w+), int32\]/, '$1');
  expect(follow('check --baseline baseline.json --update').status).toBe(0);
  expect(follow('sync index.bs').status).toBe(0);
  git(repository, 'add', '--all');
  commit(repository);
  const stat = git(repository, 'diff', '--shortstat', git(repository, 'rev-list', '--max-parents=0', '@').trim());
  const [files, added, removed] = stat.match(/\d+/g).map(Number);
  console.log(`The pull request has ${files} files and ${added + removed} lines.`);
  expect(added + removed).toBeLessThanOrEqual(2000);
  expect(read('spec/optable.yaml')).toMatch(/ floats: .* indexTypes: .* requiredFloats: /s);
  expect(runPullRequest(repository, {}).failures).toEqual([]);

  write('before.bs', read('index.bs'));
  change('index.bs', /^ {2}"float16",/m, '$&\n  "bfloat16",');
  change('spec/optable.yaml', /(?<=(dataTypes| floats): \[float32, float16)/g, ', bfloat16');
  // Only a person can say how a number is cast to the new type.
  const { stdout } = follow('check --fix --baseline');
  expect(stdout).toMatch(/\nBy rule:\n +step-fault +1 error\n +missing-case +1 warning\n$/);
  expect(follow('sync index.bs').status).toBe(0);
  const { changes } = JSON.parse(run('diff', 'before.bs', 'index.bs', '--format', 'json').stdout);
  expect(new Set(changes.map(({ subject }) => subject))).toEqual(new Set(['allowed data types']));
});
