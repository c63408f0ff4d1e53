/**
 * A link to one of these terms calls a built-in, unless the document defines the term itself. TENSOR and DESCRIPTOR
 * stand for the document's own type names.
 */
export const BUILT_IN_TERMS = {
  bidirectional: 'bidirectionally broadcast',
  unidirectional: 'unidirectionally broadcast',
  blockwise: 'blockwise broadcast',
  isBidirectional: 'bidirectionally broadcastable',
  isUnidirectional: 'unidirectionally broadcastable',
  isBlockwise: 'blockwise broadcastable',
  cast: 'cast',
  descriptor: 'create an DESCRIPTOR',
  operand: 'create an TENSOR',
  copy: 'copy an TENSOR',
} as const;

export type BuiltInId = keyof typeof BUILT_IN_TERMS;
