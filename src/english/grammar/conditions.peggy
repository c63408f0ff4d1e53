// part of: english.peggy
// A condition is clauses joined by "and" and "or". A clause is a subject and a predicate: see clauses.ts.

Condition
  = first:Clause joints:Joint* &{ return joints.length === 0 || joints.at(-1).conjunction; } {
      return clauses.conjoin(first, joints, inCell());
    }
Joint
  = comma:", "? conjunction:("and " / "or " / "but ") "if "? clause:(InStep @Ellipsis / Clause) {
      return { comma: comma !== null, conjunction: conjunction === 'or ' ? 'or' : 'and', clause };
    }
  / InStep ", " "if "? clause:Clause &(", " / "and " / "or ") { return { comma: true, clause }; }
Ellipsis
  = quantifier:Quantifier ("of it " / "one ")? &Verb predicate:Predicates {
      return ofSameSubject(quantifier, predicate, here());
    }
  / subject:Subject Be negated:"not "? "one " &ClauseEnd {
      return ofSamePredicate(subject, negated !== null, here(), compared('==', [literal(1)]));
    }
  / subject:Subject (Be / "does " / "do ") negated:"not "? &(", " / "then " / Stop) {
      return ofSamePredicate(subject, negated !== null, here());
    }
ClauseEnd = [,;:)] " " / "and " / "or " / "then " / End

Clause
  = Validation
  / SupportClause
  / InCell subject:Sum "is " value:Boolean !(Additive / Multiplicative) { return value ? subject : not(subject); }
  / "it is not " ("the case " / "true ") "that " joint:(&(Clause Joint) { return true; })? operand:Condition {
      return doubted(node('not', { operand }), joint && 'denial');
    }
  / InStep @Quantified
  / !Mismatched subject:Subject predicate:Predicates &{ return agrees(subject, predicate); } scope:(InStep @Scope)? {
      const test = clause(subject, predicate, here());
      if (!scope) return test;
      return doubted(quantified(...scope, test), predicate.negated && / for any /.test(text()) && 'deniedForAny');
    }
  / "neither " tests:Condition|2.., ", "? "nor "| { return node('not', { operand: chain('or', tests) }); }
  / !Mismatched @("either " @Clause !(", "? "and ") / "both " @Clause !(", "? "or "))
  / "not " operand:Clause { return node('not', { operand }); }
  / InStep "( " @Condition ") "
  / Presence !(Variable / "this ") { return given(node('it')); }
  / InStep "not " Presence { return not(given(node('it'))); }
  / InStep "dividing " multiple:Sum "by " part:Sum negated:"does not "? "leave" "s"? " " none:("no " / Article)
    "remainder " {
      const test = divides(part, multiple);
      return whole((none === 'no ') === !negated ? test : not(test));
    }
  / InStep flag:Postfix &{ return isName(flag); } &(", "? "then " / Stop / ", " Action) {
      return depending(flag, ['bool', 'unknown'], flag, vague('Nothing is said of this value.'));
    }
  / InCell @Sum
// Matches the ill-formed pairs "both a or b" and "either a and b", so that Clause can refuse them.
Mismatched
  = ("both " / "all of " / "each of ") Member|1.., ", "| ", "? "or "
  / ("either " / "neither ") Member|1.., ", "| ", "? "and "

Quantified
  = "there " (Be / "exists " / "exist ") quantifier:Existence @(
      binder:Binder ", "? SuchThat test:Condition { return quantified(quantifier, binder, test); }
    / Duplicates "in " list:Operand { return holds(quantifier === 'any' ? hasDuplicates : isDistinct, list); }
    / noun:Item Of list:Operand test:Restriction { return ofItems(quantifier, list, noun, test); })
  / scope:Scope ", " test:Condition { return quantified(...scope, test); }
  / list:Repeating { return clause({ list }, hasDuplicates, here()); }
  / low:Sum first:Sign middle:Sum second:Sign high:Sum &{ return first[0] === second[0]; } {
      return binary('and', binary(first, low, middle), binary(second, middle, high));
    }
