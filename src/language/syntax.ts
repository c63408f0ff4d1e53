import type { LocatedText, Span } from '../base/source.js';
import { FindingError, newFinding, type Problems } from '../findings/finding.js';
import type { RuleId } from '../findings/registry.js';
import { MAX_NESTING, RESERVED_WORDS } from './limits.js';
import { parse } from './steps.generated.js';
import { explain, isParserError } from './syntax-errors.js';

export interface Word {
  readonly text: string;
  readonly span: Span;
}

/** The syntax tree of an expression, or of an argument in a call, before names are resolved. */
export interface Syntax {
  readonly kind:
    | 'number'
    | 'fraction'
    | 'string'
    | 'boolean'
    | 'tensor'
    | 'range'
    | 'name'
    | 'call'
    | 'list'
    | 'member'
    | 'index'
    | 'unary'
    | 'binary'
    | 'conditional'
    | 'comprehension';
  /** The literal, the operator or the name. */
  readonly text: string;
  readonly name?: Word;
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
  Ranks: readonly [Syntax, Syntax?];
  /** The members of a union. `depth` counts the `list of` prefixes, and an array as `item` holds an enum's values. */
  AttributeType: readonly { readonly depth: number; readonly item: Word | Word[] }[];
  Call: { readonly op: Word; readonly args: readonly { readonly name?: Word; readonly value: Syntax }[] };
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
    return parse(text, options) as Results[Start];
  } catch (error) {
    if (error instanceof FindingError) problems.push(error.finding);
    else if (isParserError(error)) problems.push(newFinding(rule, ...explain(error, source, startRule, dataType)));
    else throw error;
    return undefined;
  }
}
