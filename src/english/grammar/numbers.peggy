// part of: english.peggy
// Rounding and floating-point formats, as WebIDL's conversions word them. optable's numbers have no negative zero and
// no NaN.

RoundAction
  = "round " target:Operand "to the nearest integer " ", "? TiesToEven
    (", "? "and choosing + " Zero "rather than - " Zero)? {
      const half = binary('/', literal(1), literal(2));
      const up = apply('floor', binary('+', target, half));
      const oddTie = binary('and', equal(binary('-', up, target), half), not(divides(literal(2), up)));
      return update(target, whole(choose(oddTie, binary('-', up, literal(1)), up)));
    }
TiesToEven
  = "choosing the even " ("integer " / "one ") "if it " ("lies " / "is ") "halfway between two " / "with "? "ties to even "
Zero = value:Literal &{ return value.value === 0; }

// A set of floats is encoded as three lists: one with its format, one with its largest finite value, and one with the
// special values that were added.
FloatSet
  = "set of " "finite "? Standard? format:FloatFormat FloatingPoint ("values " / "numbers ")
    ("except - " Zero)? added:(", "? "but "? "with the " "two "? "special values " @Operands "added ")? {
      return newList([[format], [propertyOf(format, 'largest')], added ?? []].map(newList));
    }
Standard = "[ [ " (!"] " Word)+ "] ] " / "ieee " Literal
FloatFormat
  = "half-precision " { return literal('float16'); }
  / "single-precision " { return literal('float32'); }
  / "double-precision " { return literal('float64'); }
  / name:$(!FloatingPoint Word)|1..4| { return literal(name.trim().replace(/^binary(?=\d+$)/, 'float')); }
FloatingPoint = "floating point " / "floating-point "

// Rounds to the nearest member of a FloatSet. An added special value wins a tie, because the largest float has an odd
// significand.
ClosestFloat
  = "number in " set:Variable "that is closest to " value:Sum
    ", selecting the number with an even significand if there are two equally close values " {
      const at = (of, index) => node('index', { of, index: literal(index) });
      const largest = at(at(set, 1), 0);
      const float = apply('max', apply('min', apply('cast', value, at(at(set, 0), 0)), largest), binary('-', literal(0), largest));
      const [near, other] = ["near'", "added'"].map((name) => node('variable', { name }));
      const middle = binary('/', binary('+', near, other), literal(2));
      const closer = choose(binary('>', other, near), binary('>=', value, middle), binary('<=', value, middle));
      const winners = node('comprehension', { item: other, variable: other, list: at(set, 2), filter: closer });
      const item = at(apply('concat', winners, newList([near])), 0);
      return at(node('comprehension', { item, variable: near, list: newList([float]) }), 0);
    }

SpecialValues
  = "the two special values " first:Variable "and " second:Variable
    "are considered to have even significands " "for this purpose "? {
      return node('assert', { test: binary('!=', first, second) });
    }
