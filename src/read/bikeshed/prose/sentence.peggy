// start: Sentence, CaseLabel, Relation, Bounds
//
// The input is a sentence's tokens, each followed by one space, so every literal below ends at a word's end.
// Words in angle brackets are the classes of tokens.ts and the terms of vocabulary.ts. Results are those of phrases.ts.

{
  const { binary, chain, clause, conjoin, not, tokenAt, spanOf, wordsOf, numberOf, dimensionTerm, spend } = options;
  const here = () => spanOf(range());
  const node = (kind, fields) => ({ kind, ...fields, span: here() });
  const literal = (value) => node('literal', { value });
  const apply = (name, ...args) => node('apply', { name, args });
  const extend = (of, kind, fields, span) => ({ kind, of, ...fields, span: { ...of.span, end: span.end } });
  const propertyOf = (of, name) => ({ kind: 'property', of, name, span: of.span });
  const sizeOf = (of) => propertyOf(of, 'size');
  const update = (target, value) => node('set', { target, value });
  const all = (statements) => (statements.length === 1 ? statements[0] : node('sequence', { statements }));
  // A predicate's test runs once its clause is whole, so `here` is then the clause.
  const is = (test, fields) => ({ test, ...fields });
  const isNot = (test, fields) => is(test, { ...fields, negated: true });
  const signed = (predicate, negated) => ({ ...predicate, negated: Boolean(predicate.negated) !== Boolean(negated) });
  const compared = (operator, objects) =>
    is((subject) => chain(operator === '!=' ? 'and' : 'or', objects.map((object) => binary(operator, subject, object))), {
      paired: objects.some(({ kind }) => kind === 'counterpart'),
    });
  const divides = (part, whole) => binary('==', binary('%', whole, part), literal(0));
  const withoutLast = (list, count) => apply('take', list, apply('max', binary('-', sizeOf(list), count), literal(0)));
}

Sentence = @Statement ": "? End
CaseLabel = (Otherwise / "default ") ": "? End { return []; } / @Value|1.., Separator| ": "? End
Relation = value:Condition End { return node('return', { value }); }
Bounds = Article "integer " ("that " "is ")? @Bound|.., ", "? "and "?| End
Bound
  = operator:Comparison value:Literal { return [operator, value.value]; }
  / "in " "the "? "range " "of " type:$("unsigned "? "long ") { return [type.trim()]; }

// Statements

Statement
  = Rethrow
  / Otherwise ", "? body:Body { return node('otherwise', { body }); }
  / head:Guard body:Consequence otherwise:([,;] " " Otherwise ", "? @Body)? {
      return node('if', { ...head, body, otherwise: otherwise ?? undefined });
    }
  / "for " ("each " / "every ") TypeName? variable:Variable ("in " / "of " / &"from ") list:(Interval / ItemsOf / Value) Then? body:Body {
      return node('each', { variable, list, body });
    }
  / "while " test:Condition Then? body:Body { return node('while', { test, body }); }
  / ("switch " "on "? / "depending on ") value:Value { return node('switch', { value }); }
  / actions:Action|1.., ", "? "and " "then "? / ", then " / "; "| head:(", "? @Guard)? {
      return head ? node('if', { ...head, body: all(actions) }) : all(actions);
    }

Guard
  = ("if " / "when ") @Test
  / "unless " head:Test { return { test: not(head.test), words: `it is not so that ${head.words}` }; }
Test = test:Condition { return { test, words: wordsOf(range()) }; }
Then = ", "? ("then " / "do " !("nothing " / "the ")) ", "? / ", " / ": " !End
Otherwise = "otherwise " / "else "
Consequence = Then? @(@Body &(Stop / [,;] " " Otherwise)) / ", "? "then " @Unread
Body = Substeps / Statement
Substeps = (("run " / "perform " / "do ") ("these " / "the following ") ("steps " / "substeps ")?)? &Stop { return node('substeps'); }
Stop = ": "? End
End = !.

// What follows a clear head may be unread without the head being lost, unless it could hold the other branch.
Rest = (!Otherwise Word)+ End
Unread = Rest { return node('unread'); }
Vague = Rest { return node('vague'); }

