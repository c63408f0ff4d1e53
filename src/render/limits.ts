import { FindingError, newFinding } from '../findings/finding.js';
import type { Specification } from '../model/specification.js';
import { listedTypes, type Row, sameAsChain, type Table } from '../model/table.js';

interface OperandLimits {
  readonly dataTypes: readonly string[];
  readonly rankRange: { readonly min: number; readonly max?: number };
}

export function allowedTypes(spec: Specification, table: Table, row: Row): readonly string[] {
  return listedTypes(row.types, table) ?? spec.dataTypes;
}

/** What implementations must support for an operand: its "required" cells, or its "allowed" cells where it has none. */
export function operandLimits(spec: Specification, table: Table, row: Row): OperandLimits {
  const requiredTypes = sameAsChain(row, 'types', table.inputs).rows.find((each) => each.requiredTypes)?.requiredTypes;
  const { rows, last } = sameAsChain(row, 'ranks', table.inputs);
  const ranks = rows.find((each) => each.requiredRanks)?.requiredRanks ?? last.ranks;
  const least = ranks.kind === 'between' && ranks.min.kind === 'literal' ? ranks.min.value : 0;
  return {
    dataTypes: requiredTypes?.types ?? allowedTypes(spec, table, row),
    rankRange:
      ranks.kind === 'range' ? { min: ranks.min, max: ranks.max } : { min: typeof least === 'number' ? least : 0 },
  };
}

/** Writes limits.json in the form that web-platform-tests uses. Each operand has one line, to keep diffs readable. */
export function limitsJson(spec: Specification): string {
  const object = (members: readonly (readonly [string, string])[], indent: string): string => {
    const lines = members.map(([key, value]) => `${indent}  ${JSON.stringify(key)}: ${value}`);
    return lines.length > 0 ? `{\n${lines.join(',\n')}\n${indent}}` : '{}';
  };
  const operators = new Map<string, string>();
  for (const table of spec.tables) {
    const operands = [...table.inputs, ...table.outputs].map(
      (row) =>
        [row.name.replace(/^outputs\[(\d+)\]$/, 'output$1'), JSON.stringify(operandLimits(spec, table, row))] as const,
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
