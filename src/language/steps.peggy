// start: Statement, LoneExpression, Ranks, AttributeType, Call, Tensors
// syntax.ts describes what each start rule gives, and passes in the options.
{
  let depth = 0;
  const between = (start, end) => options.spanOf(start, end);
  const here = () => between(range().start, range().end);
  const node = (kind, text, args, name) => ({ kind, text, args, name, span: here() });
  const link = (kind, text, args, name) => ({ kind, text, args, name, end: range().end });
  const enter = () => ++depth <= options.maxNesting || options.tooDeep(offset());
  const leave = (result) => (depth--, result !== null);

  // A link is a node that still lacks its first operand, which is all that comes before it.
  function leftToRight(head, links) {
    const { start } = range();
    return links.reduce((left, { end, args, ...node }) => ({ ...node, args: [left, ...args], span: between(start, end) }), head);
  }

  function prefixed(operator, starts, operand) {
    const { end } = range();
    return starts.reduceRight((inner, start) => ({ kind: 'unary', text: operator, args: [inner], span: between(start, end) }), operand);
  }

  // As in Python, `a < b < c` means `a < b and b < c`.
  function chained(head, tail) {
    const { start } = range();
    const links = tail.map(({ operator, right, end }, at) => {
      const left = tail[at - 1] ?? { right: head, start };
      const span = between(left.start, end);
      const negated = operator.startsWith('not');
      const test = { kind: 'binary', text: negated ? 'in' : operator, args: [left.right, right], span };
      const comparison = negated ? { kind: 'unary', text: 'not', args: [test], span } : test;
      return { kind: 'binary', text: 'and', args: [comparison], end };
    });
    return links.length > 0 ? leftToRight(links[0].args[0], links.slice(1)) : head;
  }
}

// Statements

Statement = _ @(Let / Require / Return) _

Let
  = "let" End _ target:(Pattern / Name) _ "=" !"=" _ value:Expression
    { return { kind: Array.isArray(target) ? 'unpack' : 'assign', names: [target].flat(), value, span: here() }; }

Pattern = "[" _ @Name|1.., Comma| Comma? _ "]"

Require
  = "require" End _ value:Expression reason:(_ "else" End _ @Reason)?
    { return { kind: 'require', names: [], value, reason: reason ?? undefined, span: here() }; }

Reason "a reason in double quotes" = String

Return = "return" End _ value:Expression { return { kind: 'return', names: [], value, span: here() }; }

// Expressions, loosest first

LoneExpression = _ @Expression _

Expression = &{ return enter(); } result:Or? &{ return leave(result); } { return result; }

Or = head:And tail:(_ operator:"or" End _ right:And { return link('binary', operator, [right]); })* { return leftToRight(head, tail); }

And = head:Not tail:(_ operator:"and" End _ right:Not { return link('binary', operator, [right]); })* { return leftToRight(head, tail); }

Not = starts:(@Offset "not" End _)* operand:Comparison { return prefixed('not', starts, operand); }

Comparison
  = head:Sum tail:(_ operator:Comparator _ start:Offset right:Sum end:Offset { return { operator, right, start, end }; })*
    { return chained(head, tail); }

Comparator "an operator" = $([=!<>] "=" / [<>] / ("not" End _)? "in" End)

Sum = head:Product tail:(_ operator:[+-] _ right:Product { return link('binary', operator, [right]); })* { return leftToRight(head, tail); }

Product = head:Signed tail:(_ operator:[*/%] _ right:Signed { return link('binary', operator, [right]); })* { return leftToRight(head, tail); }

Signed = starts:(@Offset "-" !Digits _)* operand:Postfix { return prefixed('-', starts, operand); }

Postfix = head:Primary tail:Suffix* { return leftToRight(head, tail); }

Suffix
  = "." name:Word { return link('member', name.text, [], name); }
  / _ "[" _ index:Expression _ "]" { return link('index', '', [index]); }

Primary = Literal / Conditional / OperatorCall / NameOrCall / List / "(" _ @Expression _ ")"

Literal "a value"
  = text:Number { return node('number', text, []); }
  / text:String { return node('string', text, []); }
  / text:("true" / "false") End { return node('boolean', text, []); }