Rethrow
  = "if " ("that " / "this " / "it ") ("throws " / "threw ") Exception? Then? (("re-throw " / "rethrow " / "re " "- "? "throw " / "propagate ") (Exception / "it ")? / Throw) {
      return node('nothing');
    }
  / ("re-throw " / "rethrow " / "re - throw ") "any " ("exceptions " / "errors " / ErrorName) { return node('nothing'); }
Throw = ("throw " / "raise ") Exception { return node('throw'); }
Exception = (Article / "the " / "that ")? "new "? (String ErrorName? / ErrorName)
ErrorName = word:Word &{ return /(error|exception) $/.test(word); }

Action
  = Throw
  / "let " bindings:Binding|1.., ", "? "and " "let "? / ", "| { return all(bindings); }
  / "set " targets:Postfix|1.., Separator| &{ return targets.every(({ name, kind }) => kind === 'property' && name === 'wire'); } "to " mentions:Mentions {
      return all(targets.map((target) => node('connect', { target, mentions })));
    }
  / "set " targets:Operand|1.., Separator| "to " value:Assigned { return all(targets.map((target) => update(target, value))); }
  / "return " value:Value { return node('return', { value }); }
  / ("assert " ": "? "that "?) test:Condition { return node('assert', { test }); }
  / ("add " / "append ") mentions:Mentions "to " target:Postfix &{ return target.kind === 'property' && target.name === 'wire'; } {
      return node('connect', { target, mentions });
    }
  / ListAction
  / NumberAction
  / "break " { return node('break'); }
  / "continue " { return node('continue'); }
  / "do nothing " { return node('nothing'); }
  / EmptyProduct
  / ("run " / "perform " / "call ")? value:Call { return node('run', { value }); }

Binding = TypeName? target:Operand "be " "to "? value:Assigned { return node('let', { target, value }); }
Assigned = @Value &(Stop / [,;] " " / "and " / "if " / "unless " / Otherwise) / Vague

ListAction
  = "append " list:ItemsOf "to " target:Operand { return node('extend', { target, value: list }); }
  / ("append " / "push ") value:Value ("to " / "onto ") "the end of "? target:Operand { return node('append', { target, value }); }
  / "add " value:Value "to the end of " target:Operand { return node('append', { target, value }); }
  / "prepend " value:Value "to " target:Operand { return node('prepend', { target, value }); }
  / "extend " target:Operand ("with " / "by ") value:(ItemsOf / Value) { return node('extend', { target, value }); }
  / "insert " value:Value ("into " / "in ") target:Operand ("before " / "at ") Position? at:Sum {
      return update(target, apply('concat', apply('take', target, at), node('list', { items: [value] }), apply('drop', target, at)));
    }
  / "remove " cut:Cut ("from " / "of ") target:Operand { return update(target, cut(target)); }
  / "reverse " "the order of "? target:(ItemsOf / Operand) { return update(target, apply('reverse', target)); }
  / ("empty " / "clear ") target:Operand &Stop { return update(target, node('list', { items: [] })); }

Cut
  = "the "? end:("first " / "last ") count:(Literal / Variable)? Item {
      const amount = count ?? literal(1);
      return (list) => (end === 'first ' ? apply('drop', list, amount) : withoutLast(list, amount));
    }
  / "the "? Item "at " Position? at:Sum {
      return (list) => apply('concat', apply('take', list, at), apply('drop', list, binary('+', at, literal(1))));
    }
Position = "index " / "position "

NumberAction
  = operator:("increment " { return '+'; } / "decrement " { return '-'; }) target:Operand amount:("by " @Sum)? {
      return update(target, binary(operator, target, amount ?? literal(1)));
    }
  / operator:ScalingVerb target:Operand "by " amount:Sum { return update(target, binary(operator, target, amount)); }
  / "add " "to " target:Operand amount:Sum { return update(target, binary('+', target, amount)); }
  / "add " amount:Sum "to " target:Operand { return update(target, binary('+', target, amount)); }
  / "subtract " amount:Sum "from " target:Operand { return update(target, binary('-', target, amount)); }
ScalingVerb
  = "increase " { return '+'; }
  / ("decrease " / "reduce ") { return '-'; }
  / "multiply " { return '*'; }
  / "divide " { return '/'; }

