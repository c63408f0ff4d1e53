import type { Finding } from '../findings/finding.js';
import { DEFINITION_FILES } from '../host/load-source.js';
import { isEmpty, type Specification } from '../model/specification.js';

const isInDefinitions = ({ span }: Finding): boolean => DEFINITION_FILES.test(span.file.path);

/** Whether an error kept a part of the source from being read. No baseline excuses that: tables would go missing. */
export function isLoadFailure(spec: Specification, finding: Finding): boolean {
  if (finding.severity !== 'error') return false;
  if (spec.kind === 'document') return isEmpty(spec);
  const { rule, span, ops } = finding;
  return (
    isInDefinitions(finding) &&
    (ops.length === 0 || rule === 'duplicate-name' || ops.some((op) => !spec.operators.has(op))) &&
    spec.findings.some((read) => read.rule === rule && read.span.file === span.file && read.span.start === span.start)
  );
}

/** An error in the definitions stops writing, and one in a document doesn't. `unenforced` is a step that prose lacks. */
export function stopsWriting(spec: Specification, finding: Finding): boolean {
  if (finding.severity !== 'error') return false;
  return (isInDefinitions(finding) && finding.rule !== 'unenforced') || isLoadFailure(spec, finding);
}
