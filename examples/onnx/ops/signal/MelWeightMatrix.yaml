op: MelWeightMatrix
category: Signal
since: 17
summary: Makes the matrix that maps a one-sided spectrum to bands of the mel scale.

typeVariables:
  T1: indexTypes
  T2: floats
  T3: numbers

inputs:
  num_mel_bins: { types: T1, ranks: 0, constant: true }
  dft_length: { types: T1, ranks: 0, constant: true }
  sample_rate: { types: T1, ranks: 0 }
  lower_edge_hertz: { types: T2, ranks: 0 }
  upper_edge_hertz: { types: T2, ranks: 0 }

attributes:
  output_datatype: { type: T3, default: float }

outputs:
  output: { types: T3, ranks: 2 }

steps: |
  require dft_length.value[0] > 0 else "dft_length is not positive"
  return checkedTensor(output_datatype, [oneSidedLength(dft_length.value[0]), num_mel_bins.value[0]])

examples:
  - call: MelWeightMatrix(int64[]=[40], int64[]=[512], int64[], float[], float[])
    gives: float[257,40]
