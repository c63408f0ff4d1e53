// part of: english.peggy
// Values, from the loosest form (a choice) to the tightest (a name or a number).

Value
  = Article "new " ListType ", " @Value
  / "either "? "equal to "? ifTrue:Sum choice:(", "? "if " @Condition @Alternative)? {
      return choice ? node('conditional', { test: choice[0], ifTrue, ifFalse: choice[1] }) : ifTrue;
    }
Alternative
  = ([,;] " ")? ("or " / "and ")? Otherwise ", "? @Value
  / ([,;] " ")? ("or " / "and ")? value:Value last:(Otherwise / "if not ")?
    &{ return last || value.kind === 'conditional'; } {
      return value;
    }

Sum
  = first:Product rest:(Additive Product)* {
      return rest.reduce((left, [operator, right]) => binary(operator, left, right), first);
    }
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
  = Postfix
  / "- " operand:Operand {
      return operand.value === Infinity ? literal(-Infinity) : { ...binary('-', literal(0), operand), negation: true };
    }
  / "+ " @Operand
  / ("the result of " / "the value returned " ("by " / "from "))
    ("running " / "performing " / "calling " / "invoking ")? @(Call / Gerund / Sum)
  / Call
  / "the " @NounPhrase
  / Article @NewThing
  / NounPhrase

Gerund
  = "adding " left:Sum ("and " / "to ") right:Sum { return binary('+', left, right); }
  / "subtracting " right:Sum "from " left:Sum { return binary('-', left, right); }
  / "multiplying " left:Sum ("by " / "and " / "with ") right:Sum { return binary('*', left, right); }
  / "dividing " left:Sum "by " right:Operand { return binary('/', left, right); }
  / "reversing " list:Operand { return apply('reverse', list); }
  / ("cloning " / "copying ") of:Operand { return { ...of, cloned: true }; }

NounPhrase
  = name:Property "of " of:Operand { return node('property', { of, name }); }
  / slot:Slot "of " of:Operand { return node('property', { of, name: 'wire', slot }); }
  / "number of " of:ItemsOf { return node('property', { of, name: 'items' }); }
  / "remainder of " "dividing "? left:Operand ("divided by " / "by " / "/ ") right:Operand {
      return binary('%', left, right);
    }
  / "value of " @Operand
  / Range
  / Aggregate
  / name:Rounder "of " value:Product { return apply(name, value); }
  / ("reversed " (ListType "of "?)? / "reverse of " / "reversal of ") list:Operand { return apply('reverse', list); }
  / "all "? "indices " ("for " / "of ") list:Operand { return indicesOf(list); }
  / "concatenation of " lists:Operands { return apply('concat', ...lists); }
  / "first " of:ItemsOf { return node('index', { of, index: literal(0) }); }
  / "last " of:ItemsOf { return node('index', lastOf(of)); }
  / "quotient of " left:Sum "and " right:Operand ", "? rounding:Rounding {
      return apply(`${rounding}Div`, left, right);
    }
  / "cast of " value:Sum "to " type:Operand { return apply('cast', value, type); }
  / "tensor of type " type:Operand "and <shape> " shape:Operand { return apply('tensor', type, shape); }
  / "broadcast of " shapes:Operands { return apply('broadcast', ...shapes); }
  / InCell @CellFunction
  / list:ItemsOf "after the first " count:Operand { return apply('drop', list, count); }
  / "first " count:Postfix list:ItemsOf { return apply('take', list, count); }
  / "last " count:Postfix list:ItemsOf {
      return apply('drop', list, apply('max', binary('-', sizeOf(list), count), literal(0)));
    }
  / Item "at the same " ("index " / "position " / "dimension ") ("( " Word ") ")? ("for " / "in " / "of ") of:Operand {
      return node('counterpart', { of });
    }
  / "corresponding " Item ("in " / "of ") of:Operand { return node('counterpart', { of }); }
  / Item "at " Position? index:Sum ("in " / "of ") of:Operand { return node('index', { of, index }); }
  / term:Algorithm "of " of:Operand { return node('call', { term, args: [of] }); }
  / Epithet* @Postfix
  / NewThing
// Words before a value that only say what it is.
Epithet = "list " / "<shape> " / "<type> " / "string " / "value " / Word? "types " &"« "

NewThing
  = "new "? ("clone " / "copy ") "of " list:Operand cut:Removal? { return cut ? cut(list) : { ...list, cloned: true }; }
  / "new "? ListType &"« " @Primary
  / "new "? ListType ("containing " / "consisting of ") items:Sum|1.., Separator| { return node('list', { items }); }
  / ("new " ", "? "empty "? / "empty ") ListType ("for a scalar ")? { return node('list', { items: [] }); }
  / ("new " ", "? "empty "? / "empty ") "ordered "? "set " { return node('list', { items: [], unique: true }); }
  / NewInGraph
Removal = "with " @(Cut / (!"( " Word)|1..4| "( " @Cut ") ") "removed " / "without " @Cut

Aggregate
  = name:Fold "of " list:ItemsOf { return apply(name, list); }
  / operator:("sum " { return '+'; } / "product " { return '*'; }) "of " values:Operands {
      return chain(operator, values);
    }
  / name:Extreme "of " values:Operands { return apply(name, ...values); }
  / name:Fold list:(ItemsOf / "of " @Operand) { return apply(name, list); }
