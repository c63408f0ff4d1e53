op: [BlackmanWindow, HannWindow]
category: Signal
since: 17
summary: Makes a window that tapers to zero at its ends.
members:
  BlackmanWindow: Makes a Blackman window, a sum of three cosine terms.
  HannWindow: Makes a Hann window, one raised cosine that falls to zero.

typeVariables:
  T1: indexTypes
  T2: numbers

inputs:
  size: { types: T1, ranks: 0, constant: true }

attributes:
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
  - call: BlackmanWindow(int64[]=[16])
    gives: float[16]
  - call: HannWindow(int32[]=[-1])
    gives: error
