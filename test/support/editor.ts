import { PassThrough } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import {
  createConnection,
  createProtocolConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { serve } from '../../src/lsp/server.js';

export const MODERN = {
  textDocument: {
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } } },
    hover: { contentFormat: ['markdown', 'plaintext'] },
  },
};

/**
 * An editor with a server in this process, for one test. Files go by their names in `folder`, a `project`. It gives
 * `settings` at the start, and `asked` when the server asks.
 */
export async function editorOf(folder, { settings, flags, asked, capabilities = {} } = {}) {
  const [toServer, toClient] = [new PassThrough(), new PassThrough()];
  const connect = (options) =>
    createConnection(new StreamMessageReader(toServer), new StreamMessageWriter(toClient), options);
  const session = serve(flags, connect);
  const connection = createProtocolConnection(toClient, toServer);
  const documents = new Map();
  const published = [];
  const shown = new Map();
  const messages = [];
  connection.onNotification('textDocument/publishDiagnostics', (params) => {
    published.push(params);
    if (params.diagnostics.length > 0) shown.set(params.uri, params.diagnostics);
    else shown.delete(params.uri);
  });
  connection.onNotification('window/showMessage', ({ message }) => messages.push(message));
  connection.onRequest('workspace/configuration', () => [asked ?? null]);
  connection.listen();
  const uriOf = (name) => (name.includes(':') ? name : pathToFileURL(folder.path(name)).href);
  const about = (name, more) => ({ textDocument: { uri: uriOf(name), ...more } });
  const offered = await connection.sendRequest('initialize', {
    rootUri: uriOf('.'),
    capabilities: { ...MODERN, ...capabilities },
    initializationOptions: settings,
  });
  await connection.sendNotification('initialized', {});
  onTestFinished(() => connection.sendRequest('shutdown'));

  const documentOf = (name) => documents.get(uriOf(name)) ?? TextDocument.create(uriOf(name), '', 0, folder.read(name));
  const textOf = (name) => documentOf(name).getText();
  const offsetOf = (name, text) => {
    const offset = textOf(name).indexOf(text.replace('‸', ''));
    if (offset < 0) throw new Error(`${name} lacks ${text}`);
    return offset + Math.max(0, text.indexOf('‸'));
  };
  const codeActions = (name, range, only) =>
    connection.sendRequest('textDocument/codeAction', { ...about(name), range, context: { diagnostics: [], only } });
  /** Messages keep their order, so after this both sides have had all that the other sent before. */
  const roundTrip = () => codeActions('untitled:none', {});
  const settled = async () => {
    await roundTrip();
    session.lookAtDisk();
    await session.settled();
    await roundTrip();
  };
  const splice = (name, start, end, text) => {
    const document = documentOf(name);
    const contentChanges = [{ range: { start: document.positionAt(start), end: document.positionAt(end) }, text }];
    TextDocument.update(document, contentChanges, document.version + 1);
    const params = { ...about(name, { version: document.version }), contentChanges };
    return connection.sendNotification('textDocument/didChange', params);
  };

  return {
    connection,
    session,
    offered: offered.capabilities,
    published,
    shown,
    messages,
    uriOf,
    documentOf,
    textOf,
    codeActions,
    settled,
    splice,
    open(name, text = folder.read(name)) {
      documents.set(uriOf(name), TextDocument.create(uriOf(name), '', 1, text));
      return connection.sendNotification('textDocument/didOpen', about(name, { languageId: '', version: 1, text }));
    },
    close(name) {
      documents.delete(uriOf(name));
      return connection.sendNotification('textDocument/didClose', about(name));
    },
    replace: (name, from, to) => splice(name, offsetOf(name, from), offsetOf(name, from) + from.length, to),
    configure: (optable) => connection.sendNotification('workspace/didChangeConfiguration', { settings: { optable } }),
    /** With the cursor at the ‸ in `text`, or at its start. */
    ask(method, name, text) {
      const position = documentOf(name).positionAt(offsetOf(name, text));
      return connection.sendRequest(`textDocument/${method}`, { ...about(name), position });
    },
    async diagnostics(name) {
      await settled();
      return shown.get(uriOf(name)) ?? [];
    },
    /** Each diagnostic as its rule and the text under it. */
    async marks(name) {
      return (await this.diagnostics(name)).map(({ code, range }) => `${code} ${documentOf(name).getText(range)}`);
    },
  };
}
