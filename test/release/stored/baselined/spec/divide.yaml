op: divide
summary: Cuts a vector into blocks.
inputs: { x: { types: any, ranks: 1 } }
attributes: { width: { type: uint }, height: { type: uint } }
outputs: { y: { types: any, ranks: N } }
steps: |
  require height > 0
  let a = ceilDiv(x.shape[0], width)
  let b = ceilDiv(x.shape[0], height)
  return tensor(x.type, [a, b])
