import type { LocatedText, Word } from '../../base/source.js';
import { asInText, isError, type Problems } from '../../findings/finding.js';
import { parseExpression } from '../../language/compile.js';
import { parseCall } from '../../language/parse-call.js';
import { parseOutputs, scopeOf } from '../../language/parse-result.js';
import { namesIn } from '../../model/call.js';
import type { Allowances, Documentation, Example, Operator, Universe } from '../../model/specification.js';
import { BOOL } from '../../model/types.js';
import { Entry } from './entry.js';
import { Fields, KEYS, type KeyOf } from './fields.js';

/** What the calls of examples are parsed with. If the signature has an error, `operators` is empty and none is parsed. */
type CallScope = Universe & { readonly operators: ReadonlyMap<string, Pick<Operator, 'parameters'>> };
type Described = Fields<'input'> | Fields<'attribute'> | Fields<'output'>;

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
  const fields = entry && new Fields(entry, 'allow');
  const wordsOf = (rule: KeyOf<'allow'>): Word[] => fields?.get(rule)?.asWords() ?? [];
  return new Map(KEYS.allow.map((rule) => [rule, wordsOf(rule).map(({ text }) => text)]));
}

function readExample(entry: Entry, { operators, ...universe }: CallScope): Example[] {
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

export function readDocumentation(table: Fields<'table'>, described: Described[], scope: CallScope): Documentation {
  const problems: Problems = [];
  const entryAt = (key: KeyOf<'table'>): Entry | undefined => table.get(key)?.reportingTo(problems);
  const members = entryAt('members')?.asEntriesFor([...scope.operators.keys()], 'a member of this family', 'op') ?? [];
  const argumentDescriptions = new Map<string, LocatedText>();
  for (const fields of described) {
    const description = fields.wording('description');
    if (description) argumentDescriptions.set(fields.key.text, description);
  }
  const documentation = {
    since: table.text('since')?.text,
    category: table.wording('category')?.text,
    summary: table.wording('summary'),
    description: table.wording('description'),
    memberSummaries: readTexts(members),
    argumentDescriptions,
    examples: entryAt('examples')?.items.flatMap((entry) => readExample(entry, scope)) ?? [],
    allow: readAllowances(entryAt('allow')),
  };
  table.problems.push(...problems.map(asInText));
  return { ...documentation, incomplete: problems.some(isError) };
}
