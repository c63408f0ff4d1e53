// Reads the words that limit an emulation to some calls, such as "when the input tensor is 4-D".
import type { Scope } from '../../../model/code.js';
import { binary, builtin, constant, given, member, not, variable } from '../../../model/constructors.js';
import { enumValues, isOperand, type Operator, type Parameter } from '../../../model/specification.js';
import type { Expression } from '../../../model/steps.js';
import type { Value } from '../../../model/value.js';
import type { Declared } from '../declared.js';

/** A word such as "for" opens a scope only right after the sentence's subject. Elsewhere it has other uses. */
const SCOPE =
  /(?:\b(?:when(?:ever)?|if|where(?! operat)|provided|assuming|as long as|in the case)(?: that| where)? |(?=\b(?:unless|except|only)\b (?!when|if))|(?<=(?:operation|operator|\(\)|emulated),? )(?=(?:for|with|without|on|in|over|along|given) ))(.+?)(?:,? (?:can|may|could) be |,? is (?:\w+ )?emulated|, (?:the behaviou?r|this|it)\b|,? as follows|[.:]?$)/gi;
/** What may come just before a scope. Any other word, as in "except when" or "even if", may change its meaning. */
const BEFORE_SCOPE = /(?:^|[,(]|\(\)|\b(?:operat(?:ion|or)s?|emulated|follows|below|this|it|code|and))\s*$/;
/** A sentence with "cannot be emulated", or with a tag such as `<del>`, may not mean the scope that it states. */
const RETRACTION = /(?:not|n['’]t|never) (?:\w+ ){0,2}emulat|<\w+>/;
/** A comment in the code states a scope only in these words, since most comments explain a single line. */
const CASE_IN_COMMENT = /\/\/.*\b(?:shows|covers|handles) (?:only )?the case (?:that|where|when) (.+?)\.?\s*$/gm;
/** Outside a clause that is read, these words show that the text limits the code in some other way. */
const LIMIT = /\b(?:\d-?D|\w+-dimensional|rank|scalars?|only|assum\w+|layout|must)\b/;
const VERB = ' (?:is|are|has|have|equals) ';
const CLAUSE = new RegExp(`(.+?)${VERB}(.+?)(?:,? and (?=.+${VERB})|$)`, 'gy');
const FILLER = /\b(?:an?|the|of|in|and|with|set to|equal to|default|respectively|tensors?|data type|layout)\b|,/gi;

function namedIn(words: string, { parameters }: Operator): Parameter[] {
  return parameters.filter(({ name }) => new RegExp(`\\b${name.replace(/s$/, '')}s?\\b`).test(words));
}

type Clause = readonly [subject: string, predicate: string];

/** A subject that lists arguments, such as "strides and padding", gives a clause for each. */
function clausesIn(words: string, operator: Operator): Clause[] {
  return [...words.matchAll(CLAUSE)].flatMap(([, subject = '', predicate = '']) => {
    const parts = subject.split(/,? and |, /);
    const isList = parts.filter((part) => namedIn(part, operator).length > 0).length > 1;
    return (isList ? parts : [subject]).map((each): Clause => [each, predicate]);
  });
}

/** Reads a clause such as "the axes parameter | is set to [1,2,3]". Returns undefined if any of it is left over. */
function readClause([subject, predicate]: Clause, operator: Operator, declared: Declared): Expression[] | undefined {
  const { parameters, span } = operator;
  const named = namedIn(subject, operator);
  const about = named.at(-1);
  const operand = named.findLast(isOperand) ?? (/\binput\b/.test(subject) ? parameters.find(isOperand) : undefined);
  const tests: Expression[] = [];
  /** Adds a test of a parameter, if the clause has named one whose type is of a fitting kind. */
  const test = (parameter: Parameter | undefined, kinds: RegExp, holds: (value: Expression) => Expression): boolean => {
    if (!parameter || !kinds.test(parameter.type.kind)) return false;
    tests.push(holds(variable(parameter.name, span)));
    return true;
  };
  const is = (value: Expression, part: Expression, wanted: Value): Expression =>
    binary('and', given(value), binary('==', part, constant(wanted, span)));
  const equals = (parameter: Parameter | undefined, kinds: RegExp, wanted: Value): boolean =>
    test(parameter, kinds, (value) => is(value, value, wanted));
  const has = (what: 'rank' | 'type', wanted: Value): boolean =>
    test(operand, /tensor/, (value) => is(value, member(value, what), wanted));
  const hasString = (text: string): boolean => {
    const owner = [...named, ...parameters].find(({ type }) => type.kind === 'enum' && type.values.includes(text));
    if (owner) return equals(owner, /enum/, text);
    if (declared.api.dataTypes.includes(text)) return equals(about, /dataType/, text) || has('type', text);
    // An operator may take an axis where others take a layout. Their default layout then means its default axis.
    const all = [...declared.operators.values()].flatMap((other) => other.parameters);
    if (!all.some((each) => each.default === text)) return false;
    const axes = parameters.filter((each) => /int$/.test(each.type.kind) && each.default !== undefined);
    return axes.every((axis) => equals(axis, /int/, axis.default as Value));
  };
  const hasNumber = (number: number): boolean =>
    /\brank\b/.test(subject) ? has('rank', number) : equals(about, /int|float/, number);
  const isAbsent = (value: Expression): Expression => not(given(value));
  const functions = [...predicate.matchAll(/(\w+)\(\)/g)].map(([, name = '']) => name);
  const isAmongFunctions = (value: Expression): Expression => {
    const item = binary('in', variable('the item', span), constant(functions, span));
    const items: Expression = { kind: 'comprehension', item, variable: 'the item', list: value, span };
    return binary('or', isAbsent(value), builtin('all', [items], span));
  };
  const phrases: [RegExp, (found: string) => boolean][] = [
    [/(\d+)-?(?:D|dimensional)\b/g, (rank) => has('rank', Number(rank))],
    [/\brank (?:of )?(\d+)/g, (rank) => has('rank', Number(rank))],
    [/"([^"]*)"/g, hasString],
    [/(\w+)\(\)/g, (name) => enumValues(about?.type).includes(name) && test(about, /list/, isAmongFunctions)],
    [/\b(not given|not present|absent|omitted)\b/g, () => about?.default === undefined && test(about, /./, isAbsent)],
    [/\b(given|present)\b/g, () => test(about, /./, given)],
    [/\b(array|sequence|list)\b/g, () => test(about, /union/, (value) => builtin('isList', [value], span))],
    [/\b(number|integer)\b/g, () => test(about, /union/, (value) => not(builtin('isList', [value], span)))],
    [/\[([\d, ]*)\]/g, (items) => equals(about, /list/, items.match(/\d+/g)?.map(Number) ?? [])],
    [/\b(true|false)\b/g, (truth) => equals(about, /bool/, truth === 'true')],
    [/\b(\d+)\b/g, (number) => hasNumber(Number(number))],
    [/\b([a-z]+\d*)\b/g, (word) => declared.api.dataTypes.includes(word) && hasString(word)],
  ];
  let rest = predicate;
  for (const [pattern, read] of phrases) rest = rest.replace(pattern, (all, found) => (read(found) ? '' : all));
  const isDenied = /\b(?:or|neither|no|not|unless|except)\b/.test(subject);
  return rest !== predicate && rest.replace(FILLER, '').trim() === '' && !isDenied ? tests : undefined;
}

/** The first sentence introduces the code, and the others stand beside it. */
export function readScope(sentences: readonly string[], code: string, operator: Operator, declared: Declared): Scope {
  const [sentence = '', ...others] = sentences;
  const found = [...sentence.matchAll(SCOPE)];
  const isPlain = ({ index }: RegExpExecArray): boolean =>
    BEFORE_SCOPE.test(sentence.slice(0, index).replace(` ${operator.name} `, ' it ')) && !RETRACTION.test(sentence);
  if (!found.every(isPlain)) return { words: sentence, tests: [], isRead: false };
  const isLimit = (text: string): boolean =>
    LIMIT.test(text) || text.split(/\W+/).some((word) => declared.api.dataTypes.includes(word));
  const unread = [sentence.replace(SCOPE, ' '), ...others].filter(isLimit);
  const stated = [...found, ...code.matchAll(CASE_IN_COMMENT)].map(([, words = '']) => words);
  const clauses = stated.map((words) => clausesIn(words, operator));
  const tests = clauses.flat().map((clause) => readClause(clause, operator, declared));
  const isRead = clauses.every(({ length }) => length > 0) && !tests.includes(undefined) && unread.length === 0;
  const words = [...stated, ...unread].join(', and ');
  return { words, tests: isRead ? tests.flatMap((each) => each ?? []) : [], isRead };
}
