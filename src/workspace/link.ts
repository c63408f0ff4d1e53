import { covers } from '../base/source.js';
import { didYouMean } from '../base/wording.js';
import { type Finding, newFinding } from '../findings/finding.js';
import type { Operator, Specification } from '../model/specification.js';
import { linkedSignature } from '../rules/comparison/linked-signature.js';

/** The document's findings on `borrowed`, and on no operator. `sync` will replace a table, and its faults with it. */
function carriedOver({ findings }: Specification, borrowed: ReadonlyMap<string, Operator>): Finding[] {
  return findings.flatMap((finding) => {
    const ops = finding.ops.filter((op) => {
      const table = borrowed.get(op)?.table;
      return borrowed.has(op) && !(table && covers(table.span, finding.span));
    });
    return ops.length > 0 || finding.ops.length === 0 ? [{ ...finding, ops }] : [];
  });
}

/**
 * Joins definitions to the document that they describe. An operator with no steps takes the document's, and keeps its
 * own cells. Links must lead to what the document declares, so its WebIDL has the last word on names.
 */
export function link(definitions: Specification, document: Specification): Specification {
  const { path } = definitions.document ?? document.file;
  if (definitions.document && document.operators.size === 0) {
    const message = `${path} declares no operators in WebIDL. Name the specification's Bikeshed source.`;
    const failure = newFinding('not-a-specification', definitions.document.span, message, { loadFailure: true });
    return { ...definitions, findings: [...definitions.findings, failure] };
  }

  const operators = new Map(definitions.operators);
  const findings = [...definitions.findings];
  const borrowed = new Map<string, Operator>();
  for (const own of definitions.operators.values()) {
    if (own.algorithm || own.broken) continue;
    const { name, span, table } = own;
    const theirs = document.operators.get(name);
    if (theirs) {
      findings.push(...linkedSignature(own, theirs));
      operators.set(name, { ...theirs, span, table });
      borrowed.set(name, theirs);
    } else {
      const hint = didYouMean(name, document.operators.keys()) || ' Give it `steps`, or declare it there.';
      const message = `${name} has no steps, and ${path} has no such operator.${hint}`;
      const broken = newFinding('unknown-name', span, message, { ops: [name], loadFailure: true });
      findings.push(broken);
      operators.set(name, { ...own, broken });
    }
  }

  const declared = Object.entries(document.links).filter(([, name]) => name !== undefined);
  const links = {
    ...definitions.links,
    ...Object.fromEntries(declared),
    url: definitions.links.url ?? document.links.url,
  };
  const linked = { ...definitions, linked: document, links, operators, findings };
  if (borrowed.size === 0) return linked;
  const sum = (key: keyof Specification['steps']): number => definitions.steps[key] + document.steps[key];
  const steps = { total: sum('total'), read: sum('read'), ignored: sum('ignored') };
  return { ...linked, findings: [...findings, ...carriedOver(document, borrowed)], steps };
}
