import type { Specification } from '../../model/specification.js';
import { enumValues } from '../../model/specification.js';
import { walk } from '../../model/steps.js';
import type { Table } from '../../model/table.js';

/** The inputs, attributes and outputs of a table's operators. */
export function ownNames(spec: Specification, { ops, inputs, outputs }: Table): string[] {
  const parameters = ops.flatMap((op) => spec.operators.get(op)?.parameters ?? []);
  return [...new Set([...inputs, ...parameters, ...outputs].map(({ name }) => name.replace(/\[.*/, '')))];
}

export function enumValuesOf(spec: Specification, { ops }: Table): string[] {
  return ops.flatMap((op) => spec.operators.get(op)?.parameters ?? []).flatMap(({ type }) => enumValues(type));
}

/** What a reader can find in the signature, the table and the steps. */
export function otherNames(spec: Specification, { ops, typeVariables = [] }: Table): Set<string> {
  const names = new Set([...typeVariables.map(({ variable }) => variable), ...(spec.typeSets?.keys() ?? [])]);
  for (const { options, algorithm } of ops.flatMap((op) => spec.operators.get(op) ?? [])) {
    if (options) names.add(options.name).add(options.dictionary);
    for (const step of algorithm?.body ?? []) {
      if (step.kind === 'assign' && step.target.kind === 'name') names.add(step.target.name);
      for (const name of step.kind === 'unpack' ? step.names : []) names.add(name);
    }
    walk(algorithm?.body ?? [], { expression: (node) => node.kind === 'call' && names.add(node.routine.name) });
  }
  return names;
}

/** The words of `snake_case` or `camelCase`, in lower case. */
export function wordsOfName(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}
