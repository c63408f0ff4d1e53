op: where
category: Comparison and logic
summary: Picks from `trueValue` where `condition` is not zero, and from `falseValue` elsewhere.
description: All three inputs are [broadcast](#broadcast) to one shape.

inputs:
  condition:
    description: Chooses between the two values.
    types: uint8
    ranks: N
    required:
      ranks: 0 to 5
  trueValue:
    types: any
    ranks: N
    required:
      types: [requiredFloats, int32]
      ranks: 0 to 5
  falseValue:
    types: same as trueValue
    ranks: N
    required:
      ranks: 0 to 5

outputs:
  output:
    types: same as trueValue
    ranks: N
    required:
      ranks: 0 to 5

steps: |
  let values = broadcast(trueValue.shape, falseValue.shape)
  return tensor(trueValue.type, broadcast(condition.shape, values))

examples:
  - call: where(uint8[2,1,1], float32[3,1], float32[4])
    gives: float32[2,3,4]
  - call: where(uint8[2], float32[3], float32[3])
    gives: error
