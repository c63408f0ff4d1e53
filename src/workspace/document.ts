import { Memo } from '../base/memo.js';
import type { SourceFile } from '../base/source.js';
import { prepare } from '../engine/prose/prepare/prepare.js';
import { mergeFindings } from '../findings/merge.js';
import type { Specification } from '../model/specification.js';
import { expand } from '../read/bikeshed/markup/expand.js';
import { readBikeshed } from '../read/bikeshed/read-document.js';
import { documentFindings } from '../rules/apply/document.js';
import { graphFindings } from '../rules/apply/graph.js';
import { proseFindings } from '../rules/apply/prose.js';
import { namedDimension } from '../rules/named-dimension.js';
import { wrongCast } from '../rules/wrong-cast.js';
import type { ReadOptions } from './workspace.js';

/** Reads a document, and applies the rules that need its markup, which the returned model does not keep. */
export function readDocument(file: SourceFile, options: ReadOptions = {}, memo: Memo = new Memo()): Specification {
  const { spec, declared, prose } = readBikeshed(expand(file, options.readInclude), options.steps, memo);
  const inParts = declared ? documentFindings({ ...declared, operators: spec.operators }) : [];
  const inSteps = prose ? proseFindings(prose, memo) : [];
  const inGraph = declared ? graphFindings(spec, [...spec.findings, ...inSteps, ...inParts], memo) : [];
  const { operators, miscasts } = prepare(spec, memo);
  const inTerms = [...wrongCast(miscasts), ...namedDimension(prose?.otherDimension, operators.values())];
  const findings = mergeFindings([...spec.findings, ...inSteps, ...inTerms, ...inGraph, ...inParts]);
  return { ...spec, operators, findings };
}
