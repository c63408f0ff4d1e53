import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { project } from '../support/cli.js';
import { CHOOSE, WRONG_SPEC } from '../support/small-spec.js';

/** Speaks the protocol by hand, so that anything else on standard output shows. */
function clientOf({ child, output, ended }) {
  const sendText = (body) => child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  const send = (message) => sendText(JSON.stringify({ jsonrpc: '2.0', ...message }));
  const received = () =>
    output.stdout
      .split(/Content-Length: \d+\r\n\r\n/)
      .filter(Boolean)
      .map((body) => JSON.parse(body));
  const until = (wanted) => vi.waitFor(() => expect(received().at(-1)).toMatchObject(wanted), 20_000);
  return { child, output, ended, send, sendText, received, until };
}

const INITIALIZE = { method: 'initialize', params: { processId: null, rootUri: null, capabilities: {} } };

function serverIn(folder, ...flags) {
  const client = clientOf(folder.start('lsp', ...flags));
  const { send } = client;
  const uri = pathToFileURL(folder.path('spec/stretch.yaml')).href;
  send({ id: 1, ...INITIALIZE });
  send({ method: 'initialized', params: {} });
  const text = folder.read('spec/stretch.yaml');
  send({ method: 'textDocument/didOpen', params: { textDocument: { uri, languageId: 'yaml', version: 1, text } } });
  return { ...client, uri };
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

test('a request before `initialize` or after `shutdown` is refused, and a notification is dropped', async () => {
  const folder = project(WRONG_SPEC);
  const { send, received, until, ended } = clientOf(folder.start('lsp'));
  const textDocument = { uri: pathToFileURL(folder.path('spec/choose.yaml')).href, version: 1, text: 'op: [' };
  const hover = { method: 'textDocument/hover', params: { textDocument, position: { line: 0, character: 0 } } };
  const unknown = { method: 'no/such' };
  const shutdown = { method: 'shutdown' };
  for (const [id, request] of [
    hover,
    unknown,
    shutdown,
    INITIALIZE,
    INITIALIZE,
    hover,
    unknown,
    shutdown,
    hover,
    INITIALIZE,
  ].entries()) {
    if (id === 0 || id === 8) send({ method: 'textDocument/didOpen', params: { textDocument } });
    send({ id, ...request });
    await until({ id });
  }
  send({ method: 'exit' });
  expect(await ended).toEqual([0, null]);
  const codes = received().map(({ error, method }) => method ?? error?.code ?? 'ok');
  expect(codes).toEqual([-32002, -32002, -32002, 'ok', -32600, 'ok', -32601, 'ok', -32600, -32600]);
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
