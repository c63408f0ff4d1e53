// part of: english.peggy
// The actions of a step: declaring, setting or returning a value, and changing a list or a number.

Action
  = Throw
  / Connect
  / "let " targets:Variable|2.., Separator| each:("both " / "each ")? "be " @(
      values:Operands (", "? "respectively " / "( respectively ) ") &{ return values.length === targets.length; } {
        return all(targets.map((target, index) => declare(target, values[index])));
      }
    / "the " count:Literal noun:Item Of list:Operand InOrder? &{ return count.value === targets.length; } {
        return declare(newList(targets), itemsIn(list, noun));
      }
    / value:Assigned InOrder? {
        if (value.asItems && !each) return declare(newList(targets), value);
        const unclear = { kind: 'vague', reason: 'Write “Let « |a|, |b| » be” to take a list apart, or “both be”.',
          span: value.span };
        return all(targets.map((target) => declare(target, each ? value : depending(value, ['list'], unclear, value))));
      })
  / "let " bindings:Binding|1.., ", "? "and " "let "? / ", "| { return all(bindings); }
  / "set " targets:Target|2.., Separator| "to " values:Sum|2.., Separator| ", "? "respectively "
    &{ return values.length === targets.length; } { return updateAll(targets, values); }
  / "assign " value:Sum "to " target:Target { return update(target, value); }
  / ("set " / "update ") settings:Assignment|1.., Conjunction| {
      return all(settings.length > 1 ? settings.flat() : settings[0].map(whole));
    }
  / Declaring target:Variable ("to " / "as " / "with ") "be "? value:Assigned { return declare(target, value); }
  / "default " target:Operand "to " value:Assigned {
      return node('if', { test: not(given(target)), body: update(target, value) });
    }
  / "return " value:Assigned { return node('return', { value }); }
  / ("assert " ": "? "that "?) test:Condition { return node('assert', { test }); }
  / ListAction
  / RoundAction
  / SpecialValues
  / NumberAction
  / "break " ("out of the loop ")? { return node('break'); }
  / ("continue " NextTurn? / "skip " NextTurn) { return node('continue'); }
  / ("do nothing " / EmptyProduct) { return node('nothing'); }
  / ("run " / "perform " / "call ")? value:Call { return node('run', { value }); }
Declaring = "initialize " / "initialise " / "define "
NextTurn = ("to " / "with ") "the next " ("iteration " / Item)
InOrder = ", "? ("respectively " / "in " "that "? "order ")

Binding
  = TypeName? target:Operand "be " "to "? @(
      value:(Operand / Article "<descriptor> " { return node('fresh', { what: 'descriptor' }); }) ", "?
      ("with " / "whose ") members:MemberValue|1.., Separator "with "? "whose "?| {
        const settings = members.map(([name, member]) => update(propertyOf(target, name), member));
        return all([declare(target, value), ...settings]);
      }
    / value:Assigned { return declare(target, value); })
MemberValue
  = "the same " name:TensorProperty "as " of:Operand { return [name, propertyOf(of, name)]; }
  / (Its / Article)? @TensorProperty ("set to " / "is " / "equal to " / "of ")? @Sum
Assignment
  = ("each " / "every " / "all " / &"the items ") list:(ItemsOf / "of " @ItemsOf) "to " value:Assigned {
      return [change(list, () => repeated(value, sizeOf(list)))];
    }
  / targets:Target|1.., Separator| ("to " "be "? / "equal to ") value:Assigned {
      return targets.map((target) => update(target, value));
    }
Target = of:Operand index:("at " Position? @Formula)? { return index ? whole(itemAt(of, index)) : of; }
Assigned
  = "whether " "or not "? @Condition
  / @Value ("( " EmptyProduct ") ")? &(Stop / [,;] " " / "and " / "only "? "if " / "when " / "unless " / Otherwise)
  / Vague

