// part of: english.peggy
// Values, from the loosest form (a choice) to the tightest (a name or a number).

Value
  = Article "new " ListType ", " list:Value { return cloned(list); }
  / InStep values:Sum|2.., Separator| ", whichever is " "the "? name:Extreme { return apply(name, ...values); }
  / "either "? "equal to "? first:Sequence choice:Choice? { return choice ? whole(choice(first)) : first; }
Choice
  = ", "? If test:Condition ifFalse:Alternative { return (ifTrue) => conditional(test, ifTrue, ifFalse); }
  / InStep special:SpecialCase { return (ifFalse) => conditional(special.test, special.value, ifFalse); }
// An exception to the value before it, as in "a, or b if C".
SpecialCase
  = ", "? "unless " test:Condition ", in which case " ("it is " / "use ")? value:Value { return { test, value }; }
  / ", "? "or " @Case
  / "( " "or " @Case ") "
Case = value:Sequence ", "? If test:Condition { return { test, value }; }
Alternative
  = ([,;] " ")? ("or " / "and ")? Otherwise ", "? @Value
  / ([,;] " ")? ("or " / "and ")? @(
      @Sequence ", "? (Otherwise !Value !Action / "if not " &ClauseEnd / "if it " ("does " / "is ") "not " &ClauseEnd)
    / next:Case ifFalse:Alternative? { return conditional(next.test, next.value, ifFalse ?? undefined); })

// Signs bind more tightly than words: "a divided by b * c" is a / (b * c).
Sum
  = first:Product rest:Addend* changes:Afterwards* {
      const worded = (term, words) => !inCell() && !term.bracketed && words.test(term.worded ?? '');
      // "a - 1 times b" could mean (a - 1) * b or a - (1 * b), so it is refused.
      if (rest.some(([, term, isSign]) => isSign && worded(term, /./))) {
        return vague('It mixes signs and words, so their order is not clear. Add brackets.');
      }
      const unclear = rest.some(([, term]) => worded(term, /[/%]/)) || (rest[0]?.[2] && worded(first, /[/%]/));
      return through(doubted(leftToRight(first, rest), unclear && 'divisor'), changes);
    }
// It yields the operator, the term, and whether the operator is written as a sign.
Addend = operator:Additive term:Product { return [operator, term, text().startsWith(operator)]; }
// An operation on the whole value before it, such as ", rounded up" or ", divided by 2".
Afterwards
  = ", "? way:Rounding { return (value) => roundedWhole(value, way); }
  / InStep ", "? "clamped " bounds:ClampBounds { return (value) => clamped(value, ...bounds); }
  / InStep (", " ("and "? "then ")? !ArithmeticSign)? next:(Additive Product / Multiplicative Term) {
      return (left) => leftToRight(left, [next]);
    }
ClampBounds
  = "between " @Sum "and " @Formula Inclusive?
  / "to the range " "from "? @Sum "to " @Formula Inclusive
  / "to " "the range "? "[ " @Sum ", " @Sum "] "
ArithmeticSign = [-+*/%] " "
Additive = ("+ " / "plus ") { return '+'; } / ("- " / "minus ") { return '-'; }
Product
  = first:Term rest:(Multiplicative Term)* {
      const product = leftToRight(first, rest);
      return rest.length ? { ...product, worded: rest.map(([operator]) => operator).join('') } : first;
    }
Multiplicative
  = ("* " / "times " / "multiplied by ") { return '*'; }
  / ("/ " / "divided by ") { return '/'; }
  / ("% " / "modulo " / "mod ") { return '%'; }
// Arithmetic that is written only with signs such as + and *, and not with words such as "plus".
Formula = first:Term rest:(&ArithmeticSign @Additive @Term)* { return leftToRight(first, rest); }
Term = first:Factor rest:(&(ArithmeticSign / InCell) @Multiplicative @Factor)* { return leftToRight(first, rest); }
Factor = base:Operand changes:(InStep @Trailer)* { return through(base, changes); }
Trailer
  = exponent:Exponent { return (base) => power(base, exponent); }
  / Default
  / "( " @Default ") "
// "Defaulting to b if C" is a special case. After "with default b" or a comma, only "if it is absent" belongs to the
// default, and any other condition governs the step.
Default
  = "with default " value:Operand more:MoreArithmetic test:IfAbsent? { return defaulting(doubted(value, more), test); }
  / ", "? "defaulting to " value:Reaching test:(IfAbsent / If @Condition !Alternative)? {
      return defaulting(doubted(value, value.reaches), test);
    }
IfAbsent = ", "? If @test:Condition &{ return existence(test) === false; } !Alternative
Exponent
  = "< sup > " @Sum "< / sup > "
  / ("^ " / "* * " / "raised "? "to the power " "of "?) @Factor
  / "squared " { return literal(2); }
  / "cubed " { return literal(3); }
