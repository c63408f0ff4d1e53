import type { LocatedText, Span } from '../base/source.js';
import { newFinding, type Problems } from '../findings/finding.js';
import type { RuleId } from '../findings/registry.js';
import { MAX_NESTING, RESERVED_WORDS } from './limits.js';
import { parse } from './steps.generated.js';
import { explainSyntaxError, isParserError } from './syntax-errors.js';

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

type StartRule = keyof Results;

class TooDeep {
  constructor(readonly offset: number) {}
}

/**
 * Parses from a start rule. On a syntax error it adds a finding under `rule` and returns undefined. Examples in the
 * message use `dataType`.
 */
export function parseSyntax<Start extends StartRule>(
  startRule: Start,
  source: LocatedText,
  rule: RuleId,
  problems: Problems,
  dataType?: string,
): Results[Start] | undefined {
  try {
    return parse(source.text, {
      startRule,
      spanOf: source.spanOf,
      reserved: RESERVED_WORDS,
      maxNesting: MAX_NESTING,
      tooDeep(offset: number): never {
        throw new TooDeep(offset);
      },
    }) as Results[Start];
  } catch (error) {
    if (error instanceof TooDeep) {
      const message = `This nests deeper than the limit of ${MAX_NESTING} levels. Write it with fewer brackets.`;
      problems.push(newFinding('input-limit', source.spanOf(error.offset - 1, error.offset), message));
    } else if (isParserError(error)) {
      const { start, end, message } = explainSyntaxError(error, source.text, startRule, dataType);
      problems.push(newFinding(rule, source.spanOf(start, end), message));
    } else throw error;
    return undefined;
  }
}
