op: ImageDecoder
category: Image
since: 20
summary: Decodes the bytes of an image file into rows, columns and channels.

typeVariables:
  T1: uint8
  T2: uint8

inputs:
  encoded_stream: { types: T1, ranks: 1 }

attributes:
  pixel_format: { type: [RGB, BGR, Grayscale], default: RGB }

outputs:
  image: { types: T2, ranks: 3 }

steps: |
  # Only the bytes themselves tell how large the image is.
  let side = between(0, largest(int64))
  return tensor(uint8, [side, side, if pixel_format == "Grayscale" then 1 else 3])

examples:
  - call: ImageDecoder(uint8[1000])
    gives: uint8[0..9223372036854775807,0..9223372036854775807,3]
