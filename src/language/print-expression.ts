import type { BinaryOperator, Expression } from '../model/steps.js';
import { formatValue } from '../model/value.js';

const Level = { choice: 0, or: 1, and: 2, not: 3, comparison: 4, sum: 5, product: 6, sign: 7, atom: 8 } as const;

function levelOf(operator: BinaryOperator): number {
  if (operator === 'or' || operator === 'and') return Level[operator];
  if (operator === '+' || operator === '-') return Level.sum;
  return '*/%'.includes(operator) ? Level.product : Level.comparison;
}

function print(node: Expression, dataTypes: readonly string[]): readonly [text: string, level: number] {
  const at = (level: number, operand: Expression): string => {
    const [text, own] = print(operand, dataTypes);
    return own < level ? `(${text})` : text;
  };
  const each = (items: readonly Expression[]): string => items.map((item) => at(Level.choice, item)).join(', ');
  switch (node.kind) {
    case 'literal': {
      const text = formatValue(node.value, dataTypes);
      return [text, typeof node.value === 'object' && text.includes('/') ? Level.product : Level.atom];
    }
    case 'name':
    case 'option':
      return [node.name, Level.atom];
    case 'list':
      return [`[${each(node.items)}]`, Level.atom];
    case 'member':
      return [`${at(Level.atom, node.tensor)}.${node.member}`, Level.atom];
    case 'index':
      return [`${at(Level.atom, node.list)}[${at(Level.choice, node.index)}]`, Level.atom];
    case 'unary':
      if (node.operator === 'not') return [`not ${at(Level.not, node.operand)}`, Level.not];
      // The brackets tell the negation of 1 from the number -1.
      return [`-${at(Level.sign, node.operand).replace(/^\d.*/s, '($&)')}`, Level.sign];
    case 'binary': {
      const level = levelOf(node.operator);
      const left = at(level === Level.comparison ? level + 1 : level, node.left);
      return [`${left} ${node.operator} ${at(level + 1, node.right)}`, level];
    }
    case 'conditional': {
      const [test, ifTrue] = [at(Level.or, node.test), at(Level.or, node.ifTrue)];
      return [`if ${test} then ${ifTrue} else ${at(Level.choice, node.ifFalse)}`, Level.choice];
    }
    case 'comprehension': {
      const filter = node.filter ? ` if ${at(Level.or, node.filter)}` : '';
      return [
        `[${at(Level.choice, node.item)} for ${node.variable} in ${at(Level.or, node.list)}${filter}]`,
        Level.atom,
      ];
    }
    case 'builtin':
      return [`${node.name}(${each(node.args)})`, Level.atom];
    case 'call':
      return [`${node.routine.name}(${each(node.args)})`, Level.atom];
    case 'given':
      return [`given(${at(Level.choice, node.operand)})`, Level.atom];
    default:
      throw new Error(`The step language has no form for an expression of the kind ${node.kind}.`);
  }
}

/** Writes an expression so that it parses back to the same tree. Each of `dataTypes` is written bare. */
export function printExpression(node: Expression, dataTypes: readonly string[] = []): string {
  return print(node, dataTypes)[0];
}
