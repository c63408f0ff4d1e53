// part of: english.peggy
// A condition is clauses joined by "and" and "or". A clause is a subject and a predicate: see clauses.ts.

Condition
  = first:Clause joints:Joint* &{ return joints.length === 0 || joints.at(-1).conjunction; } {
      return conjoin(first, joints, inCell);
    }
Joint
  = comma:", "? conjunction:("and " / "or " / "but ") "if "? clause:Clause {
      return { comma: comma !== null, conjunction: conjunction === 'or ' ? 'or' : 'and', clause };
    }
  / InStep ", " clause:Clause &(", " / "and " / "or ") { return { comma: true, clause }; }

Clause
  = Validation
  / InCell subject:Sum "is " value:Boolean !(Additive / Multiplicative) { return value ? subject : not(subject); }
  / subject:Subject predicate:Predicates &{ return !predicate.relation || subject.members?.length > 1; } {
      return clause(subject, predicate, here());
    }
  / "neither " first:Condition rest:(", "? "nor " @Condition)+ { return node('not', { operand: chain('or', [first, ...rest]) }); }
  / ("either " / "both ") @Clause
  / ("not " / "it is not the case that ") operand:Clause { return node('not', { operand }); }
  / InStep "( " @Condition ") "
  / Presence !(Variable / "this ") { return node('given', { operand: node('it') }); }
  / InCell @Sum

Subject
  = InCell value:Sum { return { members: [value] }; }
  / InStep @StepSubject
