// The terms that WebNN defines for its own steps. The rest of the reader knows only English, Infra and WebIDL.

/** Phrases, linked or not, and the token that the grammar sees for each. */
export const PHRASES: Readonly<Record<string, readonly string[]>> = {
  '<operand>': ['MLOperand', 'MLOperands'],
  '<descriptor>': ['MLOperandDescriptor', 'descriptor'],
  '<shape>': ['shape', 'shapes'],
  '<rank>': ['rank', 'ranks'],
  '<type>': ['dataType', 'dataTypes', 'data type', 'data types'],
  '<count>': ['element count'],
  '<allowed-types>': ['allowed data types', 'allowed data type', 'allowed dataTypes', 'allowed types'],
  '<allowed-ranks>': ['allowed ranks', 'allowed rank'],
  '<output>': ['output tensor', 'output operand'],
  '<node>': ['operator', 'platform operator'],
  '<can-build>': ['can build'],
  '<cannot-build>': ['can not build'],
  '<validate>': ['validating operand', 'validate operand', 'validating operands', 'validating MLOperand'],
  '<wire>': ['relevant realm'],
  '<dimension>': ['valid dimension', 'valid dimensions'],
  number: ['MLNumber'],
};

/** The WebIDL types whose members are a tensor's own, and the token for each member. */
export const TENSOR_TYPES: readonly string[] = ['MLOperand', 'MLOperandDescriptor'];
export const TENSOR_MEMBERS: ReadonlyMap<string, string> = new Map([
  ['shape', '<shape>'],
  ['dimensions', '<shape>'],
  ['dataType', '<type>'],
]);

/** Internal slots. A `<wire>` only connects the graph. */
export const SLOTS: ReadonlyMap<string, string> = new Map([
  ['descriptor', '<descriptor>'],
  ['hasBuilt', '<built>'],
  ['builder', '<wire>'],
  ['operator', '<wire>'],
  ['name', '<wire>'],
  ['constantTensor', '<wire>'],
]);

/** Every term that is defined for this one, such as `[=operator/inputs=]`, is a `<wire>`. */
export const NODE_SCOPE = 'operator';

/** The term that stands for the run's own limits on a dimension, where a document doesn't define it. */
export const DIMENSION_TERM = 'valid dimension';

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
  /** A link to this means the built-in, if the document defines no such algorithm. */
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
  ['descriptor', { term: 'create an MLOperandDescriptor' }],
  ['operand', { term: 'create an MLOperand' }],
  ['copy', { term: 'copy an MLOperand' }],
]);
