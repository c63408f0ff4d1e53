op: Unpack
category: Quantization
since: 29
summary: Reads `count` codes back from each row of words that `Pack` wrote.

typeVariables:
  T: uint8
  TStorage: [uint32, uint8]

inputs:
  X: { types: TStorage, ranks: 1 to N }
  count: { types: int64, ranks: 0, constant: true }

attributes:
  axis: { type: int64, default: -1 }
  bits: { type: int64, optional: true }
  group_size: { type: int64, optional: true }
  radix: { type: int64, optional: true }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  let axis = axisIndex(axis, X.rank)
  let codes = count.value[0]
  require codes >= 0 else "count is negative"
  require X.shape[axis] == packedLength(codes, TStorage, bits, radix, group_size)
    else "X is not the words that count codes fill"
  return tensor(uint8, withDimension(X.shape, axis, codes))

examples:
  - call: Unpack(uint8[2,4], int64[]=[10], bits=3)
    gives: uint8[2,10]
  - call: Unpack(uint8[2,4], int64[]=[11], bits=3)
    gives: error
