// part of: english.peggy
// Predicates: the part of a clause that follows its subject, such as "is less than 0".

// One or more predicates of the same subject: "is less than 0 or greater than 9", "exists and is not empty".
Predicates
  = first:Predicate rest:(InStep ", "? @$("and" / "or") " "
    @(Predicate / &{ return first.copular; } (&"not " / !{ return first.negated; }) @Elided))*
    joint:("" { return rest.length ? several(rest[0][0], [first, ...rest.map(([, next]) => next)]) : first; })
    &{ return joint && rest.every(([conjunction]) => conjunction === rest[0][0]); } { return joint; }
// A further predicate that omits "is". After "is not A", a bare "or B" is refused, since "not" might apply to B too.
Elided
  = negated:"not "? complement:(Description / (&Comparison / &{ return negated; } &Literal) @Complement !Verb) {
      return signed(complement, negated);
    }

Predicate
  = StatePredicate
  / "is " negated:"not "? "both " first:Complement "and " second:Complement !Verb
    joint:("" { return several('and', [first, second]); }) &{ return joint; } { return signed(joint, negated); }
  / (Be / "'s " &"not ") each:(Jointly &"not ")? negated:"not "? jointly:Jointly? "also "? complement:Complement {
      const doubt = negated && complement.choice ? 'deniedChoice' : complement.doubt;
      return { ...signed(complement, negated), doubt, copular: true, jointly: each ? false : jointly ?? undefined };
    }
  / "also "? each:Jointly? negated:(("does " / "do ") "not ")? jointly:Jointly? action:VerbPhrase {
      const doubt = negated && action.choice ? 'deniedChoice' : action.doubt;
      return { ...signed(action, negated), doubt, jointly: each ? false : jointly ?? undefined };
    }
  / "can " negated:"not "? "be " part:((Exactly "divided " / "divided " Exactly) "by " @Sum / "divided by " @Sum
    Exactly) { return signed(is((multiple) => divides(part, multiple)), negated); }
  / "can " negated:"not "? "be " term:Algorithm other:(("to " / "with " / "against ") @Sum)? {
      const relation = (...args) => succeeds(node('call', { term, args }));
      return signed(other ? is((value) => relation(value, other)) : mutual(relation), negated);
    }
  / operator:Sign objects:Objects { return compared(operator, objects); }
  / BuilderPredicate
Jointly = ("both " / "all " / "each ") !"of " { return true; }

Complement
  = SupportComplement
  / Description
  / "neither " complements:Complement|2.., ", "? "nor "|
    either:("" { return several('or', complements); }) &{ return either; } { return signed(either, true); }
  / Matching aspect:Aspect other:(("as " / "to ") @Sum)? { return sameIn([aspect], other); }
  / operator:("longer " { return '>'; } / "shorter " { return '<'; }) "than " other:Sum {
      return ofList((list) => binary(operator, sizeOf(list), depending(other, ['list'], sizeOf(other), other)));
    }
  / operator:Comparison "both " objects:Operands { return compared(operator, objects, 'and'); }
  / operator:(Comparison / "set to " { return '=='; }) either:"either "? objects:Objects {
      const comparison = compared(operator, objects);
      return either ? { ...comparison, choice: false } : comparison;
    }
  / "set " { return is((value) => depending(value, ['bool'], value, given(value))); }
  / ("equal " / "the same " / "identical ") { return mutual(equal); }
  / ("different " / "unequal ") { return mutual(equal, true); }
  / "either "? objects:Objects order:("or " @WeakOrder !"than " !"or ")? { return compared(order ?? '==', objects); }
Matching = "of "? "the same " / "of equal " / "equal in "

