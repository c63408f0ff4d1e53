// part of: english.peggy
// A heading only names what its substeps do: "Calculate the output shape". It has no word that could add to them.

Heading = (Task Named (("and " Task / "of ") Named / ("and " / "for ") NamedTopic)* / Topic+) Stop
Named = ("the " / Article)? (Modifier / Variable)+
// After "and", an unknown word could be a verb, and after "for" a condition.
NamedTopic = ("the " / Article)? (!(Topic+ (Stop / "and " / "of ")) Modifier)? Topic+
Task
  = "make " / "calculate " / "compute " / "determine " / "derive " / "infer " / "resolve " / "validate " / "check "
  / "verify " / "create " / "build " / "prepare " / "connect " / "join " / "wire " / "process " / "handle "
    / "normalize "
Topic
  = "validation " / "calculation " / "inference " / "checks " / "argument " / "arguments " / "input " / "inputs "
  / "output " / "outputs " / "options " / "graph " / "connections " / "<shape> " / "<type> " / "<rank> "
    / "<descriptor> "
  / Size / "dimensions " / "operands "

// A noun or an adjective, as far as can be told without a dictionary.
Modifier "word"
  = !FunctionWord !Instruction !Verb !(NumberWord " ") !Order !NumberQuality
    ("<shape> " / "<type> " / "<rank> " / "<descriptor> " / "<operand> " / "<output> " / "<node> " / [a-z]+ " ")
FunctionWord
  = word:$[a-z]+ " " &{ return options.functionWords.has(word) || /..ly$/.test(word); }
