op: RNN
category: Recurrent
since: 22
summary: Feeds each step of a sequence, with the state before it, through one plain layer.

typeVariables:
  T: floats
  T1: int32

inputs:
  X:
    description: >
      Steps, batches and features. With a `layout` of 1, the batches come first, as they then do in the states.
    types: T
    ranks: 3
  W: { types: T, ranks: 3 }
  R: { types: T, ranks: 3 }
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
    default: [Tanh, Tanh]
  clip: { type: float, optional: true }
  direction: { type: [forward, reverse, bidirectional], default: forward }
  hidden_size: { type: int64, optional: true }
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

steps: |
  let [sequence, state] = recurrentShapes(1, X, W, R, B, sequence_lens, initial_h, direction, hidden_size, layout)
  # The default has two functions, even for one direction.
  require size(activations) in [directionCount(direction), 2] else "activations is not one function for each direction"
  return [tensor(T, sequence), tensor(T, state)]

examples:
  - call: RNN(float[2,7,4], float[1,5,4], float[1,5,5], hidden_size=5, layout=1)
    gives: float[2,7,1,5], float[2,1,5]
