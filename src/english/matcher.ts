// Interprets a Peggy grammar from its syntax tree. For a grammar of this size, Peggy's generated parser takes longer to
// load than a document takes to read.
import { remember } from '../base/collections.js';

/** Runs a node of the grammar, or the code of an action or a predicate. It takes the values of its rule's labels. */
type Match = (labels: unknown[]) => unknown;

/** Peggy's syntax tree, as scripts/grammar-tree.mjs simplifies it. `pattern` and `code` index lists in `Grammar`. */
type Node = Readonly<
  | { type: 'literal'; value: string }
  | { type: 'class'; pattern: number }
  | { type: 'rule_ref'; name: string }
  | { type: 'choice'; nodes: Node[] }
  /** `slots` holds the slot of each element's label, or -1. `pick` holds the positions that are marked with `@`. */
  | { type: 'sequence'; nodes: Node[]; slots: number[]; pick: number[]; code?: number }
  | { type: 'repeated'; node: Node; min: number; max?: number; gap?: Node }
  | { type: 'optional' | 'text' | 'named' | 'cached'; node: Node }
  | { type: 'lookahead'; node: Node; matches: boolean }
  | { type: 'predicate'; code: number; holds: boolean }
>;

export interface Grammar {
  readonly rules: Readonly<Record<string, Node>>;
  readonly patterns: readonly RegExp[];
  readonly code: readonly Match[];
}

/** Peggy's functions that tell an action the text and position of its match. */
export interface Place {
  text(): string;
  offset(): number;
  range(): { start: number; end: number };
}

/** A failed parse: the furthest offset that the matcher reached, and the words that it expected there. */
export class Mismatch {
  offset = 0;
  expected: string[] = [];
}

/** The limit on the nesting of rules, which prevents a stack overflow. */
const MAX_DEPTH = 1500;

const FAILED = Symbol('failed');

/** A backtracking matcher. It compiles each node of the grammar to a function. */
export class Matcher {
  private input = '';
  private position = 0;
  private start = 0;
  private depth = 0;
  private tooDeep = false;
  /** Above 0 inside a named rule or a lookahead, where expected words are not recorded. */
  private silence = 0;
  private mismatch = new Mismatch();
  private readonly results = new Map<number, { readonly value: unknown; readonly end: number }>();
  private cachedRules = 0;
  private readonly grammar: Grammar;
  private readonly matches = new Map<string, Match>();

  constructor(grammar: (place: Place) => Grammar) {
    this.grammar = grammar({
      text: () => this.input.slice(this.start, this.position),
      offset: () => this.start,
      range: () => ({ start: this.start, end: this.position }),
    });
  }

  parse(rule: string, input: string): unknown {
    this.input = input;
    this.position = this.depth = this.silence = 0;
    this.tooDeep = false;
    this.mismatch = new Mismatch();
    this.results.clear();
    const value = this.rule(rule)([]);
    return value === FAILED || this.tooDeep || this.position < input.length ? this.mismatch : value;
  }

  private rule(name: string): Match {
    return remember(this.matches, name, () => this.compile(this.grammar.rules[name] as Node));
  }

  private fail(expected: string): typeof FAILED {
    const { mismatch, position } = this;
    if (this.silence > 0 || position < mismatch.offset) return FAILED;
    if (position > mismatch.offset) Object.assign(mismatch, { offset: position, expected: [] });
    mismatch.expected.push(expected);
    return FAILED;
  }

  private sequence({ nodes, slots, pick, code = -1 }: Node & { type: 'sequence' }): Match {
    const action = this.grammar.code[code];
    const elements = nodes.map((node) => this.compile(node));
    return (labels) => {
      const { position } = this;
      const values: unknown[] | undefined = action ? undefined : [];
      for (let index = 0; index < nodes.length; index++) {
        const value = (elements[index] as Match)(labels);
        if (value === FAILED) {
          this.position = position;
          return FAILED;
        }
        const slot = slots[index] as number;
        if (slot >= 0) labels[slot] = value;
        values?.push(value);
      }
      this.start = position;
      if (!values || pick.length === 0) return action ? action(labels) : values;
      return pick.length === 1 ? values[pick[0] as number] : pick.map((index) => values[index]);
    };
  }

  private repeated({ node, min, max = Infinity, gap }: Node & { type: 'repeated' }): Match {
    const first = this.compile(node);
    const further = gap ? this.sequence({ type: 'sequence', nodes: [gap, node], slots: [-1, -1], pick: [1] }) : first;
    return (labels) => {
      const { position } = this;
      const values: unknown[] = [];
      while (values.length < max) {
        const value = (values.length === 0 ? first : further)(labels);
        if (value === FAILED) break;
        values.push(value);
      }
      if (values.length >= min) return values;
      this.position = position;
      return FAILED;
    };
  }

  private silently(match: Match, labels: unknown[]): unknown {
    this.silence++;
    const value = match(labels);
    this.silence--;
    return value;
  }

  private compile(node: Node): Match {
    if (node.type === 'sequence') return this.sequence(node);
    if (node.type === 'repeated') return this.repeated(node);
    /** The node that this one wraps. A rule is compiled on first use, because rules are recursive. */
    let match = ('node' in node && this.compile(node.node)) as Match;
    switch (node.type) {
      case 'literal':
        return () => {
          if (!this.input.startsWith(node.value, this.position)) return this.fail(node.value);
          this.position += node.value.length;
          return node.value;
        };
      case 'class': {
        const pattern = this.grammar.patterns[node.pattern] as RegExp;
        return () => (pattern.test(this.input.charAt(this.position)) ? this.input[this.position++] : this.fail(''));
      }
      case 'rule_ref':
        return () => {
          this.tooDeep ||= this.depth >= MAX_DEPTH;
          if (this.tooDeep) return FAILED;
          match ||= this.rule(node.name);
          this.depth++;
          const value = match([]);
          this.depth--;
          return value;
        };
      case 'choice': {
        const options = node.nodes.map((option) => this.compile(option));
        return (labels) => {
          for (const option of options) {
            const value = option(labels);
            if (value !== FAILED) return value;
          }
          return FAILED;
        };
      }
      case 'predicate':
        return (labels) => {
          this.start = this.position;
          return Boolean(this.grammar.code[node.code]?.(labels)) === node.holds ? undefined : FAILED;
        };
      case 'optional':
        return (labels) => {
          const value = match(labels);
          return value === FAILED ? null : value;
        };
      case 'text':
        return (labels) => {
          const { position } = this;
          return match(labels) === FAILED ? FAILED : this.input.slice(position, this.position);
        };
      case 'named':
        return (labels) => {
          const value = this.silently(match, labels);
          return value === FAILED ? this.fail('') : value;
        };
      case 'lookahead':
        return (labels) => {
          const { position } = this;
          const matches = this.silently(match, labels) !== FAILED;
          this.position = position;
          return matches === node.matches ? undefined : FAILED;
        };
      case 'cached': {
        const rule = this.cachedRules++;
        return (labels) => {
          // Silent attempts are cached separately, as they don't record the expected words.
          const key = (rule * (this.input.length + 1) + this.position) * 2 + Math.sign(this.silence);
          const result = remember(this.results, key, () => ({ value: match(labels), end: this.position }));
          this.position = result.end;
          return result.value;
        };
      }
    }
  }
}
