op: ConstantOfShape
category: Creation
since: 25
summary: Fills a new tensor with one value.

typeVariables:
  T1: int64
  T2: [numbers, narrowTypes, bool]

inputs:
  input:
    description: The shape of the output.
    types: T1
    ranks: 1
    constant: true
  value:
    description: The element to repeat. Without it, a `float` 0. In ONNX it is an attribute that holds a tensor.
    types: T2
    ranks: N
    optional: true

outputs:
  output: { types: T2, ranks: input.size }

steps: |
  require not given(value) or value.size == 1 else "value is not one element"
  return checkedTensor(if given(value) then value.type else float, input.value)

examples:
  - call: ConstantOfShape(int64[2]=[4,3])
    gives: float[4,3]
  - call: ConstantOfShape(int64[0]=[], value=int32[1])
    gives: int32[]
  - call: ConstantOfShape(int64[1]=[-1])
    gives: error
