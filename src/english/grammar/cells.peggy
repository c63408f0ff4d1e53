// part of: english.peggy
// The cells of a table. A formula in one is a value or a condition, as in a step.

TypesCell
  = Same
  / ("any " / "all ") ("<type> " / "type" "s"? " ")? End { return { kind: 'any' }; }
  / &"<variable> " variable:Name ": " types:Name|1.., Separator| End { return { kind: 'list', types, variable }; }
  / types:(!SameAs @Name)|1.., Separator| sameAs:(Separator @SameAs)* End {
      return { kind: 'list', types, ...(sameAs.length > 0 && { sameAs }) };
    }
  / sameAs:SameAs|2.., Separator| End { return { kind: 'list', types: [], sameAs }; }

RanksCell
  = Same
  / AnyRank End { return { min: literal(0) }; }
  / (">= " / "at least ") min:Sum End { return { min }; }
  / ("> " / "greater than " / "more than ") count:Literal End &{ return Number.isInteger(count.value); } {
      return { min: literal(count.value + 1) };
    }
  / ("<= " / "at most " / "up to ") max:Sum End { return { min: literal(0), max }; }
  / min:Value upper:UpperBound Dependence? End { return { min, ...upper }; }
  / exactly:(@Value Dependence? End / @Condition End) { return { exactly }; }

RowName
  = name:Name index:("[ " @Literal "] ")? items:OwnItems? optional:"( optional ) "? constant:"( constant ) "?
    when:(", "? If @Condition)? End {
      const whole = index ? `${name}[${index.value}]` : name;
      const flags = { ...(optional && { optional: true }), ...(constant && { constant: true }) };
      return { name: whole, items: items !== null, when: when ?? undefined, ...flags };
    }

Same = as:SameAs End { return { kind: 'same', as }; }
SameAs = "the "? "same " ("<type> " / "type " / "<rank> ")? "as " @Name OwnItems?
OwnItems = "'s " ("item" / "element" / "value") "s"? " "
AnyRank = "n " / "any " "<rank> "?
UpperBound
  = "to " AnyRank { return {}; }
  / "to " max:Value { return { max }; }
  / "or " ("greater " / "more " / "higher ") { return {}; }
// A remark such as "depending on the layout" after a range of ranks. It adds no constraint, so it is skipped.
Dependence = ", "? "depending on " Word*

Name
  = token:(Word { return tokenAt(offset()); })
    &{ return token.word === '<variable>' || token.word === '<string>' || /^[A-Za-z_]\w*$/.test(token.text); } {
      return token.text;
    }

// These forms are functions only in a cell. In a step, "all of" and "any of" begin a subject, and a range must say
// whether it is inclusive.
CellFunction
  = name:$("all" / "any" / "range" / "broadcast" / "concatenation") " of " args:(Operands / Operand|1|) {
      return apply(name === 'concatenation' ? 'concat' : name, ...args);
    }
