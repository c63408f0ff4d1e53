import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { project } from '../support/cli.js';
import { CHOOSE, WRONG_SPEC } from '../support/small-spec.js';

/** Speaks the protocol by hand, so that anything else on standard output shows. */
function serverIn(folder, ...flags) {
  const { child, output, ended } = folder.start('lsp', ...flags);
  const sendText = (body) => child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  const send = (message) => sendText(JSON.stringify({ jsonrpc: '2.0', ...message }));
  const received = () =>
    output.stdout
      .split(/Content-Length: \d+\r\n\r\n/)
      .filter(Boolean)
      .map((body) => JSON.parse(body));
  const until = (wanted) => vi.waitFor(() => expect(received().at(-1)).toMatchObject(wanted), 20_000);
  const uri = pathToFileURL(folder.path('spec/stretch.yaml')).href;
  send({ id: 1, method: 'initialize', params: { processId: null, rootUri: null, capabilities: {} } });
  send({ method: 'initialized', params: {} });
  const text = folder.read('spec/stretch.yaml');
  send({ method: 'textDocument/didOpen', params: { textDocument: { uri, languageId: 'yaml', version: 1, text } } });
  return { child, output, ended, send, sendText, received, until, uri };
}

test('the server sees a change on disk by itself, survives bad messages, and ends when told to', async () => {
  const folder = project(WRONG_SPEC);
  const { send, sendText, received, until, ended, output } = serverIn(folder, '--stdio');
  const uri = pathToFileURL(folder.path('spec/choose.yaml')).href;
  await vi.waitFor(() => expect(JSON.stringify(received())).toContain('output-rank'), 20_000);
  sendText('{not json');
  send({ method: 'textDocument/didChange', params: { textDocument: { uri: 'file:///none' }, contentChanges: [{}] } });
  send({ method: 'workspace/didChangeConfiguration', params: { settings: null } });
  send({ id: 2, method: 'textDocument/hover', params: {} });
  await until({ id: 2, error: {} });
  folder.write('spec/choose.yaml', CHOOSE);
  await until({ params: { uri, diagnostics: [] } });
  send({ id: 3, method: 'shutdown' });
  await until({ id: 3, result: null });
  send({ method: 'exit' });
  expect([await ended, output.stderr]).toEqual([[0, null], '']);
});

test('it takes a baseline as a flag, and ends with its input', async () => {
  const folder = project(WRONG_SPEC);
  folder.run('check', '--baseline', 'known.json', '--update-baseline');
  const { child, received, until, ended, uri } = serverIn(folder, '--baseline', 'known.json');
  await until({ params: { uri, diagnostics: [] } });
  expect(JSON.stringify(received())).not.toContain('output-rank');
  child.stdin.end();
  expect(await ended).toEqual([1, null]);
});
