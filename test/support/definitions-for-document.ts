/** The operators of `DOCUMENT` as a definitions folder, with steps of their own. */
export const DEFINITIONS = {
  'spec/optable.yaml': `format: 1
dataTypes: [f32, i8, u8]
idPrefix: limits-
links: {interface: Net, tensorInterface: Value, dataTypeEnum: Kind}
functions:
  wider:
    parameters: [a, b]
    steps: |
      let rank = a.rank
      return max(rank, b.rank)
`,
  'spec/mix.yaml': `op: [mix, blend]
id: limits-mix
summary: Joins two sides.
options: Options
inputs:
  left: {types: any, ranks: N, required: {types: [f32, i8], ranks: 0 to 4}}
  right: {types: same as left, ranks: N, required: {ranks: 0 to 4}}
outputs:
  output:
    types: same as left
    ranks: wider(left, right)
    required: {ranks: 0 to 4}
steps: |
  return tensor(left.type, broadcast(left.shape, right.shape))
examples:
  - {call: "mix(f32[2], f32[])", gives: "f32[2]"}
`,
  'spec/scan.yaml': `op: scan
summary: Carries a state along one dimension.
options: ScanOptions
inputs:
  source: {types: f32, ranks: 1 to N, required: {types: f32, ranks: 1 to 3}}
  firstState: {optional: true, types: same as source, ranks: 1}
attributes:
  axis: {type: uint}
  keepLast: {type: bool, default: false}
outputs:
  outputs[0]: {types: same as source, ranks: same as source}
  outputs[1]: {when: keepLast, types: same as source, ranks: 1}
steps: |
  require axis < source.rank
  return if keepLast then [source, tensor(source.type, [1])] else [source]
examples:
  - {call: "scan(f32[2], axis=0)", gives: "f32[2]"}
`,
};
