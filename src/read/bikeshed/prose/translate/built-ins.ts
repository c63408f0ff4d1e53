import type { Span } from '../../../../base/source.js';
import type { BuiltinName } from '../../../../model/builtins.js';
import type { Expression } from '../../../../model/steps.js';
import { BOOL, BUILDER, DESCRIPTOR, NUMBER, SHAPE, TENSOR, TEXT, type Type } from '../../../../model/types.js';
import type { Formal } from '../header.js';
import type { BuiltInId } from '../library.js';
import type { Typed } from '../resolve/typed.js';
import { builtin, clone, copy, orFailure } from './tree.js';

export type Arguments = readonly [Expression, Expression, ...Expression[]];

interface BuiltIn {
  readonly formals: readonly Formal[];
  apply(args: Arguments, span: Span): Typed;
}

function formals(types: Readonly<Record<string, Type>>): Formal[] {
  return Object.entries(types).map(([name, type]) => ({ name, type }));
}

const TWO_SHAPES = formals({ from: SHAPE, to: SHAPE });

function shapeTest(name: BuiltinName): BuiltIn {
  return { formals: TWO_SHAPES, apply: (args, span) => ({ expression: builtin(name, args, span), type: BOOL }) };
}

function shapeOrFailure(name: BuiltinName, result: (args: Arguments, span: Span) => Expression): BuiltIn {
  return {
    formals: TWO_SHAPES,
    apply: (args, span) => ({
      expression: orFailure(builtin(name, args, span), result(args, span), span),
      type: SHAPE,
      failures: [span],
    }),
  };
}

export const BUILT_INS: Readonly<Record<BuiltInId, BuiltIn>> = {
  bidirectional: shapeOrFailure('broadcastable', (args, span) => builtin('broadcast', args, span)),
  unidirectional: shapeOrFailure('broadcastsTo', ([, to]) => clone(to)),
  blockwise: shapeTest('blockBroadcastsTo'),
  isBidirectional: shapeTest('broadcastable'),
  isUnidirectional: shapeTest('broadcastsTo'),
  isBlockwise: shapeTest('blockBroadcastsTo'),
  cast: {
    formals: formals({ value: NUMBER, type: TEXT }),
    apply: (args, span) => ({ expression: builtin('cast', args, span), type: NUMBER }),
  },
  descriptor: {
    formals: formals({ type: TEXT, shape: SHAPE }),
    apply: (args, span) => ({ expression: builtin('tensor', args, span), type: DESCRIPTOR }),
  },
  operand: {
    formals: formals({ builder: BUILDER, descriptor: DESCRIPTOR }),
    apply: ([, descriptor]) => ({ expression: descriptor, type: TENSOR }),
  },
  copy: {
    formals: formals({ operand: TENSOR }),
    apply: ([operand], span) => ({ expression: clone(copy(operand, span)), type: TENSOR }),
  },
};
