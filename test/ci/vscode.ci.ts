import { execFileSync, fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { readSettings } from '../../src/lsp/settings.js';
import { DEFAULT_MAX_RANK } from '../../src/model/report.js';
import { project } from '../support/cli.js';
import { WRONG_CHOOSE, WRONG_SPEC } from '../support/small-spec.js';

/** The files of the packed extension, unpacked away from this checkout and its node_modules. */
function installed() {
  expect(existsSync('optable.vsix'), 'optable.vsix: run `npm run vsix`').toBe(true);
  const folder = project();
  execFileSync('.cache/bikeshed/bin/python', ['-m', 'zipfile', '--extract', 'optable.vsix', folder.root]);
  return { path: (name) => folder.path(`extension/${name}`), files: folder.snapshot('extension') };
}

test('the extension holds its code, the server and their licences, and nothing of the checkout', () => {
  const { files } = installed();
  const names = Object.keys(files);
  expect(names.filter((name) => !name.startsWith('server/'))).toEqual([
    'LICENSE.txt',
    'THIRD-PARTY-NOTICES.md',
    'extension.cjs',
    'package.json',
    'readme.md',
  ]);
  expect(files['THIRD-PARTY-NOTICES.md']).toContain('## vscode-languageclient');
  expect(files['server/dist/THIRD-PARTY-NOTICES.md']).toContain('## vscode-languageserver ');
  expect(names.filter((name) => files[name].includes(`${resolve('.')}/`))).toEqual([]);

  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(JSON.parse(files['package.json'])).toMatchObject({ main: 'extension.cjs', version });
});

test("the server takes the extension's settings, and an untrusted workspace can't choose the program", () => {
  const { contributes, capabilities } = JSON.parse(installed().files['package.json']);
  const { 'optable.server': _, ...others } = contributes.configuration.properties;
  const defaults = Object.entries(others).map(([name, setting]) => [name.replace('optable.', ''), setting.default]);
  expect(readSettings(Object.fromEntries(defaults), '.')).toEqual({
    settings: { hints: false, spelling: false, maxRank: DEFAULT_MAX_RANK },
    problems: [],
  });
  expect(capabilities.untrustedWorkspaces.restrictedConfigurations).toEqual(['optable.server']);
});

test('its server checks a file when vscode-languageclient starts it under Electron', async () => {
  const folder = project({ ...WRONG_SPEC, 'electron.cjs': "process.versions.electron = '35.5.1';" });
  // The library forks a module with these arguments and variables, where the transport is stdio and no runtime is named.
  const server = fork(installed().path('server/dist/cli.cjs'), ['lsp', '--stdio', `--clientProcessId=${process.pid}`], {
    cwd: folder.root,
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', ELECTRON_NO_ASAR: '1' },
    execArgv: ['--require', folder.path('electron.cjs')],
    silent: true,
  });
  onTestFinished(() => void server.kill());
  const errors = server.stderr.toArray();
  const ended = once(server, 'exit');
  const connection = createProtocolConnection(server.stdout, server.stdin);
  const published = new Promise((resolve) => connection.onNotification('textDocument/publishDiagnostics', resolve));
  connection.onClose(() => connection.dispose());
  connection.listen();

  await connection.sendRequest('initialize', { processId: process.pid, rootUri: null, capabilities: {} });
  await connection.sendNotification('initialized', {});
  const textDocument = { uri: pathToFileURL(folder.path('spec/choose.yaml')).href, version: 1, text: WRONG_CHOOSE };
  await connection.sendNotification('textDocument/didOpen', { textDocument });
  expect(await published).toMatchObject({ uri: textDocument.uri, diagnostics: [{ code: 'output-rank' }] });
  await connection.sendRequest('shutdown');
  await connection.sendNotification('exit');
  expect([await ended, (await errors).join('')]).toEqual([[0, null], '']);
});

test('the optable that it carries needs nothing else, even for spelling', () => {
  const command = installed().path('server/dist/cli.cjs');
  const { root, read, write } = project();
  cpSync('test/ci/little-nets', root, { recursive: true });
  write('spec/total.yaml', read('spec/total.yaml').replace('elements', 'elemnets'));
  const run = (...args) => spawnSync(process.execPath, [command, ...args], { cwd: root, encoding: 'utf8' }).stdout;

  expect(run('check', '--spelling')).toMatch(/doc-spelling.*output-rank/s);
  expect(run('check', 'index.bs')).toContain('output-rank');
  expect(run('lsp', '--help')).toContain('--stdio');
});
