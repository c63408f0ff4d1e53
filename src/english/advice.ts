// Finds the recommended wordings that are nearest to an unread sentence, and writes the sentence's own values in them.
import { textOf } from '../base/source.js';
import { capital } from '../base/wording.js';
import { DEFINITIONS, PLACEHOLDERS, RECOMMENDED, type Role, type TypeNames, withTypeNames } from './recommended.js';
import { spanOver, type Token } from './tokens.js';

/** Gives the kind of type that a variable or an option has, or undefined if nothing declares it. */
type KindOf = (name: Token) => string | undefined;

/** A value that the sentence mentions, such as `|x|'s rank`, with the index of its first token. */
interface Mention {
  readonly text: string;
  readonly kind?: string;
  readonly at: number;
}

const MAX_OFFERS = 3;
/** A wording is offered only if its score is at least this share of the best one. */
const MIN_SHARE = 0.4;
/** A score below this means that no word near the failure matched. */
const MIN_SCORE = 0.18;
const KINDS = new Map(Object.entries({ '<shape>': 'list', '<rank>': 'number', size: 'number', '<type>': 'text' }));
const TESTS = /\b(?:if|unless|when|assert|must|should|shall|ensure|verify|check|require|validate|reject|throw)\b/;

function mentionsIn(tokens: readonly Token[], kindOf: KindOf): Mention[] {
  return tokens.flatMap((token, at): Mention[] => {
    if (token.word === '<number>' && tokens[at + 1]?.word !== '-') return [{ text: token.text, kind: 'number', at }];
    if (token.word !== '<variable>') return [];
    const member = tokens[at + 2]?.word === '<member>' ? tokens[at + 2] : undefined;
    const text = member ? `|${token.text}|.{{${member.target}/${member.text}}}` : `|${token.text}|`;
    const [sign, property] = tokens.slice(at + (member ? 3 : 1));
    const kind = sign?.word === "'s" && KINDS.get(property?.word ?? '');
    return [
      { text, kind: kindOf(member ?? token), at },
      ...(member ? [{ text, kind: 'option', at }] : []),
      ...(kind ? [{ text: `${text}'s ${property?.text}`, kind, at }] : []),
    ];
  });
}

/** Replaces each placeholder with the next mention of its kind. One that has no such mention stays as it is. */
function filled(wording: string, mentions: readonly Mention[]): string {
  const names = [...new Set(wording.match(/(?<=\|)\w+(?=\|)/g))];
  const placeholders = (kind: string): string[] => names.filter((name) => PLACEHOLDERS[name] === kind);
  // A value that the wording spells out itself, as it may "0" or "|x|'s rank", is not meant for a placeholder.
  const unspelt = mentions.filter(({ text }) => !wording.split(/\b/).includes(text.split("'s ").at(-1) as string));
  const values = (kind: string): string[] => [
    ...new Set(unspelt.filter((each) => each.kind === kind).map(({ text }) => text)),
  ];
  const spare = values('tensor').slice(placeholders('tensor').length);
  return wording.replace(/\|(\w+)\|/g, (placeholder, name: string) => {
    const kind = PLACEHOLDERS[name] ?? '';
    const own = new Set([...values(kind), ...(kind === 'list' ? spare.map((text) => `${text}'s shape`) : [])]);
    return [...own][placeholders(kind).indexOf(name)] ?? placeholder;
  });
}

/** Scores the words that match `cues`. A word counts for less the further it is from `stop`, above all before it. */
function scoreOf(cues: RegExp, words: readonly string[], stop: number): number {
  const pattern = new RegExp(`^(?:${cues.source})`);
  const weights = new Map<string, number>();
  for (const at of words.keys()) {
    const cue = pattern.exec(`${words.slice(at).join(' ')} `)?.[0];
    const weight = 1 / (3 + (at < stop ? stop - at : (at - stop) / 2));
    if (cue) weights.set(cue, Math.max(weight, weights.get(cue) ?? 0));
  }
  return [...weights.values()].reduce((sum, weight) => sum + weight, 0);
}

