// The wordings that the manual recommends, and that a warning offers for an unread step. `npm run generate` writes them
// into docs/wording.md, and a test checks that each is read.

/** The types of the variables that stand for a step's own values. */
export const PLACEHOLDERS: Readonly<Record<string, string>> = {
  x: 'tensor',
  y: 'tensor',
  list: 'list',
  more: 'list',
  operands: 'list',
  n: 'number',
  m: 'number',
  type: 'text',
  option: 'option',
  other: 'option',
};

export type Role = 'condition' | 'value' | 'step';

/**
 * Maps each wording to a pattern for the words that people use for the same meaning. A pattern is matched at the start
 * of each word, and sees the token classes of vocabulary.ts.
 * TENSOR and DESCRIPTOR stand for a document's own names.
 */
export const RECOMMENDED: Readonly<Record<Role, Readonly<Record<string, RegExp>>>> = {
  condition: {
    '|n| is less than 1, or |n| is greater than |m|': /between|outside|beyond|interval|positive|negative|exceed|larger/,
    "|x|'s rank is not |n|": /<rank>|dimensions|(fewer|more) dim|axes|- d |matri|scalar|vector/,
    'any item of |list| is not a valid dimension': /any|all |each|every|some|none|contain|(in)?valid|zero|empty/,
    "|x|'s dataType is not one of its allowed data types": /<allowed-t|<type>|(un)?support|permit|table|<link>/,
    "|x|'s rank is not one of its allowed ranks": /<allowed-r|<rank>|(un)?support|permit|table|<link>/,
    "|x|'s dataType is not a floating-point type": /float|(un)?signed|integer (type|<type>)/,
    '|type| is not "int32" or "float32"': /<type>|type |<string>/,
    "|x|'s dataType is not |y|'s dataType": /<type>|(same|different) (<type>|type)|(dis)?agree|(mis)?match/,
    "|x|'s shape is not equal to |y|'s shape": /<shape>|shaped|identical|alike/,
    "|x|'s shape is not « |n| »": /- d |vector|whose (length|size)|single/,
    "|x|'s shape[|n|] is not |y|'s shape[|n|]": /dimension |(dis)?agree|(mis)?match|along|square|two dim|equal in/,
    "|x|'s shape and |y|'s shape differ in any dimension other than |n|":
      /other than|except|apart|aside|other (dim|ax)/,
    'the first |n| items of |list| are not equal to |more|': /prefix|suffix|(begin|start|end)s? with|leading|trailing/,
    '|list| is not [=unidirectionally broadcastable=] to |more|': /broadcast|(in)?compatible/,
    "|n| is not in the range 0 to |x|'s rank, exclusive": /(in)?valid (ax|ind)|axis|(out-of-)?(range|bounds)|refer/,
    '|n| is 0, or |n| is odd, or |n| is greater than |m|': /, (or |and )?(is|exceeds|has|does|odd|even|negative) /,
    '|n| is not a multiple of |m|': /(in)?divi|remainder|evenly|equal (parts|groups)|split/,
    '|n| is not one of « 1, 2, 4 »': /power|among|\{|neither/,
    "|n| is greater than |type|'s maximum value": /represent|fit|overflow|too (large|big)|hold/,
    '|n| is not finite, or |n| is not an integer': /finite|infinit|whole|fraction|integral|real/,
    "|list|'s size is not |x|'s rank": /length|many|per |(one|an?) \S+ (per|for each)|entries/,
    '|list| does not contain |n|': /mention|listed|member|names|lacks/,
    '|list| contains duplicates': /duplic|unique|distinct|twice (?!as)|repe|once|than once|same (ax|val|ind|dim|item)/,
    '|list| is not in strictly increasing order': /sorted|(in|de)creas|(a|de)scend|monoton|order|previous/,
    '|list| is not a permutation of the range 0 to |n|, exclusive': /permut|exactly once|rearrang|reorder/,
    'any item of |list| is in |more|': /overlap|disjoint|common|intersect|subset|share/,
    "|list|[|i|] is greater than |more|[|i|] for any |i| in |list|'s indices": /correspond|respect|\w+-?wise|counterp/,
    "|item|'s shape is not equal to |x|'s shape for some |item| of |operands|": /there (is|are|exists)|whose </,
    '|option| exists and |other| does not exist': /exist|provid|present|specif|omit|suppl|together|left|both|<member>/,
    'that returns failure': /fail|(un)?succe|<algorithm>/,
  },
  value: {
    'floor((|n| + |m|) / 2)': /round|integer (div|quot)|quotient|nearest|hal[fv]|\/ \/|average|mean|fit|windows/,
    '« |item| * |n| for each |item| in |list| »': /each|every|scaled|doubled|halved/,
    "|x|'s shape[|n|]": /height|width|channel|batch|along|extent|depth|dimension |rows|columns/,
    "a clone of |x|'s shape": /copy|clone|duplicate|same (?!<type>)/,
    "|x|'s element count": /total|number of el|volume/,
    "|x|'s rank - 1": /(index|position) of|last (dim|ax)/,
    'the indices of the items of |list| that are 1': /indices|positions|for which/,
    '« |n|, |m| »': /be \[|to \[|pair|tuple/,
    'the range 0 to |n|, exclusive': /identity|consecutive|\. \. |…|all (the )?axes/,
    'the last |n| items of |list|': /last|final|innermost|trailing|suffix/,
    'the first |n| items of |list|': /leading|prefix|batch|before|but the|: \S+ \]/,
    'the items of |list| from index |n| onward': /remaining|rest|after|spatial|slice|tail|: \]/,
    'the product of the items of |list| from index |n| through |m|': /product|multiplying|sum|collaps|flatten|merg/,
    'the items of |list| that are not 1': /filter|squeez|only|non-(unit|one|zero)|keep/,
    'the number of items of |list| that are 1': /count |how many|occurrences/,
    'the items of |list| at the indices in |more|': /permut|reorder|rearrang|gather|select|according/,
    'the items of |list| whose index is not in |more|': /remov|drop|without|except|exclud|other |reduc/,
    '|list| with the item at index |n| replaced by |m|': /replac|chang|except|substitut|but |in place|instead|\w+ed by/,
    'the concatenation of |list|, « |n| » and |more|': /concat|join|follow|\+ \+|combin|new (dim|ax)|at the (end|fr)/,
    'a list of |n| copies of 1': /fill|ones|zeros|repeat/,
    "« |list|[|i|] * |more|[|i|] for each |i| in |list|'s indices »": /\w+-?wise|correspond|respective/,
    'ceil(|n| / |m|) * |m|': /round\w* up|(next|nearest|smallest) multiple|multiple |align|needed|cover/,
    'abs(|n| - |m|)': /distance|difference|absolute/,
    'min(max(|n|, 0), |m|)': /clamp|clip|limit|cap|bound|at (least|most)|no (more|less)/,
    "|n| + |x|'s rank if |n| is negative, or |n| otherwise":
      /(non-)?negative|normali|wrap|from the end|\?|depending|when/,
    '|option| if it exists, or 1 otherwise': /default|fall|absent|missing|provided|\? \?/,
    'the result of [=bidirectionally broadcasting=] |list| and |more|': /broadcast|common <shape>/,
    "the result of [=creating an DESCRIPTOR=] given |x|'s dataType and |list|": /<descriptor>|describing|same <type>/,
    'the result of [=creating an TENSOR=] given [=this=] and |desc|': /<operand>|operand|tensor|<output>/,
    'an operator for the "name" operation, given |options|': /<node>|operation|node/,
  },
  step: {
    'Set |list|[|n|] to |list|[|n|] * |m|.': /set |replac|chang|updat|become|doubl|halv|multipl|scal|grow|shrink|store/,
    'Append |n| to |list|.': /add|push|end |put/,
    'For each |i| in the range 0 to |n|, exclusive:':
      /for (?!.*<member>)|each (?!.*<member>)|loop|iterat|times|(range|from) (?!.*clusive).*to /,
    'For each |item| of |option| and |other|, if |item| exists:': /exist|present|given|provided/,
    'Insert 1 into |list| before index |n|.': /insert|unsqueez|new (dim|ax)|front|put|place /,
    'Remove the item at index |n| from |list|.': /remov|drop|delet|discard|eras|squeez|move/,
    'Swap |list|[|n|] and |list|[|m|].': /swap|exchang|transpos|interchang/,
    'Let « |height|, |width| » be |list|.': /respectively|unpack|destructur|, <variable> (and|be|,)/,
    'If |option| does not exist, then set |option| to « 1, 1 ».': /default|assum|treat|use /,
    "While |list|'s size is less than |n|, prepend 1 to |list|.": /while|until|repeat|pad |left-pad/,
    'Calculate the output shape:': /(work|figure) out|: $/,
    "Set |operator|'s inputs to |x| and |y|.": /<wire>|<node>|connect|input|output|wire|attach|register/,
    "Set |desc|'s shape to |list|.": /<shape>|<descriptor>/,
    'Return |x|.': /return|yield|result is|skip|stop/,
    'Note: This step only explains.': /note|this (is|means|ensures|step)|because|since|so that/,
  },
};

/** How to begin each form of definition that steps can use. */
export const DEFINITIONS = {
  steps: 'To <dfn>halve</dfn> given list |sizes| and integer |n|, run these steps:',
  relation: "|a| is <dfn>shorter</dfn> than |b| if |a|'s size is less than |b|'s size.",
  range: 'A <dfn>valid count</dfn> is an integer greater than 0 and less than 8.',
  state: 'An operand is <dfn>flat</dfn> if its rank is 1.',
  sentence: "An operand's <dfn>rank</dfn> is its shape's size.",
} as const;

/** A document's names for its tensor type and its descriptor type. */
export type TypeNames = Readonly<Record<'tensor' | 'descriptor', string>>;

export function withTypeNames(wording: string, types: TypeNames): string {
  return wording.replace('an TENSOR', `an ${types.tensor}`).replace('an DESCRIPTOR', `an ${types.descriptor}`);
}
