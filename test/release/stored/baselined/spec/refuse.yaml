op: refuse
summary: Gives its input back.
inputs: { x: { types: any, ranks: N } }
outputs: { y: { types: any, ranks: N } }
steps: |
  require x.type != int8
  return x
