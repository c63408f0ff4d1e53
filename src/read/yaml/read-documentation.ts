import type { LocatedText } from '../../base/source.js';
import { didYouMean, listed } from '../../base/wording.js';
import { isError, type Problems } from '../../findings/finding.js';
import { parseCall } from '../../language/parse-call.js';
import { parseCondition, parseOutputs } from '../../language/parse-result.js';
import { namesIn } from '../../model/call.js';
import type { Allowances, Documentation, Example, Operator, Universe } from '../../model/specification.js';
import { entriesOf, Fields, itemsOf, readEntries, readText, readWords, report, warnIfCut } from './fields.js';
import { KEYS, type KeyOf } from './keys.js';
import type { NamedFields } from './read-signature.js';
import type { Entry } from './yaml-tree.js';

type Signatures = ReadonlyMap<string, Pick<Operator, 'parameters'>>;
type Parser<Item> = (...args: Parameters<typeof parseOutputs>) => Item | readonly Item[] | undefined;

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

function readExample(entry: Entry, operators: Signatures, universe: Universe, problems: Problems): Example[] {
  const before = problems.length;
  const first = entriesOf(entry.value)[0]?.key;
  const key = { text: entry.key.text, span: first?.span ?? entry.value.span };
  const fields = new Fields({ key, value: entry.value }, KEYS.example, problems);
  const tensor = `${universe.dataTypes[0]}[2,3]`;
  const text = readText(fields.need('call', `name(${tensor})`), problems);
  const parsed = text && operators.size > 0 ? parseCall(text, operators, universe) : undefined;
  if (parsed?.error) problems.push(parsed.error);
  const result = fields.need('gives', tensor);
  // The expected result may use the call's named dimensions, so it is not read without a valid call.
  if (!text || !parsed?.call || !result) return [];
  const names = namesIn(parsed.call);
  const parseItems = <Item>(list: Entry, parse: Parser<Item>): Item[] =>
    itemsOf(list).flatMap((item) => {
      const source = readText(item, problems);
      return (source && parse(source, names, universe, problems)) ?? [];
    });
  const isRejected = result.value.kind === 'text' && /^error$/i.test(result.value.text);
  const gives = isRejected ? 'error' : parseItems(result, parseOutputs);
  const conditions = fields.get('provided');
  if (conditions && (isRejected || names.length === 0)) {
    const message = '`provided` is for a call that has named dimensions and gives outputs. Remove it.';
    report(problems, 'invalid-value', conditions.key.span, message);
    return [];
  }
  const provided = conditions && parseItems(conditions, parseCondition);
  if (problems.length > before) return [];
  return [{ call: parsed.call, gives, provided, callSpan: text.span, givesSpan: result.value.span }];
}

/** If the signature has an error, `operators` is empty and the calls of the examples are not parsed. */
export function readDocumentation(
  table: Fields<KeyOf<'table'>>,
  described: readonly NamedFields<'description'>[],
  operators: Signatures,
  universe: Universe,
  problems: Problems,
): Documentation {
  const members = readEntries(table.get('members'), problems);
  for (const { text, span } of operators.size > 0 ? members.map(({ key }) => key) : []) {
    if (operators.has(text)) continue;
    const hint = didYouMean(text, operators.keys()) || ` \`op\` lists ${listed(operators.keys(), 'and')}.`;
    report(problems, 'unknown-name', span, `\`${text}\` is not a member of this family.${hint}`);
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
