op: CausalConvWithState
category: Convolution
since: 29
summary: Filters each channel over its present and earlier samples, and hands the history on to the next call.

typeVariables:
  T: [float, float16, bfloat16]

inputs:
  input: { types: T, ranks: 3 }
  weight: { types: T, ranks: 3 }
  bias: { types: T, ranks: 1, optional: true }
  past_state:
    description: The samples before `input`. Without it, zeros.
    types: T
    ranks: 3
    optional: true

attributes:
  activation: { type: [none, silu, swish], default: none }
  dilation: { type: int64, default: 1 }

outputs:
  output: { types: T, ranks: 3 }
  present_state: { types: T, ranks: 3 }

steps: |
  let [batches, channels, _length] = input.shape
  let taps = weight.shape[2]
  require weight.shape == [channels, 1, taps] else "weight is not one kernel for each channel"
  require taps > 0 else "the kernel is empty"
  require dilation > 0 else "dilation is not positive"
  let history = (taps - 1) * dilation
  require history < largest(int64) else "the dilated kernel is too long for an int64"
  require shapeIfGiven(bias, [channels]) else "bias is not one number for each channel"
  require shapeIfGiven(past_state, [batches, channels, history]) else "past_state is not the history that the kernel needs"
  return [input, tensor(T, [batches, channels, history])]

examples:
  - call: CausalConvWithState(float[2,4,10], float[4,1,3], dilation=3)
    gives: float[2,4,10], float[2,4,6]
  - call: CausalConvWithState(float[2,4,10], float[4,1,3], past_state=float[2,4,3])
    gives: error
