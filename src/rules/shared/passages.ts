import type { Nodes } from 'mdast';
import { tracked } from '../../base/progress.js';
import type { LocatedText } from '../../base/source.js';
import { statementsIn } from '../../english/descriptions.js';
import { type Details, type Finding, newFinding } from '../../findings/finding.js';
import type { RuleId } from '../../findings/registry.js';
import { enumValues, type Specification } from '../../model/specification.js';
import { rowNamed, type Table } from '../../model/table.js';
import { type Description, nodesOf, type Range, rangeOf, readDescription } from '../../read/markdown/description.js';
import { isAllowed } from './allowances.js';
import type { Described } from './described.js';

/** A passage is one Markdown text in the definitions, with the operators that it describes. */
export class Passage {
  readonly markdown: Description;

  constructor(
    readonly spec: Specification,
    readonly source: LocatedText,
    readonly role: 'summary' | 'description' | 'glossary' | 'credit',
    /** The table is absent for the texts in optable.yaml, which are the glossary and the credit. */
    readonly table?: Table,
    readonly ops: readonly string[] = table?.ops ?? [],
    /** The input, attribute or output that the text describes. */
    readonly argument?: string,
  ) {
    this.markdown = readDescription(source);
  }

  /** Lists the nodes of one type, in document order. */
  nodes<Type extends Nodes['type']>(type: Type): (Nodes & { type: Type })[] {
    return nodesOf(this.markdown.tree).filter((node): node is Nodes & { type: Type } => node.type === type);
  }

  /** Gives the Markdown that a node was parsed from, and its offset. */
  written(node: Nodes): { text: string; start: number } {
    const { start, end } = rangeOf(node);
    return { text: this.source.text.slice(start, end), start };
  }

  allows(rule: RuleId, word: string): boolean {
    return isAllowed(this.spec, this.table, rule, word);
  }

  silences(rule: RuleId, { start, end }: Range): boolean {
    return this.markdown.silenced.some((place) => place.rule === rule && place.start < end && start < place.end);
  }

  /** Makes a finding at `range`, unless a comment in the Markdown turns the rule off there. */
  report(rule: RuleId, range: Range, message: string, details?: Details): Finding[] {
    if (this.silences(rule, range)) return [];
    return [newFinding(rule, this.source.spanOf(range.start, range.end), message, { ...details, ops: this.ops })];
  }
}

export interface Mention extends Range {
  readonly name: string;
}

export function mentionAt(name: string, start: number): Mention {
  return { name, start, end: start + name.length };
}

export function passagesOf(spec: Specification): Passage[] {
  const passages: Passage[] = [];
  for (const [table, documentation] of tracked('Reading', [...spec.documentation])) {
    const { summary, memberSummaries, description, argumentDescriptions } = documentation;
    if (summary) passages.push(new Passage(spec, summary, 'summary', table));
    for (const [op, text] of memberSummaries) passages.push(new Passage(spec, text, 'summary', table, [op]));
    if (description) passages.push(new Passage(spec, description, 'description', table));
    for (const [name, text] of argumentDescriptions)
      passages.push(new Passage(spec, text, 'description', table, table.ops, name));
  }
  for (const definition of spec.glossary.values()) passages.push(new Passage(spec, definition, 'glossary'));
  if (spec.credit) passages.push(new Passage(spec, spec.credit, 'credit'));
  return passages;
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

function wordsIn(node: Nodes): string {
  if (node.type === 'inlineCode') return `\`${node.value}\``;
  if (node.type === 'break') return ' ';
  return node.type === 'text' ? node.value : '';
}

/** An operand is described by the first paragraph of its description, and by any sentence that begins with its name. */
export function describedOperands(passage: Passage): Described[] {
  const { spec, table, argument = '', markdown } = passage;
  return markdown.tree.children.flatMap((paragraph, index) => {
    if (!table || paragraph.type !== 'paragraph') return [];
    const whole = nodesOf(paragraph).map(wordsIn).join('').replace(/\s+/g, ' ');
    const sentences = [...whole.matchAll(/(?<=^|\. )`(\w+)`( .*?(?:\.(?= |$)|$))/g)];
    const named = sentences.map(([, name = '', rest]) => ({ name, text: `It${rest}` }));
    return [...(index === 0 ? [{ name: argument, text: whole }] : []), ...named].flatMap(({ name, text }) => {
      const row = rowNamed(table, name);
      const report: Described['report'] = (rule, message, details) =>
        passage.allows(rule, name) ? [] : passage.report(rule, rangeOf(paragraph), message, details);
      return row ? { row, table, dataTypes: spec.dataTypes, says: statementsIn(text), report } : [];
    });
  });
}
