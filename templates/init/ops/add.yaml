# yaml-language-server: $schema=../.schema/table.json
op: add
summary: Adds `a` and `b` element by element, after broadcasting them to one shape.

# An input's cells are rules: a call outside them is rejected.
inputs:
  a:
    types: [floats, int32]
    ranks: N
  b:
    types: same as a
    ranks: N

# An output's cells are claims. Change the ranks to `same as a`, and `optable check` shows a call that refutes it.
outputs:
  output:
    types: same as a
    ranks: max(a.rank, b.rank)

steps: |
  return tensor(a.type, broadcast(a.shape, b.shape))

examples:
  - call: add(float32[2,1,4], float32[3,1])
    gives: float32[2,3,4]
  - call: add(float32[2], float32[3])
    gives: error