// A reminder of what a product of nothing is.
EmptyProduct
  = Article? "empty " Word ("yield " / "yields " / "give " / "gives ") Article (Variable / "product ") "of " one:Literal &{ return one.value === 1; } {
      return node('nothing');
    }

// The things that a wiring step names. They are looked up, but never evaluated.
Mentions = mentions:Mention* { return mentions.filter(Boolean); }
Mention
  = "( " ("if " / "when ") Condition ") " { return null; }
  / (", " !("then " / Otherwise) / "and " / "given " / "with ") !Action { return null; }
  / Sum

// Conditions

Condition = first:Clause joints:Joint* &{ return joints.length === 0 || joints.at(-1).conjunction; } { return conjoin(first, joints); }
Joint
  = comma:", "? conjunction:("and " / "or " / "but ") "if "? clause:Clause {
      return { comma: comma !== null, conjunction: conjunction === 'or ' ? 'or' : 'and', clause };
    }
  / ", " clause:Clause &(", " / "and " / "or ") { return { comma: true, clause }; }

Clause
  = Validation
  / subject:Subject predicate:Predicate { return clause(subject, predicate, here()); }
  / "neither " first:Condition rest:(", "? "nor " @Condition)+ { return not(chain('or', [first, ...rest])); }
  / ("either " / "both ") @Clause
  / ("not " / "it is not the case that ") operand:Clause { return not(operand); }
  / "( " @Condition ") "
  / Presence !(Variable / "this ") { return node('given', { operand: node('it') }); }

Validation
  = "the result of "? "<validate> " ("with " / "given ") ("this " / Variable) Separator subject:Subject
    ("returns " / "is ") negated:"not "? result:Boolean {
      const assumed = node('assumed', { operands: subject.members ?? [subject.list] });
      return result === !negated ? assumed : not(assumed);
    }

Subject
  = "the "? name:Property "of " subject:Group &{ return subject.members; } {
      return { ...subject, members: subject.members.map((member) => propertyOf(member, name)) };
    }
  / Group
  / list:ItemsOf { return { list }; }
  / owners:(@Variable "'s ")|2.., Separator| name:Property "'s "? {
      const quantifier = / or /.test(text()) ? 'any' : undefined;
      return { quantifier, members: owners.map((owner) => propertyOf(owner, name)) };
    }
  / first:Member rest:((", " @Member)* ", "? ("or " / "and ") Member)? {
      if (!rest) return { members: [first] };
      return { quantifier: rest[2] === 'or ' ? 'any' : undefined, members: [first, ...rest[0], rest[3]] };
    }

Group
  = quantifier:Quantifier "of "? list:ItemsOf { return { quantifier, list }; }
  / quantifier:Quantifier "of "? members:Member|2.., Separator / ", "? "nor "| &(Verb / Comparison) { return { quantifier, members }; }
  / quantifier:Quantifier "of " list:Member { return { quantifier, list }; }
Quantifier
  = ("any " "one "? / "either " / "some " / "at least one " / "one " &"of ") { return 'any'; }
  / ("all " / "each " / "every " / "both ") { return 'all'; }
  / ("none " / "no " / "neither ") { return 'none'; }
Member = value:Sum ifPresent:IfPresent? { return ifPresent ? { ...value, ifPresent: true } : value; }
IfPresent = "( " "if " ("it " ("exists " / "is " Presence) / Presence) ") "

ItemsOf
  = "all "? "of "? "the "? !"value of " Item ("in " / "of ") @Operand
  / Item ("in " / "of ") @Operand
  / ("all " "of "?)? @Postfix "'s " Item
Item = ("item" / "element" / "value" / "dimension") "s"? " " / "entry " / "entries "

Verb
  = "is " / "are " / "'s not " / "does " / "do " / "has " / "have " / "<can-build> " / "<cannot-build> "
  / ("exist" / "contain" / "include" / "equal" / "differ" / "exceed" / "divide" / "return" / "result" / "fail") "s"? " "
  / "mis"? "match" "es"? " "

