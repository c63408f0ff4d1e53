// Reads the definitions that steps rely on to test a builder: that it can build, and that an operand is its own.
import type { Span } from '../../../base/source.js';
import type { Phrase, Statement } from '../../../english/phrases.js';
import type { Library } from './library.js';
import type { Definition } from './parse/find-definitions.js';

/** In an ordinary call the operand is the builder's own, no flag is set, and no promise is settled. */
export interface Guard {
  readonly holdsOrdinarily: boolean;
  /** Each test in it, and whether the definition still holds when that one alone goes wrong. */
  readonly tests: readonly { readonly span: Span; readonly isIdle: boolean }[];
}

/** An object is known by the slots that lead to it, such as `operand.builder`. */
type Value = boolean | string;

const MAX_DEPTH = 8;
const OWNERSHIP = 'builder = operand.builder';

class Unread {}

/** One run of a definition, in which at most one thing is not as in an ordinary call. */
class Run {
  readonly asked = new Map<string, Span>();
  private depth = 0;

  constructor(
    private readonly library: Library,
    private readonly unusual?: string,
  ) {}

  call(definition: Definition, args: readonly Value[]): boolean {
    const names = this.library.formalsOf(definition).map(({ name }) => name);
    const variables = new Map([['', args[0]], ...names.map((name, index) => [name, args[index]] as const)]);
    if (++this.depth > MAX_DEPTH) throw new Unread();
    const result = this.execute(this.library.bodyOf(definition), variables);
    this.depth--;
    if (typeof result !== 'boolean') throw new Unread();
    return result;
  }

  private execute(statement: Statement | undefined, variables: Map<string, Value | undefined>): Value | undefined {
    if (!statement || statement.kind === 'nothing') return undefined;
    if (statement.kind === 'sentence') return this.execute(statement.body, variables);
    if (statement.kind === 'return' && statement.value) return this.evaluate(statement.value, variables);
    if (statement.kind === 'if') {
      return this.execute(this.test(statement.test, variables) ? statement.body : statement.otherwise, variables);
    }
    if (statement.kind === 'let' && statement.target.kind === 'variable') {
      variables.set(statement.target.name, this.evaluate(statement.value, variables));
      return undefined;
    }
    if (statement.kind !== 'sequence') throw new Unread();
    for (const inner of statement.statements) {
      const result = this.execute(inner, variables);
      if (result !== undefined) return result;
    }
    return undefined;
  }

  private ask(question: string, ordinarily: boolean, span: Span): boolean {
    if (!this.asked.has(question)) this.asked.set(question, span);
    return ordinarily !== (question === this.unusual);
  }

  private test(phrase: Phrase, variables: Map<string, Value | undefined>): boolean {
    const value = this.evaluate(phrase, variables);
    if (typeof value === 'boolean') return value;
    if (!value.includes('.') || value.endsWith('.builder')) throw new Unread();
    return this.ask(value, false, phrase.span);
  }

  private areEqual(left: Phrase, right: Phrase, span: Span, variables: Map<string, Value | undefined>): boolean {
    const sides = [this.evaluate(left, variables), this.evaluate(right, variables)];
    if (sides.some((side) => typeof side === 'boolean'))
      return this.test(left, variables) === this.test(right, variables);
    return sides.toSorted().join(' = ') === OWNERSHIP ? this.ask(OWNERSHIP, true, span) : sides[0] === sides[1];
  }

  private evaluate(phrase: Phrase, variables: Map<string, Value | undefined>): Value {
    const value = this.valueOf(phrase, variables);
    if (value === undefined) throw new Unread();
    return value;
  }

  private valueOf(phrase: Phrase, variables: Map<string, Value | undefined>): Value | undefined {
    switch (phrase.kind) {
      case 'literal':
        return typeof phrase.value === 'boolean' ? phrase.value : undefined;
      case 'variable':
        return variables.get(phrase.name);
      case 'it':
      case 'this':
        return variables.get('');
      case 'clause':
        return this.test(phrase.test, variables);
      case 'not':
        return !this.test(phrase.operand, variables);
      case 'conditional': {
        const chosen = this.test(phrase.test, variables) ? phrase.ifTrue : phrase.ifFalse;
        return chosen && this.evaluate(chosen, variables);
      }
      case 'property': {
        const slot = phrase.name === 'built' ? phrase.name : phrase.slot;
        return slot && `${this.evaluate(phrase.of, variables)}.${slot}`;
      }
      case 'call': {
        const definition = this.library.definitionOf(phrase.term);
        const args = phrase.args.map((arg) => this.evaluate(arg, variables));
        return definition && this.call(definition, args);
      }
      case 'binary': {
        const { operator, left, right, span } = phrase;
        if (operator === '==' || operator === '!=')
          return this.areEqual(left, right, span, variables) === (operator === '==');
        // Both sides are tested, so that every test is met in an ordinary call.
        const sides = [this.test(left, variables), this.test(right, variables)];
        if (operator === 'and') return sides.every(Boolean);
        return operator === 'or' ? sides.some(Boolean) : undefined;
      }
      default:
        return undefined;
    }
  }
}

/** Undefined if it cannot be read. */
export function readGuard(library: Library, definition: Definition): Guard | undefined {
  const formals = library.formalsOf(definition);
  const args =
    formals.length > 0 ? formals.map(({ type }) => (type.kind === 'tensor' ? 'operand' : 'builder')) : ['builder'];
  try {
    const ordinary = new Run(library);
    const holdsOrdinarily = ordinary.call(definition, args);
    const tests = [...ordinary.asked].map(([question, span]) => ({
      span,
      isIdle: new Run(library, question).call(definition, args),
    }));
    return { holdsOrdinarily, tests };
  } catch (error) {
    if (error instanceof Unread) return undefined;
    throw error;
  }
}
