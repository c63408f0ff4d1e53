op: gruCell
category: Recurrent
summary: Advances `hiddenState` by one step of `gru`.
options: MLGruCellOptions

inputs:
  input:
    description: The features of each sample.
    types: floats
    ranks: 2
    required:
      types: requiredFloats
  weight:
    description: The weights of the three gates on `input`.
    types: same as input
    ranks: 2
  recurrentWeight:
    description: The weights of the gates on the hidden state.
    types: same as input
    ranks: 2
  hiddenState:
    description: The hidden state before this step.
    types: same as input
    ranks: 2
  bias:
    description: The offsets that go with `weight`.
    optional: true
    types: same as input
    ranks: 1
  recurrentBias:
    description: The offsets that go with `recurrentWeight`.
    optional: true
    types: same as input
    ranks: 1

attributes:
  hiddenSize:
    description: The number of features in the hidden state.
    type: uint
  resetAfter:
    description: Whether the reset gate acts after the matrix product, or before it.
    type: bool
    default: true
  layout:
    description: The order of the update (z), reset (r) and new (n) gates in the weights.
    type: [zrn, rzn]
    default: zrn
  activations:
    description: The functions for the update and reset gates, and for the new gate.
    type: list of [relu, sigmoid, tanh]
    default: [sigmoid, tanh]

outputs:
  output:
    description: The new hidden state.
    types: same as input
    ranks: 2

steps: |
  let [batchSize, inputSize] = input.shape
  let rows = gateRows(3, hiddenSize)
  let state = [batchSize, hiddenSize]

  require weight.shape == [rows, inputSize] else "weight is not [3 * hiddenSize, input size]"
  require recurrentWeight.shape == [rows, hiddenSize] else "recurrentWeight is not [3 * hiddenSize, hiddenSize]"
  require hiddenState.shape == state else "hiddenState is not [batch size, hiddenSize]"
  require shapeIfGiven(bias, [rows]) else "bias is not [3 * hiddenSize]"
  require shapeIfGiven(recurrentBias, [rows]) else "recurrentBias is not [3 * hiddenSize]"
  require size(activations) == 2 else "activations is not two functions"

  return hiddenState

examples:
  - call: gruCell(float32[2,4], float32[15,4], float32[15,5], float32[2,5], hiddenSize=5)
    gives: float32[2,5]
  - call: gruCell(float32[2,4], float32[15,4], float32[15,5], float32[3,5], hiddenSize=5)
    gives: error
