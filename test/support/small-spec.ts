export const CONFIG = 'format: 1\ndataTypes: [float32, uint8]\n';

export const CHOOSE = `op: choose
summary: Takes each element from one of two tensors.
inputs:
  mask:
    types: [uint8]
    ranks: N
  left:
    types: any
    ranks: N
  right:
    types: same as left
    ranks: N
outputs:
  output:
    types: same as left
    ranks: max(mask.rank, left.rank, right.rank)
steps: |
  let shape = broadcast(mask.shape, left.shape, right.shape)
  return tensor(left.type, shape)
examples:
  - call: choose(uint8[2,1], float32[3], float32[])
    gives: float32[2,3]
`;

/** Its output cell forgets the mask. */
export const WRONG_CHOOSE = CHOOSE.replace('max(mask.rank, ', 'max(').replace(
  'uint8[2,1], float32[3]',
  'uint8[], float32[2,3]',
);

export const STRETCH = `op: stretch
summary: Lengthens a vector by a factor.
inputs:
  input:
    types: [float32]
    ranks: 1
attributes:
  factor:
    type: float
    default: 1
outputs:
  output:
    types: same as input
    ranks: 1
steps: |
  let length = floor(input.shape[0] * factor)
  require validDimension(length) else "the length is out of range"
  return tensor(input.type, [length])
examples:
  - call: stretch(float32[10], factor=0.7)
    gives: float32[7]
`;

export const SPEC = { 'spec/optable.yaml': CONFIG, 'spec/choose.yaml': CHOOSE, 'spec/stretch.yaml': STRETCH };

export const WRONG_SPEC = { ...SPEC, 'spec/choose.yaml': WRONG_CHOOSE };
