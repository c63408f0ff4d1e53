import { Memo } from '../base/memo.js';
import type { SourceFile } from '../base/source.js';
import { prepare } from '../engine/prepare/prepare.js';
import type { Finding } from '../findings/finding.js';
import { mergeFindings } from '../findings/merge.js';
import type { Specification } from '../model/specification.js';
import { expand } from '../read/bikeshed/markup/expand.js';
import { type Document, readBikeshed } from '../read/bikeshed/read-document.js';
import { documentFindings } from '../rules/document/index.js';
import { graphFindings } from '../rules/graph/index.js';
import { proseFindings } from '../rules/prose/index.js';
import { namedDimension } from '../rules/prose/named-dimension.js';
import { wrongCast } from '../rules/prose/wrong-cast.js';
import type { ReadOptions } from './workspace.js';

/** Applies at once the rules that need a document's markup, which the model does not keep. */
function judged(document: Document, memo: Memo): Specification {
  const { spec, declared, prose } = document;
  const inParts = declared ? documentFindings(declared, spec.operators) : [];
  const inSteps = declared && prose ? proseFindings(prose, declared, memo) : [];
  const inGraph = declared ? graphFindings(document, declared, [...spec.findings, ...inSteps, ...inParts], memo) : [];
  const { operators, miscasts } = prepare(spec, memo);
  const inTerms = [...wrongCast(miscasts), ...namedDimension(prose?.otherDimension, operators.values())];
  const findings = mergeFindings([...spec.findings, ...inSteps, ...inTerms, ...inGraph, ...inParts]);
  return { ...spec, operators, findings };
}

/**
 * With `ops`, their own parts are read first, and mostly that shows that nothing is wrong with them. Otherwise all is
 * read, because where a finding stands and whom it names can depend on the other operators.
 */
export function readDocument(file: SourceFile, options: ReadOptions = {}, memo: Memo = new Memo()): Specification {
  const expansion = expand(file, options.readInclude);
  const spec = judged(readBikeshed(expansion, options, memo), memo);
  const { ops: chosen } = options;
  const mayBearOn = ({ ops }: Finding): boolean => ops.length === 0 || ops.some((op) => chosen?.includes(op));
  if (!chosen || !spec.findings.some(mayBearOn)) return spec;
  return judged(readBikeshed(expansion, { ...options, ops: undefined }, memo), memo);
}
