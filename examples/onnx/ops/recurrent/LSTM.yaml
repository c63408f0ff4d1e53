op: LSTM
category: Recurrent
since: 22
summary: Carries a hidden state and a memory cell through a sequence, as long short-term memory.

typeVariables:
  T: floats
  T1: int32

inputs:
  X:
    description: >
      Steps, batches and features. With a `layout` of 1, the batches come first, as they then do in the states.
    types: T
    ranks: 3
  W:
    description: For each direction, the input weights of the input, output, forget and cell gates.
    types: T
    ranks: 3
  R:
    description: The same for the hidden state.
    types: T
    ranks: 3
  B:
    description: For each direction, the biases that go with `W`, then those that go with `R`.
    types: T
    ranks: 2
    optional: true
  sequence_lens: { types: T1, ranks: 1, optional: true }
  initial_h: { types: T, ranks: 3, optional: true }
  initial_c: { types: T, ranks: 3, optional: true }
  P:
    description: For each direction, the peephole weights of the input, output and forget gates.
    types: T
    ranks: 2
    optional: true

attributes:
  activation_alpha: { type: list of float, optional: true }
  activation_beta: { type: list of float, optional: true }
  activations:
    type: >
      list of [Relu, Tanh, Sigmoid, Affine, LeakyRelu, ThresholdedRelu, ScaledTanh, HardSigmoid, Elu, Softsign,
      Softplus]
    optional: true
  clip: { type: float, optional: true }
  direction: { type: [forward, reverse, bidirectional], default: forward }
  hidden_size: { type: int64, optional: true }
  input_forget: { type: int64, default: 0 }
  layout: { type: int64, default: 0 }

outputs:
  Y:
    description: The hidden state after each step.
    types: T
    ranks: 4
    optional: true
  Y_h:
    description: The hidden state after the last step.
    types: T
    ranks: 3
    optional: true
  Y_c:
    description: The cell after the last step.
    types: T
    ranks: 3
    optional: true

steps: |
  let [sequence, state] = recurrentShapes(4, X, W, R, B, sequence_lens, initial_h, direction, hidden_size, layout)
  let directions = directionCount(direction)
  require shapeIfGiven(initial_c, state) else "initial_c does not have the shape of the state"
  require shapeIfGiven(P, [directions, 3 * R.shape[2]]) else "P is not three weights for each direction and unit"
  require not given(activations) or size(activations) == 3 * directions
    else "activations is not three functions for each direction"
  return [tensor(T, sequence), tensor(T, state), tensor(T, state)]

examples:
  - call: LSTM(float[7,3,4], float[2,20,4], float[2,20,5], hidden_size=5, direction="bidirectional")
    gives: float[7,2,3,5], float[2,3,5], float[2,3,5]
  - call: LSTM(float[7,3,4], float[1,15,4], float[1,15,5], hidden_size=5)
    gives: error
