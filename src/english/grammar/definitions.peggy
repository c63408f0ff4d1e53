// part of: english.peggy
// One-sentence definitions, which are parsed from the word after the defined term, and wordings about what an
// implementation supports.

// Parses the second part of "An operand's rank" … "is its shape's size", or of "The rank" … "of an operand |x| is the
// size of |x|'s shape".
PropertyDefinition = Owner? "is " "defined as "? value:Value End { return node('return', { value }); }
Owner = "of " Article ("<operand> " / "<descriptor> ") Variable?

// Parses the second part of "A builder can build" … "if its [[done]] is false".
StateDefinition = ("if " "and only if "? / "when ") @Relation
StatePredicate
  = negated:("is " @"not "?)? word:("<state> " / "<not-state> ") {
      const term = tokenAt(range().end - 1).target;
      return signed(is((of) => node('call', { term, args: [of] })), Boolean(negated) !== (word === '<not-state> '));
    }
  / "promise "? ("is " / "has ") negated:"not "? "been "? pending:Settlement {
      return signed(is((promise) => binary('==', promise, literal(!pending))), negated);
    }
Settlement = ("settled " / "resolved " / "fulfilled ") { return false; } / "pending " { return true; }

// Parses the second part of "A valid count" … "is a positive integer that is at most 8".
Bounds
  = "is " "either "? (Article / "any ") sign:Signed? ("integer " / "whole number ") (Relative "is ")?
    bounds:Bound|.., ", "? ("and " / "but ")? "is "?| other:(", "? "or " @OtherKind)? End {
      return { bounds: [sign ?? [], ...bounds].flat(), other: other ?? undefined };
    }
Signed = operator:Polarity { return { operator, value: literal(0) }; }
Bound
  = Inside "the "? "range " ("of " / "for ") Article? type:$IntegerType { return { type: type.trim() }; }
  / ("in " "the "? "range ")? ("from " / "of ")? @LowerBound "to " @UpperBound
  / "between " @LowerBound "and " @bound:UpperBound &{ return bound.operator === '<='; }
  / "of "? operator:Comparison value:Sum { return { operator, value }; }
LowerBound = value:Sum { return { operator: '>=', value }; }
UpperBound = value:Sum included:Inclusion { return { operator: included ? '<=' : '<', value }; }
// An alternative that is not a number, such as "a name" in "is a positive integer or a name".
OtherKind = Article (!(NumberType / Literal / Polarity) Word)+ { return here(); }

// A sentence such as "Implementations may impose a lower limit". It puts no constraint on a call.
Permission = ("an "? "implementation " / "implementations " / "user agents ") ("may " / "can " / "might ") Word+ End

// Predicates such as "is supported by the implementation". optable assumes that the implementation supports every call.
SupportComplement
  = word:("supported " / "unsupported ") "by " Implementation { return signed(is(supported), word !== 'supported '); }
  / "too " ("large " / "big " / "long " / "high " / "many " / "small ")
    (("to be supported by " / "for ") Implementation "to support "? / "to be supported ") { return isNot(supported); }
  / ("greater than " / "larger than " / "above " / "beyond ") @PastLimit
  / "within " ImplementationLimit { return is(supported); }
PastLimit = ImplementationLimit { return isNot(supported); }
SupportClause
  = Implementation negated:("supports " { return false; } / ("does " / "can ") "not support " { return true; })
    subject:Sum { return negated ? not(supported(subject)) : supported(subject); }
Implementation = "the " ("underlying " / "current ")? ("implementation " / "platform " / "user agent " / "device ")
ImplementationLimit
  = Determiner? ("implementation-defined " / "implementation-specific ") LimitNoun
  / Implementation "'s " LimitNoun
  / Determiner? LimitNoun (("supported " / "set " / "imposed " / "allowed ") "by " / "of ") Implementation
  / Determiner? LimitNoun "that "? Implementation ("supports " / "sets " / "imposes " / "allows ")
  / "what " Implementation "supports "
LimitNoun
  = (("maximum " / "largest " / "upper ") "supported "? (Property / "number of " Item)? / Property &"limit")
    ("limit" "s"? " " / "bound ")?
  / "limit" "s"? " "
