// start: Sentence, QuietSentence, CaseLabel, Relation, ListedCondition, Bounds, TypesCell, RanksCell, RowName
// parts: statements.peggy, conditions.peggy, values.peggy, graph.peggy, cells.peggy
// cached: Condition, Clause, Value, Sum, Operand, Postfix
//
// The input is the tokens of a sentence or a cell, each followed by one space, so every literal below ends at a word's end.
// Words in angle brackets are the classes of tokens.ts and the terms of vocabulary.ts. Results are those of phrases.ts.

{
  const { binary, both, chain, clause, conjoin, not } = options;
  const { tokenAt, spanOf, numberOf, dimensionTerm, inCell } = options;
  const here = () => spanOf(range());
  const node = (kind, fields) => ({ kind, ...fields, span: here() });
  const literal = (value) => node('literal', { value });
  const apply = (name, ...args) => node('apply', { name, args });
  const propertyOf = (of, name) => ({ kind: 'property', of, name, span: of.span });
  const sizeOf = (of) => propertyOf(of, 'size');
  const update = (target, value) => node('set', { target, value });
  const change = (target, value) => node('set', { target, value, inPlace: true });
  const all = (statements) => (statements.length === 1 ? statements[0] : node('sequence', { statements }));
  // A predicate's test runs once its clause is whole, so `here` is then the clause.
  const is = (test, fields) => ({ test, ...fields });
  const isNot = (test, fields) => is(test, { ...fields, negated: true });
  const signed = (predicate, negated) => ({ ...predicate, negated: Boolean(predicate.negated) !== Boolean(negated) });
  const compared = (operator, objects) => {
    const tests = (subject) => objects.map((object) => binary(operator, subject, object));
    const paired = objects.some(({ kind }) => kind === 'counterpart');
    return is((subject) => chain(operator === '!=' ? 'and' : 'or', tests(subject)), { paired });
  };
  const divides = (part, whole) => binary('==', binary('%', whole, part), literal(0));
  const mutual = (relation, negated) => is(undefined, { relation, negated });
  const equal = (a, b) => binary('==', a, b);
  const onlyIf = (test, ifTrue) => node('conditional', { test, ifTrue, ifFalse: node('list', { items: [] }) });
  const ifPresent = (operand) => (operand.ifPresent ? onlyIf(node('given', { operand }), operand) : operand);
  const alike = (name) => (a, b) => equal(propertyOf(a, name), propertyOf(b, name));
  const lastOf = (of) => ({ kind: 'index', of, index: binary('-', sizeOf(of), literal(1)) });
  const indicesOf = (list) => apply('range', literal(0), sizeOf(list));
  const without = (list, at) =>
    apply('concat', apply('take', list, at), apply('drop', list, binary('+', at, literal(1))));
  // The dimensions of an operand are the items of its shape.
  const itemsIn = (list, noun) => (noun.startsWith('dimension') ? propertyOf(list, 'dimensions') : list);
  const withoutLast = (list, count) => apply('take', list, apply('max', binary('-', sizeOf(list), count), literal(0)));
}

Sentence = (("finally " / "next " / "first " / "then " / "lastly ") ", "?)? @Statement ": "? End
// Inside a named rule Peggy does not record what it expected, which is much faster.
QuietSentence "sentence" = Sentence
CaseLabel = (Otherwise / "default ") ": "? End { return []; } / @Value|1.., Separator| ": "? End
Relation = value:Condition End { return node('return', { value }); }
ListedCondition = @Condition ([,;] " ")? ("and " / "or ")? End
Bounds = Article "integer " ("that " "is ")? @Bound|.., ", "? "and "?| End
Bound
  = operator:Comparison value:Literal { return [operator, value.value]; }
  / "in " "the "? "range " "of " type:$("unsigned "? "long ") { return [type.trim()]; }

// A cell is a formula in words: its "and" and "or" join whole conditions, never subjects or objects.
InCell = &{ return inCell; }
InStep = !{ return inCell; }
