format: 1
dataTypes: [f32, i8]
functions:
  without:
    parameters: [shape, axis]
    steps: |
      require axis < size(shape) else "axis is not a dimension"
      return [shape[i] for i in range(size(shape)) if i != axis]