ListAction
  = verb:Adding values:Added ", "? ("to " / "onto ") end:("the " @ListEnd "of ")? target:Operand times:(@Sum "times ")?
    (&{ return verb === 'append'; } "as " Its ("last " / "final ") Singular)?
    &{ return verb === 'add' ? end || !times : !end || end === verb; } {
      const kind = end ?? verb;
      const [value] = values;
      if (values.length === 1 && !value.asItems && !times) return node(kind, { target, value });
      if (times && values.length > 1) return node('unread', { reason: 'Only one value can be added several times.' });
      const items = times ? repeated(value, times) : spread(values);
      if (kind === 'prepend') return change(target, (list) => apply('concat', items, list));
      return node('extend', { target, value: items });
    }
  / "pad " target:Operand "with " end:("leading " / "trailing ") value:Plural &(", "? "until ") {
      return node(end === 'leading ' ? 'prepend' : 'append', { target, value });
    }
  / "append " value:Value &Stop { return node('append', { value }); }
  / "extend " target:Operand With value:Value { return node('extend', { target, value }); }
  / "insert " value:Sum inserting:Place (Of / "into ") list:Operand { return change(list, inserting(value)); }
  / "insert " value:Sum ("into " / "in ") list:Operand inserting:Place { return change(list, inserting(value)); }
  / Removing cut:Cut From list:Operand { return change(list, cut); }
  / Removing Every Item From list:Operand ", "? test:Restriction { return change(list, keeping(failing(test))); }
  / "pop " ("the last " Singular)? "from "? list:Operand { return change(list, atEnd('last', literal(1), true)); }
  / "truncate " list:Operand "to " Its end:Extent Item { return change(list, end); }
  / "keep only the " end:Extent Item Of list:Operand { return change(list, end); }
  / Removing "from " list:Operand cut:Cut { return change(list, cut); }
  / Removing item:IndexedItem from:("from " @Operand)? &{ return !from || sameWords(from, item.of); } {
      return change(item.of, (list) => spliced(list, item.index, 1));
    }
  / ("replace " / "overwrite ") target:IndexedItem With value:Assigned { return update(target, value); }
  / "replace " Every Item Of list:Operand test:Restriction With by:Sum { return change(list, replacing(test, by)); }
  / ("swap " / "exchange ") pair:Swapped { return updateAll(pair, pair.toReversed()); }
  / "reverse " "the order of "? list:Operand { return change(list, reversed); }
  / "sort " sort:Sorting { return change(sort.list, () => sort.result); }
  / Clearing list:Operand &Stop { return change(list, () => newList([])); }

Adding = ("append " / "push ") { return 'append'; } / "prepend " { return 'prepend'; } / "add " { return 'add'; }
Added
  = ("each " / "every ") "of "? list:ItemsOf { return [list]; }
  / Sum|2.., ", "? "and "? "then " / ", "? "followed by "|
  / Operands
  / Value|1|
ListEnd = ("end " / "back ") { return 'append'; } / ("start " / "beginning " / "front ") { return 'prepend'; }
Swapped
  = @Operand ("and " / "with ") @Operand
  / "the last two " Item Of list:Operand { return [nth(list, -2), nth(list, -1)]; }
Removing = "remove " / "delete " / "drop "
Clearing = "empty " / "clear " / Removing "all " "the "? Item ("from " / "of ")
IndexedItem = @item:Operand &{ return item.kind === 'index'; }

NumberAction
  = operator:("increment " { return '+'; } / "decrement " { return '-'; }) target:Operand amount:("by " @Sum)? {
      return update(target, binary(operator, target, amount ?? literal(1)));
    }
  / operator:ScalingVerb ("each of " / "both ")? targets:Operand|1.., Separator| "by " amount:Formula
    changes:Afterwards* {
      const scaled = (target) => through(bracketed(binary(operator, target, amount)), changes);
      return all(targets.map((target) => update(target, scaled(target))));
    }
  / "add " "to " target:Operand value:Sum { return node('add', { target, value }); }
  / "subtract " amount:Sum "from " target:Operand { return update(target, binary('-', target, amount)); }
  / "round " target:Operand way:Direction { return update(target, rounded(target, way)); }
  / "round " way:Direction target:Operand Nearest? { return update(target, rounded(target, way)); }
  / "negate " target:Operand { return update(target, binary('-', literal(0), target)); }
ScalingVerb
  = "increase " { return '+'; }
  / ("decrease " / "reduce ") { return '-'; }
  / ("multiply " / "scale ") { return '*'; }
  / "divide " { return '/'; }

// A remark that the product of an empty list is 1. It changes nothing, as `product` already gives that.
EmptyProduct
  = (Nothing ("yield" / "give") "s"? " " (Article (Variable / "product " / "<count> ") "of ")?
    / "the product of " (Nothing / "no " Item / "zero " Item) "is "
    / Determiner "empty product " ("is " / "equals "))
    one:Literal &{ return one.value === 1; }
Nothing = Determiner? "empty " (Item / "list " / "<shape> " / "range ")
