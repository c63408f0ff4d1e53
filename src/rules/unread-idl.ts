import type { Span } from '../base/source.js';
import { type Finding, newFinding } from '../findings/finding.js';
import { namesInCell } from '../model/cell-expressions.js';
import type { Operator } from '../model/specification.js';
import { namesUsed } from '../model/steps.js';
import type { Declared } from '../read/bikeshed/declared.js';
import { inheritanceChain, type Method, printType } from '../read/bikeshed/idl/declarations.js';
import { fieldsOf, holdsTensor, takesTensor } from '../read/bikeshed/idl/operators.js';
import { modelOf } from '../read/bikeshed/idl/types.js';
import { unrestrictedNumbers } from './shared/unrestricted-numbers.js';

function unreadFields(operator: Operator, method: Method, { idl, api }: Declared): Finding[] {
  const ops = [operator.name];
  const report = (span: Span, message: string): Finding => newFinding('unread-idl', span, message, { ops });
  const isRead = (name: string): boolean => {
    const rows = [...(operator.table?.inputs ?? []), ...(operator.table?.outputs ?? [])];
    const inCells = rows.flatMap(({ types, ranks }) => [...namesInCell(types), ...namesInCell(ranks)]);
    return inCells.includes(name) || namesUsed(operator.algorithm?.body ?? []).has(name);
  };
  const fields = fieldsOf(method, idl);
  const findings = fields.flatMap((field) => {
    const { name, span, resolved } = field;
    if (fields.find((other) => other.name === name) !== field) {
      return report(span, `${operator.name}() has two arguments or options named \`${name}\`. Rename one.`);
    }
    const { type, missing } = modelOf(field, idl, api);
    const hidesOperand = holdsTensor(resolved, idl, api) && type.kind === 'union';
    const lacking = hidesOperand ? `any \`${printType(resolved)}\`` : missing[0];
    if (!lacking || !(holdsTensor(resolved, idl, api) || isRead(name))) return [];
    const advice = lacking === 'null' ? 'Make it optional in place of nullable' : 'Give it a narrower type';
    return report(span, `\`${name}\` may be ${lacking}, and such calls are not checked. ${advice}, if that will do.`);
  });
  const root = inheritanceChain(idl, operator.options?.dictionary).at(-1);
  if (!root?.parent || idl.dictionaries.has(root.parent) || idl.unread.has(root.parent)) return findings;
  const message = `\`${root.name}\` inherits from \`${root.parent}\`, which the WebIDL does not declare, so its members are not checked. Declare it, or correct the name.`;
  return [...findings, report(root.span, message)];
}

/** Reports the methods that take and return tensors, but were not read as operators. */
function unreadMethods({ idl, api, methods }: Declared): Finding[] {
  const read = new Set(methods.values());
  const all = new Set([...idl.interfaces.values()].flatMap((owner) => [...owner.methods.values()].flat()));
  return [...all].flatMap((method) => {
    if (read.has(method) || !holdsTensor(method.returns, idl, api) || !takesTensor(method, idl, api)) return [];
    const { name, span } = method;
    const ofBuilder = api.owners.has(method.owner);
    if (ofBuilder && methods.has(name)) {
      const message = `This overload of ${name}() is not checked: only the one with the most arguments is. Join them, with optional arguments.`;
      return [newFinding('unread-idl', span, message, { ops: [name] })];
    }
    const reason = ofBuilder
      ? `it returns \`${printType(method.returns)}\`, and not a tensor or a sequence of them`
      : `it is no method of \`${api.builder}\`, which has most operators`;
    return [newFinding('unread-idl', span, `${name}() is not checked as an operator: ${reason}.`)];
  });
}

/** Reports calls that the WebIDL allows but no proof covers. `operators` have their steps, where those were read. */
export function unreadIdl(declared: Declared, operators: ReadonlyMap<string, Operator>): Finding[] {
  const ofOperators = [...declared.methods].flatMap(([name, method]) => {
    const operator = operators.get(name);
    if (!operator) return [];
    return [...unreadFields(operator, method, declared), ...unrestrictedNumbers('unread-idl', operator)];
  });
  return [...ofOperators, ...unreadMethods(declared)];
}
