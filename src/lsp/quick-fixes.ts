import { type CodeAction, CodeActionKind, type Position, type Range, type WorkspaceEdit } from 'vscode-languageserver';
import { groupBy } from '../base/collections.js';
import type { Finding } from '../findings/finding.js';
import { type Fix, savedFix } from '../findings/fix.js';
import { diagnosticOf } from './diagnostics.js';
import type { OpenFiles } from './open-files.js';

const isBefore = (a: Position, b: Position): boolean => (a.line - b.line || a.character - b.character) < 0;

/** With `withVersions`, the edit names document versions, so the editor refuses it if the text has changed since. */
function editOf({ edits }: Fix, open: OpenFiles, withVersions: boolean): WorkspaceEdit {
  const placed = edits.map(({ span, text }) => ({ ...open.locationOf(span), newText: text }));
  const files = [...groupBy(placed, ({ uri }) => uri)].map(([uri, own]) => ({
    textDocument: { uri, version: open.get(uri)?.document.version ?? null },
    edits: own.map(({ range, newText }) => ({ range, newText })),
  }));
  if (withVersions) return { documentChanges: files };
  return { changes: Object.fromEntries(files.map((file) => [file.textDocument.uri, file.edits])) };
}

/** The fixes and suggestions of the findings that touch a range. */
export function quickFixes(
  findings: readonly Finding[],
  at: { readonly uri: string; readonly range: Range },
  open: OpenFiles,
  withVersions: boolean,
): CodeAction[] {
  const actions = findings.flatMap((finding) =>
    [finding.fix, finding.suggestion].flatMap((fix) => {
      const saved = fix && savedFix(fix);
      if (!saved) return [];
      const { uri, diagnostic } = diagnosticOf(finding, open);
      const { start, end } = diagnostic.range;
      if (uri !== at.uri || isBefore(at.range.end, start) || isBefore(end, at.range.start)) return [];
      return {
        title: saved.title,
        kind: CodeActionKind.QuickFix,
        diagnostics: [diagnostic],
        isPreferred: fix === finding.fix,
        edit: editOf(saved, open, withVersions),
      };
    }),
  );
  // A folder and its linked document may both report the same finding, so duplicate actions are removed.
  return [...new Map(actions.map((action) => [JSON.stringify(action), action])).values()];
}
