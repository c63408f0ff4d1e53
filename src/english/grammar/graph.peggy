// part of: english.peggy
// Steps that validate operands against the builder, and that connect operators and operands in the graph.

// Parses "validating operand with this and any of a and b returns false". With or without "any of", that means that not
// all operands are valid.
Validation
  = "the result of "? "<validate> " ("with " / "given " / "on " / "for ") builder:Postfix (", "? "and " / ", ")
    subject:Subject valid:Validity {
      const { quantifier, members, list } = subject;
      const operands = list ? [list] : members.map(ifPresent);
      const some = quantifier ? (quantifier !== 'all') === valid : false;
      const owned = node('owned', { builder, operands, ofList: Boolean(list), quantifier: some ? 'any' : 'all' });
      return valid === (quantifier !== 'none') ? owned : not(owned);
    }
Validity
  = negated:((Returns / "is ") @"not "? / "does " @"not " "return ") result:Boolean { return result === !negated; }
  / ("fails " / "does not succeed ") { return false; }
  / "succeeds " { return true; }

BuilderPredicate
  = "<can-build> " { return is((builder) => node('ready', { builder })); }
  / "<cannot-build> " { return isNot((builder) => node('ready', { builder })); }

NewInGraph
  = "new " what:("<operand> " { return 'operand'; } / "<descriptor> " { return 'descriptor'; })
    realm:("in " @Operand)? { return node('fresh', { what, realm: realm ?? undefined }); }
  / NewNode
NewNode
  = "new "? name:NodeName mentions:(", "? ("given " / "with " / "and ") @Mentions)? {
      return node('node', { name: name ?? undefined, mentions: mentions ?? [] });
    }
NodeName
  = "<node> " @(("for " / "representing " / "that represents ") Determiner? @(String / Variable) "operation "?)?
  / @String "<node> "

Connect
  = "set " settings:(@Wire|1.., Conjunction| "to " @Mentions)|1.., Conjunction| {
      return all(settings.flatMap(([targets, mentions]) => targets.map((target) => connect(target, mentions, false))));
    }
  / ("add " / "append ") mentions:Additions "to " "the end of "? target:Wire { return connect(target, mentions, true); }
  / "let " target:Wire "be " mentions:Mentions { return connect(target, mentions, false); }
  / "add " mentions:Additions "as " Article? target:Wire { return connect(target, mentions, true); }
  / "extend " target:Wire With mentions:Mentions { return connect(target, mentions, true); }
// A link in the graph, such as "operator's inputs" or "output's operator". Plain words are accepted as well as a linked
// internal slot.
Wire
  = "the "? slot:(Slot / Port) "of " of:Postfix { return wire(of, slot); }
  / of:Postfix "'s " slot:Port { return wire(of, slot); }
  / @target:Postfix &{ return target.slot !== undefined; }
Port = @$("input" / "output") "s"? " " / "<node> " { return 'node'; }
Slot = "<realm> " { return 'realm'; } / "<wire> " { return token().target ?? token().text; }

Conjunction = ", "? "and " / ", "
Mentions = "both "? @(!(Wire "to ") @Addition)|1.., Conjunction|
Additions = Addition|1.., Conjunction|
Addition
  = !Action test:Aside value:Sum { return onlyIf(test, value); }
  / !Action value:(ItemsOf / Member) test:Aside? { return test ? onlyIf(test, value) : ifPresent(value); }
Aside = "( " If @Condition ") "