Scope = ", "? "for " @Quantifier @Binder
// Says that a list has duplicates, as in "any two items of x are equal". It yields the list.
Repeating
  = ("any two " "of "? / "two " "or more "? / "any " "of "?) @ItemsOf ("are " Alike / Recurs)
  / ("any " / Article) Item ("appear" / "occur") "s " @("in " @Operand MoreThanOnce / MoreThanOnce "in " @Operand)
Existence = "no " { return 'none'; } / ("any " / "some " / "at least one " / Article)? { return 'any'; }
Alike = ("equal " / "the same " / "identical ") &ClauseEnd
Recurs = ("appear" / "occur") "s"? " " MoreThanOnce / Be ("repeated " / "duplicated ")
MoreThanOnce = "more than once " / "twice " / "multiple times "

Subject
  = InCell value:Sum { return { members: [value] }; }
  / InStep @StepSubject
StepSubject
  = "the "? aspect:Aspect Of subject:Group &{ return subject.members; } {
      return { ...subject, members: subject.members.map(aspect) };
    }
  / "the "? aspect:Aspect "of " owners:Postfix|2.., Separator| &Verb
    &{ return owners.every((owner) => isName(owner) || owner.kind === owners[0].kind); } {
      const [first, ...others] = owners;
      // In "the rank of x or n", "the rank of" also applies to n only if n's type has a rank.
      const shared = others.map((owner) => depending(owner, aspect.of, doubted(aspect(owner), aspect.doubt), owner));
      return { quantifier: anyIfOr(), members: [aspect(first), ...shared] };
    }
  / Group
  / list:ItemsOf &(Verb / Sign) { return { list }; }
  / owners:(@Variable "'s ")|2.., Separator| name:Property "'s "? {
      return { quantifier: anyIfOr(), members: owners.map((owner) => propertyOf(owner, name)) };
    }
  / first:Member middle:(", " @Member)* ", "? conjunction:("or " / "and ") last:Member {
      return { quantifier: conjunction === 'or ' ? 'any' : undefined, members: [first, ...middle, last] };
    }
  / members:Member|1| { return { members }; }

// A noun such as "rank" or "last dimension". It yields a function that selects that part of a value, whose `of` lists
// the types that have the part.
Aspect
  = name:Property {
      return aspectOf((owner) => propertyOf(owner, name), name === 'size' ? ['list'] : ['tensor', 'descriptor']);
    }
  / place:Ordinal noun:Item { return aspectOf((owner) => nth(itemsIn(owner, noun), place), ['list', 'tensor']); }
  / end:Extent noun:Item { return aspectOf((owner) => end(itemsIn(owner, noun)), ['list', 'tensor'], 'sharedNoun'); }

Group
  = ("exactly " / "only ") "one of " members:Member|2.., Separator| &Verb { return { quantifier: 'one', members }; }
  / quantifier:Quantifier subject:(
      Binder
    / ("axis " / "index ") "in " list:Operand { return { list: itemsIn(list, '') }; }
    / "of "? list:ItemsOf { return { list }; }
    / "of "? members:Member|2.., Separator / ", "? "nor "| &(Verb / Comparison) { return { members }; }
    / "of " list:Member { return { list: itemsIn(list, '') }; }) { return { quantifier, ...subject }; }
Quantifier
  = ("any " "one "? / "either " / "some " / "at least one " / "one or more " / "one " &"of " / Article &Item) {
      return 'any';
    }
  / ("all " / "each " / "every " / "both ") { return 'all'; }
  / ("none " / "no " / "neither ") { return 'none'; }
Member = value:Sum ifPresent:IfPresent? { return ifPresent ? { ...value, ifPresent: true } : value; }
IfPresent = "( " Proviso ") " / ", " Proviso (", " &Verb / &", ")
Proviso = "if " ("it " ("exists " / "is " Presence) / Presence)

Verb
  = "is " / "are " / "'s not " / "does " / "do " / "has " / "have " / "can " / "<can-build> " / "<cannot-build> "
  / "<state> " / "<not-state> " / "promise is "
  / ("exist" / "contain" / "include" / "equal" / "differ" / "exceed" / "divide" / "return" / "result" / "fail") "s"? " "
  / ("appear" / "occur" / "lie" / "fall") "s"? " "
  / ("sum " / "add up " / "multiply ") "to "
  / "mis"? "match" "es"? " "
  / ("both " / "all " / "each " / "also ") Verb
