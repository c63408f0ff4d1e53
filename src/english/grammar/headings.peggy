// part of: english.peggy
// A heading is a step that only names what its substeps do, such as "Calculate the output shape". It is skipped, so
// these rules accept no word that could carry an instruction.

Heading = (Task Named (("and " Task / "of ") Named / ("and " / "for ") NamedTopic)* / Topic+) Stop
Named = Determiner? (Modifier / Variable)+
// After "and" or "for", the phrase must end in a known topic, as unknown words there could be a verb or a condition.
NamedTopic = Determiner? (!(Topic+ (Stop / "and " / "of ")) Modifier)? Topic+
Task
  = "make " / "calculate " / "compute " / "determine " / "derive " / "infer " / "resolve " / "validate " / "check "
  / "verify " / "create " / "build " / "prepare " / "connect " / "join " / "wire " / "process " / "handle "
    / "normalize "
Topic
  = "validation " / "calculation " / "inference " / "checks " / "argument " / "arguments " / "input " / "inputs "
  / "output " / "outputs " / "options " / "graph " / "connections " / TensorTerm / Size / "dimensions " / "operands "
TensorTerm = "<shape> " / "<type> " / "<rank> " / "<descriptor> "

// A word that is probably a noun or an adjective, since it is no known function word, verb or number.
Modifier "word"
  = !FunctionWord !Instruction !Verb !(NumberWord " ") !Order !NumberQuality
    (TensorTerm / "<operand> " / "<output> " / "<node> " / [a-z]+ " ")
FunctionWord = word:$[a-z]+ " " &{ return options.functionWords.has(word) || /..ly$/.test(word); }
