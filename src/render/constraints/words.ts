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
type Listing = { readonly sentences: Words[]; readonly explanations: { name: Words; value: Words }[] };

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

/** Gives a sentence for each of `constraints`, and explains the names that those sentences use. */
export function constraintWords(requirements: Requirements, constraints: readonly Constraint[], outer: Scope): Listing {
  const { operator, definitions, names } = requirements;
  /** The name that is shown for each definition that the words so far refer to. */
  const shown = new Map<string, string>();
  const isArgument = (name: string): boolean => operator.parameters.some((each) => each.name === name);
  const scope: Scope = { ...outer, named: (name) => (isArgument(name) ? outer.named(name) : local(name)), own };
  const words = (node: Expression, level: number = Level.noun): Words => expressionWords(node, scope, level);
  const condition = (node: Expression, level?: number): Words => conditionWords(node, scope, level);

  function sentence(constraint: Constraint): Words {
    const [guards, test] = constraint.test ? withGuards(constraint.guards, constraint.test) : [constraint.guards];
    const clauses = guards.map(({ value, variable }, at) => {
      if (variable) return say`for each ${source({ variable, list: value })}, `;
      // Conditions that follow each other share one "if".
      if (at > 0 && !guards[at - 1]?.variable) return [];
      const loopAt = guards.findIndex((guard, index) => index > at && guard.variable);
      const tests = guards.slice(at, loopAt < 0 ? undefined : loopAt).map((guard) => guard.value);
      return say`if ${condition(chain('and', tests))}, then `;
    });
    let claim: Words = say`this step, which was not understood, may require more: ${quoted(constraint.span)}`;
    if (constraint.call)
      claim = say`the arguments of ${words(constraint.call)} fit that operator's signature and table`;
    if (test) claim = isLiteral(test, false) ? say`the call is rejected` : condition(test, Level.phrase);
    const [first, ...rest] = say`${clauses.flat()}${claim}.` as [Part, ...Part[]];
    return [first.kind === 'text' ? text(capital(first.text)) : first, ...rest];
  }

  /** Explains the names that the sentences used, and those that the explanations use, in the order of the steps. */
  function explanations(): Listing['explanations'] {
    const worded = new Map<string, { name: Words; value: Words }>();
    for (const key of shown.keys()) {
      const definition = definitions.get(key) as Definition;
      const parameters = definition.parameters.map((each) => [local(each)]);
      const name = applied(key, parameters);
      if ('value' in definition) {
        const { level, parts } = wordingOf(definition.value, scope);
        const isTest = (level >= Level.or && level <= Level.predicate) || quantified(definition.value, 'all', 'any');
        worded.set(key, { name, value: isTest ? say`true exactly if ${parts}` : parts });
      } else {
        const within = definition.call ? say` in ${words(definition.call)}` : [];
        worded.set(key, { name, value: say`${definition.meaning} the step ${quoted(definition.step)}${within}` });
      }
    }
    return [...definitions.keys()].flatMap((key) => worded.get(key) ?? []);
  }

  function local(key: string): Part {
    const name = definitions.get(key)?.name;
    const isTaken = (each: string): boolean => names.has(each) || [...shown.values()].includes(each);
    return { kind: 'local', text: name === undefined ? key : remember(shown, key, () => unusedName(name, isTaken)) };
  }

  function applied(key: string, args: readonly Words[]): Words {
    return args.length > 0 ? say`${local(key)}(${joined(args, ', ')})` : [local(key)];
  }

  /** Words the ends of a `range`, of which the second is excluded. */
  function ends(range: Expression): Words {
    const [end = range, start] = operandsOf(range).toReversed();
    return say`from ${start ? words(start) : '0'} to ${words(plus(end, -1))}`;
  }

  /** Words the head of a loop, as in "i from 0 to 3 where …". */
  function source({ variable, list, filter }: LoopHead): Words {
    const where = filter ? say` where ${condition(filter)}` : [];
    return say`${local(variable)} ${isBuiltin(list, 'range') ? ends(list) : say`in ${words(list)}`}${where}`;
  }

  /** Words a test of the form "x is …", which is denied by a "not" after the verb. */
  function predicateOf(node: Expression, is: string): Words | undefined {
    const [subject, object] = operandsOf(node).map((operand) => () => words(operand));
    if (!subject) return undefined;
    if (node.kind === 'given') return say`${subject()} ${is} given`;
    if (node.kind === 'failed') return say`${subject()} ${is} failure`;
    if (node.kind === 'allows') return say`${subject()} ${is} allowed by the table for ${scope.named(node.row)}`;
    if (isBuiltin(node, 'isList')) return say`${subject()} ${is} a list`;
    if (isBuiltin(node, 'validDimension')) return say`${subject()} ${is} a valid dimension`;
    if (node.kind !== 'binary' || node.operator !== 'in' || !object) return undefined;
    return say`${subject()} ${is} ${isBuiltin(node.right, 'range') ? say`an integer ${ends(node.right)}` : say`in ${object()}`}`;
  }

  function callWords({ routine: { name, callee, parameters }, args }: ExpressionOf<'call'>): Words {
    const operands = args.map((each) => words(each));
    if (definitions.has(name)) return applied(name, operands);
    if (!callee) return say`“${name}”(${joined(operands, ', ')})`;
    const named = operands.map((each, at) => say`${parameters[at] ?? ''} = ${each}`);
    const passed = named.filter((_, at) => args[at]?.kind !== 'absent');
    return say`${{ kind: 'method', name, text: callee.name }}(${joined(passed, ', ')})`;
  }

  function own(node: Expression): Worded | undefined {
    const isDenied = node.kind === 'unary' && node.operator === 'not';
    const predicate = isDenied ? predicateOf(node.operand, 'is not') : predicateOf(node, 'is');
    if (predicate) return { level: Level.predicate, parts: predicate };
    const phrase = (parts: Words): Worded => ({ level: Level.phrase, parts });
    const atom = (parts: Words): Worded => ({ level: Level.atom, parts });
    const each = quantified(node, 'all', 'any');
    const quantifier = isBuiltin(node, 'all') ? 'each' : 'some';
    if (each) return phrase(say`for ${quantifier} ${source(each)}, ${condition(each.item)}`);
    switch (node.kind) {
      case 'absent':
      case 'failure':
        return atom([text(node.kind)]);
      case 'call':
        return isUnreadValue(node) ? phrase([text(node.routine.name)]) : atom(callWords(node));
      case 'conditional': {
        const chosen = say`${words(node.ifTrue)} if ${condition(node.test)}`;
        if (node.ifFalse.kind === 'conditional') return phrase(say`${chosen}, ${words(node.ifFalse, Level.phrase)}`);
        return phrase(say`${chosen}, and otherwise ${words(node.ifFalse)}`);
      }
      case 'comprehension':
        return atom(say`« ${words(node.item)} for each ${source(node)} »`);
      case 'binary': {
        if (node.operator === '!=' && node.left.kind === 'given' && node.right.kind === 'given') {
          const [a, b] = [words(node.left.operand), words(node.right.operand)];
          return { level: Level.or, parts: say`exactly one of ${a} and ${b} is given` };
        }
        if (node.operator !== 'and' && node.operator !== 'or') return undefined;
        // English gives "and" no precedence over "or", so each is bracketed inside the other.
        const sides = chainOf(node.operator, node).map((side) => condition(side, Level.predicate));
        return { level: Level.or, parts: joined(sides, ` ${node.operator} `) };
      }
      case 'member':
        return { level: Level.sign, parts: say`the ${MEMBERS[node.member]} of ${words(node.tensor, Level.atom)}` };
      case 'index': {
        if (node.list.kind !== 'member' || node.list.member !== 'shape') return undefined;
        const [index, tensor] = [words(node.index, Level.atom), words(node.list.tensor, Level.atom)];
        return { level: Level.sum, parts: say`dimension ${index} of ${tensor}` };
      }
      default:
        return node.kind === 'builtin' ? builtin(node) : undefined;
    }
  }

  function builtin(node: ExpressionOf<'builtin'>): Worded | undefined {
    const { name } = node;
    if (name === 'range') return { level: Level.noun, parts: say`the integers ${ends(node)}` };
    // A number in words is bracketed, as in "the first (the rank of x) items".
    const isCount = (each: Expression): boolean => each.kind !== 'member' || ['rank', 'size'].includes(each.member);
    const args = node.args.map((each) => words(each, isCount(each) ? Level.atom : Level.sign));
    const [level, wording = BUILTINS[name].words] = WORDINGS[name] ?? [];
    const worded = filledIn(wording, args);
    if (!worded) return undefined;
    if (level !== undefined || worded.level === Level.predicate) return { ...worded, level: level ?? worded.level };
    const isShort = args.length === 1 && wording?.endsWith('$*');
    return { level: isShort ? Level.noun : Level.phrase, parts: say`the ${worded.parts}` };
  }

  return { sentences: constraints.map(sentence), explanations: explanations() };
}
