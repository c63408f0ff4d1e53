import { groupBy } from '../../base/collections.js';
import { tracked } from '../../base/progress.js';
import { asSaved, covers, type SourceFile, type Span, spanAt, splice, textOf } from '../../base/source.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import type { Specification } from '../../model/specification.js';
import type { Table } from '../../model/table.js';
import { expand, type ReadInclude, withMacros } from '../../read/bikeshed/markup/expand.js';
import { type Block, type Outline, outlineOf, spanOfBlock } from '../../read/bikeshed/outline.js';
import { tableBlocks } from '../../read/bikeshed/tables/read-table.js';
import { captionWords, type Vocabulary } from '../../read/bikeshed/tables/table-markup.js';
import { misreadCells } from '../../render/bikeshed/misread.js';
import { type BikeshedTable, bikeshedTables } from '../../render/bikeshed/tables.js';
import { namesIn } from '../../render/definitions/type-sets.js';
import type { Templates } from '../../render/engine.js';
import { CAPTIONS, combinationsId } from '../../render/table-view.js';
import { requiredByAccident } from '../../rules/required-by-accident.js';
import { reportInto } from '../../rules/shared/rule.js';
import { doubledId, unclosedTable } from '../../rules/table-structure.js';
import { tableUnmatched } from '../../rules/table-unmatched.js';
import { readDocument } from '../../workspace/document.js';
import { link, openCells } from '../../workspace/link.js';
import { asWarning, wouldLose } from '../read-back.js';
import { unifiedDiff } from './patch.js';
import { leadOf, type Rewritten, rewrittenTable } from './rewrite-table.js';

type Options = { readonly readInclude?: ReadInclude; readonly force?: boolean };

interface SyncPlan {
  /** If any of these is an error, the caller must write nothing. */
  readonly findings: readonly Finding[];
  /** The ids of the tables that change. */
  readonly changed: readonly string[];
  readonly matched: number;
  /** Each file that changes, with its new text. */
  readonly edits: readonly { readonly file: SourceFile; readonly text: string; diff(): string }[];
}

/** A table element that a definition may replace. Its span is in the expanded document. */
type Slot = Pick<Table, 'id' | 'span'>;

/** Gives the reason why `sync` can't rewrite a table in its saved file, or undefined if it can. */
function whyFixed({ span }: Slot, { blocks }: Outline): string | undefined {
  const saved = asSaved(span);
  const text = textOf(saved);
  const isInclude = /<(?:pre|xmp)\b[^<>]*\binclude|^\s*(?:```|~~~)/im.test(text);
  if (isInclude || !/^<table\b[\s\S]*<\/table\s*>$/i.test(text)) return 'a macro or an include makes a part of it';
  if (/\b(?:in|ex)clude-if\b/i.test(text)) return 'a part of it is conditional';
  const isRepeat = (other: Span): boolean => covers(saved, asSaved(other)) && !covers(span, other);
  const tables = blocks.filter(({ tag }) => tag === 'table');
  return tables.map(spanOfBlock).some(isRepeat) ? 'its file is included more than once' : undefined;
}

/**
 * Finds the operators' tables, and any other table whose id is in `ids`, such as an empty placeholder. If `faults` is
 * not empty, no table is safe to replace.
 */
function findSlots(outline: Outline, ids: ReadonlySet<string>): { slots: Slot[]; faults: Finding[] } {
  const ofOperators = new Set(tableBlocks(outline));
  const firsts = new Map<string, Block>();
  const slots: Slot[] = [];
  const faults = outline.faults.flatMap(({ finding, affected }) => (affected ? [] : finding));
  for (const block of outline.blocks.filter(({ tag }) => tag === 'table')) {
    const id = block.attributes.get('id') ?? '';
    const isSlot = ofOperators.has(block) || ids.has(id);
    const first = firsts.get(id);
    const report = reportInto(faults, 'table-structure');
    if (!block.closed) unclosedTable(block, report);
    if (first && (isSlot || ofOperators.has(first))) doubledId(id, block, first, report);
    if (id && !first) firsts.set(id, block);
    if (isSlot && block.start >= (slots.at(-1)?.span.end ?? 0)) slots.push({ id, span: spanOfBlock(block) });
  }
  return { slots, faults };
}

function vocabularyOf(spec: Specification, { ops, text }: BikeshedTable, { metadata }: Outline): Vocabulary {
  const parameters = ops.flatMap((op) => spec.operators.get(op)?.parameters ?? []);
  const tables = ops.flatMap((op) => spec.operators.get(op)?.table ?? []);
  const rows = tables.flatMap(({ inputs, outputs }) => [...inputs, ...outputs]);
  const cells = rows.flatMap(({ types, ranks }) => [types, ranks]);
  const caption = /<caption\b[^<>]*>(.*?\(\).*?)<\/caption>/is.exec(text)?.[1] ?? '';
  return {
    names: new Set([...spec.dataTypes, ...[...parameters, ...rows].map(({ name }) => name)]),
    captions: ['', ...Object.values(CAPTIONS), captionWords(caption)],
    unchecked: cells.flatMap((cell) => (cell.kind === 'open' ? cell.text : [])),
    tags: ['code', 'em'].filter((tag) => text.includes(`<${tag}>`)),
    expand: (markup) => withMacros(markup, metadata.macros) ?? markup,
  };
}

/** The new text of a table, at its span in the saved file. */
type Replacement = Rewritten & Slot;
type Outcome = Replacement | Finding | undefined;

/** Gives the edit that updates a table, or an error if it can't be written, or undefined if the table is up to date. */
function replacementFor(slot: Slot, markup: string, vocabulary: Vocabulary, outline: Outline): Outcome {
  const isCurrent = (span: Span): boolean => rewrittenTable(span, markup, vocabulary).text === textOf(span);
  const published = spanAt({ path: outline.file.path, text: outline.text }, slot.span.start, slot.span.end);
  if (isCurrent(published)) return undefined;
  const reason = whyFixed(slot, outline);
  if (reason) {
    const message = `The table \`${slot.id}\` is out of date, but ${reason}, so \`sync\` can't rewrite it. Correct it by hand, or make it one plain table.`;
    return newFinding('table-structure', slot.span, message);
  }
  const span = asSaved(slot.span);
  const { text, lost } = rewrittenTable(span, markup, vocabulary);
  if (text === textOf(span)) return undefined;

  const lead = leadOf(span).replace(/[^\r\n\t ]/g, '');
  const result = outlineOf(expand({ path: span.file.path, text: lead + vocabulary.expand(text) }));
  const { slots, faults } = findSlots(result, new Set([slot.id]));
  const [found] = slots;
  if (faults.length === 0 && found?.id === slot.id && isCurrent(found.span)) return { ...slot, span, text, lost };
  const message = `The new table \`${slot.id}\` would not be read as it is meant. ${faults[0]?.message ?? 'Check its template, or correct it by hand.'}`;
  return newFinding('not-written', slot.span, message);
}

