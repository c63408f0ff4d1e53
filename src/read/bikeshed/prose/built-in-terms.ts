export type BuiltInId =
  | 'bidirectional'
  | 'unidirectional'
  | 'blockwise'
  | 'isBidirectional'
  | 'isUnidirectional'
  | 'isBlockwise'
  | 'cast'
  | 'toFloat'
  | 'toInteger'
  | 'descriptor'
  | 'operand'
  | 'copy';

interface BuiltInTerm {
  /** A link to this means the built-in, if the document defines no such algorithm. TENSOR and DESCRIPTOR are its types. */
  readonly term?: string;
  /** The wordings that the built-in is known to agree with. See fingerprint.ts. */
  readonly fingerprints?: readonly string[];
  /** Its steps speak of number formats, which the reader cannot run as written. */
  readonly opaque?: boolean;
}

export const BUILT_IN_TERMS: ReadonlyMap<BuiltInId, BuiltInTerm> = new Map<BuiltInId, BuiltInTerm>([
  ['bidirectional', { term: 'bidirectionally broadcast', fingerprints: ['d4342552bd202e8e'] }],
  ['unidirectional', { term: 'unidirectionally broadcast', fingerprints: ['357f76a5462e0b21'] }],
  ['blockwise', { term: 'blockwise broadcast', fingerprints: ['45cb2bb64c0ebfe2'] }],
  ['cast', { term: 'cast', fingerprints: ['545423ee32192df2'] }],
  ['toFloat', { term: 'ConvertToFloat', opaque: true, fingerprints: ['0284b615f79627d1'] }],
  ['toInteger', { term: 'ConvertToInt', opaque: true, fingerprints: ['a76c4a498eed44b5'] }],
  ['isBidirectional', { term: 'bidirectionally broadcastable' }],
  ['isUnidirectional', { term: 'unidirectionally broadcastable' }],
  ['isBlockwise', { term: 'blockwise broadcastable' }],
  ['descriptor', { term: 'create an DESCRIPTOR' }],
  ['operand', { term: 'create an TENSOR' }],
  ['copy', { term: 'copy an TENSOR' }],
]);
