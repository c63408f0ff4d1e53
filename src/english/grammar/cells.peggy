// part of: english.peggy
// The cells of a table. A formula in one is a value or a condition, as in a step.

TypesCell
  = Same
  / ("any " / "all ") TypeNoun? End { return { kind: 'any' }; }
  / &"<variable> " variable:Name ": " types:Name|1.., Separator| End { return { kind: 'list', types, variable }; }
  / types:(!SameAs @Name)|1.., Separator| sameAs:(Separator @SameAs)+ End { return { kind: 'list', types, sameAs }; }
  / types:(!SameAs @Name)|1.., Separator| End { return { kind: 'list', types }; }
  / sameAs:SameAs|2.., Separator| End { return { kind: 'list', types: [], sameAs }; }

RanksCell
  = Same
  / AnyRank End { return [{ from: literal(0), to: 'N' }]; }
  / (">= " / "at least ") from:Sum End { return [{ from, to: 'N' }]; }
  / ("> " / "greater than " / "more than ") count:Literal End &{ return Number.isInteger(count.value); } {
      return [{ from: literal(count.value + 1), to: 'N' }];
    }
  / ("<= " / "at most " / "up to ") to:Sum End { return [{ from: literal(0), to }]; }
  / from:Value to:("to " !AnyRank @Value / NoLimit) Dependence? End { return [{ from, to }]; }
  / "either "? head:RankAlternative|1.., ", "| ", "? "or " tail:RankAlternative|1.., "or "| Dependence? End {
      return [...head, ...tail];
    }
  / from:(@Value Dependence? End / @Condition End) { return [{ from }]; }

RankAlternative = from:Sum to:(NoLimit / "to " @Sum)? { return { from, to }; }

RowName
  = name:Name index:("[ " @Literal "] ")? items:OwnItems? optional:"( optional ) "? constant:"( constant ) "?
    when:(", "? If @Condition)? End {
      const flags = { items: items !== null, optional: optional !== null, constant: constant !== null };
      return { name: index ? `${name}[${index.value}]` : name, when, ...flags };
    }

Same = as:SameAs End { return { kind: 'same', as }; }
SameAs = "the "? "same " ("<type> " / "type " / "<rank> ")? "as " @Name OwnItems?
OwnItems = "'s " ("item" / "element" / "value") "s"? " "
AnyRank = "n " / "any " "<rank> "?
NoLimit = ("to " AnyRank / "or " ("greater " / "more " / "higher ")) { return 'N'; }
// A remark such as "depending on the layout" after a range of ranks. It adds no constraint, so it is skipped.
Dependence = ", "? "depending on " Word*

Name
  = ("<variable> " / "<string> ") { return token().text; }
  / @text:(Word { return token().text; }) &{ return /^[A-Za-z_]\w*$/.test(text); }

// These forms are functions only in a cell. In a step, "all of" and "any of" begin a subject, and a range must say
// whether it is inclusive.
CellFunction
  = name:$("all" / "any" / "range" / "broadcast" / "concatenation") " of " args:(Operands / Operand|1|) {
      return apply(name === 'concatenation' ? 'concat' : name, ...args);
    }
