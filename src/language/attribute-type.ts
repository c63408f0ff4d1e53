import type { LocatedText } from '../base/source.js';
import { didYouMean, listed } from '../base/wording.js';
import { newFinding, type Problems } from '../findings/finding.js';
import { respelling } from '../findings/fix.js';
import type { ParameterType } from '../model/specification.js';
import { MAX_LIST_DEPTH } from '../model/types.js';
import { parseSyntax, type Word } from './syntax.js';

const TYPES: Readonly<Record<string, ParameterType>> = {
  uint: { kind: 'uint' },
  int: { kind: 'int' },
  uint64: { kind: 'uint', bits: 64, allBits: true },
  int64: { kind: 'int', bits: 64, allBits: true },
  float: { kind: 'float' },
  'unrestricted float': { kind: 'float', unrestricted: true },
  bool: { kind: 'bool' },
  dataType: { kind: 'dataType' },
  string: { kind: 'string' },
};

export const SIMPLE_TYPES = Object.keys(TYPES);

export function enumOf(words: readonly Word[], problems: Problems): ParameterType {
  const values = new Set<string>();
  for (const { text, span } of words) {
    if (values.has(text)) problems.push(newFinding('duplicate-name', span, `\`${text}\` is listed twice. Remove one.`));
    values.add(text);
  }
  return { kind: 'enum', values: [...values] };
}

function simpleType({ text, span }: Word, problems: Problems): ParameterType | undefined {
  const name = SIMPLE_TYPES.find((each) => each.toLowerCase() === text.toLowerCase());
  if (name) return TYPES[name];
  const hint =
    didYouMean(text, SIMPLE_TYPES) || ` Write ${listed(SIMPLE_TYPES)}, an enum as \`[a, b]\`, or \`list of\` one.`;
  const message = `\`${text}\` is not an attribute type.${hint}`;
  problems.push(newFinding('unknown-name', span, message, respelling(span, text, SIMPLE_TYPES)));
  return undefined;
}

export function parseAttributeType(source: LocatedText, problems: Problems): ParameterType | undefined {
  const span = source.spanOf(0, source.text.length);
  const members: ParameterType[] = [];
  for (const { depth, item } of parseSyntax('AttributeType', source, 'invalid-value', problems) ?? []) {
    if (depth > MAX_LIST_DEPTH) {
      problems.push(newFinding('input-limit', span, `Lists nest deeper than the limit of ${MAX_LIST_DEPTH}.`));
      return undefined;
    }
    let type = Array.isArray(item) ? enumOf(item, problems) : simpleType(item, problems);
    if (!type) return undefined;
    for (let level = 0; level < depth; level++) type = { kind: 'list', item: type };
    members.push(type);
  }
  if (members.length < 2) return members[0];
  if (members.length === 2 && members.filter(({ kind }) => kind === 'list').length === 1)
    return { kind: 'union', members };
  const message = '`or` joins one single value and one list, as in `uint or list of uint`.';
  problems.push(newFinding('invalid-value', span, message));
  return undefined;
}

/**
 * Prints a type as a definition writes it. Definitions have no such syntax for a list of tensors, which they declare as
 * a variadic input.
 */
export function printAttributeType(type: ParameterType): string {
  if (type.kind === 'list') return `list of ${printAttributeType(type.item)}`;
  if (type.kind === 'union') return type.members.map(printAttributeType).join(' or ');
  if (type.kind !== 'enum') return 'allBits' in type ? `${type.kind}${type.bits}` : type.kind;
  return `[${type.values.map((value) => (/^\w[\w.-]*$/.test(value) ? value : JSON.stringify(value))).join(', ')}]`;
}