function loss(span: Span, remedy: string, force: boolean): Finding {
  if (force) return asWarning(wouldLose(span, '--force removes it.'));
  return wouldLose(span, `${remedy}, or give --force to remove it.`);
}

/** Works out what replacing the tables of `file` and its includes with those of `spec` would give. @throws FindingError */
export function planSync(spec: Specification, file: SourceFile, templates: Templates, options: Options = {}): SyncPlan {
  const { readInclude, force = false } = options;
  const document = readDocument(file, { steps: false, readInclude });
  const outline = outlineOf(expand(file, readInclude));
  const ids = spec.tables.flatMap((table) => (table.combinations ? [table.id, combinationsId(table)] : table.id));
  const { slots, faults } = findSlots(outline, new Set(ids));
  const isBlank = slots.length === 0 && document.operators.size === 0;
  const errors = faults.length === 0 && isBlank ? document.findings : faults;
  if (errors.length > 0) return { findings: errors, changed: [], matched: 0, edits: [] };

  const linked = link(spec, document);
  const tables = Array.from(tracked('Rendering', linked.tables), bikeshedTables(linked, templates)).flat();
  const rendered = new Map(tables.map((table) => [table.id, table]));
  const matched = slots.filter(({ id }) => id !== '' && rendered.has(id));
  const findings = [...tableUnmatched(tables, slots), ...requiredByAccident(spec, document, namesIn('allowed', spec))];
  const unread = document.findings.filter(({ rule }) => rule === 'table-structure').map(asWarning);
  const replacements: Replacement[] = [];
  for (const slot of tracked('Comparing', matched)) {
    const table = rendered.get(slot.id) as BikeshedTable;
    const outcome = replacementFor(slot, table.text, vocabularyOf(linked, table, outline), outline);
    if (outcome && 'rule' in outcome) findings.push(outcome);
    else if (outcome) replacements.push(outcome);
    // The unread cells of an unchanged table get a warning, because a remark may contradict its cell's value.
    else findings.push(...unread.filter(({ span }) => slot.span.start <= span.start && span.start < slot.span.end));
    if (outcome && !force) findings.push(...misreadCells(table));
  }
  // A definition cannot hold the text of a "required" cell that could not be read, so `sync` would erase it.
  const isUnread = (cell: Span): boolean => document.findings.some(({ span }) => covers(cell, span));
  const open = openCells(document, spec).required.filter(isUnread).map(asSaved);
  const lost = replacements.flatMap((each) => each.lost).filter((span) => !open.some((cell) => covers(cell, span)));
  const unreadAdvice = 'The cell could not be read, and its definition has none. Correct it';
  findings.push(...open.map((span) => loss(span, unreadAdvice, force)));
  findings.push(...lost.map((span) => loss(span, 'Correct the table by hand, move the text out of it', force)));
  const edits = [...groupBy(replacements, ({ span }) => span.file)].map(([edited, own]) => ({
    file: edited,
    text: splice(edited.text, own),
    diff: () => unifiedDiff(edited, own),
  }));
  return { findings, changed: replacements.map(({ id }) => id), matched: matched.length, edits };
}
