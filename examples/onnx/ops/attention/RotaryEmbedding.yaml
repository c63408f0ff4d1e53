op: RotaryEmbedding
category: Attention
since: 23
summary: Turns each pair of features by an angle that stands for the token's position.

typeVariables:
  T: [float, float16, bfloat16]
  M: int64

inputs:
  X:
    description: Batches, heads, tokens and features; or batches, tokens, and the features of all heads side by side.
    types: T
    ranks: 3 to 4
  cos_cache:
    description: A row for each position if `position_ids` is given, or else for each batch and token.
    types: T
    ranks: 2 to 3
  sin_cache: { types: T, ranks: same as cos_cache }
  position_ids: { types: M, ranks: 2, optional: true }

attributes:
  interleaved: { type: int64, default: 0 }
  num_heads:
    description: Needed at rank 3.
    type: int64
    optional: true
  rotary_embedding_dim:
    description: How many features of each head are turned. With 0, all are.
    type: int64
    default: 0

outputs:
  Y: { types: T, ranks: same as X }

steps: |
  let [batches, _heads, tokens, features] = headsShape(X, num_heads)
  require features % 2 == 0 else "the head size is odd"
  let turned = if rotary_embedding_dim == 0 then features else rotary_embedding_dim
  require 0 <= turned <= features and turned % 2 == 0
    else "rotary_embedding_dim is not an even number within the head size"
  require shapeIfGiven(position_ids, [batches, tokens]) else "position_ids is not one position for each token"
  let rows = if given(position_ids) then [cos_cache.shape[0]] else [batches, tokens]
  require cos_cache.shape == concat(rows, [turned / 2]) else "cos_cache is not one angle for each position and pair"
  require sin_cache.shape == cos_cache.shape else "sin_cache and cos_cache differ in shape"
  return X

examples:
  - call: RotaryEmbedding(float[2,4,3,8], float[50,4], float[50,4], position_ids=int64[2,3])
    gives: float[2,4,3,8]
  - call: RotaryEmbedding(float[2,3,32], float[2,3,4], float[2,3,4])
    gives: error
