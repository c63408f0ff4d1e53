import { spanAt } from '../../base/source.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import { isOperand } from '../../model/specification.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { methodsOf } from '../shared/document.js';

/** Captures a camelCase name in plain text. Links, code and tags are matched too, but only so as to skip them. */
const NAME_IN_TEXT = /\{\{[^{}]*\}\}|\[=[^=\]]*=\]|`[^`]*`|<[^<>]*>|\b([a-z]+[A-Z]\w*)\b/g;

/** Reports an argument list that mentions another operator's operand, since it was probably pasted from there. */
export function foreignOperands(declared: Declared): Finding[] {
  const { operators, outline, argumentLists } = declared;
  const owners = new Map<string, string>();
  for (const [op, { parameters }] of operators)
    for (const { name } of parameters.filter(isOperand)) owners.set(name, op);
  return argumentLists.flatMap((list) => {
    const ops = methodsOf(list, declared).map(({ name }) => name);
    const own = new Set(ops.flatMap((op) => operators.get(op)?.parameters.map(({ name }) => name) ?? []));
    const { file, innerStart, innerEnd } = list.block;
    const foreign = [...outline.text.slice(innerStart, innerEnd).matchAll(NAME_IN_TEXT)].find(
      ([, name = '']) => owners.has(name) && !own.has(name),
    );
    if (!foreign || ops.length === 0) return [];
    const [name] = foreign;
    const span = spanAt(file, innerStart + foreign.index, innerStart + foreign.index + name.length);
    const message = `The text speaks of \`${name}\`, an operand of ${owners.get(name)}() that ${ops[0]}() does not have. Describe ${ops[0]}().`;
    return [newFinding('doc-unknown-name', span, message, { ops })];
  });
}