StepSubject
  = "the "? name:Property "of " subject:Group &{ return subject.members; } {
      return { ...subject, members: subject.members.map((member) => propertyOf(member, name)) };
    }
  / "the "? name:TensorProperty "of " owners:Postfix|2.., Separator| &Verb
    &{ return owners.every(({ kind }) => kind === 'variable' || kind === 'field'); } {
      const quantifier = / or /.test(text()) ? 'any' : undefined;
      return { quantifier, members: owners.map((owner) => propertyOf(owner, name)) };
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
  / quantifier:Quantifier "of "? members:Member|2.., Separator / ", "? "nor "| &(Verb / Comparison) {
      return { quantifier, members };
    }
  / quantifier:Quantifier "of " list:Member { return { quantifier, list }; }
Quantifier
  = ("any " "one "? / "either " / "some " / "at least one " / "one or more " / "one " &"of " / Article &Item) {
      return 'any';
    }
  / ("all " / "each " / "every " / "both ") { return 'all'; }
  / ("none " / "no " / "neither ") { return 'none'; }
Member = value:Sum ifPresent:IfPresent? { return ifPresent ? { ...value, ifPresent: true } : value; }
IfPresent = "( " Proviso ") " / ", " Proviso (", " &Verb / &", ")
Proviso = "if " ("it " ("exists " / "is " Presence) / Presence)

ItemsOf
  = ("all " "of "?)? ("the " !"value of ")? noun:Item ("in " / "of ") list:Operand { return itemsIn(list, noun); }
  / ("all " "of "?)? list:Postfix "'s " noun:Item { return itemsIn(list, noun); }
Item = $(("item" / "element" / "value" / "dimension") "s"? " " / "entry " / "entries ")

Verb
  = "is " / "are " / "'s not " / "does " / "do " / "has " / "have " / "<can-build> " / "<cannot-build> "
  / ("exist" / "contain" / "include" / "equal" / "differ" / "exceed" / "divide" / "return" / "result" / "fail") "s"? " "
  / "mis"? "match" "es"? " "

// "is less than 0 or greater than 9", "exists and is not empty".
Predicates
  = first:Predicate
    second:(InStep ", "? @$("and" / "or") " " @(Predicate / &{ return !first.negated; } &Comparison @Complement))?
    joint:("" { return second ? both(second[0], first, second[1]) : first; }) &{ return joint; } { return joint; }

Predicate
  = ("is " / "are " / "'s " &"not ") negated:"not "? jointly:("both " / "all ")? complement:Complement {
      return { ...signed(complement, negated), jointly: jointly !== null };
    }
  / negated:(("does " / "do ") "not ")? action:VerbPhrase { return signed(action, negated); }
  / operator:Sign objects:Objects { return compared(operator, objects); }
  / BuilderPredicate

Complement
  = (Within / "equal to " / Article)? @Allowed
  / "in the range [ " low:Sum ", " high:Sum operator:(") " { return '<'; } / "] " { return '<='; }) {
      return is((item) => binary('and', binary('>=', item, low), binary(operator, item, high)));
    }
  / Article "valid "? "index " ("of " / "in " / "into " / "for ") list:Sum {
      return is((item) => binary('in', item, indicesOf(list)));
    }
  / "neither " objects:Sum|2.., ", "? "nor "| { return compared('!=', objects); }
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
  / Article? rank:Literal "- d " ("tensor " / "<operand> ")? {
      return is((operand) => equal(propertyOf(operand, 'rank'), rank));
    }
  / ("equal " / "the same " / "identical ") { return mutual(equal); }
  / ("different " / "unequal ") { return mutual(equal, true); }
  / Article? term:RangeTerm { return is((value) => node('instance', { term, value })); }
  / Article? term:Algorithm other:(("to " / "with " / "than " / "from ") @Sum)? {
      const relation = (...args) => node('call', { term, args });
      return other ? is((value) => relation(value, other)) : mutual(relation);
    }
  / Article ListType !"« " { return is((value) => apply('isList', value)); }
  / Article NumberType { return is((operand) => node('numeric', { operand })); }
  / Divisibility
  / operator:Polarity { return is((value) => binary(operator, value, literal(0))); }
  / "even " { return is((value) => divides(literal(2), value)); }
  / "odd " { return isNot((value) => divides(literal(2), value)); }
  / "either "? objects:Objects order:("or " @Order !"than " !"or ")? {
      return compared(order ? `${order}=` : '==', objects);
    }

Within
  = "one of " / "any of " / ("contained " / "included " / "listed ")? "in " / "within " / "among " / Article Item
    ("of " / "in ")
Collection
  = items:ListedObjects {
      return items.length === 1 && (inCell || items[0].kind !== 'literal') ? items[0] : node('list', { items });
    }
Presence = "given " / "passed " / "present " / "provided " / "specified " / "supplied " / "defined "
Polarity
  = "positive " { return '>'; }
  / "negative " { return '<'; }
  / "non-negative " { return '>='; }
  / ("non-zero " / "nonzero ") { return '!='; }
Divisibility
  = Article? Exactly? ("divisible into " / ("divisor " / "factor ") "of ") whole:Sum {
      return is((part) => divides(part, whole));
    }
  / Article? Exactly? ("divisible by " / "multiple of ") part:Sum { return is((whole) => divides(part, whole)); }
Exactly = "exactly " / "evenly " / "exact " / "integer "
RangeTerm = "<range> " { return tokenAt(offset()).target; } / "<dimension> " { return dimensionTerm; }

Allowed
  = "the "? owner:(Output "'s "? { return 'output'; } / "it " "'s " { return null; } / @Postfix "'s ")? column:Column
    other:(("of " / "for ") "the "? @(Output { return 'output'; } / Postfix))? link:Citation? {
      const cell = { column, owner: owner ?? other ?? undefined, link: link ?? undefined };
      return is((value) => node('allowed', { ...cell, value }));
    }
Output = "<output> " / "output "
Column = "<allowed-types> " { return 'types'; } / "<allowed-ranks> " { return 'ranks'; }
Citation = "( " @Source ") " / ", "? @Source
Source
  = ("according to " / "as "? ("given " / "listed " / "specified " / "defined ")? ("in " / "per ") / "see ")? "the "?
    @Link
Link = "<link> " { return tokenAt(offset()); }

VerbPhrase
  = "exist" "s"? " " { return is((operand) => node('given', { operand })); }
  / Contains member:DictionaryMember {
      return is((of) => node('given', { operand: node('field', { of, ...member }) }));
    }
  / ("has " / "have ") "the same " name:Property other:("as " @Sum)? {
      return other ? is((owner) => alike(name)(owner, other)) : mutual(alike(name));
    }
  / ("has " / "have ") "different " name:Property { return mutual(alike(name), true); }
  / Contains operator:Comparison? count:Sum noun:Item !("of " / "in ") {
      return is((list) => binary(operator ?? '==', sizeOf(itemsIn(list, noun)), count), { collective: true });
    }
  / Contains "no " Duplicates { return is((list) => apply('distinct', list), { collective: true }); }
  / Contains ("any " / Article)? Duplicates { return isNot((list) => apply('distinct', list), { collective: true }); }
  / ("has " / "have ") Article? name:Property ("of " / "equal to ")? value:Sum {
      return is((owner) => binary('==', propertyOf(owner, name), value));
    }
  / Contains ("any " / Article) Item ("that " / "which ")? predicate:(Predicate / Complement) {
      return is((list) => clause({ quantifier: 'any', list }, predicate, here()), { collective: true });
    }
  / Contains ("any " / Article)? item:Sum { return is((list) => binary('in', item, list), { collective: true }); }
  / ("equal" "s"? " " / "match" "es"? " ") @(Allowed / objects:Objects { return compared('==', objects); })
  / ("mismatch" "es"? " " / "differ" "s"? " from ") objects:Objects { return compared('!=', objects); }
  / "differ " { return mutual(equal, true); }
  / "match " { return mutual(equal); }
  / "exceed" "s"? " " objects:Objects { return compared('>', objects); }
  / "broadcast" "s"? " " blockwise:"blockwise "? "to " to:Sum {
      return is((from) => apply(blockwise ? 'blockBroadcastsTo' : 'broadcastsTo', from, to));
    }
  / Exactly? "divide" "s"? " " whole:Sum Exactly? { return is((part) => divides(part, whole)); }
  / (Returns "failure " / "fail" ("s" / "ed")? " ") { return is((operand) => node('failed', { operand })); }
  / Returns value:Sum { return is((result) => binary('==', result, value)); }
Contains = ("contain" / "include") "s"? " " / "has " / "have "
Duplicates
  = "duplicates "
  / ("duplicate " / "duplicated " / "repeated ") Item?
  / "the same "? Item ("more than once " / "twice ")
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
Order
  = ("greater " / "larger " / "bigger " / "more " / "higher ") { return '>'; } /
    ("less " / "smaller " / "fewer " / "lower ") {
      return '<';
    }
Sign = @$("<=" / ">=" / "!=" / "<" / ">") " " / "= " { return '=='; }

// A further object must not be the start of the next clause, or the other branch of a choice.
Objects
  = first:Sum rest:((", " @FurtherObject)* ", "? "or " FurtherObject)? {
      return rest ? [first, ...rest[0], rest[3]] : [first];
    }
ListedObjects = first:Sum rest:(Separator @FurtherObject)* { return [first, ...rest]; }
FurtherObject = InStep @Sum !(Verb / Sign / Otherwise / "if " / "'s " / ("or " / "and ") Sum Verb)
Separator = ", " ("and " / "or ")? / "and " / "or "
