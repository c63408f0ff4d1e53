op: [ArgMax, ArgMin]
category: Reduction
since: 13
summary: Locates an extreme value along one dimension.
members:
  ArgMax: Finds the position of the largest element along `axis`.
  ArgMin: Finds the position of the smallest element along `axis`.

typeVariables:
  T: numbers

inputs:
  data: { types: T, ranks: 1 to N }

attributes:
  axis: { type: int64, default: 0 }
  keepdims:
    description: A [flag]() that keeps `axis`, with size 1.
    type: int64
    default: 1
  select_last_index:
    description: A [flag]() that settles a tie for the last position instead of the first.
    type: int64
    default: 0

outputs:
  reduced: { types: int64, ranks: data.rank - 1 to data.rank }

steps: |
  return tensor(int64, reducedShape(data.shape, [axisIndex(axis, data.rank)], keepdims))

examples:
  - call: ArgMax(float[2,3,4], axis=1)
    gives: int64[2,1,4]
  - call: ArgMin(float[2,3,4], axis=-1, keepdims=0)
    gives: int64[2,3]
