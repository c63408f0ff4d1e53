op: first
id: first-table
caption: Limits of first
summary: Gives the first of `inputs`, and may give a mask.
options: false
positional: [inputs, masked]
inputs:
  inputs: {types: same as inputs, ranks: 1 to 2, variadic: true}
attributes:
  masked: {type: bool, default: false}
outputs:
  outputs[0]: {types: same as inputs, ranks: {unchecked: as the first}}
  outputs[1]: {when: masked, types: [uint8], ranks: 0}
steps: |
  return if masked then [inputs[0], tensor("uint8", [])] else [inputs[0]]
examples:
  - call: first([int32[2], int32[3]])
    gives: int32[2]
