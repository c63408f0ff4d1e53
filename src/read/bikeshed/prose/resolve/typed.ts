import type { Span } from '../../../../base/source.js';
import { isOperand, type Operator, type Parameter } from '../../../../model/specification.js';
import type { Expression } from '../../../../model/steps.js';
import { BOOL, type Type, typeOfParameter } from '../../../../model/types.js';
import type { Declared } from '../../declared.js';

/** What is known of a value without running any call. */
export interface StaticValue {
  readonly type: Type;
  /** If the value is an operand or a property of one, this names that operand's row in the constraint table. */
  readonly row?: string;
  /** These are the places that may have made the value `failure`. */
  readonly failures?: readonly Span[];
  /** If the value is a new descriptor, these are the members that no step has set yet. */
  readonly unset?: readonly ('shape' | 'type')[];
  /** The words that gave the value are ambiguous, so its real type may differ from `type`. */
  readonly doubtful?: boolean;
}

export interface Typed extends StaticValue {
  readonly expression: Expression;
}

export function asBoolean(expression: Expression): Typed {
  return { expression, type: BOOL };
}

/** Stands for a value that has a type but no expression in the step tree, such as the builder. */
export function placeholder(type: Type, span: Span): Typed {
  return { expression: { kind: 'absent', span }, type };
}

export function parameterNamed(operator: Operator, name: string, as: 'option' | 'argument'): Parameter | undefined {
  return operator.parameters.find((each) => each.name === name && (each.inOptions ? 'option' : 'argument') === as);
}

export function valueOfParameter({ api }: Declared, parameter: Parameter, span: Span): Typed {
  const { name, type, inOptions } = parameter;
  return {
    expression: { kind: inOptions ? 'option' : 'name', name, span },
    type: typeOfParameter(type, api.dataTypes),
    row: isOperand(parameter) ? name : undefined,
  };
}
