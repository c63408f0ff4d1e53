import type { LocatedText, Span } from '../base/source.js';
import { didYouMean, inWords } from '../base/wording.js';
import { RESERVED_WORDS } from './limits.js';

export interface ParserError extends SyntaxError {
  readonly location: { readonly start: { readonly offset: number } };
  readonly expected: readonly { readonly text?: string; readonly description?: string }[];
}

const TOKEN = /^(?:\w+|"[^"\n]*"|'[^'\n]*'|&&|\|\||\.\.+|.)/su;

const FORMS: Readonly<Record<string, string>> = {
  Ranks: ' Write ranks as `4`, `0 to 2`, `1 to N`, `N`, `same as NAME` or an expression.',
  AttributeType: ' Write a type as `uint`, `[a, b]`, `list of uint` or `uint or list of uint`.',
  Call: ' Write a call as `name(TYPE[2,3], axis=0)`.',
  Tensors: ' Write `error`, or the outputs, as in `TYPE[2,3], TYPE[]`.',
};

const OTHER_LANGUAGES = { '&&': 'and', '||': 'or', '!': 'not', '=': '==' };
const TYPOGRAPHIC = { '≤': '<=', '≥': '>=', '≠': '!=', '×': '*', '÷': '/', '−': '-', '–': '-' };
/** Maps the operators of other languages, and typographic signs, to their spelling in the step language. */
const SPELLINGS: ReadonlyMap<string, string> = new Map(Object.entries({ ...OTHER_LANGUAGES, ...TYPOGRAPHIC }));

/** Tokens that can follow almost anything. "Expected …" leaves them out, so that the missing token stands out. */
const CONTINUATIONS = new Set(['space', '.', '[', '(', '-', 'if', 'not', 'or', 'and', 'for']);

function wanted({ expected }: ParserError, startRule: string): string {
  const names = new Set<string>();
  for (const { text, description } of expected) {
    const name = text ?? description;
    if (name !== undefined && !CONTINUATIONS.has(name)) names.add(text ? `\`${text}\`` : name);
  }
  if (names.has('a value')) return 'a value';
  for (const unlikely of ['an operator', '`..`']) if (names.size > 1) names.delete(unlikely);
  if (names.size > 1 && startRule === 'Call') names.delete('`=`');
  if (names.size === 0 && startRule === 'Tensors') return '`[`';
  if (names.size === 0 && expected.some(({ text }) => text === '(')) return '`(`';
  return inWords([...names].sort(), 'or') || 'nothing more';
}

function commonSlip(token: string, before: string, startRule: string): string | undefined {
  if (/^[“”‘’„«»]$/.test(token)) return `${token} is a smart quote. Write text between straight quotes, as "text".`;
  if (token === '"' || token === "'") {
    return `This text is not closed. End it with ${token} on the same line, and write a backslash in it as \\\\.`;
  }
  if (startRule !== 'Statement' && startRule !== 'LoneExpression') return undefined;
  if (startRule === 'Statement' && before.trim() === '') {
    const hint = didYouMean(token, ['let', 'require', 'return']);
    return `A step starts with \`let\`, \`require\` or \`return\`, not \`${token}\`.${hint || ' To continue a line, leave a bracket open.'}`;
  }
  if (/^\s*let\s*$/.test(before) && RESERVED_WORDS.has(token)) {
    return `\`${token}\` is a word of the step language, so it cannot name a variable. Choose another name.`;
  }
  if (/^\s*let\b[^=]*$/.test(before)) return undefined;
  if (token === 'if' || token === '?') return 'A choice is written `if condition then a else b`.';
  if (token === '/' && before.endsWith('/')) return 'Write `floorDiv(a, b)` to divide, or `#` to start a comment.';
  if (token === ':') return 'Unexpected `:`. For part of a list, write `take(xs, n)` or `drop(xs, n)`.';
  const spelling = SPELLINGS.get(token);
  return spelling && `\`${token}\` is not an operator here. Write \`${spelling}\`.`;
}

function shown(token: string): string {
  if (token === ' ') return 'a space';
  if (!/^[\p{C}\p{Z}]/u.test(token)) return `\`${token}\``;
  return `the character U+${token.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Words a syntax error, and finds its place. Examples in the message use `dataType`. */
export function explain(error: ParserError, source: LocatedText, startRule: string, dataType = 'TYPE'): [Span, string] {
  const { text, spanOf } = source;
  const start = error.location.start.offset;
  const token = TOKEN.exec(text.slice(start))?.[0];
  const expected = `Expected ${wanted(error, startRule)}`;
  const form = FORMS[startRule]?.replaceAll('TYPE', dataType) ?? '';
  if (token === undefined) {
    const end = text.trimEnd().length;
    return [spanOf(Math.max(0, end - 1), end), `${expected} after this, but the text ends.${form}`];
  }
  const slip = commonSlip(token, text.slice(0, start), startRule);
  return [spanOf(start, start + token.length), slip ?? `${expected}, but found ${shown(token)}.${form}`];
}
