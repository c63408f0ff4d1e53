op: NegativeLogLikelihoodLoss
category: Loss
since: 22
summary: Gives minus the log-probability that `input` puts on each target class.

typeVariables:
  T: floats
  Tind: indexTypes

inputs:
  input:
    description: Batches, classes, and any further dimensions.
    types: T
    ranks: 2 to N
  target: { types: Tind, ranks: input.rank - 1 }
  weight: { types: T, ranks: 1, optional: true }

attributes:
  ignore_index: { type: int64, optional: true }
  reduction: { type: [none, sum, mean], default: mean }

outputs:
  loss: { types: T, ranks: if reduction == "none" then target.rank else 0 }

steps: |
  return tensor(T, lossShape(input, target, weight, reduction))

examples:
  - call: NegativeLogLikelihoodLoss(float[4,10,6], int64[4,6], reduction="none")
    gives: float[4,6]
  - call: NegativeLogLikelihoodLoss(float[4,10], int64[4], weight=float[4])
    gives: error