Conditional
  = "if" End _ test:Expression _ "then" End _ ifTrue:Expression _ "else" End _ ifFalse:Expression
    { return node('conditional', '', [test, ifTrue, ifFalse]); }

OperatorCall
  = "op." name:Word _ "(" _ args:(label:Label? value:Expression { return label ? { ...value, label } : value; })|.., Comma| Comma? _ ")"
    { return node('operator', name.text, args, name); }

NameOrCall
  = name:Name args:(_ "(" _ @Expression|.., Comma| Comma? _ ")")?
    { return node(args ? 'call' : 'name', name.text, args ?? [], name); }

List
  = "[" _ "]" { return node('list', '', []); }
  / "[" _ first:Expression rest:(Generator / MoreItems) _ "]" {
      if (Array.isArray(rest)) return node('list', '', [first, ...rest]);
      return node('comprehension', rest.name.text, [first, rest.list, ...(rest.filter ? [rest.filter] : [])], rest.name);
    }

MoreItems = @(Comma @Expression)* Comma?

Generator
  = _ "for" End _ name:Name _ "in" End _ list:Expression filter:(_ "if" End _ @Expression)?
    { return { name, list, filter }; }

// Cells and attribute types

Ranks = _ @RankAlternative|1.., _ "or"i End _| _

RankAlternative = min:And max:(_ "to"i End _ @And)? { return max ? [min, max] : [min]; }

AttributeType = _ head:TypeMember tail:(_ "or"i End _ @TypeMember)* _ { return [head, ...tail]; }

TypeMember = lists:("list"i End _ "of"i End _)* item:(Unrestricted / Word / Enum) { return { depth: lists.length, item }; }

Unrestricted "a name" = "unrestricted"i End _ word:Word { return { text: `unrestricted ${word.text}`, span: here() }; }

Enum = "[" _ @(text:(String / $[^,[\]\t\r\n "']+) { return { text, span: here() }; })|1.., Comma| Comma? _ "]"

// Call notation

Call = _ op:Word _ "(" _ args:Argument|.., Comma| Comma? _ ")" _ { return { op, args }; }

Argument = label:Label? value:Value { return label ? { ...value, label } : value; }

Label = @Word _ "=" !"=" _

Value = &{ return enter(); } result:BareValue? &{ return leave(result); } { return result; }

BareValue
  = tensor:Tensor value:(_ "=" _ @Value)? { return value ? { ...tensor, value, span: here() } : tensor; }
  / top:Number _ "/" _ bottom:Number { return node('number', `${top}/${bottom}`, []); }
  / Literal
  / NegativeInfinity
  / name:Word { return node('name', name.text, [], name); }
  / "[" _ items:Value|.., Comma| Comma? _ "]" { return node('list', '', items); }

NegativeInfinity "a value" = "-Infinity" End { return node('number', '-Infinity', []); }

Tensors = _ @Tensor|1.., Comma| _

Tensor = name:Word _ "[" _ shape:Dimension|.., Comma| _ "]" { return node('tensor', name.text, shape, name); }

// This accepts a reserved word too, so that a later check can report it with a clear message.
Dimension "a dimension"
  = min:Expression max:(_ ".." _ @Expression)? { return max ? node('range', '', [min, max]) : min; }
  / name:Word { return node('name', name.text, [], name); }

// Tokens

Name "a name" = name:Word !{ return options.reserved.has(name.text); } { return name; }

Word "a name" = text:$([A-Za-z_] [A-Za-z0-9_]*) { return { text, span: here() }; }

Number "a value" = $("-"? Digits ([eE] [+-]? [0-9]+)? End)

Digits = [0-9]+ ("." [0-9]+)? / "." [0-9]+

String "a value"
  = '"' parts:($[^"\\\r\n]+ / Escape)* '"' { return parts.join(''); }
  / "'" parts:($[^'\\\r\n]+ / Escape)* "'" { return parts.join(''); }

Escape
  = "\\" @["'\\]
  / text:$("\\" ([bfnrt/] / "u" [0-9a-fA-F]|4|)) { return JSON.parse(`"${text}"`); }

Comma = _ "," _

End = ![A-Za-z0-9_]

Offset = "" { return offset(); }

_ "space" = ([ \t\r\n\u00a0\u2007\u202f]+ / "#" [^\r\n]*)*
