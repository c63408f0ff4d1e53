// Reads an implementation's limits, in the form that WebNN's `opSupportLimits()` returns. JSON is YAML, so the YAML
// reader gives each value its place. An implementation may add keys of its own, so only requested keys are read.
import type { SourceFile, Span } from '../../base/source.js';
import type { Problems } from '../../findings/finding.js';
import { Entry } from './entry.js';

export interface OperandSupport {
  readonly types: { readonly span: Span; readonly names: readonly string[] };
  readonly ranks: { readonly span: Span; readonly min: number; readonly max: number };
}

/** Gives a mapping's entries by key. Any other value is reported, with `example` as the form to write. */
export function membersOf(entry: Entry, example: string): Map<string, Entry> | undefined {
  if (entry.value.kind !== 'map') return entry.wrongShape(`an object such as \`${example}\``);
  return new Map(entry.children.map((child) => [child.key.text, child]));
}

/** Gives the entry of each operator by its name. */
export function readSupportFile(file: SourceFile, problems: Problems): Map<string, Entry> | undefined {
  const entry = Entry.ofFile(file, problems);
  if (entry?.value.span.end === 0) return entry.invalid('This file is empty. Fill it with the limits, as JSON.');
  return entry && membersOf(entry, '{"OPERATOR": {"OPERAND": {…}}}');
}

function need(entry: Entry, keys: readonly string[], example: string): (Entry | undefined)[] {
  const members = membersOf(entry, example);
  const message = (key: string): string => `\`${entry.key.text}\` has no \`${key}\`. Write it as \`${example}\`.`;
  return keys.map((key) => members && (members.get(key) ?? entry.report('missing-key', entry.key.span, message(key))));
}

export function readOperandSupport(entry: Entry): OperandSupport | undefined {
  const [types, ranks] = need(entry, ['dataTypes', 'rankRange'], '{"dataTypes": […], "rankRange": {…}}');
  const names = types?.value.kind === 'list' ? types.asWords().map(({ text }) => text) : types?.wrongShape('a list');
  // The `limits.json` that optable renders has no `max` where any rank is required. Another key may be a misspelt one.
  const keys = ranks?.children.some(({ key }) => key.text !== 'min') ? ['min', 'max'] : ['min'];
  const [first, last] = ranks ? need(ranks, keys, '{"min": 0, "max": 8}') : [];
  const min = first?.asWhole(0, Number.MAX_SAFE_INTEGER);
  const max = last ? last.asWhole(Number(min ?? 0), Number.MAX_SAFE_INTEGER) : Infinity;
  if (!types || !names || !ranks || min === undefined || max === undefined) return undefined;
  return {
    types: { span: types.value.span, names },
    ranks: { span: ranks.value.span, min: Number(min), max: Number(max) },
  };
}
