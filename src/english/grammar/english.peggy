// start: Sentence, Heading, CaseLabel, Relation, ListedCondition, Bounds, PropertyDefinition, StateDefinition, Permission, TypesCell, RanksCell, RowName
// parts: statements.peggy, actions.peggy, conditions.peggy, predicates.peggy, values.peggy, words.peggy, lists.peggy, headings.peggy, graph.peggy, definitions.peggy, numbers.peggy, cells.peggy
// cached: Action, Condition, Clause, Value, Sum, Term, Operand, Postfix, ItemsOf, Predicate
//
// The input is the tokens of a sentence or a cell, each followed by one space, so every literal below ends at a word's
// end.
// Words in angle brackets are the classes of tokens.ts and the terms of vocabulary.ts. Results are those of phrases.ts.

{
  const { tokenAt, spanOf, joined, numberOf, inCell, refusal, clauses, formulas } = options;
  const { agrees, clause, existence, forEach, holds, ofSamePredicate, ofSameSubject, sameWords, several } = clauses;
  const { absolute, atEnd, binary, chain, choose, clamped, concatenated, depending, doubted, filtered, indicesOf,
    indicesWhere, isDimensions, isOrdered, isPermutation, isRange, itemAt, itemsIn, listOf, not, nth, picked, plus,
    power, propertyOf, repeated, replacing, rounded, roundedWhole, samePart, sizeOf, slice, sorted, spliced, spread,
    strictSlice } = formulas;
  const here = () => spanOf(range());
  const token = () => tokenAt(offset());
  const node = (kind, fields) => ({ kind, ...fields, span: here() });
  const whole = (phrase) => ({ ...phrase, span: here() });
  const literal = (value) => node('literal', { value });
  const apply = (name, ...args) => node('apply', { name, args });
  const newList = (items) => node('list', { items });
  const given = (operand) => node('given', { operand });
  const supported = (subject) => node('supported', { subject });
  const vague = (reason) => node('vague', { reason });
  const cloned = (list) => ({ ...list, cloned: true });
  const bracketed = (value) => ({ ...value, bracketed: true });
  const isName = ({ kind }) => kind === 'variable' || kind === 'field';
  const conditional = (test, ifTrue, ifFalse) => node('conditional', { test, ifTrue, ifFalse });
  const wire = (of, slot) => node('property', { of, name: 'wire', slot });
  const nthOf = (of, noun, index) => whole(itemAt(itemsIn(of, noun), index));
  const dimensionOf = (of, index) => whole(itemAt(propertyOf(of, 'dimensions'), index));
  const leftToRight = (first, rest) => rest.reduce((left, [operator, right]) => binary(operator, left, right), first);
  const keeping = (test) => (list) => filtered(list, test);
  const reversed = (list) => apply('reverse', list);
  const failing = (test) => (item) => not(test(item));
  const declare = (target, value) => node('let', { target, value });
  const connect = (target, mentions, adds) => node('connect', { target, mentions, adds });
  const update = (target, value) => node('set', { target, value });
  const change = (target, edit) => node('set', { target, value: edit(target), inPlace: 'length' });
  const all = (statements) => (statements.length === 1 ? statements[0] : node('sequence', { statements }));
  // All values are computed before any target is set, so "set a and b to b and a, respectively" swaps them.
  const updateAll = (targets, values) => {
    const holding = values.map((value, index) => declare(node('variable', { name: `held${index}'` }), value));
    const updates = targets.map((target, index) => update(target, holding[index].target));
    return doubted(all([...holding, ...updates]), clauses.areLinked(targets) && 'linkedTargets');
  };
  const enumerating = (at, item, of) => ({ variable: at, list: indicesOf(of), item: declare(item, itemAt(of, at)) });
  const governed = (body) => doubted(body, body.semicolon && 'afterSemicolon');
  const withReach = (result, operand) => doubted(whole(result), operand.reaches);
  const through = (value, changes) =>
    (changes.length ? whole(changes.reduce((last, change) => change(last), value)) : value);
  const someItems = (list, noun, parts, counted) => ({
    ...through(itemsIn(list, noun), parts.filter(Boolean)),
    asItems: true,
    plural: noun.endsWith('s ') || Boolean(counted),
  });
  // A predicate's `test` is called after its whole clause has matched, so its nodes get the clause's span.
  const is = (test, fields) => ({ test, ...fields });
  const isNot = (test) => is(test, { negated: true });
  const signed = (predicate, negated) => ({ ...predicate, negated: Boolean(predicate.negated) !== Boolean(negated) });
  const isIn = (list) => is((item) => binary('in', item, list));
  const isFactorOf = (multiple) => is((part) => divides(part, multiple));
  const having = (name, operator, value) => is((operand) => binary(operator, propertyOf(operand, name), value));
  const testOf = (predicate) => (item) => doubted(holds(predicate, item), predicate.doubt);
  const mutual = (relation, negated) => is(undefined, { relation, negated });
  const ofList = (test) => is(test, { collective: true });
  const isDistinct = ofList((list) => apply('distinct', list));
  const hasDuplicates = signed(isDistinct, true);
  const equal = (a, b) => binary('==', a, b);
  const isEmpty = (list) => equal(sizeOf(list), literal(0));
  const onlyIf = (test, ifTrue) => conditional(test, ifTrue, newList([]));
  const ifPresent = (operand) => (operand.ifPresent ? onlyIf(given(operand), operand) : operand);
  const defaulting = (fallback, test) => (operand) =>
    (test ? conditional(test, fallback, operand) : choose(given(operand), operand, fallback));
  const alike = (aspects) => (a, b) => chain('and', aspects.map((aspect) => equal(aspect(a), aspect(b))));
  const sameIn = (aspects, other) => (other ? is((owner) => alike(aspects)(owner, other)) : mutual(alike(aspects)));
  const divides = (part, multiple) => equal(binary('%', multiple, part), literal(0));
  const between = (item, low, withLow, high, withHigh) =>
    binary('and', binary(withLow ? '>=' : '>', item, low), binary(withHigh ? '<=' : '<', item, high));
  const aspectOf = (part, of, doubt) => Object.assign(part, { of, doubt });
  const succeeds = (call) => depending(call, ['bool'], call, not(node('failed', { operand: call })));
  const isIndexOf = (list) => is((item) =>
    binary('in', item, indicesOf(depending(list, ['tensor'], propertyOf(list, 'shape'), list))));
  const quantified = (quantifier, { variable, list }, test) => {
    const result = whole(forEach(quantifier === 'all' ? 'all' : 'any', variable, list, test));
    return quantifier === 'none' ? not(result) : result;
  };
  const ofItems = (quantifier, list, noun, test) => clause({ quantifier, list: itemsIn(list, noun) }, is(test), here());
  const anyIfOr = () => (/ or /.test(text()) ? 'any' : undefined);
  const compared = (operator, objects, conjunction = operator === '!=' ? 'and' : 'or') => {
    const against = (subject, object) => (object.thatOf ? samePart(subject, object.thatOf) : object);
    const test = (subject) => chain(conjunction, objects.map((object) =>
      binary(operator, subject, against(subject, object))));
    const object = (operator === '==' || operator === '!=') && !objects[0].thatOf ? objects[0] : undefined;
    const choice = objects.length > 1 && conjunction === 'or' && objects.some(({ kind }) =>
      kind !== 'literal' && kind !== 'list');
    return is(test, { paired: objects.some(({ kind }) => kind === 'counterpart'), object, choice });
  };
}

Sentence = (("finally " / "next " / "first " / "then " / "lastly ") ", "?)? @Statement Stop
CaseLabel = (Otherwise / "default ") ": "? End { return []; } / @Value|1.., Separator| ": "? End
Relation = value:Condition End { return node('return', { value }); }
ListedCondition = @Condition ([,;] " ")? ("and " / "or ")? End

// Some wordings are allowed only in a cell, or only in a step. For example, in a cell "and" and "or" join only whole
// conditions.
InCell = &{ return inCell(); }
InStep = !{ return inCell(); }
