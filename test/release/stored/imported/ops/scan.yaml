# yaml-language-server: $schema=../.schema/table.json
op: scan
options: ScanOptions
inputs:
  source:
    types: [f32]
    ranks: 1 to N
    required:
      types: [f32]
      ranks: 1 to 3
  firstState:
    optional: true
    types: same as source
    ranks: 1
    required:
      types: [f32]
      ranks: 1
attributes:
  axis:
    type: uint
  keepLast:
    type: bool
    default: false
  edge:
    type: [wrap, hold]
    default: hold
  decay:
    type: float
    default: 0.7
  window:
    type: uint or list of int
    optional: true
outputs:
  outputs[0]:
    types: same as source
    ranks: same as source
    required:
      types: [f32]
      ranks: 1 to 3
  outputs[1]:
    when: keepLast
    types: same as source
    ranks: 1
    required:
      types: [f32]
      ranks: 1
