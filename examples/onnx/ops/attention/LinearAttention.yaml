op: LinearAttention
category: Attention
since: 29
summary: Attends through a state of fixed size, which each token updates and then reads.

typeVariables:
  T: [float, float16, bfloat16]
  S: [float, float16, bfloat16]

inputs:
  query:
    description: Batches, tokens, and the features of all heads side by side, as in `key` and `value`.
    types: T
    ranks: 3
  key: { types: T, ranks: 3 }
  value: { types: T, ranks: 3 }
  past_state: { types: S, ranks: 4, optional: true }
  decay:
    description: The logarithm of how much state is kept, for each head or for each feature of its key.
    types: T
    ranks: 3
    optional: true
  beta:
    description: The rate of the update, for each head or for all.
    types: T
    ranks: 3
    optional: true

attributes:
  chunk_size: { type: int64, default: 64 }
  kv_num_heads: { type: int64 }
  q_num_heads: { type: int64 }
  scale: { type: float, default: 0 }
  update_rule: { type: [linear, gated, delta, gated_delta], default: gated_delta }
  v_num_heads:
    description: With 0, `value` has as many heads as `key`.
    type: int64
    default: 0

outputs:
  output: { types: T, ranks: 3 }
  present_state: { types: S, ranks: 4 }
  states:
    description: The state after each token.
    types: S
    ranks: 5
    optional: true

steps: |
  require v_num_heads >= 0 else "v_num_heads is negative"
  let heads = if v_num_heads == 0 then kv_num_heads else v_num_heads
  let [batches, _queryHeads, tokens, features] = headsShape(query, q_num_heads)
  require headsShape(key, kv_num_heads) == [batches, kv_num_heads, tokens, features]
    else "key differs from query in its batches, tokens or head size"
  let [valueBatches, _valueHeads, values, valueFeatures] = headsShape(value, heads)
  require valueBatches == batches and values == tokens else "value differs from query in its batches or tokens"
  require features > 0 and valueFeatures > 0 else "a head has no features"

  # Either several queries share a state, or several states share a query and a key.
  let outputHeads = if v_num_heads == 0 then q_num_heads else v_num_heads
  require outputHeads % kv_num_heads == 0 else "kv_num_heads does not divide the heads of the output"
  require v_num_heads == 0 or q_num_heads == kv_num_heads
    else "v_num_heads is positive, but q_num_heads differs from kv_num_heads"

  require given(decay) == (update_rule in ["gated", "gated_delta"]) else "decay goes with the gated rules, and no other"
  require shapeIfGiven(decay, [batches, tokens, heads]) or decay.shape == [batches, tokens, heads * features]
    else "decay is neither per head nor per feature"
  require given(beta) == (update_rule in ["delta", "gated_delta"]) else "beta goes with the delta rules, and no other"
  require shapeIfGiven(beta, [batches, tokens, heads]) or beta.shape == [batches, tokens, 1]
    else "beta is neither per head nor shared"

  let state = [batches, heads, features, valueFeatures]
  require shapeIfGiven(past_state, state) else "past_state is not one matrix for each batch and head"
  let stateType = if given(past_state) then past_state.type else T
  return [
    checkedTensor(T, [batches, tokens, outputHeads * valueFeatures]),
    tensor(stateType, state),
    tensor(stateType, [batches, tokens, heads, features, valueFeatures])
  ]

examples:
  - call: >
      LinearAttention(float[2,5,32], float[2,5,16], float[2,5,6], q_num_heads=4, kv_num_heads=2, update_rule="linear")
    gives: float[2,5,12], float[2,2,8,3], float[2,5,2,8,3]
  - call: LinearAttention(float[2,5,32], float[2,5,16], float[2,5,6], q_num_heads=4, kv_num_heads=2)
    gives: error
