import { type Diagnostic, DiagnosticSeverity, Range } from 'vscode-languageserver';
import { groupBy } from '../base/collections.js';
import type { Severity } from '../base/public-data.js';
import { abridged } from '../findings/abridge.js';
import type { Finding } from '../findings/finding.js';
import type { OpenFiles } from './open-files.js';
import type { Source } from './source.js';

/** Editors all but hide the protocol's own hints, and ours are shown only when asked for. */
const SEVERITIES: Readonly<Record<Severity, DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  hint: DiagnosticSeverity.Information,
};

interface Placed {
  readonly uri: string;
  readonly diagnostic: Diagnostic;
}

export function diagnosticOf(
  { rule, severity, message, span, ops, callText, related }: Finding,
  open: OpenFiles,
): Placed {
  const { uri, range } = open.locationOf(span);
  const lines = [
    message,
    ...(callText ? [`call: ${callText}`] : []),
    ...(ops.length > 1 ? [`ops: ${ops.join(', ')}`] : []),
  ];
  const diagnostic: Diagnostic = {
    range,
    severity: SEVERITIES[severity],
    source: 'optable',
    code: rule,
    message: lines.join('\n'),
    relatedInformation: related?.map((cause) => ({ location: open.locationOf(cause.span), message: cause.message })),
  };
  return { uri, diagnostic };
}

function diagnosticsOf({ uris, result, hasHadOperators }: Source, open: OpenFiles): Placed[] {
  if (!result) return [];
  const { spec, findings, failure } = result;
  const atTop = (severity: DiagnosticSeverity, message: string, details?: Partial<Diagnostic>): Placed[] =>
    uris.map((uri) => ({
      uri,
      diagnostic: { range: Range.create(0, 0, 0, 0), severity, source: 'optable', message, ...details },
    }));
  if (failure) return atTop(DiagnosticSeverity.Error, `Nothing was checked. ${failure}`);
  if (spec?.kind === 'document' && !hasHadOperators) {
    // Broken markup may be why, and those findings have a place.
    const relatedInformation = findings
      .filter(({ span }) => span.end > 0)
      .map(({ span, message }) => ({ location: open.locationOf(span), message }));
    const message = 'Nothing was checked, as no WebIDL method here takes and returns a tensor.';
    return atTop(DiagnosticSeverity.Information, message, { relatedInformation });
  }
  return abridged(findings).map((finding) => diagnosticOf(finding, open));
}

/** By URI. What two sources both find, as in a document that they share, is there once. */
export function allDiagnostics(sources: readonly Source[], open: OpenFiles): Map<string, Diagnostic[]> {
  const seen = new Set<string>();
  const placed = sources.flatMap((source) => {
    const added = diagnosticsOf(source, open).filter((each) => !seen.has(JSON.stringify(each)));
    for (const each of added) seen.add(JSON.stringify(each));
    return added;
  });
  const groups = [...groupBy(placed, ({ uri }) => uri)];
  return new Map(groups.map(([uri, own]) => [uri, own.map(({ diagnostic }) => diagnostic)]));
}
