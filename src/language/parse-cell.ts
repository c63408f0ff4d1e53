import type { LocatedText, Span } from '../base/source.js';
import { addProblem, isError, type Problems } from '../findings/finding.js';
import { rankCell } from '../model/ranks.js';
import type { Expression } from '../model/steps.js';
import type { RankAlternative, RankCell } from '../model/table.js';
import { NUMBER } from '../model/types.js';
import { formatValue } from '../model/value.js';
import { compileExpression } from './compile.js';
import { MAX_RANK } from './limits.js';
import type { Scope } from './resolve.js';
import { parseSyntax, type Syntax, type Word } from './syntax.js';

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
  const node =
    bound.kind === 'name' && !parameters.has(bound.text)
      ? functions.aliases.get(bound.text)?.value?.(bound.span)
      : undefined;
  return node?.kind === 'literal' ? { ...bound, kind: 'number', text: formatValue(node.value) } : bound;
}

/** Reads every form of a rank cell but `same as`. */
export function parseRankCell(source: LocatedText, scope: Scope, problems: Problems): RankCell | undefined {
  const span = source.spanOf(0, source.text.length);
  const fail = (message: string, at: Span = span): undefined => addProblem(problems, 'invalid-cell', at, message);
  const unclear = ambiguity(source.text);
  if (unclear) return fail(unclear);
  const written = parseSyntax('Ranks', source, 'invalid-cell', problems) ?? [];
  const own: Problems = [];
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
    const compiled = (bound: Syntax): Expression => compileExpression(bound, NUMBER, scope, own);
    alternatives.push({ from: compiled(first), ...(last && { to: upper ? compiled(upper) : 'N' }) });
  }
  for (const found of own) problems.push(found);
  return alternatives.length === 0 || own.some(isError) ? undefined : rankCell(alternatives, span);
}