Rounding
  = "and "? "then "? ("rounded " / "rounding ") @Direction
  / ("using integer division " / "( integer division ) " / "truncated " Nearest?) { return 'truncate'; }
Direction
  = @("down " { return 'floor'; } / "up " { return 'ceil'; } / "toward" "s"? " zero " { return 'truncate'; }) Nearest?
Nearest = "to " ("the nearest " / "the next " / Article) ("integer " / "whole number ")

Operand
  = list:ItemsOf &{ return list.plural; } { return list; }
  / InStep amount:Literal order:Order "than " base:Formula {
      return bracketed(binary(order === '>' ? '+' : '-', base, amount));
    }
  / Postfix
  / "- " operand:Factor {
      return operand.value === Infinity ? literal(-Infinity) : { ...binary('-', literal(0), operand), negation: true };
    }
  / "+ " @Operand
  / ("the result of " / "the value returned " ("by " / "from "))
    ("running " / "performing " / "calling " / "invoking ")? @(Call / Gerunds / Sum)
  / Call
  / "the " @NounPhrase
  / Article @(NewValue / "single "? @Literal / "new "? Singular ("of " Size? / "with " (Size / "value ")) @Formula)
  / "whichever is " "the "? name:Extreme "of " values:Operands { return apply(name, ...values); }
  / NounPhrase

Gerunds = first:Gerund changes:(", "? "and "? "then "? @FurtherGerund)* { return whole(through(first, changes)); }
Gerund
  = "adding " left:Sum ("and " / "to ") right:Formula { return binary('+', left, right); }
  / "subtracting " right:Sum "from " left:Formula { return binary('-', left, right); }
  / "multiplying " left:Sum ("by " / "and " / "with ") right:Formula { return binary('*', left, right); }
  / "dividing " left:Sum "by " right:Formula { return binary('/', left, right); }
  / "multiplying " list:("together " @ItemsOf / @ItemsOf "together ") { return apply('product', list); }
  / ("summing " / "adding up ") list:Operand { return apply('sum', list); }
  / "rounding " value:Sum way:Direction { return rounded(value, way); }
  / "creating " Article @NewNode
  / "clamping " value:Sum bounds:ClampBounds { return clamped(value, ...bounds); }
  / ListGerund
FurtherGerund
  = operator:ScalingGerund right:Formula { return (left) => bracketed(binary(operator, left, right)); }
  / "rounding " way:Direction { return (value) => rounded(value, way); }
ScalingGerund
  = "adding " { return '+'; }
  / "subtracting " { return '-'; }
  / "multiplying by " { return '*'; }
  / "dividing by " { return '/'; }

NounPhrase
  = InStep (Size "of " "the "?)? Axis ("at " Position?)? index:Sum Of of:Operand { return dimensionOf(of, index); }
  / InStep index:Variable doubt:Th? noun:Singular Of of:Operand { return doubted(nthOf(of, noun, index), doubt); }
  / InStep ("index of the ")? "last axis of " of:Operand { return whole(plus(propertyOf(of, 'axes'), -1)); }
  / InStep ("maximum " / "largest ") "finite "? "value " ("representable " / "that can be represented ") ("by " / "in ")
    of:Operand { return whole(propertyOf(of, 'largest')); }
  / InStep "integer part of " value:Term { return whole(rounded(value, 'truncate')); }
  / InStep Size "of " of:Operand index:Along { return dimensionOf(of, index); }
  / "total "? ("number of " / "count of ") of:ItemsOf { return whole(propertyOf(of, 'items')); }
  / ("sizes " / "lengths ") "of " &(Every? Extent? "dimensions ") @ItemsOf
  / name:Property "of " of:Operand { return whole(propertyOf(of, name)); }
  / slot:Slot "of " of:Operand { return wire(of, slot); }
  / "remainder " ("of " "dividing "? / "when ") left:Formula "is "? right:Divisor { return binary('%', left, right); }
  / "remainder of " quotient:Term &{ return quotient.operator === '/'; } { return { ...quotient, operator: '%' }; }
  / "value of " !(Operand "at ") @Operand
  / "negation of " value:Reaching { return withReach(binary('-', literal(0), value), value); }
  / FloatSet
  / ClosestFloat
  / Aggregate
  / name:Rounder "of " value:(InCell @Product / Reaching) { return withReach(roundedWhole(value, name), value); }
  / ("absolute value " / "magnitude ") "of " value:Reaching { return withReach(absolute(value), value); }
  / "square of " value:Operand more:MoreTerms { return doubted(whole(power(value, literal(2))), more); }
  / ("square root " / "logarithm " / "exponential ") "of " operand:Operand { return node('inexact', { operand }); }
  / "twice " value:Operand { return binary('*', literal(2), value); }
  / "half " "of "? value:Operand more:MoreTerms { return doubted(binary('/', value, literal(2)), more); }
  / unsigned:"absolute "? "difference " ("between " / "of ") left:Sum "and " right:Formula {
      const difference = binary('-', left, right);
      return unsigned ? whole(absolute(difference)) : doubted(difference, 'difference');
    }
  / InCell "quotient of " left:Sum "and " right:Operand ", "? rounding:Rounding {
      return apply(`${rounding}Div`, left, right);
    }
  / "quotient of " left:Formula right:("and " @Formula / Divisor) { return binary('/', left, right); }
  / "cast of " value:Sum "to " type:Operand { return apply('cast', value, type); }
  / "tensor of type " type:Operand "and <shape> " shape:Operand { return apply('tensor', type, shape); }
  / "broadcast of " shapes:Operands { return apply('broadcast', ...shapes); }
  / InCell @CellFunction
  / ListPhrase
  / term:Algorithm "of " of:Operand { return node('call', { term, args: [of] }); }
  / Epithet* @Postfix
  / NewValue