Predicate
  = ("is " / "are " / "'s " &"not ") negated:"not "? jointly:("both " / "all ")? complement:Complement {
      return { ...signed(complement, negated), jointly: jointly !== null };
    }
  / negated:(("does " / "do ") "not ")? action:VerbPhrase { return signed(action, negated); }
  / operator:Sign objects:Objects { return compared(operator, objects); }
  / "<can-build> " { return is(() => node('assumed', { operands: [] })); }
  / "<cannot-build> " { return isNot(() => node('assumed', { operands: [] })); }

Complement
  = (Within / "equal to ")? @Allowed
  / Within "the "? list:(Interval / Collection) { return is((item) => binary('in', item, list)); }
  / "outside " "of "? list:Value { return isNot((item) => binary('in', item, list)); }
  / "none of " list:Collection { return isNot((item) => binary('in', item, list)); }
  / "between " low:Sum "and " high:Sum Inclusive {
      return is((item) => binary('and', binary('>=', item, low), binary('<=', item, high)));
    }
  / operator:Comparison objects:Objects { return compared(operator, objects); }
  / Presence { return is((operand) => node('given', { operand })); }
  / ("missing " / "absent " / "omitted " / "undefined ") { return isNot((operand) => node('given', { operand })); }
  / "failure " { return is((operand) => node('failed', { operand })); }
  / "empty " { return is((list) => binary('==', sizeOf(list), literal(0))); }
  / "non-empty " { return isNot((list) => binary('==', sizeOf(list), literal(0))); }
  / ("unique " / "distinct ") { return is((list) => apply('distinct', list), { collective: true }); }
  / Article "scalar " { return is((operand) => binary('==', propertyOf(operand, 'rank'), literal(0))); }
  / Article? term:RangeTerm { return is((value) => node('instance', { term, value })); }
  / Article? term:Algorithm ("to " / "with ") other:Sum { return is((value) => node('call', { term, args: [value, other] })); }
  / Article ListType !"« " { return is((value) => apply('isList', value)); }
  / Article NumberType { return is((operand) => node('numeric', { operand })); }
  / Divisibility
  / operator:Polarity { return is((value) => binary(operator, value, literal(0))); }
  / "even " { return is((value) => divides(literal(2), value)); }
  / "odd " { return isNot((value) => divides(literal(2), value)); }
  / "either "? objects:Objects { return compared('==', objects); }

Within = "one of " / "any of " / ("contained " / "included " / "listed ")? "in " / "within " / "among " / Article Item ("of " / "in ")
Collection = items:ListedObjects { return items.length === 1 && items[0].kind !== 'literal' ? items[0] : node('list', { items }); }
Presence = "given " / "passed " / "present " / "provided " / "specified " / "supplied " / "defined "
Polarity
  = "positive " { return '>'; }
  / "negative " { return '<'; }
  / "non-negative " { return '>='; }
  / ("non-zero " / "nonzero ") { return '!='; }
Divisibility
  = Article? Exactly? ("divisible into " / ("divisor " / "factor ") "of ") whole:Sum { return is((part) => divides(part, whole)); }
  / Article? Exactly? ("divisible by " / "multiple of ") part:Sum { return is((whole) => divides(part, whole)); }
Exactly = "exactly " / "evenly " / "exact " / "integer "
RangeTerm = "<range> " { return tokenAt(offset()).target; } / "<dimension> " { return dimensionTerm; }

Allowed
  = "the "? owner:(Output "'s "? { return 'output'; } / "it " "'s " { return null; } / @Postfix "'s ")? column:Column
    other:(("of " / "for ") "the "? @(Output { return 'output'; } / Postfix))? link:Citation? {
      return is((value) => node('allowed', { column, value, owner: owner ?? other ?? undefined, link: link ?? undefined }));
    }
Output = "<output> " / "output "
Column = "<allowed-types> " { return 'types'; } / "<allowed-ranks> " { return 'ranks'; }
Citation = "( " @Source ") " / ", "? @Source
Source = ("according to " / "as "? ("given " / "listed " / "specified " / "defined ")? ("in " / "per ") / "see ")? "the "? @Link
Link = "<link> " { return tokenAt(offset()); }

