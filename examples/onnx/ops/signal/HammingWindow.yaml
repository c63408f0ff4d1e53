op: HammingWindow
category: Signal
since: 29
summary: Makes a Hamming window, `alpha` less `beta` times a cosine.

typeVariables:
  T1: indexTypes
  T2: numbers

inputs:
  size: { types: T1, ranks: 0, constant: true }

attributes:
  alpha: { type: float, default: 0.54 }
  beta: { type: float, default: 0.46 }
  output_datatype: { type: T2, default: float }
  periodic:
    description: A [flag]() that makes the window a symmetric one of the next size, less its last element.
    type: int64
    default: 1

outputs:
  output: { types: T2, ranks: 1 }

steps: |
  require size.value[0] > 0 else "size is not positive"
  return tensor(output_datatype, size.value)

examples:
  - call: HammingWindow(int64[]=[16], output_datatype=double)
    gives: double[16]
  - call: HammingWindow(int64[]=[0])
    gives: error
