export const TYPED_CONFIG = `format: 1
dataTypes: [float32, float16, int32, int16, int8, uint8, bool]
typeSets:
  floats: [float32, float16]
  integers: [int32, int16, int8, uint8]
`;

/** The first operand that names T is optional, and U is chosen by an input or an attribute, if at all. */
export const PACK = `op: pack
since: 7
typeVariables:
  T: [floats, int32]
  U: [int8, uint8]
inputs:
  seed: {types: T, ranks: 0, optional: true}
  parts: {types: T, ranks: 1, variadic: true}
  zero: {types: U, ranks: 0, optional: true}
  mask: {types: [bool, same as parts], ranks: 0, optional: true}
attributes:
  to: {type: U, optional: true}
outputs:
  packed: {types: U, ranks: 1}
  scale: {types: T, ranks: 0, optional: true}
steps: |
  require T in floats or not given(seed) or given(zero)
  return [tensor(if given(U) then U else uint8, parts[0].shape), tensor(T, [])]
`;

/** Only the output names Out, which the combinations fix. */
export const DOT = `op: dot
typeVariables:
  In: [int8, int16, floats]
  Weight: [int8, floats]
  Out: [int32, floats]
combinations:
  - {label: narrow, In: [int8, int16], Weight: int8, Out: int32}
  - {label: half, In: float16, Weight: float16, Out: float16}
  - {In: float32, Weight: floats, Out: float32}
inputs:
  x: {types: In, ranks: 1}
  w: {types: Weight, ranks: 1}
outputs:
  y: {types: Out, ranks: 0}
steps: |
  require x.shape == w.shape
  return tensor(Out, [])
`;
