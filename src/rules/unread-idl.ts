import { namesInCell } from '../model/cell-expressions.js';
import type { Operator } from '../model/specification.js';
import { namesUsed } from '../model/steps.js';
import { inheritanceChain, type Method, printType } from '../read/bikeshed/idl/declarations.js';
import { fieldsOf, holdsTensor, takesTensor } from '../read/bikeshed/idl/operators.js';
import { modelOf } from '../read/bikeshed/idl/types.js';
import { type DocumentContext, documentRule } from './shared/document.js';
import { withOps } from './shared/rule.js';
import { unrestrictedNumbers } from './shared/unrestricted-numbers.js';

function unreadFields(operator: Operator, { idl, api, methods, report }: DocumentContext): void {
  const isRead = (name: string): boolean => {
    const rows = [...(operator.table?.inputs ?? []), ...(operator.table?.outputs ?? [])];
    const inCells = rows.flatMap(({ types, ranks }) => [...namesInCell(types), ...namesInCell(ranks)]);
    return inCells.includes(name) || namesUsed(operator.algorithm?.body ?? []).has(name);
  };
  const fields = fieldsOf(methods.get(operator.name) as Method, idl);
  for (const field of fields) {
    const { name, span, resolved } = field;
    if (fields.find((other) => other.name === name) !== field) {
      report(span, `${operator.name}() has two arguments or options named \`${name}\`. Rename one.`);
      continue;
    }
    const { type, missing } = modelOf(field, idl, api);
    const hidesOperand = holdsTensor(resolved, idl, api) && type.kind === 'union';
    const lacking = hidesOperand ? `any \`${printType(resolved)}\`` : missing[0];
    if (!lacking || !(holdsTensor(resolved, idl, api) || isRead(name))) continue;
    const advice = lacking === 'null' ? 'Make it optional in place of nullable' : 'Give it a narrower type';
    report(span, `\`${name}\` may be ${lacking}, and such calls are not checked. ${advice}, if that will do.`);
  }
  const root = inheritanceChain(idl, operator.options?.dictionary).at(-1);
  if (!root?.parent || idl.dictionaries.has(root.parent) || idl.unread.has(root.parent)) return;
  const message = `\`${root.name}\` inherits from \`${root.parent}\`, which the WebIDL does not declare, so its members are not checked. Declare it, or correct the name.`;
  report(root.span, message);
}

/** Reports the methods that take and return tensors, but were not read as operators. */
function unreadMethods({ idl, api, methods, report }: DocumentContext): void {
  const read = new Set(methods.values());
  for (const method of new Set([...idl.interfaces.values()].flatMap((owner) => [...owner.methods.values()].flat()))) {
    if (read.has(method) || !holdsTensor(method.returns, idl, api) || !takesTensor(method, idl, api)) continue;
    const { name, span } = method;
    const ofBuilder = api.owners.has(method.owner);
    const reason = ofBuilder
      ? `it returns \`${printType(method.returns)}\`, and not a tensor or a sequence of them`
      : `it is no method of \`${api.builder}\`, which has most operators`;
    if (ofBuilder && methods.has(name)) {
      const message = `This overload of ${name}() is not checked: only the one with the most arguments is. Join them, with optional arguments.`;
      report(span, message, { ops: [name] });
    } else report(span, `${name}() is not checked as an operator: ${reason}.`);
  }
}

/** Reports calls that the WebIDL allows but no proof covers. */
export const unreadIdl = documentRule('unread-idl', (document) => {
  for (const [name, operator] of document.operators) {
    unreadFields(operator, withOps(document, [name]));
    unrestrictedNumbers({ ...document, operator });
  }
  unreadMethods(document);
});