Description
  = (Within / "equal to " / Article)? @Allowed
  / Location
  / Presence { return is(given); }
  / ("missing " / "absent " / "omitted " / "undefined " / "null ") { return isNot(given); }
  / "failure " { return is((operand) => node('failed', { operand })); }
  / ListQuality
  / Article "scalar " Tensor? { return having('rank', '==', literal(0)); }
  / Article rank:Dimensional &{ return rank.value === 1; } Tensor "of " Size size:Sum {
      return having('shape', '==', listOf(size));
    }
  / Article? operator:Comparison? rank:Dimensional Tensor? { return having('rank', operator ?? '==', rank); }
  / "of " @Measure
  / Article? term:RangeTerm { return is((value) => node('instance', { term, value }), { nominal: true }); }
  / Article? term:Algorithm preposition:$("to" / "with" / "than" / "from") " " other:Sum {
      return is((value) => node('call', { term, args: [value, other], preposition }));
    }
  / Article? term:Algorithm { return mutual((...args) => node('call', { term, args })); }
  / ("one of the " / Article)? list:TypeClass { return { ...isIn(list), nominal: true }; }
  / Article ListType !("« " / "of " / "containing " / "with ") { return is((value) => apply('isList', value)); }
  / Divisibility
  / Article quality:NumberQuality multiple:Divisibility { return several('and', [quality, multiple]); }
  / Article? qualities:NumberQuality|0..2, ", "?| type:$NumberType !Operand {
      const numeric = is((operand) => node('numeric', { operand, type: type.trim() }));
      return { ...several('and', [numeric, ...qualities]), nominal: true };
    }
  / NumberQuality
Tensor = "tensor " / "<operand> "
// A property with its value, as in "has rank 2" or "has a size greater than 1". The size of a number, such as a
// dimension, is that number.
Measure
  = Determiner? name:Property ("of " / "that is " / "is ")? complement:Complement &{ return complement.test; } {
      const measured = (owner) =>
        (name === 'size' ? depending(owner, ['number'], owner, sizeOf(owner)) : propertyOf(owner, name));
      return is((owner) => holds(complement, measured(owner)), { choice: complement.choice });
    }

Location
  = Inside ("the " ("range " / "interval "))? ends:Brackets { return is((item) => between(item, ...ends)); }
  / Article "valid "? "index " ("of " / "in " / "into " / "for ") list:Sum { return isIndexOf(list); }
  / negated:("out of " { return true; } / Inside { return false; }) ("range " / "bounds ") ("for " / "of ")
    list:Sum !"to " &{ return list.kind !== 'literal'; } { return signed(isIndexOf(list), negated); }
  / Article "dimension " "of " list:Postfix &ClauseEnd {
      const unclear = vague('A dimension of an operand may be an axis or a size. Name its rank or its shape.');
      return is((item) => depending(list, ['tensor'], unclear, binary('in', item, list)));
    }
  / Within "the "? list:(Interval / Collection) { return isIn(list); }
  / list:(("outside " "of "? / "out of ") @Sum / "none of " @Collection) { return signed(isIn(list), true); }
  / strictly:"strictly "? "between " low:Limit "and " high:Limit stated:Inclusion? &{ return !strictly || !stated; } {
      const both = strictly ? false : stated;
      const [from, to] = [low.included ?? both, high.included ?? both];
      const test = (item) => between(item, low.value, from ?? true, high.value, to ?? true);
      return is(test, { doubt: from === null || to === null ? 'ends' : undefined });
    }
Inside = "in " / "within "
Limit = value:Sum included:("( " @Included ") ")? { return { value, included }; }

ListQuality
  = "empty " { return ofList(isEmpty); }
  / ("non-empty " / "nonempty ") { return signed(ofList(isEmpty), true); }
  / "pairwise "? ("unique " / "distinct ") { return isDistinct; }
  / Article "permutation of " of:Sum { return ofList((list) => isPermutation(list, of)); }
  / "sorted "? "in "? strictly:"strictly "? order:Rising "order "? {
      return ofList((list) => isOrdered(list, strictly ? order : `${order}=`));
    }
NumberQuality
  = operator:Polarity !"infinity " { return is((value) => binary(operator, value, literal(0))); }
  / "even " { return is((value) => divides(literal(2), value)); }
  / "odd " { return isNot((value) => divides(literal(2), value)); }
  / "nan " { return is((value) => binary('!=', value, value)); }
  / "finite " { return is((value) => between(value, literal(-Infinity), false, literal(Infinity), false)); }
  / "infinite " { return compared('==', [literal(Infinity), literal(-Infinity)]); }
