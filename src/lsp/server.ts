import * as lsp from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import manifest from '../../package.json' with { type: 'json' };
import { withProgress } from '../base/progress.js';
import { describeFailure } from '../host/files.js';
import type { Explanation } from '../model/explanation.js';
import { allDiagnostics, quickFixes } from './diagnostics.js';
import { explainAt, hoverOf } from './hover.js';
import { pathOf } from './open-files.js';
import { Session } from './session.js';
import { readSettings, type Settings } from './settings.js';
import type { Result } from './source.js';

type Connect = (options: lsp.ConnectionOptions) => lsp.Connection;

const onStdio: Connect = (options) => lsp.createConnection(process.stdin, process.stdout, options);

/** A message strategy can't respond, so it redirects an out-of-order request to this method, whose handler does. */
const REFUSED = 'optable/refused';

/**
 * Makes a connection that refuses the requests, and drops the notifications, that come out of order. LSP 3.17 allows
 * most messages only between `initialize` and `shutdown`, but vscode-languageserver does not enforce that.
 */
function connectInOrder(connect: Connect): lsp.Connection {
  let state: 'new' | 'running' | 'shut down' = 'new';
  const connection = connect({
    messageStrategy: {
      handleMessage(message, next) {
        const needsRunning = lsp.Message.isNotification(message) && message.method !== lsp.ExitNotification.method;
        if (needsRunning && state !== 'running') return;
        if (!lsp.Message.isRequest(message)) return next(message);
        const starts = message.method === lsp.InitializeRequest.method;
        const refused = { ...message, method: REFUSED };
        if (state !== (starts ? 'new' : 'running')) return next(refused);
        state = message.method === lsp.ShutdownRequest.method ? 'shut down' : 'running';
        return next(message);
      },
    },
  });
  connection.onRequest(REFUSED, () => {
    if (state === 'new') return new lsp.ResponseError(lsp.ErrorCodes.ServerNotInitialized, 'Send `initialize` first.');
    return new lsp.ResponseError(lsp.ErrorCodes.InvalidRequest, `The server is already ${state}.`);
  });
  return connection;
}

const SECTION = 'optable';
const POLL_MS = 1000;
/** An editor that doesn't support code action literals gets each fix as this command, with the edit as its argument. */
const APPLY_EDIT = 'optable.applyEdit';

