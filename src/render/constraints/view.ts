import { groupBy } from '../../base/collections.js';
import { textOf } from '../../base/source.js';
import { type Part, text } from '../../english/word-parts.js';
import { printExpression } from '../../model/print.js';
import type { Specification } from '../../model/specification.js';
import type { Table } from '../../model/table.js';
import { scopeOf } from '../table-view.js';
import { type Constraint, digestOf, printGuards, Requirements } from './collect.js';
import { constraintWords } from './words.js';

const ANCHOR_DIGITS = 8;

/** Identifies a constraint by its condition alone, so that its anchor outlasts a new reason or another position. */
function keyOf({ guards, call, test = call, span }: Constraint): string {
  return digestOf([...printGuards(guards), test ? printExpression(test) : textOf(span)]);
}

/**
 * The data for a table's constraints. A family has several lists only if a document gives its members different steps.
 * Users' templates read the fields, which docs/templates.md lists. A field may be added, but never changed.
 */
export function constraintsView(spec: Specification, table: Table, mark: (parts: readonly Part[]) => unknown): object {
  const operators = table.ops.flatMap((op) => spec.operators.get(op) ?? []);
  const all = operators.map((operator) => new Requirements(operator));
  const alike = groupBy(all, ({ operator, constraints }) => operator.algorithm && constraints.map(keyOf).join());
  const lists = [...alike.values()].map((members, index) => {
    const [requirements] = members;
    const prefix = index === 0 ? table.id : `${table.id}-${requirements.operator.name}`;
    // A condition that the steps test twice is one constraint, with both reasons.
    const groups = [...groupBy(requirements.constraints, keyOf)];
    const firsts = groups.map(([, [first]]) => first);
    const { sentences, explanations } = constraintWords(requirements, firsts, scopeOf(spec, table));
    const constraints = groups.map(([key, same], at) => ({
      label: `C${at + 1}`,
      anchor: `${prefix}-c-${key.slice(-ANCHOR_DIGITS)}`,
      condition: mark(sentences[at] ?? []),
      reason: mark([text([...new Set(same.flatMap(({ reason }) => reason ?? []))].join('; '))]),
    }));
    return {
      id: `${prefix}-constraints`,
      operators: members.map(({ operator }) => operator.name),
      hasSteps: requirements.operator.algorithm !== undefined,
      constraints,
      definitions: explanations.map(({ name, value }) => ({ name: mark(name), value: mark(value) })),
    };
  });
  return { lists };
}