Dimensional
  = @(Literal / Variable) "- " ("d " / "dimensional ")
  / digits:$[0-9]+ "d " { return literal(Number(digits)); }
  / count:NumberWord "-dimensional " { return literal(count); }
TypeClass
  = (FloatingPoint / "float ") TypeNoun { return node('dataTypes', { names: /float/ }); }
  / sign:("signed " / "unsigned ")? ("integer " / "integral ") TypeNoun {
      return node('dataTypes', { names: { 'signed ': /^int/, 'unsigned ': /^uint/ }[sign] ?? /^u?int/ });
    }
TypeNoun = "<type> " / "type" "s"? " "

Within
  = "equal to "? ("one of " / "any of ")
  / "already "? ("contained " / "included " / "listed " / "present " / "found ")? "in "
  / "within " / "among " / Article Item Of
Collection
  = first:Sum rest:(Separator !("that " / "those ") @FurtherObject)* {
      return rest.length === 0 && (inCell() || first.kind !== 'literal') ? first : newList([first, ...rest]);
    }
Presence = "given " / "passed " / "present " / "provided " / "specified " / "supplied " / "defined "
Polarity
  = "strictly "? "positive " { return '>'; }
  / "strictly "? "negative " { return '<'; }
  / "non-positive " { return '<='; }
  / ("non-negative " / "nonnegative ") { return '>='; }
  / ("non-zero " / "nonzero ") { return '!='; }
Divisibility
  = Article? Exactly? ("divisible into " / ("divisor " / "factor ") "of ") multiple:Sum { return isFactorOf(multiple); }
  / Article? Exactly? ("divisible by " / "multiple of ") part:Sum { return is((multiple) => divides(part, multiple)); }
Exactly = "exactly " / "wholly " / "evenly " / "exact " / "integer "
RangeTerm = ("<range> " / "<dimension> ") { return token().target; }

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
    @("<link> " { return token(); })

VerbPhrase
  = "exist" "s"? " " !"in " { return is(given); }
  / Contains member:(DictionaryMember / "the key " @Key) { return is((of) => given(node('field', { of, ...member }))); }
  / Has ("the same " / "equal " / "matching ") aspects:Aspects other:("as " @Sum)? { return sameIn(aspects, other); }
  / aspect:(Has Article? "different " @Aspect / "differ" "s"? " in " Its? @(Aspect / OtherItems))
    other:(("from " / "than " / "to ") @Sum)? { return signed(sameIn([aspect], other), true); }
  / Has order:Order noun:Item "than " other:Sum {
      return ofList((list) => binary(order, sizeOf(itemsIn(list, noun)), sizeOf(itemsIn(other, noun))));
    }
  / Has @Measure
  / Contains contents:Content|1.., "or "| { return contents.length > 1 ? several('or', contents) : contents[0]; }
  / Contains ("any " "of "? / Article)? items:Objects &{ return !items.some(({ thatOf }) => thatOf); } {
      return ofList((list) => chain('or', items.map((item) => binary('in', item, itemsIn(list, '')))));
    }
  / ("equal 's " / "equal" "s"? " " / "match" "es"? " ") @(Allowed / others:Objects { return compared('==', others); })
  / ("mismatch" "es"? " " / "differ" "s"? " from ") objects:Objects {
      const either = compared('!=', objects, 'or');
      return either.choice ? { ...either, doubt: 'differsFromChoice' } : compared('!=', objects);
    }
  / "differ " { return mutual(equal, true); }
  / "match " { return mutual(equal); }
  / "exceed" "s"? " " @(PastLimit / objects:Objects { return compared('>', objects); })
  / ("appear" / "occur" / "exist" / "lie" / "fall") "s"? " " @Location
  / name:(("sum " / "add up ") { return 'sum'; } / "multiply " { return 'product'; }) "to " total:Sum {
      return ofList((list) => equal(apply(name, list), total));
    }
  / "broadcast" "s"? " " blockwise:"blockwise "? "to " to:Sum {
      return is((from) => apply(blockwise ? 'blockBroadcastsTo' : 'broadcastsTo', from, to));
    }
  / Exactly? "divide" "s"? " " multiple:Sum Exactly? { return isFactorOf(multiple); }
  / (Returns "failure " / "fail" ("s" / "ed")? " ") { return is((operand) => node('failed', { operand })); }
  / Returns value:Sum { return is((result) => binary('==', result, value)); }
