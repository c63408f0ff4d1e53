import type { SourceFile } from '../base/source.js';
import { mergeFindings } from '../findings/merge.js';
import type { Specification } from '../model/specification.js';
import { readBikeshed } from '../read/bikeshed/read-document.js';
import { documentFindings } from '../rules/document/index.js';
import type { ReadOptions } from './workspace.js';

/** Reads a document, and applies at once the rules that need its markup, which the model does not keep. */
export function readDocument(file: SourceFile, options: ReadOptions = {}): Specification {
  const { spec, declared } = readBikeshed(file, options);
  const judged = declared ? documentFindings(declared) : [];
  return { ...spec, findings: mergeFindings([...spec.findings, ...judged]) };
}
