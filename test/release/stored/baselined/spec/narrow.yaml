op: narrow
summary: Copies a small tensor.
inputs: { x: { types: any, ranks: N } }
outputs: { y: { types: any, ranks: N } }
steps: |
  require x.rank < 4
  return x
