op: gru
category: Recurrent
summary: Runs a gated recurrent unit over a whole sequence.
options: MLGruOptions

inputs:
  input:
    description: The features of each sample at each step.
    types: floats
    ranks: 3
    required:
      types: requiredFloats
  weight:
    description: The weights of the three gates on `input`.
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
  initialHiddenState:
    description: The hidden state before the first step. Without it, zeros.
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
  resetAfter:
    description: Whether the reset gate acts after the matrix product, or before it.
    type: bool
    default: true
  returnSequence:
    description: Whether the hidden state of every step is an output too.
    type: bool
    default: false
  direction:
    description: Which way the sequence is read.
    type: [forward, backward, both]
    default: forward
  layout:
    description: The order of the update (z), reset (r) and new (n) gates in the weights.
    type: [zrn, rzn]
    default: zrn
  activations:
    description: The functions for the update and reset gates, and for the new gate.
    type: list of [relu, sigmoid, tanh]
    default: [sigmoid, tanh]

outputs:
  outputs[0]:
    description: The last hidden state.
    types: same as input
    ranks: 3
  outputs[1]:
    description: The hidden state after each step.
    when: returnSequence
    types: same as input
    ranks: 4

steps: |
  let [length, batchSize, inputSize] = input.shape
  require length == steps else "steps is not the first dimension of input"
  let directions = if direction == "both" then 2 else 1
  let rows = gateRows(3, hiddenSize)
  let state = [directions, batchSize, hiddenSize]

  require weight.shape == [directions, rows, inputSize] else "weight is not [directions, 3 * hiddenSize, input size]"
  require recurrentWeight.shape == [directions, rows, hiddenSize]
    else "recurrentWeight is not [directions, 3 * hiddenSize, hiddenSize]"
  require shapeIfGiven(bias, [directions, rows]) else "bias is not [directions, 3 * hiddenSize]"
  require shapeIfGiven(recurrentBias, [directions, rows]) else "recurrentBias is not [directions, 3 * hiddenSize]"
  require shapeIfGiven(initialHiddenState, state) else "initialHiddenState is not [directions, batch size, hiddenSize]"
  require size(activations) == 2 else "activations is not two functions"

  let last = tensor(input.type, state)
  return if returnSequence then [last, tensor(input.type, concat([steps], state))] else [last]

examples:
  - call: gru(float32[7,2,4], float32[1,15,4], float32[1,15,5], steps=7, hiddenSize=5)
    gives: float32[1,2,5]
  - call: gru(float32[7,2,4], float32[1,15,4], float32[1,15,5], steps=7, hiddenSize=5, returnSequence=true)
    gives: float32[1,2,5], float32[7,1,2,5]
  - call: gru(float32[7,2,4], float32[1,15,4], float32[1,15,5], steps=7, hiddenSize=5, direction="both")
    gives: error