/** Explains the two causes that no other wording would mend. */
function causeAt(tokens: readonly Token[], stop: number): string {
  const [before, last, here] = [-2, -1, 0].map((offset) => tokens[stop + offset]);
  if (last?.word === '(' || here?.word === '(') return 'A remark is skipped if it begins “(i.e.”, or is a note. ';
  const isUnknownLink = here && /^[a-z]/.test(here.word) && /^\[=[^/]*$/.test(textOf(here.span));
  if (!isUnknownLink && `${before?.word} ${last?.word}` !== 'result of') return '';
  return `To call an algorithm, link to a definition that begins like “${DEFINITIONS.steps}” `;
}

/** Offers whole sentences in place of `tokens`, whose reading stopped at the index `stop`. */
export function adviceFor(tokens: readonly Token[], stop: number, kindOf: KindOf, types: TypeNames): string {
  const all = tokens.map(({ word }) => word);
  // Only the clause that failed matters. In "If C, then A", that is C or A. An "if" inside a value begins no clause.
  const then = all.lastIndexOf('then', stop - 1);
  const lastOf = (verbs: RegExp): number =>
    all.findLastIndex((word, at) => at >= then && at < stop && verbs.test(word));
  const action = lastOf(/^(?:let|set|return)$/);
  const start = action >= 0 ? action : lastOf(/^(?:then|if|otherwise)$/);
  const end = all.indexOf('then', stop + 1);
  const words = all.slice(0, end < 0 ? undefined : end).fill('', 0, Math.max(start, 0));
  const verb = words[start] ?? '';
  const be = /^(?:let|set)$/.test(verb) ? words.findIndex((word, at) => at < stop && /^(?:be|to)$/.test(word)) : -1;
  // An offer keeps the step's own target, unless it has several or describes one in words.
  const keepsHead = be >= 0 && !words.slice(start + 1, be).some((word) => /^(?:and|the)$/.test(word));
  const head = keepsHead ? textOf(spanOver(tokens.slice(start, be + 1))).replace(/\s+/g, ' ') : 'Let |result| be';
  const isLoopHead = /^(?:for|while) /.test(words.join(' ').trim()) && !words.slice(0, stop).includes(',');
  const role = be >= 0 ? 'value' : !isLoopHead && TESTS.test(words.join(' ')) ? 'condition' : 'step';
  const frames: Readonly<Record<Role, string>> = {
    condition: verb === 'if' && !all.includes('throw') ? 'If …:' : 'If …, then throw a TypeError.',
    value: `${capital(head)} ….`,
    step: '…',
  };
  const mentions = mentionsIn(tokens, kindOf).sort((a, b) => Number(a.at < start) - Number(b.at < start));
  const nearest = (kind: Role): string[] => {
    const values = mentions.filter(({ at }) => kind === 'step' || at < start || at > be || !keepsHead);
    const ranked = Object.entries(RECOMMENDED[kind])
      .filter(([wording]) => kind !== 'step' || !isLoopHead || /^(?:For|While) /.test(wording))
      .map(([wording, cues]) => ({ wording, score: scoreOf(cues, words, stop) }))
      .sort((a, b) => b.score - a.score);
    const least = Math.max(MIN_SCORE, MIN_SHARE * (ranked[0]?.score ?? 0));
    const offers = ranked.slice(0, MAX_OFFERS).filter(({ score }) => score >= least);
    const texts = offers.map(({ wording }) => frames[kind].replace('…', () => filled(wording, values)));
    return texts.map((text) => `“${withTypeNames(text, types)}”`);
  };
  const offers = nearest(role);
  const cause = causeAt(tokens, stop);
  if (offers.length > 0)
    return `${cause}The nearest ${offers.length > 1 ? 'wordings that are' : 'wording that is'} read: ${offers.join(' ')}`;
  const [part] = nearest('value');
  const example = part ? `, such as ${part}` : '. The manual’s wording.md lists the sentences to use.';
  return `${cause}Work it out in several simple steps${example}`;
}