VerbPhrase
  = "exist" "s"? " " { return is((operand) => node('given', { operand })); }
  / Contains "no " Duplicates { return is((list) => apply('distinct', list), { collective: true }); }
  / Contains ("any " / Article)? Duplicates { return isNot((list) => apply('distinct', list), { collective: true }); }
  / ("has " / "have ") Article? name:Property ("of " / "equal to ")? value:Sum { return is((owner) => binary('==', propertyOf(owner, name), value)); }
  / Contains ("any " / Article) Item ("that " / "which ")? predicate:(Predicate / Complement) {
      return is((list) => clause({ quantifier: 'any', list }, predicate, here()), { collective: true });
    }
  / Contains ("any " / Article)? item:Sum { return is((list) => binary('in', item, list), { collective: true }); }
  / ("equal" "s"? " " / "match" "es"? " ") @(Allowed / objects:Objects { return compared('==', objects); })
  / ("mismatch" "es"? " " / "differ" "s"? " from ") objects:Objects { return compared('!=', objects); }
  / "exceed" "s"? " " objects:Objects { return compared('>', objects); }
  / Exactly? "divide" "s"? " " whole:Sum Exactly? { return is((part) => divides(part, whole)); }
  / (Returns "failure " / "fail" ("s" / "ed")? " ") { return is((operand) => node('failed', { operand })); }
  / Returns value:Sum { return is((result) => binary('==', result, value)); }
Contains = ("contain" / "include") "s"? " " / "has " / "have "
Duplicates = "duplicates " / ("duplicate " / "duplicated " / "repeated ") Item?
Returns = "return" ("s" / "ed")? " " / "result" "s"? " in "

Comparison
  = Sign
  / "strictly "? order:Order "than "? "or equal " "to "? { return `${order}=`; }
  / "strictly "? @Order "than "
  / "equal to or " order:Order "than " { return `${order}=`; }
  / "no " order:Order "than " { return order === '>' ? '<=' : '>='; }
  / "at least " { return '>='; }
  / "at most " { return '<='; }
  / "above " { return '>'; }
  / "below " { return '<'; }
  / ("equal " "to "? / "the same as " / "identical to " / "exactly " !"divisible ") { return '=='; }
  / ("anything "? "other than " / "different " ("from " / "than " / "to ") / "unequal to ") { return '!='; }
Order = ("greater " / "larger " / "bigger " / "more " / "higher ") { return '>'; } / ("less " / "smaller " / "fewer " / "lower ") { return '<'; }
Sign = @$("<=" / ">=" / "!=" / "<" / ">") " " / "= " { return '=='; }

// A further object must not be the start of the next clause, or the other branch of a choice.
Objects
  = first:Sum rest:((", " @FurtherObject)* ", "? "or " FurtherObject)? { return rest ? [first, ...rest[0], rest[3]] : [first]; }
ListedObjects = first:Sum rest:(Separator @FurtherObject)* { return [first, ...rest]; }
FurtherObject = @Sum !(Verb / Sign / Otherwise / "if " / "'s " / ("or " / "and ") Sum Verb)
Separator = ", " ("and " / "or ")? / "and " / "or "

// Values

Value
  = Article "new " ListType ", " @Value
  / "either "? "equal to "? ifTrue:Sum choice:(", "? "if " @Condition @Alternative)? {
      return choice ? node('conditional', { test: choice[0], ifTrue, ifFalse: choice[1] }) : ifTrue;
    }
Alternative
  = ([,;] " ")? ("or " / "and ")? Otherwise ", "? @Value
  / ([,;] " ")? ("or " / "and ")? value:Value last:(Otherwise / "if not ")? &{ return last || value.kind === 'conditional'; } { return value; }

Sum = first:Product rest:(Additive Product)* { return rest.reduce((left, [operator, right]) => binary(operator, left, right), first); }
Additive = ("+ " / "plus ") { return '+'; } / ("- " / "minus ") { return '-'; }
Product
  = first:Operand rest:(Multiplicative Operand)* rounding:(", "? @Rounding)? {
      const value = rest.reduce((left, [operator, right]) => binary(operator, left, right), first);
      return rounding ? apply(rounding, value) : value;
    }
Multiplicative
  = ("* " / "times " / "multiplied by ") { return '*'; }
  / ("/ " / "divided by ") { return '/'; }
  / ("% " / "modulo " / "mod ") { return '%'; }
Rounding = "rounded down " { return 'floor'; } / "rounded up " { return 'ceil'; }

