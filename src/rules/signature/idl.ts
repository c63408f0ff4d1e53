import { groupBy, without } from '../../base/collections.js';
import { didYouMean, listed, present } from '../../base/wording.js';
import type { Related } from '../../findings/finding.js';
import { isOperand, type Operator } from '../../model/specification.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { type Dictionary, type Field, membersOf, printType } from '../../read/bikeshed/idl/declarations.js';
import { documentRule, inIdl } from '../shared/document.js';

export const declaredTwice = documentRule('signature', ({ idl, report }) => {
  for (const { kind, owner, name, span, first } of idl.redeclarations) {
    const named = kind === 'method' ? `${name}()` : `\`${name}\``;
    const subject = kind === 'member' ? `\`${owner}\`'s member ${named}` : `The ${kind} ${named}`;
    const related = [{ span: first, message: 'first declared here' }];
    report(span, `${subject} is declared twice. Remove or rename one.`, { related });
  }
});

/** Finds the dictionary in which implementations report their limits. It has members for at least half the operators. */
function limitsRoot({ idl, operators }: Declared): Dictionary | undefined {
  const isLimits = ({ name, type }: Field): boolean => operators.has(name) && idl.dictionaries.has(printType(type));
  return [...idl.dictionaries.values()].find(
    ({ members }) => 2 * [...members.values()].filter(isLimits).length >= operators.size,
  );
}

type Fault = { readonly message: string; readonly related: readonly Related[] };

/** Compares the dictionary `type`, which holds an operator's limits, with its operands and outputs. */
function faultIn({ idl }: Declared, { name: op, parameters, table }: Operator, type: string): Fault | undefined {
  const dictionary = idl.dictionaries.get(type);
  if (idl.unread.has(type)) return undefined;
  if (!dictionary) {
    const message = `The limits of ${op}() have the type \`${type}\`, which is no dictionary of the WebIDL.${didYouMean(type, idl.dictionaries.keys())}`;
    return { message, related: [] };
  }
  const members = membersOf(idl, type);
  const operands = parameters.filter(isOperand).map(({ name }) => name);
  const rows = table?.outputs.map(({ name }, index) => name.replace(/s?\[\d+\]$/, String(index))) ?? [];
  const names = members.map(({ name }) => name);
  const outputs = without(names, operands).filter((name) => rows.includes(name) || /^outputs?\d*$/.test(name));
  // One member such as `outputs` may cover all outputs. Numbered members such as `output0` must match the rows.
  const isNumbered = rows.length > 0 && outputs.some((name) => /\d$/.test(name));
  const expected = [...operands, ...(isNumbered || outputs.length === 0 ? rows : outputs)];
  const lacking = expected.filter((name) => !names.includes(name) && !idl.unread.has(name));
  const extra = without(names, isNumbered ? expected : [...expected, ...outputs]);
  const faults = present(lacking[0] && `lacks ${listed(lacking, 'and')}`, extra[0] && `has ${listed(extra, 'and')}`);
  if (faults.length === 0) return undefined;
  const message = `The limits dictionary \`${type}\` ${faults.join(' and ')}, but it must have one member for each of ${listed(expected, 'and')}. Correct it, or use another.`;
  const neighbour = members[Math.min(expected.indexOf(lacking[0] ?? ''), members.length - 1)];
  const places = [...members.filter(({ name }) => extra.includes(name)), ...(neighbour ? [neighbour] : [])];
  return { message, related: places.map(inIdl) };
}

/** The limits dictionary must have a member for each operator, whose type has one for each operand and output. */
export const limitsDictionaries = documentRule('signature', (document) => {
  const { idl, operators, report } = document;
  const root = limitsRoot(document);
  if (!root) return;
  const users = [...operators.values()].flatMap((operator) => {
    const { name, span } = operator;
    const member = root.members.get(name);
    const message = `\`${root.name}\` has no member for ${name}(), so its limits cannot be queried. Add one.`;
    if (!member && !idl.unread.has(name)) report(span, message, { ops: [name] });
    return member ? { ops: [name], member, fault: faultIn(document, operator, printType(member.type)) } : [];
  });
  for (const [type, sharing] of groupBy(users, ({ member }) => printType(member.type))) {
    const dictionary = idl.dictionaries.get(type)?.span;
    for (const { ops, member, fault } of sharing) {
      if (!fault) continue;
      // If a dictionary is wrong for every operator that uses it, the findings point at the dictionary itself.
      if (dictionary && sharing.every((each) => each.fault)) {
        const related = [...fault.related, { span: member.span, message: 'used here' }];
        report(dictionary, fault.message, { ops, related });
      } else {
        const related = [{ span: dictionary, message: 'WebIDL' }, ...fault.related];
        report(member.span, fault.message, { ops, related });
      }
    }
  }
});
