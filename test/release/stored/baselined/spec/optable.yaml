format: 1
dataTypes: [float32, int32, int8]
