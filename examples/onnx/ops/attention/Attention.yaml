op: Attention
category: Attention
since: 25
summary: Mixes the values for each query, weighted by how well their keys match it.
description: >
  At rank 4, `Q`, `K`, `V` and `Y` hold batches, heads, tokens and features. At rank 3 they hold batches, tokens, and
  the features of all heads side by side.

typeVariables:
  T1: floats
  T2: floats
  U: [numbers, bool]

inputs:
  Q: { types: T1, ranks: 3 to 4 }
  K: { types: T1, ranks: same as Q }
  V: { types: T2, ranks: same as Q }
  attn_mask:
    description: Is [broadcast]() to the scores, except that it may stop short of the last keys.
    types: U
    ranks: 0 to 4
    optional: true
  past_key:
    description: The keys of earlier calls, which go before those of `K`.
    types: T1
    ranks: 4
    optional: true
  past_value: { types: T2, ranks: 4, optional: true }
  nonpad_kv_seqlen:
    description: For each batch, how many keys are not padding. A call with it asks for no present key or value.
    types: int64
    ranks: 1
    optional: true

attributes:
  is_causal: { type: int64, default: 0 }
  kv_num_heads:
    description: Given at rank 3 and only then, as is `q_num_heads`.
    type: int64
    optional: true
  left_window_size: { type: int64, default: -1 }
  q_num_heads: { type: int64, optional: true }
  qk_matmul_output_mode: { type: int64, default: 0 }
  right_window_size: { type: int64, default: -1 }
  scale: { type: float, optional: true }
  softcap: { type: float, default: 0 }
  softmax_precision: { type: dataType, optional: true }

outputs:
  Y: { types: T1, ranks: same as Q }
  present_key: { types: T1, ranks: 4, optional: true }
  present_value: { types: T2, ranks: 4, optional: true }
  qk_matmul_output:
    description: The scores, at the stage that `qk_matmul_output_mode` picks.
    types: T1
    ranks: 4
    optional: true

steps: |
  require Q.rank == 3 or not (given(q_num_heads) or given(kv_num_heads)) else "a number of heads is given at rank 4"
  let [batches, queryHeads, queries, features] = headsShape(Q, q_num_heads)
  let [keyBatches, heads, keys, keyFeatures] = headsShape(K, kv_num_heads)
  let [valueBatches, valueHeads, values, valueFeatures] = headsShape(V, kv_num_heads)
  require keyBatches == batches and keyFeatures == features else "K differs from Q in its batches or head size"
  require [valueBatches, valueHeads, values] == [batches, heads, keys]
    else "V differs from K in its batches, heads or tokens"
  require heads > 0 and queryHeads % heads == 0 else "the heads of K do not divide those of Q"

  require given(past_key) == given(past_value) else "only one of past_key and past_value is given"
  require not (given(past_key) and given(nonpad_kv_seqlen)) else "nonpad_kv_seqlen is given beside past_key"
  let pastKeys = if given(past_key) then past_key.shape[2] else 0
  require shapeIfGiven(past_key, [batches, heads, pastKeys, features]) else "past_key does not fit K"
  require shapeIfGiven(past_value, [batches, heads, pastKeys, valueFeatures])
    else "past_value does not fit V and past_key"
  require shapeIfGiven(nonpad_kv_seqlen, [batches]) else "nonpad_kv_seqlen is not one length for each batch"

  let allKeys = pastKeys + keys
  let maskedKeys = if given(attn_mask) and attn_mask.rank > 0 then attn_mask.shape[attn_mask.rank - 1] else allKeys
  require not given(attn_mask)
    or broadcastsTo(attn_mask.shape, [batches, queryHeads, queries, min(maskedKeys, allKeys)])
    else "attn_mask does not broadcast to the scores"

  require left_window_size >= -1 and right_window_size >= -1 else "a window size is below -1"
  require 0 <= qk_matmul_output_mode <= 3 else "qk_matmul_output_mode is not from 0 to 3"
  require not given(softmax_precision) or softmax_precision in floats
    else "softmax_precision is not a floating-point type"

  let shape = if Q.rank == 4
    then [batches, queryHeads, queries, valueFeatures]
    else [batches, queries, queryHeads * valueFeatures]
  return [
    checkedTensor(T1, shape),
    checkedTensor(T1, [batches, heads, allKeys, features]),
    tensor(T2, [batches, heads, allKeys, valueFeatures]),
    tensor(T1, [batches, queryHeads, queries, allKeys])
  ]

examples:
  - call: Attention(float[2,6,4,8], float[2,3,5,8], float[2,3,5,10])
    gives: float[2,6,4,10], float[2,3,5,8], float[2,3,5,10], float[2,6,4,5]
  - call: Attention(float[2,4,48], float[2,5,24], float[2,5,30], q_num_heads=6, kv_num_heads=3)
    gives: float[2,4,60], float[2,3,5,8], float[2,3,5,10], float[2,6,4,5]
  - call: Attention(float[2,4,4,8], float[2,3,5,8], float[2,3,5,10])
    gives: error
