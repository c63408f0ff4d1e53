op: DequantizePacked
category: Quantization
since: 29
summary: Decodes bytes that hold a tensor in one of the block formats of GGUF.

typeVariables:
  T: floats

inputs:
  x: { types: uint8, ranks: 1 }

attributes:
  format:
    type:
      [
        "gguf:q1_0",
        "gguf:q2_0",
        "gguf:q4_0",
        "gguf:q4_1",
        "gguf:q5_0",
        "gguf:q5_1",
        "gguf:q8_0",
        "gguf:q8_1",
        "gguf:q2_k",
        "gguf:q3_k",
        "gguf:q4_k",
        "gguf:q5_k",
        "gguf:q6_k",
        "gguf:q8_k",
        "gguf:iq1_s",
        "gguf:iq1_m",
        "gguf:iq2_xxs",
        "gguf:iq2_xs",
        "gguf:iq2_s",
        "gguf:iq3_xxs",
        "gguf:iq3_s",
        "gguf:iq4_nl",
        "gguf:iq4_xs",
        "gguf:tq1_0",
        "gguf:tq2_0",
        "gguf:mxfp4",
        "gguf:nvfp4",
      ]
  output_dtype: { type: T, default: float }
  shape: { type: list of int64 }

outputs:
  y: { types: T, ranks: 1 to N }

steps: |
  # The elements of one block, and the bytes that hold them.
  let [elements, bytes] = if format == "gguf:mxfp4" then [32, 17]
    else if format in ["gguf:q4_0", "gguf:iq4_nl"] then [32, 18]
    else if format == "gguf:q4_1" then [32, 20]
    else if format == "gguf:q5_0" then [32, 22]
    else if format == "gguf:q5_1" then [32, 24]
    else if format == "gguf:q8_0" then [32, 34]
    else if format == "gguf:q8_1" then [32, 36]
    else if format == "gguf:q2_0" then [64, 18]
    else if format == "gguf:nvfp4" then [64, 36]
    else if format == "gguf:q1_0" then [128, 18]
    else if format == "gguf:iq1_s" then [256, 50]
    else if format == "gguf:tq1_0" then [256, 54]
    else if format == "gguf:iq1_m" then [256, 56]
    else if format in ["gguf:iq2_xxs", "gguf:tq2_0"] then [256, 66]
    else if format == "gguf:iq2_xs" then [256, 74]
    else if format == "gguf:iq2_s" then [256, 82]
    else if format == "gguf:q2_k" then [256, 84]
    else if format == "gguf:iq3_xxs" then [256, 98]
    else if format in ["gguf:q3_k", "gguf:iq3_s"] then [256, 110]
    else if format == "gguf:iq4_xs" then [256, 136]
    else if format == "gguf:q4_k" then [256, 144]
    else if format == "gguf:q5_k" then [256, 176]
    else if format == "gguf:q6_k" then [256, 210]
    else [256, 292]
  require size(shape) > 0 else "shape is empty"
  let y = checkedTensor(output_dtype, shape)
  require shape[size(shape) - 1] % elements == 0 else "the last dimension does not fill whole blocks"
  require x.size * elements == y.size * bytes else "x is not the bytes of that many blocks"
  return y

examples:
  - call: DequantizePacked(uint8[204], format="gguf:q8_0", shape=[3,64])
    gives: float[3,64]
  - call: DequantizePacked(uint8[204], format="gguf:q8_0", shape=[12,16])
    gives: error
