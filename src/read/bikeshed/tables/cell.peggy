// start: Types, Ranks, RowName
// Reads a cell's text, as cell-text.ts gives it. src/render/expression-words.ts writes these wordings.
// No alternative reads an operand twice, so nested brackets cost no more than flat ones.
{
  const { span, parseNumber } = options;
  const node = (kind, fields) => ({ kind, span, ...fields });
  const literal = (value) => node('literal', { value });
  const builtin = (name, ...args) => node('builtin', { name, args });
  const binary = (operator, left, right) => node('binary', { operator, left, right });
  const not = (operand) => node('unary', { operator: 'not', operand });
  const chain = (first, rest) => rest.reduce((left, [operator, right]) => binary(operator, left, right), first);
  const property = (of, name) => (name === 'length' ? builtin('size', of) : node('member', { tensor: of, member: name }));
  // Drafts count a negative index from the end.
  const item = (list, index) =>
    node('index', { list, index: index.kind === 'literal' && index.value < 0 ? binary('-', builtin('size', list), literal(-index.value)) : index });
}

Types
  = Same
  / ("any"i / "all"i) (_ "data"i)? (_ "type"i "s"?)? !. { return { kind: 'any' }; }
  / @names:(TypeName|1.., Separator|) !.

TypeName = String / Marked / Word
Separator = _ "," _ (("or" / "and") End _)? / _ ("or" / "and") End _

Same = ("the"i _)? "same"i _ (("data"i _)? "type"i _ / "rank"i _)? "as"i _ as:(Marked / Word) Items? !. { return { kind: 'same', as }; }
Items = Of ("item" / "element" / "value") "s"?

Ranks
  = Same
  / AnyRank !. { return { min: literal(0) }; }
  / (">=" / "≥" / "at least"i) _ min:Sum !. { return { min }; }
  / (">" / "greater than"i / "more than"i) _ count:$[0-9]+ !. { return { min: literal(Number(count) + 1) }; }
  / ("<=" / "≤" / "at most"i / "up to"i) _ max:Sum !. { return { min: literal(0), max }; }
  / min:Phrase upper:Upper? Remark? !. { return upper ? { min, ...upper } : { exactly: min }; }

AnyRank = ("n"i / "any"i (_ "rank"i)?) End
Upper
  = _ ("to"i End / "–" / "..") _ @(AnyRank { return {}; } / max:Phrase { return { max }; })
  / _ "or" _ ("greater" / "more" / "higher") { return {}; }
Remark = _ ","? _ "depending on" .*

RowName = name:(Marked / $(Word ("[" [0-9]+ "]")?)) items:Items? when:(_ ","? _ ("if" / "when") End _ @Or)? !.
  { return { name, items: items !== null, when: when ?? undefined }; }

Phrase
  = ("the" End _)? @Named
  / value:Or rest:(_ "if" End _ @Or _ "," _ "otherwise" _ @Sum)?
    { return rest ? node('conditional', { test: rest[0], ifTrue: value, ifFalse: rest[1] }) : value; }

Named
  = "first " _ count:Atom _ "items of" _ list:Atom { return builtin('take', list, count); }
  / "items of" _ list:Atom _ "after the first" _ count:Atom { return builtin('drop', list, count); }
  / "quotient of" _ a:Atom _ "and" _ b:Atom _ ", rounded" _ way:("down" / "up")
    { return builtin(way === 'up' ? 'ceilDiv' : 'floorDiv', a, b); }
  / "cast of" _ value:Atom _ "to" _ type:Atom { return builtin('cast', value, type); }
  / "tensor of type" _ type:Atom _ "and shape" _ shape:Atom { return builtin('tensor', type, shape); }
  / name:Noun " of" End _ args:Atom|1.., _ ("," (_ "and" End)? / "and" End) _| { return builtin(name, ...args); }

Noun
  = "largest value" { return 'largest'; }
  / ("maximum"i / "max"i / "larger" / "largest" / "greater" / "greatest") { return 'max'; }
  / ("minimum"i / "min"i / "smaller" / "smallest" / "lesser") { return 'min'; }
  / "ceiling" { return 'ceil'; }
  / "concatenation" { return 'concat'; }
  / "reversal" { return 'reverse'; }
  / "sum" / "product" / "floor" / "range" / "all" / "any" / "broadcast"

