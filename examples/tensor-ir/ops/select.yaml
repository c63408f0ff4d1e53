op: select
category: Elements
summary: Picks each element from one of two tensors.
description: >
  The two tensors stretch to a common shape. A scalar `flag` picks one of them as a whole.
inputs:
  flag:
    types: [i8]
    ranks: 0 or max(first.rank, second.rank)
    description: Where it is not 0, the element comes from `first`.
  first:
    types: [f32, c64]
    ranks: N
  second:
    types: same as first
    ranks: N
outputs:
  result:
    types: same as first
    ranks: max(first.rank, second.rank)
steps: |
  let shape = broadcast(first.shape, second.shape)
  require flag.rank == 0 or flag.shape == shape else "flag is not a scalar, and differs from the output in shape"
  return tensor(first.type, shape)
examples:
  - call: select(i8[], c64[2,1], c64[3])
    gives: c64[2,3]
  - call: select(i8[2,1], f32[2,3], f32[3])
    gives: error
