import type { LocatedText, Word } from '../../base/source.js';
import { asInText, isError, type Problems } from '../../findings/finding.js';
import { parseCondition } from '../../language/compile.js';
import { type CallScope, parseCall } from '../../language/parse-call.js';
import { parseOutputs, scopeOf } from '../../language/parse-result.js';
import { namesIn } from '../../model/call.js';
import type { Allowances, Documentation, Example } from '../../model/specification.js';
import { Entry } from './entry.js';
import { Fields, KEYS, type KeyOf } from './fields.js';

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

function readExample(entry: Entry, universe: CallScope): Example[] {
  const { value, problems } = entry;
  const before = problems.length;
  const key = { text: entry.key.text, span: entry.children[0]?.key.span ?? value.span };
  const fields = new Fields(new Entry(key, value, problems), 'example');
  const tensor = `${universe.dataTypes[0]}[2,3]`;
  const text = fields.need('call', `name(${tensor})`)?.asText();
  const parsed = text && universe.operators.size > 0 ? parseCall(text, universe) : undefined;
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
  const provided = conditions && textsOf(conditions).flatMap((each) => parseCondition(each, scope, problems) ?? []);
  if (problems.length > before) return [];
  return [{ call: parsed.call, gives, provided, callSpan: text.span, givesSpan: result.value.span }];
}

/** If the signature has an error, `scope` has no operators, and no example's call is parsed. */
export function readDocumentation(table: Fields<'table'>, described: Described[], scope: CallScope): Documentation {
  const problems: Problems = [];
  const entryAt = (key: KeyOf<'table'>): Entry | undefined => table.get(key)?.reportingTo(problems);
  const members = entryAt('members')?.asEntriesFor([...scope.operators.keys()], 'a member of this family', 'op') ?? [];
  const descriptions = described.map((fields) => [fields.key.text, fields.wording('description')] as const);
  const documentation = {
    since: table.text('since')?.text,
    category: table.wording('category')?.text,
    summary: table.wording('summary'),
    description: table.wording('description'),
    memberSummaries: readTexts(members),
    argumentDescriptions: new Map(descriptions.flatMap(([name, text]) => (text ? [[name, text] as const] : []))),
    examples: entryAt('examples')?.items.flatMap((entry) => readExample(entry, scope)) ?? [],
    allow: readAllowances(entryAt('allow')),
  };
  table.problems.push(...problems.map(asInText));
  return { ...documentation, incomplete: problems.some(isError) };
}
