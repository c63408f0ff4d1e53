import type { LocatedText } from '../../base/source.js';
import { didYouMean, listed } from '../../base/wording.js';
import { isError, newFinding, type Problems } from '../../findings/finding.js';
import { parseCall } from '../../language/parse-call.js';
import { parseCondition, parseOutputs } from '../../language/parse-result.js';
import { namesIn } from '../../model/call.js';
import type { Allowances, Documentation, Example, Operator, Universe } from '../../model/specification.js';
import { Fields, itemsOf, readEntries, readText, readWords, warnIfCut } from './fields.js';
import { KEYS, type KeyOf } from './keys.js';
import type { Declared } from './read-signature.js';
import type { Entry } from './yaml-tree.js';

type Signatures = ReadonlyMap<string, Pick<Operator, 'parameters'>>;

export function readTexts(entries: readonly Entry[], problems: Problems): Map<string, LocatedText> {
  const texts = new Map<string, LocatedText>();
  for (const entry of entries) {
    warnIfCut(entry, problems);
    const text = readText(entry, problems);
    if (text) texts.set(entry.key.text, text);
  }
  return texts;
}

export function readAllowances(entry: Entry | undefined, problems: Problems): Allowances {
  if (!entry) return new Map();
  const fields = new Fields(entry, KEYS.allow, problems);
  const rules = KEYS.allow.filter((rule) => fields.get(rule));
  return new Map(rules.map((rule) => [rule, readWords(fields.get(rule), problems).map(({ text }) => text)]));
}

function readGives(entry: Entry, names: readonly string[], universe: Universe, problems: Problems): Example['gives'] {
  if (entry.value.kind === 'text' && /^error$/i.test(entry.value.text)) return 'error';
  return itemsOf(entry).flatMap((item) => {
    const text = readText(item, problems);
    return (text && parseOutputs(text, names, universe, problems)) ?? [];
  });
}

function readProvided(
  entry: Entry,
  names: readonly string[],
  universe: Universe,
  problems: Problems,
): Example['provided'] {
  return itemsOf(entry).flatMap((item) => {
    const text = readText(item, problems);
    return (text && parseCondition(text, names, universe, problems)) ?? [];
  });
}

function readExample(entry: Entry, operators: Signatures, universe: Universe, problems: Problems): Example[] {
  const before = problems.length;
  const first = entry.value.kind === 'map' ? [...entry.value.entries.values()][0]?.key : undefined;
  const key = { text: entry.key.text, span: first?.span ?? entry.value.span };
  const fields = new Fields({ key, value: entry.value }, KEYS.example, problems);
  const tensor = `${universe.dataTypes[0]}[2,3]`;
  const text = readText(fields.need('call', `name(${tensor})`), problems);
  const parsed = text && operators.size > 0 ? parseCall(text, operators, universe) : undefined;
  if (parsed?.error) problems.push(parsed.error);
  const result = fields.need('gives', tensor);
  // The result can't be read without the call's names.
  if (!text || !parsed?.call || !result) return [];
  const names = namesIn(parsed.call);
  const gives = readGives(result, names, universe, problems);
  const conditions = fields.get('provided');
  if (conditions && (gives === 'error' || names.length === 0)) {
    const message = '`provided` is for a call that has named dimensions and gives outputs. Remove it.';
    problems.push(newFinding('invalid-value', conditions.key.span, message));
    return [];
  }
  const provided = conditions && readProvided(conditions, names, universe, problems);
  if (problems.length > before) return [];
  return [{ call: parsed.call, gives, provided, callSpan: text.span, givesSpan: result.value.span }];
}

/** `operators` is empty where the signature is wrong, and calls are then not read. */
export function readDocumentation(
  table: Fields<KeyOf<'table'>>,
  described: readonly Declared<'description'>[],
  operators: Signatures,
  universe: Universe,
  problems: Problems,
): Documentation {
  const members = readEntries(table.get('members'), problems);
  for (const { text, span } of operators.size > 0 ? members.map(({ key }) => key) : []) {
    if (operators.has(text)) continue;
    const hint = didYouMean(text, operators.keys()) || ` \`op\` lists ${listed(operators.keys(), 'and')}.`;
    problems.push(newFinding('unknown-name', span, `\`${text}\` is not a member of this family.${hint}`));
  }
  const argumentDescriptions = new Map<string, LocatedText>();
  for (const { name, fields } of described) {
    const description = fields.wording('description');
    if (description) argumentDescriptions.set(name.text, description);
  }
  return {
    since: table.text('since')?.text,
    category: table.wording('category')?.text,
    summary: table.wording('summary'),
    description: table.wording('description'),
    memberSummaries: readTexts(members, problems),
    argumentDescriptions,
    examples: itemsOf(table.get('examples')).flatMap((entry) => readExample(entry, operators, universe, problems)),
    allow: readAllowances(table.get('allow'), problems),
    incomplete: problems.some(isError),
  };
}
