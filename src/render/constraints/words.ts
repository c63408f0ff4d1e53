// Words requirements for a reader of a specification. Unlike a cell or a drafted step, these words are never read back.

import { remember } from '../../base/collections.js';
import type { Span } from '../../base/source.js';
import { capital } from '../../base/wording.js';
import type { Scope, Worded } from '../../english/expression-words.js';
import { conditionWords, expressionWords, filledIn, Level, wordingOf } from '../../english/expression-words.js';
import { joined, type Part, say, text } from '../../english/word-parts.js';
import { BUILTINS, type BuiltinName } from '../../model/builtins.js';
import { chain, chainOf, negation } from '../../model/constructors.js';
import { isUnreadValue } from '../../model/rewrite.js';
import { type Expression, type ExpressionOf, isBuiltin, type LoopHead, operandsOf } from '../../model/steps.js';
import { stepsText } from '../page/steps-text.js';
import { type Constraint, type Definition, type Guard, type Requirements, unusedName } from './collect.js';
import { isLiteral, plus } from './simplify.js';

type Words = readonly Part[];

const MEMBERS = { rank: 'rank', shape: 'shape', type: 'data type', size: 'element count', value: 'value' };

/** The wordings that differ from those in `BUILTINS`, each with its precedence. */
const WORDINGS: Partial<Record<BuiltinName, readonly [level: number, wording: string]>> = {
  size: [Level.sign, 'the length of $*'],
  slice: [Level.phrase, 'the items of $0 from position $1 to just before $2'],
  repeat: [Level.phrase, 'the list of $1 copies of $0'],
  indexOf: [Level.phrase, 'the first position of $1 in $0, or its length if there is none'],
  between: [Level.phrase, 'the data-dependent size from $0 to $1'],
  broadcastable: [Level.or, '$* can be broadcast together'],
  all: [Level.predicate, 'each item of $* is true'],
  any: [Level.predicate, 'some item of $* is true'],
};

/** Only a document has steps that need quoting. The first line stands for a step with substeps. */
function quoted(step: Span): Words {
  const [line = ''] = stepsText(step, 'prose').split('\n');
  return say`“${line.replace(/^\d+\. |[.:]$/g, '')}”`;
}

/** The comprehension in `all([… for x in xs])`, or in the like with `any`. */
function quantified(node: Expression, ...names: ('all' | 'any')[]): ExpressionOf<'comprehension'> | undefined {
  const [list] = operandsOf(node);
  return isBuiltin(node, ...names) && list?.kind === 'comprehension' ? list : undefined;
}

/** Turns a test into guards where that reads better: `not given(x) or P` becomes "If x is given, then P". */
function withGuards(guards: readonly Guard[], test: Expression): [readonly Guard[], Expression] {
  const each = quantified(test, 'all');
  if (each) {
    const filter = each.filter ? [{ value: each.filter }] : [];
    return withGuards([...guards, { value: each.list, variable: each.variable }, ...filter], each.item);
  }
  const last = guards.at(-1);
  if (isLiteral(test, false) && last && !last.variable) return withGuards(guards.slice(0, -1), negation(last.value));
  if (test.kind !== 'binary' || test.operator !== 'or') return [guards, test];
  const [first, ...rest] = chainOf('or', test);
  const isDenial = first.kind === 'unary' || (first.kind === 'binary' && first.operator === '!=');
  return isDenial ? withGuards([...guards, { value: negation(first) }], chain('or', rest)) : [guards, test];
}

export class ConstraintWriter {
  /** The name that is shown for each definition that the words so far refer to. */
  private readonly shown = new Map<string, string>();
  private readonly scope: Scope;

  constructor(
    private readonly requirements: Requirements,
    outer: Scope,
  ) {
    const argumentNames = requirements.operator.parameters.map(({ name }) => name);
    const named = (name: string): Part => (argumentNames.includes(name) ? outer.named(name) : this.local(name));
    this.scope = { ...outer, named, own: (node) => this.own(node) };
  }

