# yaml-language-server: $schema=../.schema/table.json
op: [mix, blend]
id: limits-mix
options: Options
inputs:
  left:
    types: any
    ranks: N
    required:
      types: [f32, i8]
      ranks: 0 to 4
  right:
    types: same as left
    ranks: N
    required:
      types: [f32, i8]
      ranks: 0 to 4
outputs:
  output:
    types: same as left
    ranks: max(left.rank, right.rank)
    required:
      types: [f32, i8]
      ranks: 0 to 4
