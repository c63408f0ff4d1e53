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
