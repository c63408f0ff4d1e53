op: Col2Im
category: Image
since: 18
summary: Lays columns out as the sliding blocks of an image, and adds them where they overlap.

typeVariables:
  T: basicTypes

inputs:
  input:
    description: Batches, the elements of one block in all channels, and blocks.
    types: T
    ranks: 3
  image_shape: { types: int64, ranks: 1, constant: true }
  block_shape: { types: int64, ranks: 1, constant: true }

attributes:
  dilations: { type: list of int64, optional: true }
  pads: { type: list of int64, optional: true }
  strides: { type: list of int64, optional: true }

outputs:
  output: { types: T, ranks: image_shape.size + 2 }

steps: |
  let [batches, elements, blocks] = input.shape
  let image = image_shape.value
  let count = size(image)
  require count >= 2 else "image_shape has fewer than two dimensions"
  let block = poolingKernel(block_shape.value, count)
  require elements % product(block) == 0 else "the second dimension of input does not fill whole blocks"
  let positions = windowCounts(image, block, strides, dilations, pads, "NOTSET", 0)
  require all([n > 0 for n in positions]) else "a block is larger than the padded image"
  require blocks == product(positions) else "the last dimension of input is not the number of blocks in the image"
  return checkedTensor(T, concat([batches, elements / product(block)], image))

examples:
  - call: Col2Im(float[1,12,12], int64[2]=[4,5], int64[2]=[2,2])
    gives: float[1,3,4,5]
  - call: Col2Im(float[1,12,10], int64[2]=[4,5], int64[2]=[2,2])
    gives: error
