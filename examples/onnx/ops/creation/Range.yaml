op: Range
category: Creation
since: 27
summary: Counts from `start` in steps of `delta`, and stops before `limit`.

typeVariables:
  T: [floats, indexTypes, int16]

inputs:
  start: { types: T, ranks: 0, constant: true }
  limit: { types: T, ranks: 0, constant: true }
  delta: { types: T, ranks: 0, constant: true }

attributes:
  stash_type:
    description: The data type in which 16-bit floats are counted.
    type: dataType
    default: float

outputs:
  output: { types: T, ranks: 1 }

steps: |
  # Rounding can change the count: as floats, 0.3 is more than three times 0.1.
  let written = [start.value[0], limit.value[0], delta.value[0]]
  # Adding 0 shows the prover that each cast is finite.
  let [first, last, step] = [cast(number, T) + 0 for number in written]
  require step != 0 else "delta is 0"
  # ONNX subtracts in the inputs' type, and divides doubles. A number that is close to overflowing stays exact.
  let distance = if T in [float, double] then rounded(last - first, T) else last - first
  let count = if T in floats then rounded(distance / step, double) else distance / step
  return checkedTensor(T, [max(ceil(count), 0)])

examples:
  - call: Range(int32[]=[10], int32[]=[3], int32[]=[-2])
    gives: int32[4]
  - call: Range(float[]=[0], float[]=[0.3], float[]=[0.1])
    gives: float[4]
  - call: Range(float[]=[1], float[]=[0], float[]=[0.5])
    gives: float[0]
  - call: Range(double[]=[1], double[]=[1.3], double[]=[0.1])
    gives: double[4]
