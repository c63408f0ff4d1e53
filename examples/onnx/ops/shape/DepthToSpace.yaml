op: DepthToSpace
category: Shape
since: 28
summary: Unfolds groups of channels into square blocks of pixels.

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
  let area = blocksize * blocksize
  require channels % area == 0 else "the channels do not fill whole blocks"
  return checkedTensor(T, [batches, channels / area, height * blocksize, width * blocksize])

examples:
  - call: DepthToSpace(float[1,8,2,3], blocksize=2)
    gives: float[1,2,4,6]
  - call: DepthToSpace(float[1,6,2,3], blocksize=2)
    gives: error
