import { remember } from '../base/collections.js';
import { UsageError } from '../base/errors.js';
import { Memo, MemoKey } from '../base/memo.js';
import type { SourceFile } from '../base/source.js';
import { didYouMean } from '../base/wording.js';
import { mergeFindings } from '../findings/merge.js';
import { isRankBound, RANK_BOUND_LIMIT, type Report } from '../model/report.js';
import { isLoaded, operatorNames, type Specification } from '../model/specification.js';
import type { ReadInclude } from '../read/bikeshed/markup/expand.js';
import type { CheckOptions } from './check.js';
import type { CheckedCode } from './check-code.js';

/** Each file that a document includes, by its path, or the reason why it could not be read. */
export type Included = Map<string, SourceFile | string>;
type Read = { readonly spec: Specification; readonly included: Included };

const FILES = new MemoKey<SourceFile>();
const DOCUMENTS = new MemoKey<Read>();
const LINKED = new MemoKey<Specification>();
const REPORTS = new MemoKey<{ report?: Report }>();

export interface ReadOptions {
  /** With this set, the definition files of other operators may be skipped. A document is always read whole. */
  readonly ops?: readonly string[];
  /** With false, a document's prose is not read. That is enough to compare or replace tables. */
  readonly steps?: boolean;
  /** Supplies the files that a document includes. */
  readonly readInclude?: ReadInclude;
}

/**
 * Reads texts into specifications, and checks those. It caches its results for each file and each operator, so that a
 * request after an edit redoes only what the edit affects. Each stage is imported on first use, to keep start-up fast.
 */
export class Workspace {
  private readonly memo: Memo;

  /**
   * With `followsEdits`, results survive an edit of a document. Their spans then move to the new text, so a caller must
   * drop what it was given for the old text.
   */
  constructor({ followsEdits = false }: { readonly followsEdits?: boolean } = {}) {
    this.memo = new Memo(followsEdits);
  }

  async readDefinitions(
    config: SourceFile,
    files: readonly SourceFile[],
    options?: ReadOptions,
  ): Promise<Specification> {
    const { readDefinitions } = await import('./definitions.js');
    const known = files.map((file) => this.known(file));
    return readDefinitions(this.known(config), known, options, this.memo);
  }

  async readDocument(file: SourceFile, options: ReadOptions = {}): Promise<Specification> {
    const { readDocument } = await import('./document.js');
    const known = this.known(file);
    const supplied = (path: string): SourceFile | string => {
      const found = options.readInclude?.(path) ?? 'was not supplied';
      return typeof found === 'string' ? found : this.known(found);
    };
    const included: Included = new Map();
    const readInclude: ReadInclude = (path) => remember(included, path, () => supplied(path));
    const read = (): Read => ({ spec: readDocument(known, { ...options, readInclude }, this.memo), included });
    const isCurrent = (before: Read): boolean => [...before.included].every(([path, was]) => supplied(path) === was);
    return this.memo.get(DOCUMENTS, file.path, [known, options.steps], read, isCurrent).spec;
  }

  async link(definitions: Specification, document: Specification): Promise<Specification> {
    const { link } = await import('./link.js');
    const join = (): Specification => link(definitions, document, this.memo);
    return this.memo.get(LINKED, definitions.file.path, [definitions, document], join);
  }

  /** @throws UsageError */
  async check(spec: Specification, options: CheckOptions = {}): Promise<Report> {
    const { ops, maxRank, hints, against, dictionary } = options;
    if (maxRank !== undefined && !isRankBound(maxRank)) {
      throw new UsageError(`The highest rank must be a whole number from 0 to ${RANK_BOUND_LIMIT}.`);
    }
    const names = operatorNames(spec);
    const unknown = ops?.find((op) => !names.includes(op));
    // If a file failed to load, the operator may be defined in it, so the load failure is reported instead.
    if (unknown !== undefined && isLoaded(spec)) {
      throw new UsageError(`There is no operator \`${unknown}\`.${didYouMean(unknown, names)}`);
    }
    const { checkInSteps } = await import('./check.js');
    // A document has no descriptions, and so needs no Markdown parser.
    const rules = spec.kind === 'document' ? undefined : await import('../rules/apply/descriptions.js');
    const inputs = [spec, ops?.join(), maxRank, hints, against, dictionary, options.sandbox];
    const kept = this.memo.get(REPORTS, spec.file.path, inputs, () => ({}));
    if (kept.report) return kept.report;
    const steps = checkInSteps(spec, { ...options, descriptionRules: rules?.documentationFindings }, this.memo);
    let step = steps.next();
    for (; !step.done; step = steps.next()) await options.pause?.();
    const report = step.value;
    const inCode = await this.checkCode(spec, options, report);
    const findings = mergeFindings([...report.findings, ...(inCode?.findings ?? [])]);
    kept.report = inCode ? { ...report, findings, code: inCode.counts } : report;
    return kept.report;
  }

  /** Runs the document's JavaScript, if it has any. */
  async checkCode(spec: Specification, options: CheckOptions, report?: Report): Promise<CheckedCode | undefined> {
    const { sandbox } = options;
    if (!(spec.linked ?? spec).code || !sandbox) return undefined;
    return (await import('./check-code.js')).checkCode(spec, { ...options, sandbox, report }, this.memo);
  }

  /** Drops the cached results of files and operators that no request has used since the last call. */
  sweep(): void {
    this.memo.sweep();
  }

  /** Returns the same object while a file's text is unchanged, so that later stages can compare files by identity. */
  private known({ path, text }: SourceFile): SourceFile {
    return this.memo.get(FILES, path, [text], () => ({ path, text }));
  }
}
