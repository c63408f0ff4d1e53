// part of: english.peggy
// Wordings that build a list, select a part of one, or give a changed copy of one. formulas.ts builds their meanings.

Item = Singular / $(("item" / "element" / "value" / "dimension") "s " / "entries ")
Singular = "item " / "element " / "value " / "dimension " / "entry "
Position = "index " / "position " / "axis " / "dimension "
Every = "all " "of "? "the "? / "any " / "every " / "each " / "the "

// A concatenation, such as "a followed by b".
Sequence
  = first:Changed rest:(InStep ", "? "and "? ("followed by " / "concatenated with ") @Following)* {
      return rest.length ? whole(concatenated([first, ...rest.flat()])) : first;
    }
Following = @Operands !("be " / "to " / Verb / "followed ") / Changed|1|
Changed = list:Sum changes:(InStep @Change)* { return through(list, changes); }

// Some or all items of a list: "the items of x", "x's first two dimensions", "all values in x that are not 1".
ItemsOf
  = "all but " cut:Cut Of list:Operand {
      return someItems(list, /dimension/.test(text()) ? 'dimensions ' : 'items ', [cut], true);
    }
  / ("all " "of "?)? @(
      ("the " !"value of ")? end:Extent? quality:Quality? noun:Item before:Selection? Of list:Operand
      after:Selection* { return someItems(list, noun, [quality && keeping(quality), end, before, ...after], end); }
    / list:Postfix "'s " end:Extent? noun:Item after:Selection* { return someItems(list, noun, [end, ...after], end); })
Quality = quality:NumberQuality { return testOf(quality); }
Extent = end:Side count:Formula { return atEnd(end, count); }
Side = ("first " / "leading ") { return 'first'; } / ("last " / "final " / "trailing ") { return 'last'; }
Selection
  = "after the first " count:Operand Item? { return (list) => slice(list, count, null); }
  / InStep @(
      bounds:Stretch { return (list) => slice(list, ...bounds); }
    / Leaving
    / test:IndexRestriction { return (list) => picked(list, indicesOf(list), test); }
    / AtIndices indices:Sum { return (list) => picked(list, indices); }
    / ("listed " / "given " / "specified " / "named ") ("in " / "by ") values:Sum {
        return (list) => (isDimensions(list) ? picked(list, values) : filtered(list, isIn(values).test));
      }
    / &(Relative / "whose " / "of size " / "with " Size) test:Restriction { return keeping(test); }
    / (&"equal to " / !Verb) test:Compared &(ClauseEnd / Verb / Of / "to ") { return keeping(test); })
Compared = &(Comparison / "not ") @Restriction
AtIndices = "at " "the "? Indices ("given "? ("in " / "by ") / "listed in ")? / "indexed by "
Indices = "indices " / "positions " / "indexes "
IndexRestriction
  = predicate:("whose " (Position / Indices) @Predicates / ("at " / "with ") Article? (Position / Indices)
    &(Comparison / "not ") @Elided)
    &{ return predicate.test; } { return testOf(predicate); }
Leaving = ", "? ("without " / "excluding " / "except " "for "? / "other than " / "omitting ") @Cut

// Consecutive indices, such as "from index 2 onward". It yields the start and the exclusive end, with null for an open
// side.
Stretch
  = (("at " / "with " / "from ") "the "? (Indices / Position) "in "? / &"from " / "in " &("the "? Range))
    range:(Interval / "the "? @Range)
    &{ return isRange(range); } { return range.args; }
  / ("from " / "at ") Position? from:Sum Inclusive? ", "? Onwards { return [from, null]; }
  / ("starting " ("at " / "from ") / "at " ("and " / "or ") "after ") Position? from:Sum !Until { return [from, null]; }
  / ("at " Indices)? ("before " / "preceding ") Position? to:Sum { return [null, to]; }
  / ("at " Indices)? ("after " / "following ") Position? last:Sum { return [plus(last, 1), null]; }
  / &"up to " to:Until { return [null, to]; }
