import type { LocatedText } from '../../base/source.js';
import { didYouMean, listed } from '../../base/wording.js';
import { isError, newFinding, type Problems } from '../../findings/finding.js';
import { parseCall, parseTensors } from '../../language/parse-call.js';
import type { Allowances, Documentation, Example, Operator, Universe } from '../../model/specification.js';
import { Fields, itemsOf, readEntries, readText, readWords } from './fields.js';
import { KEYS, type KeyOf } from './keys.js';
import type { Declared } from './read-signature.js';
import type { Entry } from './yaml-tree.js';

type Signatures = ReadonlyMap<string, Pick<Operator, 'parameters'>>;

export function readTexts(entries: readonly Entry[], problems: Problems): Map<string, LocatedText> {
  const texts = new Map<string, LocatedText>();
  for (const entry of entries) {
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

function readGives(entry: Entry, universe: Universe, problems: Problems): Example['gives'] {
  if (entry.value.kind === 'text' && /^error$/i.test(entry.value.text)) return 'error';
  return itemsOf(entry).flatMap((item) => {
    const text = readText(item, problems);
    return (text && parseTensors(text, universe, problems)) ?? [];
  });
}

function readExample(entry: Entry, operators: Signatures, universe: Universe, problems: Problems): Example[] {
  const before = problems.length;
  const first = entry.value.kind === 'map' ? [...entry.value.entries.values()][0]?.key : undefined;
  const key = { text: entry.key.text, span: first?.span ?? entry.value.span };
  const fields = new Fields({ key, value: entry.value }, KEYS.example, problems);
  const text = readText(fields.need('call', 'name(float32[2,3])'), problems);
  const parsed = text && operators.size > 0 ? parseCall(text, operators, universe) : undefined;
  if (parsed?.error) problems.push(parsed.error);
  const result = fields.need('gives', 'float32[2,3]');
  const gives = result && readGives(result, universe, problems);
  if (!text || !parsed?.call || !result || !gives || problems.length > before) return [];
  return [{ call: parsed.call, gives, callSpan: text.span, givesSpan: result.value.span }];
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
    const description = fields.text('description');
    if (description) argumentDescriptions.set(name.text, description);
  }
  return {
    category: table.text('category')?.text,
    summary: table.text('summary'),
    description: table.text('description'),
    memberSummaries: readTexts(members, problems),
    argumentDescriptions,
    examples: itemsOf(table.get('examples')).flatMap((entry) => readExample(entry, operators, universe, problems)),
    allow: readAllowances(table.get('allow'), problems),
    incomplete: problems.some(isError),
  };
}
