// part of: english.peggy
// The sentences of steps: guards, loops and actions.

Statement
  = Rethrow
  / Otherwise ", "? body:Body { return node('otherwise', { body }); }
  / head:Guard body:Consequence otherwise:([,;] " " Otherwise ", "? @Body)? {
      return node('if', { ...head, body, otherwise: otherwise ?? undefined });
    }
  / "for " ("each " / "every ") (TypeName / Item / Position)? variable:Variable ("in " / "of " / &"from ")
    list:(Interval / ItemsOf / Value) backwards:(", "? "in reverse " "order "?)? Then? body:Body {
      return node('each', { variable, list: backwards ? apply('reverse', list) : list, body });
    }
  / "while " test:Condition Then? body:Body { return node('while', { test, body }); }
  / ("switch " "on "? / "depending on ") value:Value { return node('switch', { value }); }
  / actions:Action|1.., ", "? "and " "then "? / ", then " / "; "| head:(", "? @Guard)? {
      return head ? node('if', { ...head, body: all(actions) }) : all(actions);
    }

Guard
  = ("if " / "when ") @Test
  / "unless " head:Test { return { test: not(head.test), unless: true }; }
// The conditions are the substeps.
Listed
  = quantifier:Quantifier "of the following " "conditions "?
    (("is " / "are ") ("true " / "met ") / "holds " / "hold ") &{ return quantifier !== 'none'; } {
      return node('listed', { operator: quantifier === 'any' ? 'or' : 'and' });
    }
Test = test:(Listed / Condition) { return { test }; }
Then = ", "? ("then " / "do " !("nothing " / "the ")) ", "? / ", " / ": " !End
Otherwise = "otherwise " / "else "
Consequence = Then? @(@Body &(Stop / [,;] " " Otherwise)) / ", "? "then " @Unread
Body = Substeps / Statement
Substeps
  = (("run " / "perform " / "do ") ("these " / "the following ") ("steps " / "substeps ")?)? &Stop {
      return node('substeps');
    }
Stop = ": "? End
End = !.

// What follows a clear head may be unread without the head being lost, unless it could hold the other branch.
Rest = (!Otherwise Word)+ End
Unread = Rest { return node('unread'); }
Vague = Rest { return node('vague'); }

Rethrow
  = "if " ("that " / "this " / "it ") ("throws " / "threw ") Exception? Then?
    (("re-throw " / "rethrow " / "re " "- "? "throw " / "propagate ") (Exception / "it ")? / Throw) {
      return node('nothing');
    }
  / ("re-throw " / "rethrow " / "re - throw ") "any " ("exceptions " / "errors " / ErrorName) {
      return node('nothing');
    }
Throw
  = exception:(("throw " / "raise ") @Exception / @Exception ("is " / "must be ") "thrown ")
    (", "? "and " ("abort " / "terminate ") "these steps ")? {
      return node('throw', { exception });
    }
// In 'a "DataError" DOMException', the second name only says that the first is an exception.
Exception
  = (Article / "the " / "that ")? "new "? name:(text:String { return text.value; } / ErrorName) type:ErrorName? {
      return type && !/(exception|^error)$/i.test(type) ? `${name} ${type}` : name;
    }
ErrorName = word:Word &{ return /(error|exception) $/.test(word); } { return tokenAt(offset()).text; }

Action
  = Throw
  / "let " targets:Variable|2.., Separator| ("both " / "each ")? "be "
    values:(@Operands ", "? "respectively " / value:Assigned { return targets.map(() => value); })
    &{ return values.length === targets.length; } {
      return all(targets.map((target, index) => node('let', { target, value: values[index] })));
    }
  / "let " bindings:Binding|1.., ", "? "and " "let "? / ", "| { return all(bindings); }
  / Connect
  / "set " targets:Operand|1.., Separator| "to " value:Assigned {
      return all(targets.map((target) => update(target, value)));
    }
  / ("initialize " / "initialise " / "define ") target:Variable ("to " / "as " / "with ") "be "? value:Assigned {
      return node('let', { target, value });
    }
  / "return " value:Value { return node('return', { value }); }
  / ("assert " ": "? "that "?) test:Condition { return node('assert', { test }); }
  / ListAction
  / NumberAction
  / "break " { return node('break'); }
  / "continue " { return node('continue'); }
  / "do nothing " { return node('nothing'); }
  / EmptyProduct
  / ("run " / "perform " / "call ")? value:Call { return node('run', { value }); }

Binding = TypeName? target:Operand "be " "to "? value:Assigned { return node('let', { target, value }); }
Assigned = @Value &(Stop / [,;] " " / "and " / "if " / "unless " / Otherwise) / Vague

ListAction
  = "append " list:ItemsOf "to " target:Operand { return node('extend', { target, value: list }); }
  / "append " items:Operands "to " target:Operand { return node('extend', { target, value: node('list', { items }) }); }
  / ("append " / "push ") value:Value ("to " / "onto ") "the end of "? target:Operand {
      return node('append', { target, value });
    }
  / "add " value:Value "to the end of " target:Operand { return node('append', { target, value }); }
  / "append " value:Value &Stop { return node('append', { value }); }
  / "prepend " value:Value "to " target:Operand { return node('prepend', { target, value }); }
  / "extend " target:Operand ("with " / "by ") value:(ItemsOf / Value) { return node('extend', { target, value }); }
  / "insert " value:Value ("into " / "in ") target:Operand ("before " / "at ") Position? at:Sum {
      const inserted = node('list', { items: [value] });
      return change(target, apply('concat', apply('take', target, at), inserted, apply('drop', target, at)));
    }
  / "remove " cut:Cut ("from " / "of ") target:Operand { return change(target, cut(target)); }
  / "remove " item:Postfix &{ return item.kind === 'index'; } !"from " {
      return change(item.of, without(item.of, item.index));
    }
  / "swap " first:Operand ("and " / "with ") second:Operand {
      const held = node('variable', { name: "swapped'" });
      return all([node('let', { target: held, value: first }), update(first, second), update(second, held)]);
    }
  / "reverse " "the order of "? target:(ItemsOf / Operand) { return change(target, apply('reverse', target)); }
  / ("empty " / "clear ") target:Operand &Stop { return change(target, node('list', { items: [] })); }

Cut
  = ("the " / "it 's ")? end:("first " / "last ") count:(Literal / Variable)? Item {
      const amount = count ?? literal(1);
      return (list) => (end === 'first ' ? apply('drop', list, amount) : withoutLast(list, amount));
    }
  / "the "? Item "at " Position? at:Sum { return (list) => without(list, at); }
Position = "index " / "position "

NumberAction
  = operator:("increment " { return '+'; } / "decrement " { return '-'; }) target:Operand amount:("by " @Sum)? {
      return update(target, binary(operator, target, amount ?? literal(1)));
    }
  / operator:ScalingVerb target:Operand "by " amount:Sum { return update(target, binary(operator, target, amount)); }
  / "add " "to " target:Operand amount:Sum { return update(target, binary('+', target, amount)); }
  / "add " amount:Sum "to " target:Operand { return update(target, binary('+', target, amount)); }
  / "subtract " amount:Sum "from " target:Operand { return update(target, binary('-', target, amount)); }
ScalingVerb
  = "increase " { return '+'; }
  / ("decrease " / "reduce ") { return '-'; }
  / "multiply " { return '*'; }
  / "divide " { return '/'; }

// A reminder of what a product of nothing is.
EmptyProduct
  = Article? "empty " Word ("yield " / "yields " / "give " / "gives ") Article (Variable / "product ") "of "
    one:Literal &{ return one.value === 1; } {
      return node('nothing');
    }