Operand
  = &{ return spend(); } @(
      Postfix
    / "- " operand:Operand { return operand.value === Infinity ? literal(-Infinity) : binary('-', literal(0), operand); }
    / "+ " @Operand
    / "the result of " ("running " / "performing " / "calling " / "invoking ")? @(Call / Sum)
    / Call
    / "the " @NounPhrase
    / Article @NewThing
    / NounPhrase
  )

NounPhrase
  = name:Property "of " of:Operand { return node('property', { of, name }); }
  / "number of dimensions " ("of " / "in ") of:Operand { return node('property', { of, name: 'rank' }); }
  / "number of " of:ItemsOf { return node('property', { of, name: 'size' }); }
  / "value of " @Operand
  / Range
  / Aggregate
  / name:Rounder "of " value:Product { return apply(name, value); }
  / ("reversed " (ListType "of "?)? / "reverse of ") list:Operand { return apply('reverse', list); }
  / "all "? "indices " ("for " / "of ") list:Operand { return apply('range', literal(0), sizeOf(list)); }
  / "concatenation of " lists:Operands { return apply('concat', ...lists); }
  / "first " Item ("of " / "in ") of:Operand { return node('index', { of, index: literal(0) }); }
  / "last " Item ("of " / "in ") of:Operand { return node('index', { of, index: binary('-', sizeOf(of), literal(1)) }); }
  / "first " count:Primary Item ("of " / "in ") list:Operand { return apply('take', list, count); }
  / Item "at the same " ("index " / "position " / "dimension ") ("( " Word ") ")? ("for " / "in " / "of ") of:Operand { return node('counterpart', { of }); }
  / "corresponding " Item ("in " / "of ") of:Operand { return node('counterpart', { of }); }
  / Item "at " Position? index:Sum ("in " / "of ") of:Operand { return node('index', { of, index }); }
  / term:Algorithm "of " of:Operand { return node('call', { term, args: [of] }); }
  / Epithet* @Postfix
  / NewThing
// Words before a value that only say what it is.
Epithet = "list " / "<shape> " / "<type> " / "string " / "value " / Word? "types " &"« "

NewThing
  = "new "? ("clone " / "copy ") "of " list:Operand cut:Removal? { return cut ? cut(list) : list; }
  / "new "? ListType @(&"« " @Primary / ("containing " / "consisting of ") items:Sum|1.., Separator| { return node('list', { items }); })
  / ("new " ", "? "empty "? / "empty ") ListType ("for a scalar ")? { return node('list', { items: [] }); }
  / "new " what:("<operand> " { return 'operand'; } / "<descriptor> " { return 'descriptor'; }) realm:("in " @Postfix)? {
      return node('fresh', { what, mentions: realm ? [realm] : [] });
    }
  / "new "? "<node> " name:("for " "the "? @(String / Variable) "operation "?)? mentions:Mentions {
      return node('node', { name: name ?? undefined, mentions });
    }
Removal = "with " @(Cut / (!"( " Word)|1..4| "( " @Cut ") ") "removed " / "without " @Cut

Aggregate
  = name:Fold "of " list:ItemsOf { return apply(name, list); }
  / operator:("sum " { return '+'; } / "product " { return '*'; }) "of " values:Operands { return chain(operator, values); }
  / name:Extreme "of " values:Operands { return apply(name, ...values); }
  / name:Fold (Item ("of " / "in ") / "of ") list:Operand { return apply(name, list); }
Fold = "sum " { return 'sum'; } / "product " { return 'product'; } / Extreme
Extreme
  = ("maximum " / "max " / "larger " / "largest " / "greater " / "greatest ") { return 'max'; }
  / ("minimum " / "min " / "smaller " / "smallest " / "lesser " / "least ") { return 'min'; }
Rounder = "floor " { return 'floor'; } / ("ceiling " / "ceil ") { return 'ceil'; }
Operands = first:Sum middle:(", " @Sum)* ", "? "and " last:Sum { return [first, ...middle, last]; }

Range
  = "range " @Interval
  / "exclusive range " "from "? from:Sum "to " to:Sum Exclusive? { return apply('range', from, to); }
  / "inclusive range " "from "? from:Sum "to " to:Sum Inclusive? { return apply('range', from, binary('+', to, literal(1))); }
