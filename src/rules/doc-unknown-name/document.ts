import { spanAt } from '../../base/source.js';
import { isOperand } from '../../model/specification.js';
import { documentRule, methodsOf } from '../shared/document.js';

/** Captures a camelCase name in plain text. Links, code and tags are matched too, but only so as to skip them. */
const NAME_IN_TEXT = /\{\{[^{}]*\}\}|\[=[^=\]]*=\]|`[^`]*`|<[^<>]*>|\b([a-z]+[A-Z]\w*)\b/g;

/** Reports an argument list that mentions another operator's operand, since it was probably pasted from there. */
export const foreignOperands = documentRule('doc-unknown-name', (document) => {
  const { operators, outline, argumentLists, report } = document;
  const owners = new Map<string, string>();
  for (const [op, { parameters }] of operators)
    for (const { name } of parameters.filter(isOperand)) owners.set(name, op);
  for (const list of argumentLists) {
    const ops = methodsOf(list, document).map(({ name }) => name);
    const own = new Set(ops.flatMap((op) => operators.get(op)?.parameters.map(({ name }) => name) ?? []));
    const { file, innerStart, innerEnd } = list.block;
    const mentions = [...outline.text.slice(innerStart, innerEnd).matchAll(NAME_IN_TEXT)];
    const foreign = mentions.find(([, name = '']) => owners.has(name) && !own.has(name));
    if (!foreign || ops.length === 0) continue;
    const [name] = foreign;
    const span = spanAt(file, innerStart + foreign.index, innerStart + foreign.index + name.length);
    const message = `The text speaks of \`${name}\`, an operand of ${owners.get(name)}() that ${ops[0]}() does not have. Describe ${ops[0]}().`;
    report(span, message, { ops });
  }
});
