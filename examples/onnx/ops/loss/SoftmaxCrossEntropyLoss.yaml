op: SoftmaxCrossEntropyLoss
category: Loss
since: 13
summary: Turns scores into probabilities, and measures their cross entropy with the labels.

typeVariables:
  T: floats
  Tind: indexTypes

inputs:
  scores:
    description: Batches, classes, and any further dimensions.
    types: T
    ranks: 2 to N
  labels: { types: Tind, ranks: scores.rank - 1 }
  weights: { types: T, ranks: 1, optional: true }

attributes:
  ignore_index: { type: int64, optional: true }
  reduction: { type: [none, sum, mean], default: mean }

outputs:
  output: { types: T, ranks: if reduction == "none" then labels.rank else 0 }
  log_prob: { types: T, ranks: same as scores, optional: true }

steps: |
  return [tensor(T, lossShape(scores, labels, weights, reduction)), scores]

examples:
  - call: SoftmaxCrossEntropyLoss(float[4,10], int64[4])
    gives: float[], float[4,10]
  - call: SoftmaxCrossEntropyLoss(float[4,10], int64[10])
    gives: error