Or = first:And rest:(_ @"or" End _ @And)* { return chain(first, rest); }
And = first:Predicate rest:(_ @"and" End _ @Predicate)* { return chain(first, rest); }

Predicate
  = "not" End _ operand:Atom { return not(operand); }
  / subject:Sum claim:(_ @Claim)? { return claim ? claim(subject) : subject; }

Claim
  = "is true" { return (subject) => subject; }
  / "is false" { return not; }
  / ("is given" / "exists") { return (operand) => node('given', { operand }); }
  / "has no duplicates" { return (list) => builtin('distinct', list); }
  / "is a list" { return (value) => builtin('isList', value); }
  / "is a valid dimension" { return (value) => builtin('validDimension', value); }
  / "broadcasts to" _ to:Atom { return (from) => builtin('broadcastsTo', from, to); }
  / "broadcasts blockwise to" _ to:Atom { return (from) => builtin('blockBroadcastsTo', from, to); }
  / operator:Comparison End _ right:Sum { return (left) => binary(operator, left, right); }

Comparison
  = ("does not equal" / "is not" End) { return '!='; }
  / "is less than" { return '<'; }
  / "is at most" { return '<='; }
  / "is greater than" { return '>'; }
  / "is at least" { return '>='; }
  / "is in" End { return 'in'; }
  / ("equals" / "is") { return '=='; }

Sum = first:Product rest:(_ @(("+" / "plus" End) { return '+'; } / ([-−] / "minus" End) { return '-'; }) _ @Product)*
  { return chain(first, rest); }
Product = first:Signed rest:(_ @([×*] { return '*'; } / "/" / "modulo" { return '%'; }) _ @Signed)*
  { return chain(first, rest); }
Signed = Atom / "-" _ operand:Atom { return node('unary', { operator: '-', operand }); }

Atom = first:Primary rest:Suffix* { return rest.reduce((value, apply) => apply(value), first); }
Suffix
  = (Of / ".") name:Property { return (of) => property(of, name); }
  / "[" _ index:Phrase _ "]" { return (list) => item(list, index); }
Property = @("rank" / "shape" / "data" _ "type"i { return 'type'; } / "element count" { return 'size'; } / ("size" / "length") { return 'length'; }) End

Primary
  = digits:$("-"? [0-9]+ ("." [0-9]+)? ([eE] [+-]? [0-9]+)?) { return literal(parseNumber(digits) ?? error('too large')); }
  / value:String { return literal(value); }
  / value:("true" / "false") End { return literal(value === 'true'); }
  / "(" _ @Phrase _ ")"
  / "«" _ "»" { return node('list', { items: [] }); }
  / "«" _ items:Or|1.., _ "," _| each:Each? _ "»"
    { return each ? node('comprehension', { item: items.length === 1 ? items[0] : error('one item'), ...each }) : node('list', { items }); }
  / name:("max" / "min" / "broadcastable") "(" _ args:Or|1.., _ "," _| _ ")" { return builtin(name, ...args); }
  / ("the" _)? name:Property " of" End _ of:Name { return property(of, name); }
  / Name

Each = _ "for each" _ variable:(Marked / Word) _ "in" End _ list:Sum filter:(_ "where" _ @Or)?
  { return filter ? { variable, list, filter } : { variable, list }; }

// A word with no markup is a name only where a property or "is" follows it.
Name = name:(Marked / @Word &(Of / "." [a-z] / " is ")) { return node('name', { name }); }

Of = ['’] "s"? _
Marked = "`" @$[^`]+ "`"
Word = $([A-Za-z_] [A-Za-z0-9_]*)
String = quoted:$('"' ([^"\\\x00-\x1f] / "\\" (["\\/bfnrt] / "u" [0-9a-fA-F]|4|))* '"') { return JSON.parse(quoted); }
End = ![A-Za-z0-9_]
_ = [ \u00a0]*