Onwards
  = "and " ("after " / "later ") / "and "? ("onward " / "onwards " / "on " / "beyond ")
    / ("to " / "through " / "up to and including ") "the "
      ("end " / "last " Singular? !("of " / "in " / "axis ") Inclusive?)

Range
  = ("range " / "interval ") @(Interval / bounds:Brackets {
      const [low, withLow, high, withHigh] = bounds;
      return apply('range', withLow ? low : plus(low, 1), withHigh ? plus(high, 1) : high);
    })
  / "exclusive range " "from "? from:Sum "to " to:Sum Exclusive? { return apply('range', from, to); }
  / "inclusive range " "from "? from:Sum "to " to:Sum Inclusive? { return apply('range', from, plus(to, 1)); }
  / (("list " / "sequence ") "of ")? "all "? "the "? ("integers " / "indices " / "numbers ")
    @("in " "the "? @Range / &"from " @Interval)
Interval
  = ("from " / "of ")? Position? from:Sum @(
      "down to " to:Sum Inclusive { return apply('reverse', apply('range', to, plus(from, 1))); }
    / ("( inclusive ) " / ", inclusive , ")? ", "? to:Until { return apply('range', from, to); })
// The upper bound of a range. It yields the exclusive end, so "through n" gives n + 1.
Until
  = "up to " (", "? "but " ("not including " / "excluding ") ", "? / "( but not including ) ") Position? @Sum
  / ("up to and including " / "through ") Position? last:Sum Inclusive? { return plus(last, 1); }
  / "up "? "to " Position? end:Sum included:Inclusion { return included ? plus(end, 1) : end; }
  / "to " end:Sum &{ return end.operator === '-' && end.right.value === 1; } { return doubted(plus(end, 1), 'ends'); }
Brackets = open:$[[(] " " low:Sum ", " high:Sum close:$[\])] " " { return [low, open === '[', high, close === ']']; }
Inclusion = ", "? @Included / "( " @Included ") "
Included = "inclusive " { return true; } / "exclusive " { return false; }
Exclusive = included:Inclusion &{ return !included; }
Inclusive = included:Inclusion &{ return included; }

ListPhrase
  = Range
  / ("reversed " (ListType "of "?)? / "reverse of " / "reversal of ") list:Operand { return reversed(list); }
  / InStep "list of "? "all "? "the "? Indices Of sought:Sought { return whole(indicesWhere(...sought)); }
  / InStep "list of "? @Chosen
  / "all "? "indices " ("for " / "of ") list:WholeList { return whole(indicesOf(list)); }
  / "concatenation of " lists:Operands { return whole(concatenated(lists)); }
  / place:Ordinal noun:Singular Of list:Operand { return whole(nth(itemsIn(list, noun), place)); }
  / Item "at the same " Position ("( " Position ") ")? ("for " / Of) of:Operand { return node('counterpart', { of }); }
  / "corresponding " noun:Item Of of:Operand { return node('counterpart', { of: itemsIn(of, noun) }); }
  / noun:Singular "at " Position? index:Sum Of of:Operand { return nthOf(of, noun, index); }
  / noun:Singular Of of:Operand "at " Position? index:Formula { return nthOf(of, noun, index); }
  / Sublist "of " list:Operand bounds:Stretch { return whole(slice(list, ...bounds)); }
  / end:("prefix " / "suffix ") "of " list:Operand ("of " / "with ") Size count:Formula {
      return whole(atEnd(end === 'prefix ' ? 'first' : 'last', count)(list));
    }
  / ("index " / "position ") "of " value:Sum "in " list:Operand {
      return apply('min', indicesWhere(list, (item) => equal(item, value)));
    }
  / "list of " &("all " / "the ") list:Operand { return cloned(list); }
Sublist = "sublist " / "sub-list " / "subsequence " / "portion " / "part "
WholeList = @list:Operand &{ return !list.asItems || list.kind === 'variable' || list.kind === 'property'; }
// The items whose indices are wanted. It yields the list and the test.
Sought
  = Every? noun:Item Of list:Postfix test:Restriction { return [itemsIn(list, noun), test]; }
  / Every? test:Quality noun:Item Of list:Postfix { return [itemsIn(list, noun), test]; }
  / @Postfix &"whose " @Restriction