  sentence(constraint: Constraint): Words {
    const [guards, test] = constraint.test ? withGuards(constraint.guards, constraint.test) : [constraint.guards];
    const clauses: Words[] = [];
    for (let at = 0; at < guards.length; ) {
      const { value, variable } = guards[at] as Guard;
      const loopAt = guards.findIndex((guard, index) => index >= at && guard.variable);
      const tests = guards.slice(at, loopAt < 0 ? undefined : loopAt).map((guard) => guard.value);
      if (variable) clauses.push(say`for each ${this.source({ variable, list: value })}, `);
      else clauses.push(say`if ${this.condition(chain('and', tests))}, then `);
      at += tests.length || 1;
    }
    let claim: Words = say`this step, which was not understood, may require more: ${quoted(constraint.span)}`;
    if (constraint.call)
      claim = say`the arguments of ${this.words(constraint.call)} fit that operator's signature and table`;
    if (test) claim = isLiteral(test, false) ? say`the call is rejected` : this.condition(test, Level.phrase);
    const [first, ...rest] = say`${clauses.flat()}${claim}.` as [Part, ...Part[]];
    return [first.kind === 'text' ? text(capital(first.text)) : first, ...rest];
  }

  /** Explains the names that the sentences used, and those that the explanations use, in the order of the steps. */
  definitions(): { name: Words; value: Words }[] {
    const worded = new Map<string, { name: Words; value: Words }>();
    for (const key of this.shown.keys()) {
      const definition = this.requirements.definitions.get(key) as Definition;
      const parameters = definition.parameters.map((each) => [this.local(each)]);
      const name = this.applied(key, parameters);
      if ('value' in definition) {
        const { level, parts } = wordingOf(definition.value, this.scope);
        const isTest = (level >= Level.or && level <= Level.predicate) || quantified(definition.value, 'all', 'any');
        worded.set(key, { name, value: isTest ? say`true exactly if ${parts}` : parts });
      } else {
        const within = definition.call ? say` in ${this.words(definition.call)}` : [];
        worded.set(key, { name, value: say`${definition.meaning} the step ${quoted(definition.step)}${within}` });
      }
    }
    return [...this.requirements.definitions.keys()].flatMap((key) => worded.get(key) ?? []);
  }

  private local(key: string): Part {
    const { definitions, names } = this.requirements;
    const name = definitions.get(key)?.name;
    const isTaken = (each: string): boolean => names.has(each) || [...this.shown.values()].includes(each);
    const shown = name === undefined ? key : remember(this.shown, key, () => unusedName(name, isTaken));
    return { kind: 'local', text: shown };
  }

  private applied(key: string, args: readonly Words[]): Words {
    return args.length > 0 ? say`${this.local(key)}(${joined(args, ', ')})` : [this.local(key)];
  }

  private words(node: Expression, level: number = Level.noun): Words {
    return expressionWords(node, this.scope, level);
  }

  /** Words the ends of a `range`, of which the second is excluded. */
  private ends(range: Expression): Words {
    const [end = range, start] = operandsOf(range).toReversed();
    return say`from ${start ? this.words(start) : '0'} to ${this.words(plus(end, -1))}`;
  }

  private condition(node: Expression, level?: number): Words {
    return conditionWords(node, this.scope, level);
  }

  /** Words the head of a loop, as in "i from 0 to 3 where …". */
  private source({ variable, list, filter }: LoopHead): Words {
    const where = filter ? say` where ${this.condition(filter)}` : [];
    return say`${this.local(variable)} ${isBuiltin(list, 'range') ? this.ends(list) : say`in ${this.words(list)}`}${where}`;
  }

  /** Words a test of the form "x is …", which is denied by a "not" after the verb. */
  private predicate(node: Expression, is: string): Words | undefined {
    const [subject, object] = operandsOf(node).map((operand) => () => this.words(operand));
    if (!subject) return undefined;
    if (node.kind === 'given') return say`${subject()} ${is} given`;
    if (node.kind === 'failed') return say`${subject()} ${is} failure`;
    if (node.kind === 'allows') return say`${subject()} ${is} allowed by the table for ${this.scope.named(node.row)}`;
    if (isBuiltin(node, 'isList')) return say`${subject()} ${is} a list`;
    if (isBuiltin(node, 'validDimension')) return say`${subject()} ${is} a valid dimension`;
    if (node.kind !== 'binary' || node.operator !== 'in' || !object) return undefined;
    return say`${subject()} ${is} ${isBuiltin(node.right, 'range') ? say`an integer ${this.ends(node.right)}` : say`in ${object()}`}`;
  }

