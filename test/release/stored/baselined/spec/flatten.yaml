op: flatten
summary: Keeps one element.
inputs: { x: { types: any, ranks: N } }
outputs: { y: { types: any, ranks: same as x } }
steps: |
  return tensor(x.type, [1])
