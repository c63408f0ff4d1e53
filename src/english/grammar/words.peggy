// part of: english.peggy
// The smallest rules, which the other parts use: variables, literals, the names of types, and function words.

Variable = "<variable> " { return node('variable', { name: token().text }); }
String = "<string> " { return node('literal', { value: token().text, enumeration: token().target }); }
Literal
  = String
  / value:(Digits / Boolean / @NumberWord " " !"of ") { return literal(value); }
  / "positive "? "infinity " { return literal(Infinity); }
  / "negative infinity " { return literal(-Infinity); }
Digits = @value:("<number> " { return numberOf(token().text); }) &{ return value !== undefined; }
NumberWord "number"
  = @("zero" { return 0; } / "one" { return 1; } / "two" { return 2; } / "three" { return 3; } / "four" { return 4; }
    / "five" { return 5; } / "six" { return 6; } / "seven" { return 7; } / "eight" { return 8; } / "nine" { return 9; }
    / "ten" { return 10; }) ![a-z]
// A number in the plural: "zeros", "1s", "0's".
Plural
  = ("zeros " / "zeroes ") { return literal(0); }
  / "ones " { return literal(1); }
  / digits:$[0-9]+ "s " { return literal(Number(digits)); }
  / @Literal "'s "
Boolean = "true " { return true; } / "false " { return false; }

TypeName = (NumberType / ListType / "<operand> " / "boolean " / "string ") &Variable
ListType = ("list " / "sequence " / "array ") ("< " ItemType "> " / "of " ItemType)?
ItemType = ("[ " Word "] ")? NumberType / "<operand> " / "boolean " / "string " / ListType / @Word &"> "
NumberType = IntegerType / "unsigned "? (("integer" / "number" / "whole number") "s"? " " / "double " / "float ")
IntegerType = "unsigned "? ("long " "long "? / "short ")
If = "if " / "when "
Of = "in " / "of "
From = "from " / Of
With = "with " / "by "
Article = "a " / "an "
Determiner = "the " / Article
Its = "the " / "it 's "
Be = "is " / "are "
Relative = "that " / "which "
Word = $([^ ]+ " ")
