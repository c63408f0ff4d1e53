import type { RuleId } from '../../findings/registry.js';
import type { Specification } from '../../model/specification.js';
import type { Table } from '../../model/table.js';

/** Whether `allow` in optable.yaml or in the table's own file lists `word` for this rule, in any letter case. */
export function isAllowed(spec: Specification, table: Table | undefined, rule: RuleId, word: string): boolean {
  const lists = [spec.allow.get(rule), table && spec.documentation.get(table)?.allow.get(rule)];
  return lists.some((words) => words?.some((allowed) => allowed.toLowerCase() === word.toLowerCase()));
}

export function howToAllow(rule: RuleId, word: string): string {
  return `If it is meant, add \`allow: {${rule}: [${word}]}\`.`;
}
