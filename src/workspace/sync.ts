import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { SourceFile } from '../base/source.js';
import { textOf } from '../base/source.js';
import { didYouMean } from '../base/wording.js';
import type { Finding } from '../findings/finding.js';
import { newFinding } from '../findings/finding.js';
import type { Specification } from '../model/specification.js';
import { fitted, splice } from '../render/bikeshed/splice.js';
import { bikeshedTables } from '../render/bikeshed/tables.js';
import type { Templates } from '../render/engine.js';
import { readDocument } from './document.js';
import { findSlots, type Slot } from './find-slots.js';
import { link } from './link.js';

export interface SyncPlan {
  /** With an error among them, nothing is to be written. */
  readonly findings: readonly Finding[];
  /** The ids of the tables that change. */
  readonly changed: readonly string[];
  readonly matched: number;
  readonly text: string;
}

function unmatched(spec: Specification, slots: readonly Slot[]): Finding[] {
  const [defined, present] = [spec.tables, slots].map((all) => new Set(all.map(({ id }) => id)));
  const spare = slots.filter(({ id }) => !defined?.has(id));
  const homeless = spec.tables.filter(({ id }) => !present?.has(id));
  return [
    ...spare.map(({ id, span }): Finding => {
      const hint = didYouMean(
        id,
        homeless.map((table) => table.id),
      );
      const message = `The table ${id ? `\`${id}\`` : 'with no id'} has no definition, and stays as it is. Define it (\`optable import\` writes definitions), give it a definition's id, or remove it.${hint}`;
      return newFinding('table-unmatched', span, message);
    }),
    ...homeless.map(({ id, span, ops }): Finding => {
      const message = `The document has no table with the id \`${id}\`. Put <table id=${id}></table> where it belongs and run \`sync\` again, or give this definition the id of its table.`;
      return newFinding('table-unmatched', span, message, { ops });
    }),
  ];
}

/** Works out what replacing `file`'s tables with those of `spec` would give. @throws TemplateError */
export function planSync(spec: Specification, file: SourceFile, templates: Templates): SyncPlan {
  const document = readDocument(file, { steps: false });
  const { slots, faults } = findSlots(file, new Set(spec.tables.map(({ id }) => id)));
  const errors = slots.length === 0 && document.operators.size === 0 ? document.findings : [];
  if (faults.length + errors.length > 0) {
    return { findings: faults.length > 0 ? faults : errors, changed: [], matched: 0, text: file.text };
  }
  const rendered = new Map([...bikeshedTables(link(spec, document), templates)].map(([{ id }, text]) => [id, text]));
  const replacements = slots.flatMap(({ id, span }) => {
    const markup = rendered.get(id);
    return markup === undefined || id === '' ? [] : [{ id, span, text: fitted(span, markup) }];
  });
  return {
    findings: unmatched(spec, slots),
    changed: replacements.filter((each) => each.text !== textOf(each.span)).map(({ id }) => id),
    matched: replacements.length,
    text: splice(file.text, replacements),
  };
}

/** As `diff -u` writes it, so that `patch -p0` applies it. */
export function unifiedDiff({ path, text: old }: SourceFile, text: string): string {
  return createTwoFilesPatch(path, path, old, text, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
}
