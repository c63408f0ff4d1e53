import type { LocatedText } from '../../base/source.js';
import type { Finding, Related } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import type { RuleId } from '../../findings/registry/index.js';
import type { Specification } from '../../model/specification.js';
import type { Table } from '../../model/table.js';
import { type Description, type Range, readDescription } from '../../read/markdown/description.js';

/** One piece of Markdown, and what it describes. */
export interface Passage extends Description {
  readonly source: LocatedText;
  readonly role: 'summary' | 'description' | 'glossary' | 'credit';
  /** Absent for what optable.yaml says. */
  readonly table?: Table;
  readonly ops: readonly string[];
}

export function passagesOf({ documentation, glossary, credit }: Specification): Passage[] {
  const passages: Passage[] = [];
  const add = (source: LocatedText | undefined, role: Passage['role'], table?: Table, ops = table?.ops ?? []): void => {
    if (source) passages.push({ ...readDescription(source), source, role, table, ops });
  };
  for (const [table, { summary, memberSummaries, description, argumentDescriptions }] of documentation) {
    add(summary, 'summary', table);
    for (const [op, text] of memberSummaries) add(text, 'summary', table, [op]);
    for (const text of [description, ...argumentDescriptions.values()]) add(text, 'description', table);
  }
  for (const definition of glossary.values()) add(definition, 'glossary');
  add(credit, 'credit');
  return passages;
}

/** Whether optable.yaml or the table's own file lets `word` pass. Letter case does not count. */
export function isAllowed(spec: Specification, table: Table | undefined, rule: RuleId, word: string): boolean {
  const lists = [spec.allow.get(rule), table && spec.documentation.get(table)?.allow.get(rule)];
  return lists.some((words) => words?.some((allowed) => allowed.toLowerCase() === word.toLowerCase()));
}

export function isSilenced({ silenced }: Passage, rule: RuleId, { start, end }: Range): boolean {
  return silenced.some((place) => place.rule === rule && place.start < end && start < place.end);
}

/** The finding, unless a comment silences its place. */
export function warning(passage: Passage, rule: RuleId, range: Range, message: string, related?: Related): Finding[] {
  if (isSilenced(passage, rule, range)) return [];
  const span = passage.source.spanOf(range.start, range.end);
  return [newFinding(rule, span, message, { ops: passage.ops, related: related && [related] })];
}

export function howToAllow(rule: RuleId, word: string): string {
  return `If it is meant, add \`allow: {${rule}: [${word}]}\`.`;
}
