// Reads what a method's "Returns" paragraph says about the result's rank and shape. The paragraph is free text, so a
// sentence counts only if it has a known form and no qualification.

import { formulaOf, parseCell } from '../../english/cells.js';
import { hasType } from '../../model/check-types.js';
import { type Operator, RESULT, type Stated } from '../../model/specification.js';
import { BOOL } from '../../model/types.js';
import type { Declared, Entry } from './declared.js';
import { methodReferences } from './links.js';
import { markedText } from './tables/cell-text.js';

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];
const OUTPUT = `\`${RESULT}\``;

/** Splits a sentence into an optional "If …," condition and the statement that follows it. */
const SENTENCE =
  /^(?:- )?(?:Additionally, )?(?:[Ii]f (?<when>[^,]+), (?:then )?)?(?<rest>(?:[Tt]he|[Aa]n?|[Bb]oth|[Ee]ach|[Aa]ll|[Ii]ts?) .*?)\.?$/;
const SUBJECT = /^(?:[\w-]+ ){1,5}?(?:output|result|tensor|operand|element)s?\b|^Its? /;
/** A sentence with one of these words may hold only for some calls, so it is skipped. */
const HEDGE =
  /\b(?:if|unless|when|whenever|except|but|not|otherwise|apart|other than|broadcast\w*|by default|either)\b/i;
/** A lookahead for the end of a statement: the sentence ends, or goes on without speaking of shapes. */
const END = String.raw`(?=$|,? (?:the|with|that|which|whose|containing|holding)\b(?!.*\b(?:ax[ie]s|dimensions?|sizes?|shapes?|ranks?)\b))`;
const OPERAND = String.raw`(?:the |that of |the (?:shape|rank) of )*\x60?(?<name>\w+)\x60?(?: tensor| operand|'s (?:shape|rank))?`;

type Groups = Readonly<Record<string, string | undefined>>;

/** Turns "A if C, or B if D" into one condition on the rank for each case. Any other formula gives one condition. */
function rankCases({ formula = '' }: Groups): string[] {
  const cases = formula.split(/(?<= if [^,]*?),? (?:or|and) (?=.* if )/).map((part) => part.split(' if '));
  if (cases.length < 2 || /\botherwise\b/.test(formula)) return [`${OUTPUT}'s rank is (${formula})`];
  return cases.map(([value, when]) => `not (${when}) or ${OUTPUT}'s rank is (${value})`);
}

/** Turns a shape such as "[batch, 3]" into a condition on the rank and on each size that is a number or argument. */
function dimensions({ list = '' }: Groups, { parameters }: Operator): string[] {
  const items = list.split(',').map((item) => item.trim().replaceAll('`', ''));
  if (items.some((item) => !/^\w[\w *+-]*$/.test(item))) return [];
  const sizes = items.flatMap((item, axis) => {
    const size = parameters.some(({ name }) => name === item) ? `\`${item}\`` : /^\d+$/.exec(item)?.[0];
    return size ? `${OUTPUT}'s shape[${axis}] is ${size}` : [];
  });
  return [[`${OUTPUT}'s rank is ${items.length}`, ...sizes].join(' and ')];
}

const samePart = ({ part, name }: Groups): string[] => [`${OUTPUT}'s ${part} is \`${name}\`'s ${part}`];

const DIMENSIONAL = /\b(?<rank>\d+)-D (?=[a-z ]*(?:tensor|operand))(?<! (?:or|to) \d+-D )(?!or\b|to\b)/;
const SAME_AS = String.raw`\bsame (?<part>shape|rank) as ${OPERAND}${END}`;
const EQUALS = `(?<=^The |^Its )(?<part>shape|rank) (?:of [a-z ]+ )?(?:is the same as|is equal to|equals) ${OPERAND}$`;
const NAMED_SHAPE =
  /(?<=^The |^Its )shape (?:of [a-z ]+ )?is (?:specified by |given by )?(?<name>`\w+`)$|\b(?:of|with) (?:the )?shape (?<other>`\w+`)$/;