Aspects = Aspect|1.., "and " "the same "?|
Contains = ("contain" / "include") "s"? " " / Has
OtherItems = ("any " / Article) noun:Item cut:Leaving { return (owner) => cut(itemsIn(owner, noun)); }
Has = "has " / "have "
// The object of "contains" or "has", such as "2 items" or "no duplicates".
Content
  = operator:Comparison? count:Sum noun:Item test:(&{ return operator; } @Restriction / !(Of / Restriction)) {
      const counted = (list) => (test ? filtered(itemsIn(list, noun), test) : itemsIn(list, noun));
      return ofList((list) => binary(operator ?? '==', sizeOf(counted(list)), count));
    }
  / "no " Duplicates { return isDistinct; }
  / ("any " / Article)? Duplicates { return hasDuplicates; }
  / quantifier:("only " { return 'all'; } / Existence) sort:ItemSort {
      return ofList((list) => ofItems(quantifier, list, sort.noun, sort.test));
    }
  / "no " noun:Item { return ofList((list) => isEmpty(itemsIn(list, noun))); }
// A kind of item: "items that are 0", "negative values", "valid dimensions", "zeros".
ItemSort
  = noun:Item test:Restriction { return { noun, test }; }
  / test:Quality noun:(Item / "numbers " / "number ") { return { noun, test }; }
  / term:RangeTerm { return { noun: '', test: (value) => node('instance', { term, value }) }; }
  / value:Plural { return { noun: '', test: (item) => equal(item, value) }; }
// Words that restrict a list's items, such as "that are not 1". It yields a function from an item to the test.
Restriction
  = predicate:(Relative @Predicates / "whose " ("value " / Size) @Predicates / ("with " / "having ") @Measure / Elided)
    &{ return predicate.test && !predicate.paired; } { return testOf(predicate); }
  / ("with " / "of ") "the "? "value " value:Sum { return (item) => equal(item, value); }
Duplicates
  = "duplicates "
  / ("duplicate " / "duplicated " / "repeated ") (Item / "axes " / "indices ")?
  / ("the same " / "any " / Article)? (Item / "axis ") MoreThanOnce
Returns = "return" ("s" / "ed")? " " / "result" "s"? " in "

Comparison
  = Sign
  / "strictly "? @WeakOrder "than "? "or equal " "to "?
  / "strictly "? @Order "than "
  / "equal to or " @WeakOrder "than "
  / "no " order:Order "than " { return order === '>' ? '<=' : '>='; }
  / "at least " { return '>='; }
  / "at most " { return '<='; }
  / "above " { return '>'; }
  / "below " { return '<'; }
  / ("equal " "to "? / "the same as " / "identical to " / "exactly " !"divisible ") { return '=='; }
  / ("anything "? "other than " / "different " ("from " / "than " / "to ") / "unequal to ") { return '!='; }
Order
  = ("greater " / "larger " / "bigger " / "more " / "higher ") { return '>'; }
  / ("less " / "smaller " / "fewer " / "lower ") { return '<'; }
WeakOrder = order:Order { return `${order}=`; }
Sign = @$("<=" / ">=" / "!=" / "<" / ">") " " / "= " { return '=='; }

// What a subject is compared with, such as "1, 2 or 3". FurtherObject keeps it from taking the start of the next
// clause, or an "otherwise" branch.
Objects
  = first:Object middle:(", " @FurtherObject)* ", "? "or " last:FurtherObject { return [first, ...middle, last]; }
  / Object|1|
Object
  = thatOf:(("that " / "those ") "of " @Operand / InStep @Variable "'s " &ClauseEnd
    !(Separator Variable "'s ")) { return { thatOf }; } / Sum
FurtherObject = InStep !Restriction @Object !(Verb / Sign / Otherwise / "if " / "'s " / ("or " / "and ") Sum Verb)
Separator = ", " ("and " / "or ")? / "and " / "or "
