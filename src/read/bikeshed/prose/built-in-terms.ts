/** What a link to one of these means where the document defines no such algorithm. TENSOR and DESCRIPTOR are its types. */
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
