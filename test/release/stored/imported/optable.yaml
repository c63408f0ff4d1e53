# yaml-language-server: $schema=.schema/optable.json
format: 1
title: Little Nets
document: ../index.bs
dataTypes: [f32, i8, u8]
idPrefix: limits-
links:
  interface: Net
  tensorInterface: Value
  dataTypeEnum: Kind
  url: https://example.org/nets/
