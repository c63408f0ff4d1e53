op: ReverseSequence
category: Shape
since: 28
summary: Turns around the start of each sequence in a batch.

typeVariables:
  T: basicTypes

inputs:
  input: { types: T, ranks: 2 to N }
  sequence_lens:
    description: How many elements of each sequence are reversed.
    types: int64
    ranks: 1

attributes:
  batch_axis: { type: int64, default: 1 }
  time_axis: { type: int64, default: 0 }

outputs:
  Y: { types: T, ranks: same as input }

steps: |
  require [batch_axis, time_axis] in [[0, 1], [1, 0]] else "batch_axis and time_axis are not 0 and 1, in either order"
  require sequence_lens.shape == [input.shape[batch_axis]] else "sequence_lens is not one length for each sequence"
  return input

examples:
  - call: ReverseSequence(float[7,2,5], int64[2])
    gives: float[7,2,5]
  - call: ReverseSequence(float[7,2,5], int64[7])
    gives: error