const LISTED_SHAPE = /\b(?:of|with) (?:the )?shape [*`]?\[(?<list>[^[\]]+)\](?![*`]? or\b)/;
const RANK_RANGE = /\b(?:of|with) (?:a )?rank in the range (?<from>.+?) to (?<to>.+?),? \(?inclusive\b/;
const RANK_FORMULA = /\b(?:(?:of|with) (?:a )?rank|(?:whose|Its) rank is) (?:equal to |of )?(?<formula>.+)$/;

/** Each known wording, with a function that restates it as conditions in the English that table cells use. */
const FORMS: readonly (readonly [RegExp, (groups: Groups, operator: Operator) => string[]])[] = [
  [DIMENSIONAL, ({ rank }) => [`${OUTPUT}'s rank is ${rank}`]],
  [new RegExp(SAME_AS), samePart],
  [new RegExp(EQUALS), samePart],
  [NAMED_SHAPE, ({ name, other }) => [`${OUTPUT}'s shape is ${name ?? other}`]],
  [LISTED_SHAPE, dimensions],
  [RANK_RANGE, ({ from, to }) => [`${OUTPUT}'s rank is at least (${from}) and ${OUTPUT}'s rank is at most (${to})`]],
  [RANK_FORMULA, rankCases],
];

/** Only this many characters of a "Returns" paragraph are searched. */
const MAX_LENGTH = 3000;

function statedIn({ description, span }: Entry, operator: Operator, dataTypes: readonly string[]): Stated[] {
  const stated: Stated[] = [];
  const variables = [...operator.parameters, { name: RESULT, type: { kind: 'tensor' } } as const];
  const paragraphs = description.slice(0, MAX_LENGTH).split(/\n\s*\n/);
  const sentences = paragraphs.flatMap((paragraph) => markedText(paragraph).split(/(?<=\.) (?=[A-Z-])/));
  for (const sentence of sentences) {
    const { when, rest = '' } = SENTENCE.exec(sentence)?.groups ?? {};
    if (!SUBJECT.test(rest)) continue;
    const place = /^\w+ (\w+) (?:element|item|output|result|tensor|operand)\b/.exec(rest)?.[1] ?? '';
    const output = ORDINALS.includes(place) ? ORDINALS.indexOf(place) : undefined;
    if (/^(?:following|next|last|other|remaining)$/.test(place)) continue;
    for (const [pattern, conditionsOf] of FORMS) {
      const match = pattern.exec(rest);
      if (!match) continue;
      const [before, after] = [rest.slice(0, match.index), rest.slice(match.index + match[0].length)];
      // If another operand is named before the match, the statement may describe that one and not the result.
      const isAboutResult = !/`|\binputs?\b|\b(?:of|from|with|by|in) (?:an?|two|each|its) /.test(before);
      if (!isAboutResult || HEDGE.test(before) || HEDGE.test(after)) continue;
      for (const words of conditionsOf(match.groups ?? {}, operator)) {
        const guarded = when ? `not (${when.replace(' set to ', ' ')}) or (${words})` : words;
        const parsed = parseCell.ranks(guarded);
        const test = parsed && !('as' in parsed) && parsed[0] && formulaOf(parsed[0].from, span);
        if (test && hasType(test, BOOL, variables, dataTypes))
          stated.push({ test, output, words: match[0].trim(), span });
      }
    }
  }
  return stated;
}

/** Gives the statements about each operator's result, keyed by the operator's name. */
export function readReturns({ argumentLists, api, operators }: Declared): Map<string, Stated[]> {
  const stated = new Map<string, Stated[]>();
  for (const { owner, returns } of argumentLists) {
    for (const { name } of methodReferences(owner)) {
      const operator = operators.get(name);
      if (operator && returns) stated.set(name, statedIn(returns, operator, api.dataTypes));
    }
  }
  return stated;
}
