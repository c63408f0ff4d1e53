# The output's rank forgets the mask. The baseline holds that finding.
op: choose
summary: Takes each element from one of two tensors.
inputs:
  mask: {types: [uint8], ranks: N}
  left: {types: any, ranks: N}
  right: {types: same as left, ranks: N}
outputs:
  output: {types: same as left, ranks: "max(left.rank, right.rank)"}
steps: |
  return tensor(left.type, broadcast(mask.shape, left.shape, right.shape))
examples:
  - call: choose(uint8[3], float32[2,3], float32[])
    gives: float32[2,3]
