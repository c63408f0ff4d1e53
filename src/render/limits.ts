import { FindingError, newFinding } from '../findings/finding.js';
import { limitsKey, operandLimits } from '../model/operand-limits.js';
import type { Specification } from '../model/specification.js';

/** Writes limits.json in the form that web-platform-tests uses. Each operand has one line, to keep diffs readable. */
export function limitsJson(spec: Specification): string {
  const object = (members: readonly (readonly [string, string])[], indent: string): string => {
    const lines = members.map(([key, value]) => `${indent}  ${JSON.stringify(key)}: ${value}`);
    return lines.length > 0 ? `{\n${lines.join(',\n')}\n${indent}}` : '{}';
  };
  const operators = new Map<string, string>();
  for (const table of spec.tables) {
    const operands = [...table.inputs, ...table.outputs].map(
      (row) => [limitsKey(row), JSON.stringify(operandLimits(spec, table, row))] as const,
    );
    const text = object(operands, '  ');
    // JSON keeps only the last of two equal keys, which would silently drop an operand.
    if (Object.keys(JSON.parse(text)).length < operands.length) {
      const message = `Two operands would have one key in limits.json, where \`outputs[0]\` is \`output0\`. Rename one.`;
      throw new FindingError(newFinding('not-written', table.span, message, { ops: table.ops }));
    }
    for (const op of table.ops) operators.set(op, text);
  }
  return `${object([...operators], '')}\n`;
}