// The operand of "the floor of" and similar phrases. If arithmetic in words follows, it is marked as ambiguous, since
// that could belong to the operand.
Reaching
  = value:(WordedQuotient / Formula) reaches:MoreArithmetic {
      return reaches && !value.bracketed ? { ...value, reaches } : value;
    }
MoreArithmetic = (&(Additive / Multiplicative) { return 'reach'; })?
MoreTerms = (&Additive { return 'divisor'; })?
Divisor = ("divided by " / "by ") @Formula
WordedQuotient = left:Formula "divided by " right:Formula { return binary('/', left, right); }
// A word that only names the kind of the value after it, such as "list" in "the list |axes|". It is skipped.
Epithet = "list " / "<shape> " / "<type> " / "string " / "value " / "integer " / "number " / &(SomeTypes "« ") SomeTypes
SomeTypes = (!"types " Modifier)? "types "

Aggregate
  = name:Fold "of " list:(InStep @(Comprehension / Run) / @ItemsOf (&EmptyCase / !(Separator Sum !Verb !"be " !"to ")))
    empty:EmptyCase? {
      const worded = !inCell() && / (?:plus|times|multiplied by|divided by) \S+ $/.test(text());
      const value = doubted(apply(name, list), worded && 'lastOperand');
      return empty ? whole(choose(isEmpty(list), empty, value)) : value;
    }
  / InStep operator:Total "of " values:Sum|1.., ", " !"and "| ", "? "and " last:Formula
    next:(&Additive { return '+'; } / &Multiplicative { return '*'; })? {
      const value = bracketed(chain(operator, [...values, last]));
      return doubted(whole(value), next && next !== operator && !last.bracketed && 'reach');
    }
  / name:Extreme ("value "? "of " / "between ") values:Operands {
      const last = values.at(-1);
      const worded = !inCell() && !last.bracketed && / (?:plus|minus|times|multiplied|divided) (?!.* and )/.test(text());
      return doubted(apply(name, ...values), worded && 'lastOperand');
    }
  / InCell operator:Total "of " values:Operands { return chain(operator, values); }
  / name:Fold list:(ItemsOf / "of " @Operand) { return apply(name, list); }
// A run of items, such as "x[0] through x[n]".
Run
  = first:Postfix "through " last:Postfix Inclusive?
    &{ return first.kind === 'index' && last.kind === 'index' && sameWords(first.of, last.of); } {
      return slice(first.of, first.index, plus(last.index, 1));
    }
Along = ("along " "the "? Axis? / ("at " / "in ") Axis) @Operand
Axis = "dimension " / "axis "
Th = ("- "? "th " / "< sup > th < / sup > ") { return 'ordinal'; }
EmptyCase = ", " @EmptyValue / "( " @EmptyValue ") "
EmptyValue
  = ("or " / "which is ")? @Sum (
      If ("there are " ("none " / "no " "such "? Item) / ("it is " / "the " ("list " / "range ") "is ")? "empty ")
    / "for " ("a scalar " / Nothing))
Total = "sum " { return '+'; } / "product " { return '*'; }
Fold = "sum " { return 'sum'; } / "product " { return 'product'; } / Extreme
Extreme
  = ("maximum " / "max " / "larger " / "largest " / "greater " / "greatest ") { return 'max'; }
  / ("minimum " / "min " / "smaller " / "smallest " / "lesser " / "least ") { return 'min'; }
