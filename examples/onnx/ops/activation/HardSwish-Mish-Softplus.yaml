op: [HardSwish, Mish, Softplus]
category: Activation
since: 22
summary: Stands in for `Relu`, with a rounded corner.
members:
  HardSwish: Gates each element by a ramp that climbs from 0 at −3 to 1 at 3.
  Mish: Gates each element by the `Tanh` of its `Softplus`.
  Softplus: Gives log(1 + exp(x)), which is always positive.

typeVariables:
  T: floats

inputs:
  X: { types: T, ranks: N }

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  return X

decomposition:
  HardSwish: |
    return op.Mul(X, op.HardSigmoid(X, alpha=1 / 6, beta=0.5))
  Mish: |
    return op.Mul(X, op.Tanh(op.Softplus(X)))
  Softplus: |
    return op.Log1p(op.Exp(X))

examples:
  - call: Mish(float[2,3])
    gives: float[2,3]
