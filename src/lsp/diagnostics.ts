import type { CodeAction, Diagnostic, Location, Position, WorkspaceEdit } from 'vscode-languageserver';
import { CodeActionKind, DiagnosticSeverity, Range, WorkspaceChange } from 'vscode-languageserver';
import { remember } from '../base/collections.js';
import type { Severity } from '../base/public-data.js';
import { present } from '../base/wording.js';
import { abridged } from '../findings/abridge.js';
import type { Finding } from '../findings/finding.js';
import { type Fix, savedFix } from '../findings/fix.js';
import type { OpenFiles } from './open-files.js';
import type { Source } from './source.js';

/** Hints are sent as Information, because the user has asked for them and editors barely show the Hint severity. */
const SEVERITIES: Readonly<Record<Severity, DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  hint: DiagnosticSeverity.Information,
};

type Placed = readonly [uri: string, diagnostic: Diagnostic];

function diagnosticOf({ rule, severity, message, span, ops, callText, related }: Finding, open: OpenFiles): Placed {
  const { uri, range } = open.locationOf(span);
  const diagnostic: Diagnostic = {
    range,
    severity: SEVERITIES[severity],
    source: 'optable',
    code: rule,
    message: present(message, callText && `call: ${callText}`, ops.length > 1 && `ops: ${ops.join(', ')}`).join('\n'),
    relatedInformation: related?.map((cause) => ({ location: open.locationOf(cause.span), message: cause.message })),
  };
  return [uri, diagnostic];
}

function diagnosticsOf({ uris, result, hasHadOperators }: Source, open: OpenFiles): Placed[] {
  if (!result) return [];
  const { spec, findings, failure } = result;
  const atTop = (severity: DiagnosticSeverity, message: string, details?: Partial<Diagnostic>): Placed[] =>
    uris.map((uri) => [uri, { range: Range.create(0, 0, 0, 0), severity, source: 'optable', message, ...details }]);
  if (!spec) return atTop(DiagnosticSeverity.Error, `Nothing was checked. ${failure}`);
  if (spec.kind === 'document' && !hasHadOperators) {
    // Broken markup may be the reason that no operator was found, so findings with a position are attached.
    const relatedInformation = findings
      .filter(({ span }) => span.end > 0)
      .map(({ span, message }) => ({ location: open.locationOf(span), message }));
    const message = 'Nothing was checked, as no WebIDL method here takes and returns a tensor.';
    return atTop(DiagnosticSeverity.Information, message, { relatedInformation });
  }
  return abridged(findings).map((finding) => diagnosticOf(finding, open));
}

/** Gives the diagnostics by URI, also of an open file with none. One that two sources both report is listed once. */
export function allDiagnostics(sources: readonly Source[], open: OpenFiles): Map<string, Diagnostic[]> {
  const all = new Map(sources.flatMap(({ uris }) => uris).map((uri): [string, Diagnostic[]] => [uri, []]));
  const placed = sources.flatMap((source) => diagnosticsOf(source, open));
  const distinct = new Map(placed.map((each) => [JSON.stringify(each), each]));
  for (const [uri, diagnostic] of distinct.values()) remember(all, uri, () => []).push(diagnostic);
  return all;
}

const isBefore = (a: Position, b: Position): boolean => (a.line - b.line || a.character - b.character) < 0;

/** With `withVersions`, the edit names document versions, so the editor refuses it if the text has changed since. */
function editOf({ edits }: Fix, open: OpenFiles, withVersions: boolean): WorkspaceEdit {
  const change = new WorkspaceChange();
  for (const { span, text } of edits) {
    const { uri, range } = open.locationOf(span);
    const version = open.get(uri)?.document.version ?? null;
    (withVersions ? change.getTextEditChange({ uri, version }) : change.getTextEditChange(uri)).replace(range, text);
  }
  return change.edit;
}

/** The fixes and suggestions of the findings that touch a range. */
export function quickFixes(findings: Finding[], at: Location, open: OpenFiles, withVersions: boolean): CodeAction[] {
  const actions = findings.flatMap((finding) =>
    [finding.fix, finding.suggestion].flatMap((fix) => {
      const saved = fix && savedFix(fix);
      if (!saved) return [];
      const [uri, diagnostic] = diagnosticOf(finding, open);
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