Ordinal
  = ("first " / "outermost ") { return 0; }
  / ("second" FromLast / "next-to-last " / "penultimate ") { return -2; }
  / "third" FromLast { return -3; }
  / "second " { return 1; }
  / "third " { return 2; }
  / "fourth " { return 3; }
  / "fifth " { return 4; }
  / ("last " / "final " / "innermost ") { return -1; }
FromLast = "-to-last " / " to last " / "-last " / " last "

NewValue
  = "new "? CopyOf list:Operand changes:Change* { return through({ ...cloned(list), asItems: false }, changes); }
  / "slice of " list:Operand bounds:Slice { return whole(strictSlice(list, ...bounds)); }
  / "sorted " CopyOf list:Operand !SortOrder { return whole(sorted(list, false)); }
  / "reversed " CopyOf list:Operand !SortOrder { return reversed(list); }
  / !"set " ("new " ", "?)? "empty "? "ordered "? "set " ("« » ")? &ClauseEnd {
      return node('list', { items: [], unique: true });
    }
  / "new "? &("list " / "sequence ") @Range
  / "new "? ListType @(&"« " @Primary / Contents)
  / ("new " ", "? "empty "? / "empty ") ListType ("for a scalar " / "« » ")? { return newList([]); }
  / NewInGraph
CopyOf = ("clone " / "copy ") "of "
// The bounds of a slice. As in the WHATWG Infra standard, "from a to b" excludes index b.
Slice
  = from:("from " Position? @Sum)? to:("to " Position? @Sum)? &{ return from || to; } &ClauseEnd !Inclusion
    !(", "? (Onwards / Until)) { return [from, to]; }
  / Stretch
Contents
  = ("of " / "with ") count:Length value:Filling { return whole(repeated(value, count)); }
  / ("of " / "with " / "containing " / "consisting of " / "holding ") @(
      count:Formula value:(Plural / "copies of " @Sum / Item @Filling) { return whole(repeated(value, count)); }
    / value:Sum "repeated " count:Formula "times " { return whole(repeated(value, count)); }
    / Comprehension
    / Chosen
    / "the same " Item "as " list:Operand { return cloned(list); }
    / ("only " / "just " / "the single " Item)? items:Sum|1.., Separator !(Sum "be ")| {
        return whole(cloned(spread(items)));
      })
Length = Size @Sum / "the same " Size "as " other:Operand { return sizeOf(other); }
Filling
  = ", "? ("filled with " / "initialized to " / ("with " / "where " / "whose ")? ("all " / "each " / "every ")
    "of which "? Item? Be?
    ("set to " / "equal to " / "initialized to ")? / "whose " Item "are all " "equal to "?) @(Plural / Sum)
Comprehension
  = item:Enclosed ", "? "for " ("each " / "every " / "all ")? binder:Binder
    filter:(", "? (SuchThat / InStep "if ") @Condition)? {
      return node('comprehension', { item, ...binder, filter: filter ?? undefined });
    }
// A filtered list, such as "every |i| in the range 0 to |n|, exclusive, for which C".
Chosen
  = ("all " "the "? / "every " / "each " / "those ")? head:LoopHead ", "? SuchThat filter:Condition
    &{ return !head.item; } {
      const { variable, list, doubt } = head;
      return doubted(node('comprehension', { item: variable, variable, list, filter }), doubt);
    }

ListGerund
  = "reversing " list:Operand { return reversed(list); }
  / ("cloning " / "copying ") list:Operand { return cloned(list); }
  / "getting the indices of " list:Operand { return indicesOf(list); }
  / "sorting " sort:Sorting { return sort.result; }
  / "slicing " list:Operand bounds:Slice { return strictSlice(list, ...bounds); }
  / "concatenating " lists:(Operands / @Sum|2, "with "|) { return concatenated(lists); }
  / "extending " list:Operand With more:Sum { return apply('concat', list, more); }
  / "appending " values:Added "to " list:Operand { return apply('concat', list, spread(values)); }
  / "prepending " values:Added "to " list:Operand { return apply('concat', spread(values), list); }
  / "inserting " value:Sum ("into " / "in ") list:Operand inserting:Place { return inserting(value)(list); }
  / "removing " cut:Cut ("from " / "of ") list:Operand { return cut(list); }

