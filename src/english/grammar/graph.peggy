// part of: english.peggy
// Steps that test the builder and wire the graph.

Validation
  = "the result of "? "<validate> " ("with " / "given ") ("this " / Variable) Separator subject:Subject
    negated:(("returns " / "is ") @"not "? / "does " @"not " "return ") result:Boolean {
      const assumed = node('assumed', { operands: subject.members ?? [subject.list] });
      return result === !negated ? assumed : not(assumed);
    }

BuilderPredicate
  = "<can-build> " { return is(() => node('assumed', { operands: [] })); }
  / "<cannot-build> " { return isNot(() => node('assumed', { operands: [] })); }

NewInGraph
  = "new " what:("<operand> " { return 'operand'; } / "<descriptor> " { return 'descriptor'; })
    realm:("in " @Postfix)? {
      return node('fresh', { what, mentions: realm ? [realm] : [] });
    }
  / "new "? "<node> " name:("for " "the "? @(String / Variable) "operation "?)? mentions:Mentions {
      return node('node', { name: name ?? undefined, mentions });
    }

Connect
  = "set " targets:Postfix|1.., Separator|
    &{ return targets.every(({ name, kind }) => kind === 'property' && name === 'wire'); } "to " mentions:Mentions {
      return all(targets.map((target) => node('connect', { target, mentions })));
    }
  / ("add " / "append ") mentions:Mentions "to " target:Postfix
    &{ return target.kind === 'property' && target.name === 'wire'; } {
      return node('connect', { target, mentions });
    }

// The things that a wiring step names. They are looked up, but never evaluated.
Mentions = mentions:Mention* { return mentions.filter(Boolean); }
Mention
  = "( " ("if " / "when ") Condition ") " { return null; }
  / (", " !("then " / Otherwise) / "and " / "given " / "with ") !Action { return null; }
  / Sum