Fold = "sum " { return 'sum'; } / "product " { return 'product'; } / Extreme
Extreme
  = ("maximum " / "max " / "larger " / "largest " / "greater " / "greatest ") { return 'max'; }
  / ("minimum " / "min " / "smaller " / "smallest " / "lesser " / "least ") { return 'min'; }
Rounder = "floor " { return 'floor'; } / ("ceiling " / "ceil ") { return 'ceil'; }
Operands
  = first:Sum middle:(", " @Sum)* ", "? "and " last:Sum { return [first, ...middle, last]; }
  / InCell @Sum|2.., ", "|

Range
  = "range " @Interval
  / "exclusive range " "from "? from:Sum "to " to:Sum Exclusive? { return apply('range', from, to); }
  / "inclusive range " "from "? from:Sum "to " to:Sum Inclusive? {
      return apply('range', from, binary('+', to, literal(1)));
    }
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
  / !"of " first:Argument second:(("to " / "and " / "with " / "against ") @Argument)? {
      return second ? [first, second] : [first];
    }
Argument = @Member !"be "
Algorithm = "<algorithm> " { return tokenAt(offset()).target; }

Postfix
  = first:Primary suffixes:Suffix* {
      return suffixes.reduce((of, [build, { end }]) => ({ ...build(of), span: { ...of.span, end } }), first);
    }
Suffix = build:SuffixForm { return [build, here()]; }
SuffixForm
  = ("'s " / ". ") name:Property { return (of) => propertyOf(of, name); }
  / ("'s " / ". ") slot:Slot { return (of) => ({ ...propertyOf(of, 'wire'), slot }); }
  / ("'s " / ". ") member:DictionaryMember { return (of) => ({ kind: 'field', of, ...member }); }
  / "[ " member:(DictionaryMember / Key) "] " { return (of) => ({ kind: 'field', of, ...member }); }
  / "[ " index:Enclosed "] " { return (of) => ({ kind: 'index', of, index }); }
  / "'s " term:Algorithm { return (of) => ({ kind: 'call', term, args: [of] }); }
  / "'s indices " { return indicesOf; }
  / "'s first " noun:Item { return (of) => ({ kind: 'index', of: itemsIn(of, noun), index: literal(0) }); }
  / "'s last " noun:Item { return (of) => lastOf(itemsIn(of, noun)); }
  // A possessive that was left out, or one too many.
  / name:Property !"of " { return (of) => propertyOf(of, name); }
  / "'s " &("is " / "are " / ", " / "then " / End) { return (of) => of; }
Key = InStep key:String { return { name: key.value, dictionary: key.enumeration }; }
DictionaryMember
  = "<member> " { const { text, target } = tokenAt(offset()); return { name: text, dictionary: target }; }

TensorProperty
  = "<shape> " { return 'shape'; }
  / "<rank> " { return 'rank'; }
  / ("<type> " / "type ") { return 'type'; }
Property
  = TensorProperty
  / ("size " / "length ") { return 'size'; }
  / "<count> " { return 'count'; }
  / "<descriptor> " { return 'descriptor'; }
  / "<built> " { return 'built'; }
  / ("maximum " / "max " / "largest ") "representable "? "value " !"in " { return 'largest'; }

Primary
  = Variable
  / Literal
  / "« " items:Enclosed|.., ", "| "» " { return node('list', { items }); }
  / "« " @Comprehension "» "
  / "( " @Enclosed ") "
  / kind:$("it" / "that" / "this" / "failure") " " { return node(kind); }
  / ("the result " !"of " / "the previous step ") { return node('that'); }
  / name:(Rounder / Extreme / @$"broadcastable" " ") "( " args:Enclosed|1.., ", "| ") "
    &{ return args.length === 1 || (name !== 'floor' && name !== 'ceil'); } {
      return apply(name, ...args);
    }
  / "⌊ " value:Sum "⌋ " { return apply('floor', value); }
  / "⌈ " value:Sum "⌉ " { return apply('ceil', value); }
Enclosed = @Value &([)»,\]] " " / "for each ") / Condition
Comprehension
  = item:Enclosed "for each " variable:Variable ("in " / "of ") list:Sum filter:("where " @Condition)? {
      return node('comprehension', { item, variable, list, filter: filter ?? undefined });
    }

Variable = "<variable> " { return node('variable', { name: tokenAt(offset()).text }); }
String
  = "<string> " {
      const { text, target } = tokenAt(offset()); return node('literal', { value: text, enumeration: target });
    }
Literal
  = String
  / "<number> " value:("" { return numberOf(tokenAt(offset() - 1).text); }) &{ return value !== undefined; } {
      return literal(value);
    }
  / value:Boolean { return literal(value); }
  / word:$("zero" / "one" / "two" / "three" / "four") ("s" / "es")? " " !"of " {
      return literal(['zero', 'one', 'two', 'three', 'four'].indexOf(word));
    }
  / "positive "? "infinity " { return literal(Infinity); }
  / "negative infinity " { return literal(-Infinity); }
Boolean = "true " { return true; } / "false " { return false; }

TypeName = (NumberType / ListType / "<operand> " / "boolean " / "string ") &Variable
ListType = ("list " / "sequence " / "array ") ("< " (!"> " Word)+ "> " / "of " (NumberType / "<operand> "))?
NumberType = "unsigned "? ("long " "long "? / ("integer" / "number") "s"? " " / "double " / "float ")
Article = "a " / "an "
Word = $([^ ]+ " ")
