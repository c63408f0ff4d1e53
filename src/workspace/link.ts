import type { Span } from '../base/source.js';
import { didYouMean } from '../base/wording.js';
import type { Finding } from '../findings/finding.js';
import { printAttributeType } from '../language/attribute-type.js';
import {
  isOperand,
  type Operator,
  type Parameter,
  type ParameterType,
  type Specification,
} from '../model/specification.js';
import { formatValue } from '../model/value.js';
import { error, inIdl } from '../read/bikeshed/findings.js';

/** The order of alternatives means nothing. */
function sorted(type: ParameterType): ParameterType {
  if (type.kind === 'list') return { ...type, item: sorted(type.item) };
  if (type.kind === 'union')
    return {
      ...type,
      members: type.members.map(sorted).sort((a, b) => Number(a.kind === 'list') - Number(b.kind === 'list')),
    };
  return type.kind === 'enum' ? { ...type, values: type.values.toSorted() } : type;
}

function describe({ type, optional, default: value }: Parameter): string {
  if (value !== undefined) return `${printAttributeType(sorted(type))} with the default ${formatValue(value)}`;
  return `${optional ? 'an optional' : 'a required'} ${printAttributeType(sorted(type))}`;
}

/** The prose runs on the WebIDL's arguments, so a definition that states others would mislead. It may omit an attribute. */
function signatureFindings(own: Operator, theirs: Operator): Finding[] {
  const ops = [own.name];
  const names = theirs.parameters.map(({ name }) => name);
  const stated = own.parameters.flatMap((parameter) => {
    const { name, span } = parameter;
    const declared = theirs.parameters.find((other) => other.name === name);
    if (!declared) {
      const message = `The document's WebIDL has no argument \`${name}\` here.${didYouMean(name, names) || ' Remove it, or declare it there.'}`;
      return [error('signature', span, ops, message, inIdl(theirs))];
    }
    const message = `\`${name}\` is ${describe(parameter)} here, but ${describe(declared)} in the document's WebIDL. Make them agree.`;
    return describe(parameter) === describe(declared) ? [] : [error('signature', span, ops, message, inIdl(declared))];
  });
  const omitted = theirs.parameters
    .filter((declared) => isOperand(declared) && !own.parameters.some(({ name }) => name === declared.name))
    .map(({ name, span }) =>
      error(
        'signature',
        own.table?.span ?? own.span,
        ops,
        `The document's WebIDL has the operand \`${name}\`, which is missing here. Add it to \`inputs\`.`,
        inIdl({ span }),
      ),
    );
  return [...stated, ...omitted];
}

/** Gives each operator that has no steps those of the document. Its own cells stand in place of the document's table. */
export function linkDocument(definitions: Specification, document: Specification): Specification {
  const stepless = [...definitions.operators.values()].filter(({ algorithm }) => !algorithm);
  const { path } = definitions.document ?? {};
  if (definitions.document && document.operators.size === 0) {
    const message = `${path} declares no operators in WebIDL. Name the specification's Bikeshed source.`;
    const failure = error('not-a-specification', definitions.document.span, [], message);
    return { ...definitions, findings: [...definitions.findings, failure] };
  }

  const operators = new Map(definitions.operators);
  const findings = [...definitions.findings];
  const linked = new Map<string, Span | undefined>();
  for (const own of stepless) {
    const theirs = document.operators.get(own.name);
    if (theirs) {
      findings.push(...signatureFindings(own, theirs));
      operators.set(own.name, { ...theirs, span: own.span, table: own.table });
      linked.set(own.name, theirs.table?.span);
    } else {
      const hint = didYouMean(own.name, document.operators.keys()) || ' Give it `steps`, or declare it there.';
      findings.push(
        error(
          'unknown-name',
          own.span,
          [own.name],
          `${own.name} has no steps, and ${path} has no such operator.${hint}`,
        ),
      );
      operators.delete(own.name);
    }
  }
  if (linked.size === 0) return { ...definitions, operators, findings };

  for (const finding of document.findings) {
    const { start } = finding.span;
    // `sync` will replace the table, and its faults with it.
    const isReplaced = (table?: Span): boolean => table !== undefined && table.start <= start && start < table.end;
    const ops = finding.ops.filter((op) => linked.has(op) && !isReplaced(linked.get(op)));
    if (ops.length > 0 || finding.ops.length === 0) findings.push({ ...finding, ops });
  }
  const sum = (key: keyof Specification['steps']): number => definitions.steps[key] + document.steps[key];
  return {
    ...definitions,
    links: { ...document.links, ...Object.fromEntries(Object.entries(definitions.links).filter(([, name]) => name)) },
    operators,
    findings,
    steps: { total: sum('total'), read: sum('read'), ignored: sum('ignored') },
  };
}
