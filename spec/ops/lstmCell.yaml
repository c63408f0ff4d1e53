op: lstmCell
category: Recurrent
summary: Computes the next `hiddenState` and `cellState`, as a single round of `lstm` does.
options: MLLstmCellOptions

inputs:
  input:
    description: The features of each sample.
    types: floats
    ranks: 2
    required:
      types: requiredFloats
  weight:
    description: The weights of the four gates on `input`.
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
  cellState:
    description: The cell state before this step.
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
  peepholeWeight:
    description: The weights of the input, output and forget gates on the cell state.
    optional: true
    types: same as input
    ranks: 1

attributes:
  hiddenSize:
    description: The number of features in the hidden state.
    type: uint
  layout:
    description: The order of the input (i), output (o), forget (f) and cell (g) gates in the weights.
    type: [iofg, ifgo]
    default: iofg
  activations:
    description: The functions for the input, output and forget gates, for the cell gate, and for the cell state.
    type: list of [relu, sigmoid, tanh]
    default: [sigmoid, tanh, tanh]

outputs:
  outputs[0]:
    description: The new hidden state.
    types: same as input
    ranks: 2
  outputs[1]:
    description: The new cell state.
    types: same as input
    ranks: 2

steps: |
  let [batchSize, inputSize] = input.shape
  let rows = gateRows(4, hiddenSize)
  let state = [batchSize, hiddenSize]

  require weight.shape == [rows, inputSize] else "weight is not [4 * hiddenSize, input size]"
  require recurrentWeight.shape == [rows, hiddenSize] else "recurrentWeight is not [4 * hiddenSize, hiddenSize]"
  require hiddenState.shape == state else "hiddenState is not [batch size, hiddenSize]"
  require cellState.shape == state else "cellState is not [batch size, hiddenSize]"
  require shapeIfGiven(bias, [rows]) else "bias is not [4 * hiddenSize]"
  require shapeIfGiven(recurrentBias, [rows]) else "recurrentBias is not [4 * hiddenSize]"
  require shapeIfGiven(peepholeWeight, [3 * hiddenSize]) else "peepholeWeight is not [3 * hiddenSize]"
  require size(activations) == 3 else "activations is not three functions"

  return [hiddenState, cellState]

examples:
  - call: lstmCell(float32[2,4], float32[20,4], float32[20,5], float32[2,5], float32[2,5], hiddenSize=5)
    gives: float32[2,5], float32[2,5]
  - call: lstmCell(float32[2,4], float32[15,4], float32[15,5], float32[2,5], float32[2,5], hiddenSize=5)
    gives: error
