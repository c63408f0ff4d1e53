op: Unsqueeze
category: Shape
since: 25
summary: Inserts a dimension of size 1 at each of `axes`.

typeVariables:
  T: [basicTypes, narrowTypes]

inputs:
  data: { types: T, ranks: N }
  axes:
    description: Positions in the output, in any order.
    types: int64
    ranks: 1
    constant: true

outputs:
  expanded: { types: T, ranks: data.rank + axes.size }

steps: |
  let rank = data.rank + axes.size
  let added = distinctAxes(axes.value, rank)
  let kept = [i for i in range(rank) if i not in added]
  return tensor(T, withDimensions(repeat(1, rank), kept, data.shape))

examples:
  - call: Unsqueeze(float[3,4], int64[2]=[-1,0])
    gives: float[1,3,4,1]
  - call: Unsqueeze(float[3,4], int64[2]=[0,-4])
    gives: error
