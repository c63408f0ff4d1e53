op: DFT
category: Signal
since: 20
summary: Takes the discrete Fourier transform along one dimension, or its inverse.

typeVariables:
  T1: floats
  T2: indexTypes

inputs:
  input:
    description: Its last dimension is 1 for real numbers, or 2 for complex ones.
    types: T1
    ranks: 2 to N
  dft_length:
    description: The signal is cut or padded to this length.
    types: T2
    ranks: 0
    optional: true
    constant: true
  axis:
    description: Without it, the last dimension of the signal.
    types: int64
    ranks: 0
    optional: true
    constant: true

attributes:
  inverse: { type: int64, default: 0 }
  onesided:
    description: A [flag]() that takes the signal as real, and leaves out the mirrored half of its spectrum.
    type: int64
    default: 0

outputs:
  output: { types: T1, ranks: same as input }

steps: |
  let last = input.rank - 1
  let parts = input.shape[last]
  require parts in [1, 2] else "the last dimension of input is neither 1 nor 2"
  let axis = axisIndex(if given(axis) then axis.value[0] else -2, input.rank)
  require axis != last else "axis is the dimension of real and imaginary parts"
  require onesided in [0, 1] else "onesided is neither 0 nor 1"

  let fromReal = onesided == 1 and inverse == 0
  let toReal = onesided == 1 and inverse != 0
  require not fromReal or parts == 1 else "a one-sided transform needs a real input"
  require not toReal or parts == 2 else "a one-sided inverse needs a complex input"

  let length = if given(dft_length) then dft_length.value[0]
    else if toReal then 2 * (input.shape[axis] - 1)
    else input.shape[axis]
  require length > 0 else "the length of the transform is not positive"
  let signal = withDimension(take(input.shape, last), axis, if fromReal then oneSidedLength(length) else length)
  return checkedTensor(T1, concat(signal, [if toReal then 1 else 2]))

examples:
  - call: DFT(float[3,16,1], onesided=1)
    gives: float[3,9,2]
  - call: DFT(float[3,9,2], onesided=1, inverse=1)
    gives: float[3,16,1]
  - call: DFT(float[3,16,2], axis=int64[]=[-1])
    gives: error
