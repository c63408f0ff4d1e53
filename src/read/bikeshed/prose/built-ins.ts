import type { Span } from '../../../base/source.js';
import { CAST_TERM } from '../../../english/vocabulary.js';
import type { BuiltinName } from '../../../model/builtins.js';
import type { Expression } from '../../../model/steps.js';
import * as types from '../../../model/types.js';
import type { Typed } from './resolve/typed.js';
import { builtin, clone, conditional, copy } from './translate/tree.js';

export type Arguments = readonly [Expression, Expression, ...Expression[]];

interface BuiltIn {
  readonly takes: Readonly<Record<string, types.Type>>;
  apply(args: Arguments, span: Span): Typed;
}

const TWO_SHAPES = { from: types.SHAPE, to: types.SHAPE };

function calling(name: BuiltinName, takes: BuiltIn['takes'], type: types.Type): BuiltIn {
  return { takes, apply: (args, span) => ({ expression: builtin(name, args, span), type }) };
}

function shapeOrFailure(name: BuiltinName, result: (args: Arguments, span: Span) => Expression): BuiltIn {
  const apply = (args: Arguments, span: Span): Typed => {
    const expression = conditional(builtin(name, args, span), result(args, span), { kind: 'failure', span }, span);
    return { expression, type: types.SHAPE, failures: [span] };
  };
  return { takes: TWO_SHAPES, apply };
}

/**
 * A link to one of these terms calls a built-in, unless the document defines the term itself. TENSOR and DESCRIPTOR
 * stand for the document's own type names.
 */
export const BUILT_INS = {
  'bidirectionally broadcast': shapeOrFailure('broadcastable', (args, span) => builtin('broadcast', args, span)),
  'unidirectionally broadcast': shapeOrFailure('broadcastsTo', ([, to]) => clone(to)),
  'blockwise broadcast': calling('blockBroadcastsTo', TWO_SHAPES, types.BOOL),
  'bidirectionally broadcastable': calling('broadcastable', TWO_SHAPES, types.BOOL),
  'unidirectionally broadcastable': calling('broadcastsTo', TWO_SHAPES, types.BOOL),
  'blockwise broadcastable': calling('blockBroadcastsTo', TWO_SHAPES, types.BOOL),
  [CAST_TERM]: calling('cast', { value: types.NUMBER, type: types.TEXT }, types.NUMBER),
  'create an DESCRIPTOR': calling('tensor', { type: types.TEXT, shape: types.SHAPE }, types.DESCRIPTOR),
  'create an TENSOR': {
    takes: { builder: types.BUILDER, descriptor: types.DESCRIPTOR },
    apply: ([, descriptor]) => ({ expression: descriptor, type: types.TENSOR }),
  },
  'copy an TENSOR': {
    takes: { operand: types.TENSOR },
    apply: ([operand], span) => ({ expression: clone(copy(operand, span)), type: types.TENSOR }),
  },
} satisfies Record<string, BuiltIn>;

export type BuiltInTerm = keyof typeof BUILT_INS;
