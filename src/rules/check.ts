import type { Finding } from '../model/finding.js';
import { boundsFor, DEFAULT_MAX_RANK, type Report } from '../model/report.js';
import type { Specification } from '../model/specification.js';
import { example } from './example.js';

export interface CheckOptions {
  readonly ops?: readonly string[];
  readonly maxRank?: number;
  readonly hints?: boolean;
  readonly against?: Specification;
  readonly isWord?: (word: string) => boolean;
  onProgress?(done: number, total: number): void;
}

export function checkSpecification(spec: Specification, options: CheckOptions = {}): Report {
  const named = new Set([...spec.operators.keys(), ...spec.findings.flatMap(({ ops }) => ops)]);
  const ops = [...named].filter((op) => options.ops?.includes(op) ?? true);
  const findings: Finding[] = [...spec.findings];
  for (const op of ops) {
    const operator = spec.operators.get(op);
    if (operator) findings.push(...example(spec, operator));
  }
  return { findings, ops, bounds: boundsFor(options.maxRank ?? DEFAULT_MAX_RANK), steps: spec.steps };
}
