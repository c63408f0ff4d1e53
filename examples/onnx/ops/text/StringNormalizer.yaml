op: StringNormalizer
category: Text
since: 10
summary: Drops stop words from a list of strings, and may change the case of the rest.

inputs:
  X: { types: string, ranks: 1 to 2 }

attributes:
  case_change_action: { type: [LOWER, UPPER, NONE], default: NONE }
  is_case_sensitive: { type: int64, default: 0 }
  locale: { type: string, optional: true }
  stopwords: { type: list of string, optional: true }

outputs:
  Y: { types: string, ranks: same as X }

steps: |
  require X.rank == 1 or X.shape[0] == 1 else "X has more than one row, or none"
  # Where no word is left, one empty string stands in.
  let most = max(X.size, 1)
  let fewest = if given(stopwords) and size(stopwords) > 0 then 1 else most
  return tensor(string, concat(take(X.shape, X.rank - 1), [between(fewest, most)]))

examples:
  - call: StringNormalizer(string[1,5], stopwords=["the"])
    gives: string[1,1..5]
  - call: StringNormalizer(string[2,5])
    gives: error
