op: Compress
category: Indexing
since: 28
summary: Keeps the slices along `axis` for which `condition` is true.

typeVariables:
  T: basicTypes
  T1: bool

inputs:
  input: { types: T, ranks: 1 to N }
  condition:
    description: Slices past its end are dropped.
    types: T1
    ranks: 1

attributes:
  axis:
    description: Without it, `input` is flattened first.
    type: int64
    optional: true

outputs:
  output: { types: T, ranks: if given(axis) then input.rank else 1 }

steps: |
  let shape = if given(axis) then input.shape else [input.size]
  let axis = if given(axis) then axisIndex(axis, input.rank) else 0
  let kept = between(0, min(condition.size, shape[axis]))
  return tensor(T, withDimension(shape, axis, kept))

examples:
  - call: Compress(float[3,2], bool[3], axis=0)
    gives: float[0..3,2]
  - call: Compress(float[3,2], bool[5])
    gives: float[0..5]