// Words that follow a list and change it, such as "in reverse order". Each yields a function from the list to the
// changed list.
Change
  = Ordering
  / Leaving
  / "repeated " count:Formula "times " {
      return (value) => repeated(value.items?.length === 1 ? value.items[0] : value, count);
    }
  / ", "? "extended " With more:Sum { return (list) => apply('concat', list, more); }
  / ", "? "but "? "with " edits:Edit|1.., ", "? "and " "with "?| { return (list) => through(list, edits); }
Edit
  = @(Cut / "the " (&(Modifier Item) Modifier)? Item "( " @Cut ") ") ("removed " / "dropped " / "omitted ")
  / index:Spot ("replaced " ("by " / "with ") / "set to ") value:Sum {
      return (list) => spliced(list, index(list), 1, value);
    }
  / Article? value:Sum @(
      ("appended " / "added at the end ") { return (list) => apply('concat', list, spread([value])); }
    / "prepended " { return (list) => apply('concat', spread([value]), list); }
    / "inserted " inserting:Place { return inserting(value); })
Ordering
  = ", "? ("in reverse " "order "? / "reversed ") { return reversed; }
  / ", "? order:("sorted " @SortOrder? / SortOrder) { return (list) => sorted(list, order === '>'); }
  / ", "? "in order " { return (list) => list; }
Sorting
  = before:SortOrder? list:Operand after:SortOrder? &{ return !before || !after; } {
      return { list, result: sorted(list, (before ?? after) === '>') };
    }
SortOrder = ", "? "in " @Rising "order "
Rising = ("ascending " / "increasing ") { return '<'; } / ("descending " / "decreasing ") { return '>'; }

// Names one item, as in "the last item". It yields a function from the list to that item's index.
Spot
  = Its? @(
      place:Ordinal Singular { return (list) => nth(list, place).index; }
    / (Singular "at " Position? / Position) index:Sum { return () => index; })
// Says where to insert, as in "before index 2". It yields a function from a value to the change that inserts it.
Place = index:Gap { return (value) => (list) => spliced(list, index(list), 0, value); }
Gap
  = "at the " end:ListEnd { return (list) => (end === 'append' ? sizeOf(list) : literal(0)); }
  / ("before " / "at ") @(Spot / at:Sum { return () => at; })
  / "after " index:Spot { return (list) => plus(index(list), 1); }
// Names items to remove, as in "the first two items". It yields a function from the list to the remaining items.
Cut
  = Its? end:$("first" / "last") " " count:(!Singular @Formula)? Item? { return atEnd(end, count ?? literal(1), true); }
  / index:Spot { return (list) => spliced(list, index(list), 1); }
  / (Every / "it 's ")? @(
      Item test:(IndexRestriction / AmongIndices) { return (list) => picked(list, indicesOf(list), failing(test)); }
    / !(Item ("in " / "of " !Size)) sort:ItemSort { return keeping(failing(sort.test)); })
  / ("all " / "every ") "occurrence" "s"? " of " value:Sum { return keeping((item) => binary('!=', item, value)); }
  / value:(Variable / Literal) !("[ " / "'s " / ". ") {
      // "The dimensions of x without |axis|" removes the one at that index. For other lists, "without |v|" removes the
      // items that equal v.
      const others = keeping((item) => binary('!=', item, value));
      const isAxisOf = (list) => isDimensions(list) && value.kind === 'variable';
      return (list) => (isAxisOf(list) ? spliced(list, value, 1) : others(list));
    }
AmongIndices = "at " "the "? Indices ("given " / "listed ")? ("in " / "by ")? indices:Sum { return isIn(indices).test; }
