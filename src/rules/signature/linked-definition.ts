import type { Span } from '../../base/source.js';
import { didYouMean } from '../../base/wording.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import { printAttributeType } from '../../model/print.js';
import { isOperand, type Operator, type Parameter, type ParameterType } from '../../model/specification.js';
import { formatValue } from '../../model/value.js';
import { inIdl } from '../shared/document.js';

/** Sorts the members of unions and enums, so that types which differ only in that order print alike. */
function sorted(type: ParameterType): ParameterType {
  if (type.kind === 'list') return { ...type, item: sorted(type.item) };
  if (type.kind === 'union') {
    const members = type.members.map(sorted).sort((a, b) => Number(a.kind === 'list') - Number(b.kind === 'list'));
    return { ...type, members };
  }
  return type.kind === 'enum' ? { ...type, values: type.values.toSorted() } : type;
}

function describe({ type, optional, default: value }: Parameter): string {
  if (value !== undefined) return `${printAttributeType(sorted(type))} with the default ${formatValue(value)}`;
  return `${optional ? 'an optional' : 'a required'} ${printAttributeType(sorted(type))}`;
}

/**
 * Compares a definition that takes its steps from a document with that document's WebIDL. The steps receive the
 * WebIDL's arguments, so the definition must state the same ones. It may omit attributes, but not operands.
 */
export function linkedSignature(own: Operator, theirs: Operator): Finding[] {
  const report = (span: Span, message: string, declared: Parameter | Operator): Finding =>
    newFinding('signature', span, message, { ops: [own.name], related: [inIdl(declared)] });
  const names = theirs.parameters.map(({ name }) => name);
  const stated = own.parameters.flatMap((parameter) => {
    const { name, span } = parameter;
    const declared = theirs.parameters.find((other) => other.name === name);
    if (!declared) {
      const hint = didYouMean(name, names) || ' Remove it, or declare it there.';
      return report(span, `The document's WebIDL has no argument \`${name}\` here.${hint}`, theirs);
    }
    // WebIDL has no type variables, so an attribute that is bound to one is compared as a plain data type.
    const isTyped = declared.type.kind === 'dataType' && own.table?.typedAttributes?.some((row) => row.name === name);
    if (describe(isTyped ? { ...parameter, type: declared.type } : parameter) === describe(declared)) return [];
    const message = `\`${name}\` is ${describe(parameter)} here, but ${describe(declared)} in the document's WebIDL. Make them agree.`;
    return report(span, message, declared);
  });
  const omitted = theirs.parameters.filter(isOperand).flatMap((declared) => {
    if (own.parameters.some(({ name }) => name === declared.name)) return [];
    const message = `The document's WebIDL has the operand \`${declared.name}\`, which is missing here. Add it to \`inputs\`.`;
    return report(own.table?.span ?? own.span, message, declared);
  });
  return [...stated, ...omitted];
}
