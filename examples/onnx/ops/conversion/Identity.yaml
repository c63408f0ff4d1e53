op: Identity
category: Conversion
since: 25
summary: Hands `input` on unchanged.
description: ONNX also lets it take a sequence or an optional value. This table has only tensors.

typeVariables:
  V: [basicTypes, narrowTypes]

inputs:
  input: { types: V, ranks: N }

outputs:
  output: { types: V, ranks: same as input }

steps: |
  return input

examples:
  - call: Identity(string[2,3])
    gives: string[2,3]