Rounder = "floor " { return 'floor'; } / ("ceiling " / "ceil ") { return 'ceil'; }
Operands
  = first:Sum middle:(", " @Sum)* ", "? "and " last:Sum { return [first, ...middle, last]; }
  / InCell @Sum|2.., ", "|

Call
  = "the "? term:Algorithm ("steps " / "algorithm ")? args:Arguments { return node('call', { term, args }); }
  / term:Algorithm &(End / Returns) { return node('call', { term, args: [] }); }
Arguments
  = ", "? ("given " / "with " / "on ") @Argument|1.., ", "? "and " / ", " / &Variable|
  / "( " @Value|.., ", "| ") "
  / !"of " @Argument|1..2, "to " / "and " / "with " / "against "|
Argument = @Member !"be " ("as " Its TensorProperty)?
Algorithm = "<algorithm> " { return token().target; }

Postfix
  = first:Primary suffixes:(build:Suffix { return [build, here()]; })* {
      return suffixes.reduce((of, [build, last]) => ({ ...build(of), span: joined(of.span, last) }), first);
    }
Suffix
  = "'s " Size index:Along { return (of) => itemAt(propertyOf(of, 'dimensions'), index); }
  / ("'s " / ". ") name:Property { return (of) => propertyOf(of, name); }
  / ("'s " / ". ") slot:Slot { return (of) => ({ ...propertyOf(of, 'wire'), slot }); }
  / ("'s " / ". ") member:DictionaryMember { return (of) => ({ kind: 'field', of, ...member }); }
  / "[ " member:(DictionaryMember / Key) "] " { return (of) => ({ kind: 'field', of, ...member }); }
  / "'s " noun:Item "at " Position? index:Operand { return (of) => itemAt(itemsIn(of, noun), index); }
  / "'s " index:Variable noun:Singular { return (of) => itemAt(itemsIn(of, noun), index); }
  / "[ " index:Enclosed "] " { return (of) => ({ kind: 'index', of, index }); }
  / "'s " term:Algorithm { return (of) => ({ kind: 'call', term, args: [of] }); }
  / "'s indices " { return indicesOf; }
  / "'s " place:Ordinal noun:Singular { return (of) => nth(itemsIn(of, noun), place); }
  // The next two alternatives tolerate slips: a missing possessive ("|x| rank") and a stray one ("|x|'s is").
  / !"number " name:Property !"of " { return (of) => propertyOf(of, name); }
  / "'s " &(Be / ", " / "then " / End) { return (of) => of; }
Key = InStep key:String { return { name: key.value, dictionary: key.enumeration }; }
DictionaryMember = "<member> " { return { name: token().text, dictionary: token().target }; }

TensorProperty
  = "<shape> " { return 'shape'; }
  / "<rank> " { return 'rank'; }
  / ("<type> " / "type ") { return 'type'; }
Property
  = TensorProperty
  / Size
  / "<count> " { return 'count'; }
  / "number of " noun:Item !Of { return noun.startsWith('dimension') ? 'axes' : 'items'; }
  / "<descriptor> " { return 'descriptor'; }
  / "<built> " { return 'built'; }
  / ("maximum " / "max " / "largest ") "representable "? "value " !"in " { return 'largest'; }
Size = ("size" / "length") "s"? " " { return 'size'; }

Primary
  = Variable
  / Literal
  / "« " items:Enclosed|.., ", "| "» " { return newList(items); }
  / "« " @Comprehension "» "
  / "( " value:Enclosed ") " { return bracketed(value); }
  / kind:$("it" / "that" / "this" / "failure" / "nan") " " !"of " { return node(kind); }
  / ("the result " !"of " / "the previous step ") { return node('that'); }
  / name:(Rounder / Extreme / @$"broadcastable" " ") "( " args:Enclosed|1.., ", "| ") "
    &{ return args.length === 1 || (name !== 'floor' && name !== 'ceil'); } { return apply(name, ...args); }
  / InStep @Function
  / "⌊ " value:Sum "⌋ " { return apply('floor', value); }
  / "⌈ " value:Sum "⌉ " { return apply('ceil', value); }
Function
  = "abs ( " value:Enclosed ") " { return whole(absolute(value)); }
  / ("trunc " / "truncate ") "( " value:Enclosed ") " { return whole(rounded(value, 'truncate')); }
  / "pow ( " base:Enclosed ", " exponent:Enclosed ") " { return whole(power(base, exponent)); }
  / (("sqrt " / "log " / "log2 " / "exp ") &"( " / "√ ") operand:Primary { return node('inexact', { operand }); }
  / name:$("sum" / "product") " ( " list:Enclosed ") " { return apply(name, list); }
  / Size "( " list:Enclosed ") " { return whole(sizeOf(list)); }
Enclosed = @Value &([)»,\]] " " / "for each ") / Condition
