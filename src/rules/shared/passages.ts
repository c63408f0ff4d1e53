import type { LocatedText } from '../../base/source.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import type { RuleId } from '../../findings/registry.js';
import { enumValues, type Specification } from '../../model/specification.js';
import type { Table } from '../../model/table.js';
import { type Description, type Range, readDescription } from '../../read/markdown/description.js';

/** A passage is one Markdown text in the definitions, with the operators that it describes. */
export class Passage {
  readonly markdown: Description;

  constructor(
    private readonly spec: Specification,
    readonly source: LocatedText,
    readonly role: 'summary' | 'description' | 'glossary' | 'credit',
    /** The table is absent for the texts in optable.yaml, which are the glossary and the credit. */
    readonly table?: Table,
    readonly ops: readonly string[] = table?.ops ?? [],
  ) {
    this.markdown = readDescription(source);
  }

  allows(rule: RuleId, word: string): boolean {
    return isAllowed(this.spec, this.table, rule, word);
  }

  silences(rule: RuleId, { start, end }: Range): boolean {
    return this.markdown.silenced.some((place) => place.rule === rule && place.start < end && start < place.end);
  }

  /** Makes a finding at `range`, unless a comment in the Markdown turns the rule off there. */
  report(rule: RuleId, range: Range, message: string): Finding[] {
    if (this.silences(rule, range)) return [];
    return [newFinding(rule, this.source.spanOf(range.start, range.end), message, { ops: this.ops })];
  }
}

/** A name in a passage, with its place. */
export interface Mention extends Range {
  readonly name: string;
}

export function mentionAt(name: string, start: number): Mention {
  return { name, start, end: start + name.length };
}

export function passagesOf(spec: Specification): Passage[] {
  const passages: Passage[] = [];
  const add = (source: LocatedText | undefined, role: Passage['role'], table?: Table, ops?: string[]): void => {
    if (source) passages.push(new Passage(spec, source, role, table, ops));
  };
  for (const [table, { summary, memberSummaries, description, argumentDescriptions }] of spec.documentation) {
    add(summary, 'summary', table);
    for (const [op, text] of memberSummaries) add(text, 'summary', table, [op]);
    for (const text of [description, ...argumentDescriptions.values()]) add(text, 'description', table);
  }
  for (const definition of spec.glossary.values()) add(definition, 'glossary');
  add(spec.credit, 'credit');
  return passages;
}

/** Whether `allow` in optable.yaml or in the table's own file lists `word` for this rule, in any letter case. */
export function isAllowed(spec: Specification, table: Table | undefined, rule: RuleId, word: string): boolean {
  const lists = [spec.allow.get(rule), table && spec.documentation.get(table)?.allow.get(rule)];
  return lists.some((words) => words?.some((allowed) => allowed.toLowerCase() === word.toLowerCase()));
}

export function howToAllow(rule: RuleId, word: string): string {
  return `If it is meant, add \`allow: {${rule}: [${word}]}\`.`;
}

/** Names the inputs, attributes and outputs of a table's operators. */
export function ownNames(spec: Specification, { ops, inputs, outputs }: Table): string[] {
  const parameters = ops.flatMap((op) => spec.operators.get(op)?.parameters ?? []);
  return [...new Set([...inputs, ...parameters, ...outputs].map(({ name }) => name.replace(/\[.*/, '')))];
}

export function enumValuesOf(spec: Specification, { ops }: Table): string[] {
  return ops.flatMap((op) => spec.operators.get(op)?.parameters ?? []).flatMap(({ type }) => enumValues(type));
}

/** Splits a `snake_case` or `camelCase` name into words in lower case. */
export function wordsOfName(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}