  private call({ routine: { name, callee, parameters }, args }: ExpressionOf<'call'>): Words {
    const operands = args.map((each) => this.words(each));
    if (this.requirements.definitions.has(name)) return this.applied(name, operands);
    if (!callee) return say`“${name}”(${joined(operands, ', ')})`;
    const named = operands.map((each, at) => say`${parameters[at] ?? ''} = ${each}`);
    const passed = named.filter((_, at) => args[at]?.kind !== 'absent');
    return say`${{ kind: 'method', name, text: callee.name }}(${joined(passed, ', ')})`;
  }

  private own(node: Expression): Worded | undefined {
    const isDenied = node.kind === 'unary' && node.operator === 'not';
    const predicate = isDenied ? this.predicate(node.operand, 'is not') : this.predicate(node, 'is');
    if (predicate) return { level: Level.predicate, parts: predicate };
    const phrase = (parts: Words): Worded => ({ level: Level.phrase, parts });
    const atom = (parts: Words): Worded => ({ level: Level.atom, parts });
    const each = quantified(node, 'all', 'any');
    const quantifier = isBuiltin(node, 'all') ? 'each' : 'some';
    if (each) return phrase(say`for ${quantifier} ${this.source(each)}, ${this.condition(each.item)}`);
    switch (node.kind) {
      case 'absent':
      case 'failure':
        return atom([text(node.kind)]);
      case 'call':
        return isUnreadValue(node) ? phrase([text(node.routine.name)]) : atom(this.call(node));
      case 'conditional': {
        const chosen = say`${this.words(node.ifTrue)} if ${this.condition(node.test)}`;
        if (node.ifFalse.kind === 'conditional')
          return phrase(say`${chosen}, ${this.words(node.ifFalse, Level.phrase)}`);
        return phrase(say`${chosen}, and otherwise ${this.words(node.ifFalse)}`);
      }
      case 'comprehension':
        return atom(say`« ${this.words(node.item)} for each ${this.source(node)} »`);
      case 'binary': {
        if (node.operator === '!=' && node.left.kind === 'given' && node.right.kind === 'given') {
          const [a, b] = [this.words(node.left.operand), this.words(node.right.operand)];
          return { level: Level.or, parts: say`exactly one of ${a} and ${b} is given` };
        }
        if (node.operator !== 'and' && node.operator !== 'or') return undefined;
        // English gives "and" no precedence over "or", so each is bracketed inside the other.
        const sides = chainOf(node.operator, node).map((side) => this.condition(side, Level.predicate));
        return { level: Level.or, parts: joined(sides, ` ${node.operator} `) };
      }
      case 'member':
        return { level: Level.sign, parts: say`the ${MEMBERS[node.member]} of ${this.words(node.tensor, Level.atom)}` };
      case 'index': {
        if (node.list.kind !== 'member' || node.list.member !== 'shape') return undefined;
        const [index, tensor] = [this.words(node.index, Level.atom), this.words(node.list.tensor, Level.atom)];
        return { level: Level.sum, parts: say`dimension ${index} of ${tensor}` };
      }
      default:
        return node.kind === 'builtin' ? this.builtin(node) : undefined;
    }
  }

  private builtin(node: ExpressionOf<'builtin'>): Worded | undefined {
    const { name } = node;
    if (name === 'range') return { level: Level.noun, parts: say`the integers ${this.ends(node)}` };
    // A number in words is bracketed, as in "the first (the rank of x) items".
    const isCount = (each: Expression): boolean => each.kind !== 'member' || ['rank', 'size'].includes(each.member);
    const args = node.args.map((each) => this.words(each, isCount(each) ? Level.atom : Level.sign));
    const [level, wording = BUILTINS[name].words] = WORDINGS[name] ?? [];
    const worded = filledIn(wording, args);
    if (!worded) return undefined;
    if (level !== undefined || worded.level === Level.predicate) return { ...worded, level: level ?? worded.level };
    const isShort = args.length === 1 && wording?.endsWith('$*');
    return { level: isShort ? Level.noun : Level.phrase, parts: say`the ${worded.parts}` };
  }
}
