op: [GlobalAveragePool, GlobalMaxPool]
category: Pooling
since: 22
summary: Reduces each channel to one number.
members:
  GlobalAveragePool: Averages each channel over all of its spatial dimensions.
  GlobalMaxPool: Finds the largest element in the whole of each channel.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: 2 to N }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return tensor(T, onesFrom(X.shape, 2))

examples:
  - call: GlobalAveragePool(float[2,3,7,7])
    gives: float[2,3,1,1]
  - call: GlobalMaxPool(float[2,3,10])
    gives: float[2,3,1]
