op: total
summary: Adds the elements along an axis.
inputs:
  input: { types: [f32], ranks: 1 to N }
attributes:
  axis: { type: uint }
outputs:
  output:
    types: same as input
    ranks: 1 to N
steps: |
  let shape = without(input.shape, axis)
  return tensor(input.type, shape)
examples:
  - call: total(f32[2,3], axis=1)
    gives: f32[2]