/** Runs the language server. `flags` come from the command line, and apply wherever the editor gives no setting. */
export function serve(flags: Settings = {}, connect: Connect = onStdio): Session {
  const connection = connectInOrder(connect);
  const documents = new lsp.TextDocuments(TextDocument);
  const session = new Session(publish, (error) => show(lsp.MessageType.Error, describeFailure(error)), withCount);
  const { open } = session;
  let client: lsp.ClientCapabilities = {};
  let root = process.cwd();
  let initial: unknown;
  let problems: string[] = [];
  let poll: NodeJS.Timeout | undefined;
  /** The diagnostics (by URI) and the warnings that were last sent, so that unchanged ones are not sent again. */
  let published = new Map<string, string>();
  let warned: string[] = [];

  function show(type: lsp.MessageType, message: string): void {
    void connection.sendNotification(lsp.ShowMessageNotification.type, { type, message: `optable: ${message}` });
  }

  /** Shows the count as work-done progress. The library sends nothing to a client that doesn't offer that. */
  function withCount(job: () => Promise<void>): Promise<void> {
    let created: Promise<lsp.WorkDoneProgressReporter> | undefined;
    // A client may refuse to create the progress, which must not fail the check.
    const send = (use: (progress: lsp.WorkDoneProgressReporter) => void): void =>
      void created?.then(use).catch(() => {});
    const report = (line: string): void => {
      if (created) send((progress) => progress.report(line));
      else {
        created = connection.window.createWorkDoneProgress();
        send((progress) => progress.begin(manifest.name, undefined, line));
      }
    };
    return withProgress(report, job).finally(() => send((progress) => progress.done()));
  }

  const takesLiterals = (): boolean => Boolean(client.textDocument?.codeAction?.codeActionLiteralSupport);

  function publish(): void {
    if (!poll) return;
    const all = allDiagnostics(session.sources, open);
    // Old diagnostics are cleared first. The editor may treat two spellings of a URI as one file, and clearing later
    // would erase the new ones.
    for (const uri of published.keys()) if (!all.has(uri)) void connection.sendDiagnostics({ uri, diagnostics: [] });
    const before = published;
    published = new Map();
    for (const [uri, diagnostics] of all) {
      const params = { uri, version: open.get(uri)?.document.version, diagnostics };
      published.set(uri, JSON.stringify(params));
      if (published.get(uri) !== before.get(uri)) void connection.sendDiagnostics(params);
    }
    const warnings = [...new Set([...problems, ...session.sources.flatMap((source) => source.warnings(open.unsaved))])];
    for (const warning of warnings) if (!warned.includes(warning)) show(lsp.MessageType.Warning, warning);
    warned = warnings;
  }

  /** `pushed` holds the settings that came with the notification. Most editors send none, and must be asked. */
  function reconfigure(pushed?: unknown): void {
    const asks = pushed === undefined && client.workspace?.configuration;
    const answer = asks ? connection.workspace.getConfiguration(SECTION).catch(() => undefined) : pushed;
    session.configure(
      Promise.resolve(answer).then((given) => {
        const [first, later] = [readSettings(initial, root), readSettings(given, root)];
        problems = [...first.problems, ...later.problems];
        return { ...flags, ...first.settings, ...later.settings };
      }),
    );
  }

  /** Waits for the checks that cover a file, and returns their results. It throws if the file is edited meanwhile. */
  async function resultsFor(uri: string): Promise<Result[]> {
    const asked = open.get(uri);
    // An unrelated file is answered at once, as the editor may wait for all of its servers before it shows anything.
    if (!asked || !session.covers(asked)) return [];
    session.lookAtDisk();
    await session.settled();
    if (open.get(uri) !== asked)
      throw new lsp.ResponseError(lsp.LSPErrorCodes.ContentModified, 'The text has changed.');
    return session.sources.flatMap(({ result }) => (result?.disk.hasRead(asked.path) ? result : []));
  }

  async function explain({ textDocument, position }: lsp.TextDocumentPositionParams): Promise<Explanation | undefined> {
    const [result] = await resultsFor(textDocument.uri);
    const file = open.get(textDocument.uri);
    return file && result?.spec && explainAt(result.spec, file.real, open.offsetAt(file, position));
  }

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri, initializationOptions }) => {
    client = capabilities ?? {};
    root = pathOf(workspaceFolders?.[0]?.uri ?? rootUri ?? '') ?? root;
    initial = initializationOptions?.[SECTION] ?? initializationOptions;
    reconfigure(null);
    poll = setInterval(() => session.lookAtDisk(), POLL_MS).unref();
    return {
      serverInfo: { name: manifest.name, version: manifest.version },
      capabilities: {
        textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
        hoverProvider: true,
        definitionProvider: true,
        ...(takesLiterals()
          ? { codeActionProvider: { codeActionKinds: [lsp.CodeActionKind.QuickFix] } }
          : { codeActionProvider: true, executeCommandProvider: { commands: [APPLY_EDIT] } }),
      },
    };
  });
  connection.onInitialized(() => reconfigure());
  connection.onShutdown(() => {
    clearInterval(poll);
    poll = undefined;
    for (const { document } of open.all) open.delete(document.uri);
    session.changed();
  });

  connection.onDidChangeConfiguration((params) => reconfigure(params?.settings?.[SECTION]));
  connection.onDidChangeWatchedFiles(() => session.changed());
  documents.onDidSave(() => session.changed());
  documents.onDidChangeContent(({ document }) => {
    open.set(document);
    session.changed();
  });
  documents.onDidClose(({ document }) => {
    // An editor may drop a file's diagnostics when it is closed, so they are sent again.
    if (published.has(document.uri)) published.set(document.uri, '');
    open.delete(document.uri);
    session.changed();
  });

  connection.onCodeAction(async ({ textDocument: { uri }, range, context }) => {
    // A request for other kinds of action, such as fix-on-save, blocks the editor, so it is answered at once.
    if (context?.only?.every((kind) => kind !== lsp.CodeActionKind.QuickFix && kind !== lsp.CodeActionKind.Empty))
      return [];
    if (!takesLiterals() && !client.workspace?.applyEdit) return [];
    const findings = (await resultsFor(uri)).flatMap((result) => result.findings);
    const withVersions = client.workspace?.workspaceEdit?.documentChanges === true;
    const actions = quickFixes(findings, { uri, range }, open, withVersions);
    return takesLiterals() ? actions : actions.map(({ title, edit }) => lsp.Command.create(title, APPLY_EDIT, edit));
  });
  connection.onExecuteCommand(async ({ command, arguments: [edit] = [] }) => {
    if (command !== APPLY_EDIT || !edit)
      throw new lsp.ResponseError(lsp.ErrorCodes.InvalidParams, `The only command is ${APPLY_EDIT}, with an edit.`);
    await connection.workspace.applyEdit({ edit });
  });

  connection.onHover(async (params) => {
    const explanation = await explain(params);
    // A client lists the formats that it takes, with the one that it prefers first.
    const isMarkdown = client.textDocument?.hover?.contentFormat?.[0] === lsp.MarkupKind.Markdown;
    return explanation && hoverOf(explanation, open, isMarkdown);
  });
  connection.onDefinition(async (params) => {
    const definition = (await explain(params))?.definition;
    return definition && open.locationOf(definition);
  });

  documents.listen(connection);
  connection.listen();
  return session;
}
