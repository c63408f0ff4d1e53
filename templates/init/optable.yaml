# yaml-language-server: $schema=.schema/optable.json
format: 1
title: Tensor operators
dataTypes: [float32, float16, int32, uint8]

# Names for lists of data types that several tables use.
typeSets:
  floats: [float32, float16]
