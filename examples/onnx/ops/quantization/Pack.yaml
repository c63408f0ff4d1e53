op: Pack
category: Quantization
since: 29
summary: Stores small codes bit after bit in words, along `axis`.
description: >
  A code takes `bits` bits. Or else `group_size` codes at a time are the digits of one number in base `radix`.

typeVariables:
  T: uint8
  TStorage: [uint32, uint8]

inputs:
  X: { types: T, ranks: 1 to N }

attributes:
  axis: { type: int64, default: -1 }
  bits: { type: int64, optional: true }
  group_size: { type: int64, optional: true }
  output_type: { type: TStorage, default: uint8 }
  radix: { type: int64, optional: true }

outputs:
  Y: { types: TStorage, ranks: same as X }

steps: |
  let axis = axisIndex(axis, X.rank)
  let words = packedLength(X.shape[axis], output_type, bits, radix, group_size)
  return checkedTensor(output_type, withDimension(X.shape, axis, words))

examples:
  - call: Pack(uint8[2,10], bits=3)
    gives: uint8[2,4]
  - call: Pack(uint8[2,21], radix=3, group_size=5, output_type=uint32)
    gives: uint32[2,2]
  - call: Pack(uint8[2,10])
    gives: error
