// part of: english.peggy
// The structure of a step's sentence: conditions, loops, and sequences of actions.

Statement
  = Rethrow
  / Otherwise "( " test:Condition ") " Then? body:Body {
      const checked = node('if', { test: not(test), body: node('assert', { test }), otherwise: body });
      return node('otherwise', { body: checked });
    }
  / Otherwise ", "? body:Body { return node('otherwise', { body }); }
  / head:Guard body:Consequence otherwise:OtherBranch? {
      const doubt = !otherwise && body.kind === 'if' && body.otherwise && 'otherwise';
      return doubted(node('if', { ...head, body: governed(body), otherwise: otherwise ?? undefined }), doubt);
    }
  / ("ensure " / "verify " / "check ") "that " test:Condition otherwise:OtherBranch {
      return node('if', { test, body: node('nothing'), otherwise });
    }
  / Loop
  / ("switch " "on "? / "depending on ") value:Value { return node('switch', { value }); }
  / body:Action ", "? test:("until " ends:Condition { return not(ends); } / ("while " / "as long as ") @Condition) {
      return node('while', { test, body, trailing: true });
    }
  / Actions
OtherBranch = ([,;] " ")? ("and " / "or ")? Otherwise ", "? @Body

Actions
  = first:Action rest:(AndThen Action)* guard:(", "? Guard OtherBranch?)? sequel:(AndThen !Otherwise @Statement)? {
      const statements = [first, ...rest.map(([, action]) => action)];
      const joints = rest.map(([joint]) => joint);
      if (guard) {
        const [comma, head, otherwise] = guard;
        const leaves = ['throw', 'return', 'break', 'continue'].includes(statements.at(-1).kind);
        const apart = leaves || rest.length === 0 || joints.at(-1) === '; ';
        const governsAll = !apart && (comma !== null || !joints.at(-1).startsWith(','));
        const body = all(statements.splice(governsAll ? 0 : -1));
        const guarded = node('if', { ...head, body, otherwise: otherwise ?? undefined, trailing: true });
        statements.push(doubted(guarded, !apart && (governsAll ? 'trailingIfAll' : 'trailingIf')));
      }
      const result = all(sequel ? [...statements, sequel] : statements);
      return result.kind === 'sequence' && text().includes('; ') ? { ...result, semicolon: true } : result;
    }
AndThen = $(", "? "and " "then "? / ", then " / "; " "then "? / ", " &Action)

Loop
  = "for " ("each " / "every ")? head:LoopHead filter:(", "? SuchThat @Condition)? test:(&Relative @Restriction)?
    Then? body:Body &{ return !filter || !test; } {
      const { variable, list, item, doubt } = head;
      const keeps = filter ?? test?.(item?.target ?? variable);
      const inner = keeps ? node('if', { test: keeps, body: governed(body) }) : governed(body);
      return doubted(node('each', { variable, list, body: item ? all([item, inner]) : inner }), doubt);
    }
  / "while " test:Condition Then? body:Body { return node('while', { test, body: governed(body) }); }
  / "repeat " TheseSteps? count:Sum "times " Then? body:Body {
      const { variable, list } = repeated(count, count);
      return node('each', { variable, list, body: governed(body) });
    }
LoopHead
  = ("index " / "position " / Indices) variable:Variable word:(Of / &"from ") list:(Interval / Sum) order:Ordering* {
      if (isRange(list.name === 'reverse' ? list.args[0] : list)) return { variable, list: through(list, order) };
      if (word === 'of ') return { variable, list: through(indicesOf(list), order) };
      return { variable, list: through(list, order), doubt: 'indexIn' };
    }
  / index:Variable "→ " item:Variable Of list:Operand { return enumerating(index, item, list); }
  / variable:Variable? Of items:Operands &(", " / Stop) !(", " Sum Verb) &{ return items.every(isName); } {
      return { variable: variable ?? node('variable', { name: 'each one' }), list: newList(items) };
    }
  / noun:Item? item:Variable ("at " / "with " / "and " "it 's "?) "index " index:Variable Of list:Operand {
      return enumerating(index, item, itemsIn(list, noun ?? ''));
    }
  / Binder
// Introduces a variable that ranges over a list, as in "item |x| of the list".
Binder
  = noun:(TypeName / Item / "axis " / "index " &(Variable ("in " / "from ")))? variable:Variable
    (Of / &"from ") list:(Interval / Sum) order:(Ordering / InStep @Leaving)* {
      const items = typeof noun === 'string' && !isRange(list) ? itemsIn(list, noun) : list;
      return { variable, list: through(items, order) };
    }
SuchThat = "where " / "such that " / "for which "

Guard
  = "only "? If test:(Listed / Condition) { return { test }; }
  / "unless " test:(Listed / Condition) { return { test: not(test), unless: true }; }
// Parses "any of the following conditions is true". The conditions themselves are the step's substeps.
Listed
  = quantifier:Quantifier "of the following " "conditions "? holding:(Be @(Boolean / "met ") / "holds " / "hold ") {
      const denied = (holding === false) !== (quantifier === 'none');
      return node('listed', { operator: quantifier === 'any' ? 'or' : 'and', denied });
    }
Then = ", "? ("then " / "do " !("nothing " / "the ")) ", "? / ", " / ": " !End
Otherwise = "otherwise " / "else "
Consequence = Then? @(@Body &(Stop / OtherBranch)) / ", "? "then " @Unread
Body = Substeps / Statement
Substeps = (("run " / "perform " / "do ") TheseSteps)? &Stop { return node('substeps'); }
TheseSteps = ("these " / "the following ") ("steps " / "substeps ")?
Stop = ": "? End
End = !.

// These rules match only in a second pass, after a sentence has failed to parse. They skip its unreadable end, so that
// "If C, then …" keeps its condition. They never skip "otherwise", and a skipped value may not contain an instruction.
Unread = Refused (!Otherwise Word)+ End { return node('unread', refusal()); }
Vague = Refused (!Otherwise !Instruction Word)+ End { return node('vague', refusal()); }
Refused = &{ return refusal(); }
Instruction
  = "let " / "set " / "throw " / "raise " / "return " / "abort " / "append " / "prepend " / "extend " / "insert "
  / "remove " / "break " / "continue " / "then " / "must " / "; "

// "If that throws, re-throw the exception" changes nothing. The rule does not match if a different exception is thrown.
Rethrow
  = "if " caught:(("that " / "this " / "it ") ("throws " / "threw ") @Exception? / @Exception "is thrown ") Then?
    thrown:((Rethrowing / "propagate " / "throw ") @(Exception / "it " { return null; })?)
    &{ return !thrown || thrown === caught || /^(?:error|exception)$/i.test(thrown); } { return node('nothing'); }
  / Rethrowing "any " ("exceptions " / "errors " / ErrorName) { return node('nothing'); }
Rethrowing = "re-throw " / "rethrow " / "re " "- "? "throw "
Throw
  = exception:(("throw " / "raise ") @Exception / @Exception ("is " / "must be ") "thrown ")
    (", "? "and " ("abort " / "terminate ") "these steps ")? { return node('throw', { exception }); }
// In 'a "DataError" DOMException', the second name only says that the first is an exception.
Exception
  = (Determiner / "that ")? "new "? name:(text:String { return text.value; } / ErrorName) type:ErrorName? {
      return type && !/(exception|^error)$/i.test(type) ? `${name} ${type}` : name;
    }
// This rule has a display name, which silences failures inside it. Otherwise a failure would be reported after the word
// that it tried.
ErrorName "exception" = word:Word &{ return /(error|exception) $/.test(word); } { return token().text; }
