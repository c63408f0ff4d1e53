import type { LocatedText } from '../../base/source.js';
import { didYouMean, listed } from '../../base/wording.js';
import { isError, type Problems } from '../../findings/finding.js';
import { parseExpression } from '../../language/compile.js';
import { parseCall } from '../../language/parse-call.js';
import { parseOutputs, scopeOf } from '../../language/parse-result.js';
import type { Word } from '../../language/syntax.js';
import { namesIn } from '../../model/call.js';
import type { Allowances, Documentation, Example, Operator, Universe } from '../../model/specification.js';
import { BOOL } from '../../model/types.js';
import { Entry } from './entry.js';
import { Fields, KEYS, type KeyOf } from './fields.js';

type Signatures = ReadonlyMap<string, Pick<Operator, 'parameters'>>;

export function readTexts(entries: readonly Entry[]): Map<string, LocatedText> {
  const texts = new Map<string, LocatedText>();
  for (const entry of entries) {
    entry.warnIfCut();
    const text = entry.asText();
    if (text) texts.set(entry.key.text, text);
  }
  return texts;
}

export function readAllowances(entry: Entry | undefined): Allowances {
  if (!entry) return new Map();
  const fields = new Fields(entry, 'allow');
  const wordsOf = (rule: KeyOf<'allow'>): Word[] => fields.get(rule)?.asWords() ?? [];
  const rules = KEYS.allow.filter((rule) => fields.get(rule));
  return new Map(rules.map((rule) => [rule, wordsOf(rule).map(({ text }) => text)]));
}

function readExample(entry: Entry, operators: Signatures, universe: Universe): Example[] {
  const { value, problems } = entry;
  const before = problems.length;
  const key = { text: entry.key.text, span: entry.children[0]?.key.span ?? value.span };
  const fields = new Fields(new Entry(key, value, problems), 'example');
  const tensor = `${universe.dataTypes[0]}[2,3]`;
  const text = fields.need('call', `name(${tensor})`)?.asText();
  const parsed = text && operators.size > 0 ? parseCall(text, operators, universe) : undefined;
  if (parsed?.error) problems.push(parsed.error);
  const result = fields.need('gives', tensor);
  // The expected result may use the call's named dimensions, so it is not read without a valid call.
  if (!text || !parsed?.call || !result) return [];
  const names = namesIn(parsed.call);
  const scope = scopeOf(names, universe.dataTypes);
  const textsOf = (list: Entry): LocatedText[] => list.items.flatMap((item) => item.asText() ?? []);
  const isRejected = /^error$/i.test(result.scalar ?? '');
  const gives = isRejected ? 'error' : textsOf(result).flatMap((each) => parseOutputs(each, scope, problems));
  const conditions = fields.get('provided');
  if (conditions && (isRejected || names.length === 0)) {
    const message = '`provided` is for a call that has named dimensions and gives outputs. Remove it.';
    return entry.invalid(message, conditions.key.span) ?? [];
  }
  const provided =
    conditions && textsOf(conditions).flatMap((each) => parseExpression(each, scope, problems, BOOL) ?? []);
  if (problems.length > before) return [];
  return [{ call: parsed.call, gives, provided, callSpan: text.span, givesSpan: result.value.span }];
}

/** If the signature has an error, `operators` is empty and the calls of the examples are not parsed. */
export function readDocumentation(
  table: Fields<'table'>,
  described: readonly (Fields<'input'> | Fields<'attribute'> | Fields<'output'>)[],
  operators: Signatures,
  universe: Universe,
  problems: Problems,
): Documentation {
  const entryAt = (key: KeyOf<'table'>): Entry | undefined => table.get(key)?.reportingTo(problems);
  const members = entryAt('members')?.asEntries() ?? [];
  for (const entry of members) {
    const { text, span } = entry.key;
    if (operators.size === 0 || operators.has(text)) continue;
    const hint = didYouMean(text, operators.keys()) || ` \`op\` lists ${listed(operators.keys(), 'and')}.`;
    entry.report('unknown-name', span, `\`${text}\` is not a member of this family.${hint}`);
  }
  const argumentDescriptions = new Map<string, LocatedText>();
  for (const fields of described) {
    const description = fields.wording('description');
    if (description) argumentDescriptions.set(fields.key.text, description);
  }
  return {
    since: table.text('since')?.text,
    category: table.wording('category')?.text,
    summary: table.wording('summary'),
    description: table.wording('description'),
    memberSummaries: readTexts(members),
    argumentDescriptions,
    examples: entryAt('examples')?.items.flatMap((entry) => readExample(entry, operators, universe)) ?? [],
    allow: readAllowances(entryAt('allow')),
    incomplete: problems.some(isError),
  };
}
