op: TfIdfVectorizer
category: Text
since: 9
summary: Counts how often each n-gram of a pool occurs in a sequence, and may weigh the counts.

typeVariables:
  T: [indexTypes, string]
  T1: float

inputs:
  X:
    description: One sequence, or one in each row.
    types: T
    ranks: 1 to 2

attributes:
  max_gram_length: { type: int64 }
  max_skip_count: { type: int64 }
  min_gram_length: { type: int64 }
  mode: { type: [TF, IDF, TFIDF] }
  ngram_counts:
    description: Where in the pool the n-grams of each length start.
    type: list of int64
  ngram_indexes:
    description: For each n-gram of the pool, its place in the output.
    type: list of int64
  pool_int64s: { type: list of int64, optional: true }
  pool_strings: { type: list of string, optional: true }
  weights: { type: list of float, optional: true }

outputs:
  Y: { types: T1, ranks: same as X }

steps: |
  require given(pool_strings) == (T == string) else "pool_strings goes with strings, and no other type"
  require given(pool_int64s) == (T != string) else "pool_int64s goes with integers, and no other type"
  require 0 < min_gram_length <= max_gram_length else "min_gram_length is not from 1 to max_gram_length"
  require max_skip_count >= 0 else "max_skip_count is negative"
  let pool = if given(pool_strings) then size(pool_strings) else size(pool_int64s)
  require all([0 <= start <= pool for start in ngram_counts]) else "one of ngram_counts is outside the pool"
  require size(ngram_indexes) > 0 else "ngram_indexes is empty"
  require all([index >= 0 for index in ngram_indexes]) else "one of ngram_indexes is negative"
  require not given(weights) or size(weights) == size(ngram_indexes) else "weights and ngram_indexes differ in length"
  return checkedTensor(float, concat(take(X.shape, X.rank - 1), [max(ngram_indexes) + 1]))

examples:
  - call: >
      TfIdfVectorizer(int64[2,9], mode="TF", min_gram_length=1, max_gram_length=2, max_skip_count=0,
      pool_int64s=[4,7,4,7], ngram_counts=[0,2], ngram_indexes=[0,1,2])
    gives: float[2,3]
