import { type LocatedText, type Span, slice, type Word } from '../base/source.js';
import { addProblem, FindingError, newFinding, type Problems, reporting } from '../findings/finding.js';
import type { RuleId } from '../findings/registry.js';
import { MAX_NESTING, RESERVED_WORDS } from './limits.js';
import { parse } from './steps.generated.js';
import { explain, type ParserError } from './syntax-errors.js';

/** Reports and drops each word that repeats an earlier one. */
export function distinct(words: readonly Word[], problems: Problems, verb = 'Remove'): Word[] {
  const seen = new Map<string, Word>();
  for (const word of words) {
    if (!seen.has(word.text)) seen.set(word.text, word);
    else addProblem(problems, 'duplicate-name', word.span, `\`${word.text}\` is listed twice. ${verb} one.`);
  }
  return [...seen.values()];
}

type Leaf = 'number' | 'string' | 'boolean' | 'name';
/** These kinds keep their names in the step tree. */
type Operation = 'list' | 'member' | 'index' | 'unary' | 'binary' | 'conditional' | 'comprehension';

/** The syntax tree of an expression, or of an argument in a call, before names are resolved. */
export interface Syntax {
  readonly kind: Leaf | Operation | 'call' | 'operator' | 'tensor' | 'range';
  /** The literal, the operator or the name. */
  readonly text: string;
  readonly name?: Word;
  /** The name before `=`, if this is a named argument of a call. */
  readonly label?: Word;
  /** A constant tensor's elements, as in `int64[2]=[4,6]`. */
  readonly value?: Syntax;
  /** The operands. A comprehension has its item, its list and any filter, in that order. */
  readonly args: readonly Syntax[];
  readonly span: Span;
}

export interface Statement {
  readonly kind: 'assign' | 'unpack' | 'require' | 'return';
  readonly names: readonly Word[];
  /** Absent where the statement could not be parsed. */
  readonly value?: Syntax;
  readonly reason?: string;
  readonly span: Span;
}

interface Results {
  Statement: Statement;
  LoneExpression: Syntax;
  Ranks: readonly (readonly [Syntax, Syntax?])[];
  /** The members of a union. `depth` counts the `list of` prefixes, and an array as `item` holds an enum's values. */
  AttributeType: readonly { readonly depth: number; readonly item: Word | Word[] }[];
  Call: { readonly op: Word; readonly args: readonly Syntax[] };
  Tensors: readonly Syntax[];
}

/**
 * Parses from a start rule. On a syntax error it adds a finding under `rule` and returns undefined. Examples in the
 * message use `dataType`.
 */
export function parseSyntax<Start extends keyof Results>(
  startRule: Start,
  source: LocatedText,
  rule: RuleId,
  problems: Problems,
  dataType?: string,
): Results[Start] | undefined {
  const { text, spanOf } = source;
  const tooDeep = (offset: number): never => {
    const message = `This nests deeper than the limit of ${MAX_NESTING} levels. Write it with fewer brackets.`;
    throw new FindingError(newFinding('input-limit', spanOf(offset - 1, offset), message));
  };
  try {
    const options = { startRule, spanOf, reserved: RESERVED_WORDS, maxNesting: MAX_NESTING, tooDeep };
    return reporting(problems, () => parse(text, options) as Results[Start]);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return addProblem(problems, rule, ...explain(error as ParserError, source, startRule, dataType));
  }
}

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|#.*/g;
const STARTS = /^\s*(?:let|require|return)\b/;
const CONTINUES = /^\s*(?:then|else|and|or)\b/;

/** Splits the text into statements. Each is parsed separately, so that one syntax error does not hide the next. */
function split(source: LocatedText): LocatedText[] {
  const ranges: { start: number; end: number }[] = [];
  let open = 0;
  for (const { 0: line, index } of source.text.matchAll(/[^\r\n]+/g)) {
    const code = line.replace(STRING_OR_COMMENT, (found) => (found.startsWith('#') ? '' : '_'.repeat(found.length)));
    if (code.trim() === '') continue;
    const last = ranges.at(-1);
    const end = index + code.trimEnd().length;
    if (last && (open > 0 ? !STARTS.test(code) : CONTINUES.test(code))) last.end = end;
    else {
      ranges.push({ start: index + code.length - code.trimStart().length, end });
      open = 0;
    }
    for (const [bracket] of code.matchAll(/[()[\]]/g)) open += '(['.includes(bracket) ? 1 : -1;
  }
  return ranges.map(({ start, end }) => slice(source, start, end));
}

/**
 * Builds a placeholder for a statement with a syntax error. It declares the names that the statement seems to set, so
 * that their uses are not reported too.
 */
function remains({ text, spanOf }: LocatedText): Statement {
  const span = spanOf(0, text.length);
  const target = /^(?:\w+\s)?([\w\s,[\]]*)=(?!=)/.exec(text)?.[1] ?? /^let\s+(\w+)/.exec(text)?.[1] ?? '';
  const names = (target.match(/\w+/g) ?? []).map((name) => ({ text: name, span }));
  return { kind: 'unpack', names, span };
}

/** Lists the nodes of a kind in the trees. It doesn't recurse, since their depth has not been checked yet. */
export function nodesOfKind(kind: Syntax['kind'], trees: readonly Syntax[]): Syntax[] {
  // A set is needed because `a < b < c` holds `b` twice, and such chains can nest.
  const nodes = new Set(trees);
  for (const { args } of nodes) for (const arg of args) nodes.add(arg);
  return [...nodes].filter((node) => node.kind === kind);
}

export function parseStatements(source: LocatedText, problems: Problems): Statement[] {
  return split(source).map((text) => parseSyntax('Statement', text, 'step-syntax', problems) ?? remains(text));
}