Interval
  = ("from " / "of ")? from:Sum "to " to:Sum inclusive:(Exclusive { return false; } / Inclusive { return true; }) {
      return apply('range', from, inclusive ? binary('+', to, literal(1)) : to);
    }
Exclusive = ", "? "exclusive " / "( exclusive ) "
Inclusive = ", "? "inclusive " / "( inclusive ) "

Call
  = "the "? term:Algorithm ("steps " / "algorithm ")? args:Arguments { return node('call', { term, args }); }
Arguments
  = ", "? ("given " / "with " / "on ") @Argument|1.., ", "? "and " / ", " / &Variable|
  / "( " @Value|.., ", "| ") "
  / !"of " first:Argument second:(("to " / "and " / "with " / "against ") @Argument)? { return second ? [first, second] : [first]; }
Argument = @Member !"be "
Algorithm = "<algorithm> " { return tokenAt(offset()).target; }

Postfix = first:Primary suffixes:Suffix* { return suffixes.reduce((of, [kind, fields, span]) => (kind === 'call' ? { kind, ...fields, args: [of], span } : kind ? extend(of, kind, fields, span) : of), first); }
Suffix
  = ("'s " / ". ") name:Property { return ['property', { name }, here()]; }
  / ("'s " / ". ") member:DictionaryMember { return ['field', member, here()]; }
  / "[ " member:(DictionaryMember / key:String { return { name: key.value, dictionary: key.enumeration }; }) "] " { return ['field', member, here()]; }
  / "[ " index:Value "] " { return ['index', { index }, here()]; }
  / "'s " term:Algorithm { return ['call', { term }, here()]; }
  // A possessive that was left out, or one too many.
  / name:Property !"of " { return ['property', { name }, here()]; }
  / "'s " &("is " / "are " / ", " / "then ") { return []; }
DictionaryMember = "<member> " { const { text, target } = tokenAt(offset()); return { name: text, dictionary: target }; }

Property
  = "<shape> " { return 'shape'; }
  / "<rank> " { return 'rank'; }
  / ("<type> " / "type ") { return 'type'; }
  / ("size " / "length ") { return 'size'; }
  / "<count> " { return 'count'; }
  / "<descriptor> " { return 'descriptor'; }
  / "<wire> " { return 'wire'; }
  / "<built> " { return 'built'; }
  / ("maximum " / "max " / "largest ") "representable "? "value " !"in " { return 'largest'; }

Primary
  = Variable
  / Literal
  / "« " items:Value|.., ", "| "» " { return node('list', { items }); }
  / "( " @Value ") "
  / kind:$("it" / "that" / "this" / "failure") " " { return node(kind); }
  / ("the result " !"of " / "the previous step ") { return node('that'); }
  / name:(Rounder / Extreme) "( " args:Value|1.., ", "| ") " &{ return args.length === 1 || name === 'max' || name === 'min'; } { return apply(name, ...args); }
  / "⌊ " value:Sum "⌋ " { return apply('floor', value); }
  / "⌈ " value:Sum "⌉ " { return apply('ceil', value); }

Variable = "<variable> " { return node('variable', { name: tokenAt(offset()).text }); }
String = "<string> " { const { text, target } = tokenAt(offset()); return node('literal', { value: text, enumeration: target }); }
Literal
  = String
  / "<number> " value:("" { return numberOf(tokenAt(offset() - 1).text); }) &{ return value !== undefined; } { return literal(value); }
  / value:Boolean { return literal(value); }
  / word:$("zero" / "one" / "two" / "three" / "four") ("s" / "es")? " " !"of " { return literal(['zero', 'one', 'two', 'three', 'four'].indexOf(word)); }
  / "positive "? "infinity " { return literal(Infinity); }
  / "negative infinity " { return literal(-Infinity); }
Boolean = "true " { return true; } / "false " { return false; }

TypeName = (NumberType / ListType / "<operand> " / "boolean " / "string ") &Variable
ListType = ("list " / "sequence " / "array ") ("< " (!"> " Word)+ "> " / "of " (NumberType / "<operand> "))?
NumberType = "unsigned "? ("long " "long "? / ("integer" / "number") "s"? " " / "double " / "float ")
Article = "a " / "an "
Word = $([^ ]+ " ")
