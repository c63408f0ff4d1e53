import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { commands, type ExtensionContext, type TextDocument, window, workspace } from 'vscode';
import { LanguageClient, type LanguageClientOptions, State, TransportKind } from 'vscode-languageclient/node';

const OPTIONS: LanguageClientOptions = {
  // A document may include a file of any kind, and a .bs file has whichever language another extension gives it.
  documentSelector: [{ scheme: 'file' }],
  synchronize: { configurationSection: 'optable' },
};

let client: LanguageClient | undefined;

function isInDefinitions(path: string): boolean {
  const folder = dirname(path);
  return folder !== path && (existsSync(join(folder, 'optable.yaml')) || isInDefinitions(folder));
}

/** Most projects have YAML, and few of them need a server running for it. */
function needsServer({ uri, fileName }: TextDocument): boolean {
  if (uri.scheme !== 'file') return false;
  return /\.bs$/i.test(fileName) || (/\.ya?ml$/i.test(fileName) && isInDefinitions(fileName));
}

/** Until a workspace is trusted, VS Code hides its value of the setting. */
function serverPath(context: ExtensionContext): string {
  const chosen = workspace.getConfiguration('optable').get<string>('server');
  if (!chosen) return context.asAbsolutePath('server/dist/cli.cjs');
  return resolve(workspace.workspaceFolders?.[0]?.uri.fsPath ?? '', chosen);
}

export function activate(context: ExtensionContext): void {
  const outputChannel = window.createOutputChannel('optable', { log: true });

  const startIfNeeded = async (): Promise<void> => {
    if (client || !workspace.textDocuments.some(needsServer)) return;
    const module = serverPath(context);
    const server = { module, args: ['lsp'], transport: TransportKind.stdio };
    client = new LanguageClient('optable', server, { ...OPTIONS, outputChannel });
    if (existsSync(module)) await client.start();
    else void window.showErrorMessage(`The setting optable.server names ${module}, which doesn't exist.`);
  };
  const restart = async (): Promise<void> => {
    await deactivate();
    await startIfNeeded();
  };

  context.subscriptions.push(
    outputChannel,
    workspace.onDidOpenTextDocument(startIfNeeded),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('optable.server') && restart()),
    commands.registerCommand('optable.restart', restart),
  );
  void startIfNeeded();
}

export async function deactivate(): Promise<void> {
  const last = client;
  client = undefined;
  // Only a running server can be stopped. The client itself reports a start that fails.
  if (last?.state === State.Starting) await Promise.allSettled([last.start()]);
  if (last?.isRunning()) await last.dispose();
}
