// Parses the short texts of a signature: rank cells, `same as`, and the types of attributes.

import { formatNumber, isNum } from '../base/number.js';
import type { LocatedText, Span, Word } from '../base/source.js';
import { listed } from '../base/wording.js';
import { addProblem, addUnknown, isError, type Problems } from '../findings/finding.js';
import { rankCell } from '../model/ranks.js';
import type { ParameterType } from '../model/specification.js';
import type { Expression } from '../model/steps.js';
import type { RankAlternative, RankCell } from '../model/table.js';
import { MAX_LIST_DEPTH, NUMBER } from '../model/types.js';
import { compileExpression } from './compile.js';
import { MAX_RANK } from './limits.js';
import type { Scope } from './resolve.js';
import { distinct, parseSyntax, type Syntax } from './syntax.js';

/** The name in `same as NAME`, if the cell has that form. */
export function parseSameAs({ text, spanOf }: LocatedText): Word | undefined {
  const head = /^same\s+as\s+/i.exec(text)?.[0];
  return head === undefined ? undefined : { text: text.slice(head.length), span: spanOf(head.length, text.length) };
}

/** Whether a bound means "no limit": `N`, `n` or `any`. The last two don't if a parameter has that name. */
function isUnbounded({ kind, text }: Syntax, { parameters }: Scope): boolean {
  return kind === 'name' && (text === 'N' || (/^(?:n|any)$/i.test(text) && !parameters.has(text)));
}

/** Returns advice if the cell is a range in an unsupported notation, such as `1-4`, which parses as a subtraction. */
function ambiguity(text: string): string | undefined {
  const [, from, to] = /^(\d+)\s*(?:[-–—]|\.{2,3}|…)\s*(\d+|N)$/i.exec(text) ?? [];
  if (from) return `\`${text}\` is not a range. Write \`${from} to ${to}\`.`;
  const [, after, before] =
    /^(?:(?:>=|≥|at least)\s*(\d+)|(\d+)\s*(?:\+|or (?:more|greater|higher)))$/i.exec(text) ?? [];
  if (after ?? before) return `\`${text}\` is not a range. Write \`${after ?? before} to N\`.`;
  const [, one] = /^(\d+)\s*(?:or\s|,)\s*N$/i.exec(text) ?? [];
  if (one) return `\`${text}\` is ambiguous. Write \`${one} to N\` for all ranks from ${one} up.`;
  const [, as] = /\sor\s+same\s+as\s+(\w+)/i.exec(text) ?? [];
  if (as) return `\`same as\` must be the whole cell. As an alternative, write \`${as}.rank\`.`;
  if (!/^\d+\s*,/.test(text)) return undefined;
  return `Join alternatives with \`or\`, as in \`${text.replace(/\s*,\s*(?:or\s+)?/g, ' or ')}\`.`;
}

/** Replaces a named constant by its number, so that `1 to maxRank` is a fixed range and not a formula. */
function withConstant(bound: Syntax, { parameters, functions }: Scope): Syntax {
  const value = bound.kind === 'name' && !parameters.has(bound.text) && functions.values.get(bound.text);
  return isNum(value) ? { ...bound, kind: 'number', text: formatNumber(value) } : bound;
}

/** Reads every form of a rank cell but `same as`. */
export function parseRankCell(source: LocatedText, scope: Scope, problems: Problems): RankCell | undefined {
  const span = source.spanOf(0, source.text.length);
  const fail = (message: string, at: Span = span): undefined => addProblem(problems, 'invalid-cell', at, message);
  const unclear = ambiguity(source.text);
  if (unclear) return fail(unclear);
  const written = parseSyntax('Ranks', source, 'invalid-cell', problems) ?? [];
  const before = problems.length;
  const alternatives: RankAlternative[] = [];
  for (const [from, to] of written) {
    const [first, last] = [withConstant(from, scope), to && withConstant(to, scope)];
    if (isUnbounded(first, scope)) {
      if (last || written.length > 1)
        return fail('`N` can only end a range. Write the lower rank first, as in `1 to N`.');
      return { kind: 'range', min: 0, span };
    }
    const upper = last && !isUnbounded(last, scope) ? last : undefined;
    for (const { kind, text, span: at } of upper ? [first, upper] : [first]) {
      if (kind !== 'number') continue;
      if (!/^\d+$/.test(text)) return fail(`\`${text}\` is not a rank. Write a whole number, 0 or more.`, at);
      if (+text > MAX_RANK) return fail(`\`${text}\` is past the limit of ${MAX_RANK}. Write \`N\` for no limit.`, at);
    }
    if (first.kind === 'number' && upper?.kind === 'number' && Number(first.text) > Number(upper.text)) {
      const advice = `Write the lower rank first: \`${upper.text} to ${first.text}\`.`;
      return fail(`\`${first.text} to ${upper.text}\` is empty, as it runs backwards. ${advice}`);
    }
    const compiled = (bound: Syntax): Expression => compileExpression(bound, NUMBER, scope, problems);
    alternatives.push({ from: compiled(first), ...(last && { to: upper ? compiled(upper) : 'N' }) });
  }
  return alternatives.length === 0 || problems.slice(before).some(isError) ? undefined : rankCell(alternatives, span);
}

const ATTRIBUTE_TYPES: Readonly<Record<string, ParameterType>> = {
  uint: { kind: 'uint' },
  int: { kind: 'int' },
  uint64: { kind: 'uint', bits: 64, allBits: true },
  int64: { kind: 'int', bits: 64, allBits: true },
  float: { kind: 'float' },
  'unrestricted float': { kind: 'float', unrestricted: true },
  bool: { kind: 'bool' },
  dataType: { kind: 'dataType' },
  string: { kind: 'string' },
};

export const SIMPLE_TYPES = Object.keys(ATTRIBUTE_TYPES);

export function enumOf(words: readonly Word[], problems: Problems): ParameterType {
  return { kind: 'enum', values: distinct(words, problems).map(({ text }) => text) };
}

function simpleType(word: Word, problems: Problems): ParameterType | undefined {
  const name = SIMPLE_TYPES.find((each) => each.toLowerCase() === word.text.toLowerCase());
  if (name) return ATTRIBUTE_TYPES[name];
  const advice = ` Write ${listed(SIMPLE_TYPES)}, an enum as \`[a, b]\`, or \`list of\` one.`;
  return void addUnknown(problems, word, `\`${word.text}\` is not an attribute type.`, SIMPLE_TYPES, advice);
}

export function parseAttributeType(source: LocatedText, problems: Problems): ParameterType | undefined {
  const span = source.spanOf(0, source.text.length);
  const members: ParameterType[] = [];
  for (const { depth, item } of parseSyntax('AttributeType', source, 'invalid-value', problems) ?? []) {
    if (depth > MAX_LIST_DEPTH)
      return addProblem(problems, 'input-limit', span, `Lists nest deeper than the limit of ${MAX_LIST_DEPTH}.`);
    let type = Array.isArray(item) ? enumOf(item, problems) : simpleType(item, problems);
    if (!type) return undefined;
    for (let level = 0; level < depth; level++) type = { kind: 'list', item: type };
    members.push(type);
  }
  if (members.length < 2) return members[0];
  if (members.length === 2 && members.filter(({ kind }) => kind === 'list').length === 1)
    return { kind: 'union', members };
  const message = '`or` joins one single value and one list, as in `uint or list of uint`.';
  return addProblem(problems, 'invalid-value', span, message);
}
