format: 1
title: Stored operators
credit: Made up for a *test*.
dataTypes: [float32, float16, int32, uint8]
typeSets:
  floats: [float32, float16]
limits: {minDimension: 1, maxDimension: 65536, maxElements: 1000000}
idPrefix: limits-
options: Options
links: {interface: Builder, tensorInterface: Tensor, dataTypeEnum: DataType, url: "https://example.org/spec"}
glossary:
  lane: The elements along one axis.
allow:
  doc-spelling: [lanewise]
functions:
  without:
    parameters: [shape, axis]
    steps: |
      return concat(take(shape, axis), drop(shape, axis + 1))
