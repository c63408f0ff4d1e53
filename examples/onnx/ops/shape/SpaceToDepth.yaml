op: SpaceToDepth
category: Shape
since: 28
summary: Stacks the pixels of each square block as channels, which undoes `DepthToSpace`.

typeVariables:
  T: basicTypes

inputs:
  input: { types: T, ranks: 4 }

attributes:
  blocksize: { type: int64 }
  mode:
    description: Whether the position within a block varies slowest among the channels (`DCR`) or fastest (`CRD`).
    type: [DCR, CRD]
    default: DCR

outputs:
  output: { types: T, ranks: 4 }

steps: |
  let [batches, channels, height, width] = input.shape
  require blocksize > 0 else "blocksize is not positive"
  require height % blocksize == 0 and width % blocksize == 0 else "the image does not divide into whole blocks"
  return checkedTensor(T, [batches, channels * blocksize * blocksize, height / blocksize, width / blocksize])

examples:
  - call: SpaceToDepth(float[1,2,4,6], blocksize=2)
    gives: float[1,8,2,3]
  - call: SpaceToDepth(float[1,2,4,5], blocksize=2)
    gives: error
