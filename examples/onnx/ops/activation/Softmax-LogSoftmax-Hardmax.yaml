op: [Softmax, LogSoftmax, Hardmax]
category: Activation
since: 13
summary: Weighs the scores along one dimension against each other.
members:
  Softmax: Turns the scores along `axis` into probabilities that add up to 1.
  LogSoftmax: Gives the logarithm of `Softmax`.
  Hardmax: Puts 1 at the first largest score along `axis`, and 0 elsewhere.

typeVariables:
  T: floats

inputs:
  input: { types: T, ranks: 1 to N }

attributes:
  axis: { type: int64, default: -1 }

outputs:
  output: { types: T, ranks: same as input }

steps: |
  require isAxis(axis, input.rank) else "axis is not a dimension of input"
  return input

decomposition:
  Softmax: |
    let axes = tensor(int64, [1], [axis])
    let exponentials = op.Exp(op.Sub(input, op.ReduceMax(input, axes=axes)))
    return op.Div(exponentials, op.ReduceSum(exponentials, axes=axes))
  LogSoftmax: |
    return op.Log(op.Softmax(input, axis=axis))

examples:
  - call: Softmax(float[2,10])
    gives: float[2,10]
  - call: Hardmax(float[2,10], axis=-3)
    gives: error
