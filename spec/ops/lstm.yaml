op: lstm
category: Recurrent
summary: Feeds a sequence through a long short-term memory, which carries a hidden state and a cell state.
options: MLLstmOptions

inputs:
  input:
    description: The features of each sample at each step.
    types: floats
    ranks: 3
    required:
      types: requiredFloats
  weight:
    description: The weights of the four gates on `input`.
    types: same as input
    ranks: 3
  recurrentWeight:
    description: The weights of the gates on the hidden state.
    types: same as input
    ranks: 3
  bias:
    description: The offsets that go with `weight`.
    optional: true
    types: same as input
    ranks: 2
  recurrentBias:
    description: The offsets that go with `recurrentWeight`.
    optional: true
    types: same as input
    ranks: 2
  peepholeWeight:
    description: The weights of the input, output and forget gates on the cell state.
    optional: true
    types: same as input
    ranks: 2
  initialHiddenState:
    description: The hidden state before the first step. Without it, zeros.
    optional: true
    types: same as input
    ranks: 3
  initialCellState:
    description: The cell state before the first step. Without it, zeros.
    optional: true
    types: same as input
    ranks: 3

attributes:
  steps:
    description: The length of the sequence.
    type: uint
  hiddenSize:
    description: The number of features in the hidden state.
    type: uint
  returnSequence:
    description: Whether the hidden state of every step is an output too.
    type: bool
    default: false
  direction:
    description: Which way the sequence is read.
    type: [forward, backward, both]
    default: forward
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
    description: The last hidden state.
    types: same as input
    ranks: 3
  outputs[1]:
    description: The last cell state.
    types: same as input
    ranks: 3
  outputs[2]:
    description: The hidden state after each step.
    when: returnSequence
    types: same as input
    ranks: 4

steps: |
  let [length, batchSize, inputSize] = input.shape
  require length == steps else "steps is not the first dimension of input"
  let directions = if direction == "both" then 2 else 1
  let rows = gateRows(4, hiddenSize)
  let state = [directions, batchSize, hiddenSize]

  require weight.shape == [directions, rows, inputSize] else "weight is not [directions, 4 * hiddenSize, input size]"
  require recurrentWeight.shape == [directions, rows, hiddenSize]
    else "recurrentWeight is not [directions, 4 * hiddenSize, hiddenSize]"
  require shapeIfGiven(bias, [directions, rows]) else "bias is not [directions, 4 * hiddenSize]"
  require shapeIfGiven(recurrentBias, [directions, rows]) else "recurrentBias is not [directions, 4 * hiddenSize]"
  require shapeIfGiven(peepholeWeight, [directions, 3 * hiddenSize])
    else "peepholeWeight is not [directions, 3 * hiddenSize]"
  require shapeIfGiven(initialHiddenState, state) else "initialHiddenState is not [directions, batch size, hiddenSize]"
  require shapeIfGiven(initialCellState, state) else "initialCellState is not [directions, batch size, hiddenSize]"
  require size(activations) == 3 else "activations is not three functions"

  let last = tensor(input.type, state)
  return if returnSequence then [last, last, tensor(input.type, concat([steps], state))] else [last, last]

examples:
  - call: lstm(float32[7,2,4], float32[1,20,4], float32[1,20,5], steps=7, hiddenSize=5)
    gives: float32[1,2,5], float32[1,2,5]
  - call: lstm(float32[7,2,4], float32[1,20,4], float32[1,20,5], steps=7, hiddenSize=5, returnSequence=true)
    gives: float32[1,2,5], float32[1,2,5], float32[7,1,2,5]
  - call: lstm(float32[7,2,4], float32[1,20,4], float32[1,20,5], steps=6, hiddenSize=5)
    gives: error
