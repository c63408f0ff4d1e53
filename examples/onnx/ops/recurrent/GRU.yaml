op: GRU
category: Recurrent
since: 22
summary: Runs a layer of gated recurrent units over a sequence.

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
    description: For each direction, the input weights of the update, reset and hidden gates.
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
  layout: { type: int64, default: 0 }
  linear_before_reset: { type: int64, default: 0 }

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

steps: |
  let [sequence, state] = recurrentShapes(3, X, W, R, B, sequence_lens, initial_h, direction, hidden_size, layout)
  require not given(activations) or size(activations) == 2 * directionCount(direction)
    else "activations is not two functions for each direction"
  return [tensor(T, sequence), tensor(T, state)]

examples:
  - call: GRU(float[7,2,4], float[1,15,4], float[1,15,5], hidden_size=5)
    gives: float[7,1,2,5], float[1,2,5]
  - call: GRU(float[7,2,4], float[1,15,4], float[1,15,5], direction="bidirectional")
    gives: error
