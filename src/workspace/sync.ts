import { groupBy } from '../base/collections.js';
import { asSaved, covers, type Edit, type SourceFile, splice, textOf } from '../base/source.js';
import { didYouMean } from '../base/wording.js';
import type { Finding } from '../findings/finding.js';
import { newFinding } from '../findings/finding.js';
import type { Specification } from '../model/specification.js';
import { expand, type ReadInclude, withMacros } from '../read/bikeshed/markup/expand.js';
import { type Outline, outlineOf } from '../read/bikeshed/outline.js';
import { unifiedDiff } from '../render/bikeshed/patch.js';
import { fitted } from '../render/bikeshed/splice.js';
import { type BikeshedTable, bikeshedTables } from '../render/bikeshed/tables.js';
import { combinationsId } from '../render/cell-words.js';
import type { Templates } from '../render/engine.js';
import { readDocument } from './document.js';
import { findSlots, type Slot } from './find-slots.js';
import { link, openCells } from './link.js';

interface SyncPlan {
  /** With an error among them, nothing is to be written. */
  readonly findings: readonly Finding[];
  /** The ids of the tables that change. */
  readonly changed: readonly string[];
  readonly matched: number;
  /** One for each file that changes, with its new text. */
  readonly edits: readonly { readonly file: SourceFile; readonly text: string; diff(): string }[];
}

function unmatched(tables: readonly BikeshedTable[], slots: readonly Slot[]): Finding[] {
  const [defined, present] = [tables, slots].map((all) => new Set(all.map(({ id }) => id)));
  const spare = slots.filter(({ id }) => !defined?.has(id));
  const homeless = tables.filter(({ id }) => !present?.has(id));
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

/** A definition has no way to keep the text of a required cell. */
function wouldBeLost(spec: Specification, document: Specification): Finding[] {
  const message =
    'This cell could not be read, and its definition has none, so `sync` would erase it. Correct it here, or state it under `required`.';
  return openCells(document, spec)
    .required.filter((cell) => document.findings.some(({ span }) => covers(cell, span)))
    .map((cell) => newFinding('table-structure', cell, message));
}

/** Lines whose macros give the right text keep them. */
function replacementFor(slot: Slot, markup: string, { file, text, metadata }: Outline): Edit | Finding | undefined {
  const published = { ...slot.span, file: { path: file.path, text } };
  if (fitted(published, markup) === textOf(published)) return undefined;
  const reason = slot.whyFixed();
  if (reason) {
    const message = `The table \`${slot.id}\` is out of date, but ${reason}, so \`sync\` can't rewrite it. Correct it by hand, or make it one plain table.`;
    return newFinding('table-structure', slot.span, message);
  }
  const span = asSaved(slot.span);
  const replacement = fitted(span, markup, (line) => withMacros(line, metadata.macros) ?? line);
  return replacement === textOf(span) ? undefined : { span, text: replacement };
}

/** Works out what replacing the tables of `file` and its includes with those of `spec` would give. @throws TemplateError */
export function planSync(
  spec: Specification,
  file: SourceFile,
  templates: Templates,
  readInclude?: ReadInclude,
): SyncPlan {
  const document = readDocument(file, { steps: false, readInclude });
  const outline = outlineOf(expand(file, readInclude));
  const { slots, faults } = findSlots(
    outline,
    new Set(spec.tables.flatMap((table) => [table.id, ...(table.combinations ? [combinationsId(table)] : [])])),
  );
  const errors = slots.length === 0 && document.operators.size === 0 ? document.findings : [];
  if (faults.length + errors.length > 0) {
    return { findings: faults.length > 0 ? faults : errors, changed: [], matched: 0, edits: [] };
  }
  const tables = [...bikeshedTables(link(spec, document), templates).values()].flat();
  const rendered = new Map(tables.map(({ id, text }) => [id, text]));
  const matched = slots.filter(({ id }) => id !== '' && rendered.has(id));
  const findings = [...unmatched(tables, slots), ...wouldBeLost(spec, document)];
  const replacements: (Edit & { id: string })[] = [];
  for (const slot of matched) {
    const outcome = replacementFor(slot, rendered.get(slot.id) ?? '', outline);
    if (outcome && 'rule' in outcome) findings.push(outcome);
    else if (outcome) replacements.push({ ...outcome, id: slot.id });
  }
  const edits = [...groupBy(replacements, ({ span }) => span.file)].map(([edited, own]) => ({
    file: edited,
    text: splice(edited.text, own),
    diff: () => unifiedDiff(edited, own),
  }));
  return { findings, changed: replacements.map(({ id }) => id), matched: matched.length, edits };
}
