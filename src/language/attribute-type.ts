import type { LocatedText } from '../base/source.js';
import { listed } from '../base/wording.js';
import { addProblem, type Problems } from '../findings/finding.js';
import type { ParameterType } from '../model/specification.js';
import { MAX_LIST_DEPTH } from '../model/types.js';
import { distinct, parseSyntax, unknownName, type Word } from './syntax.js';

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
  return { kind: 'enum', values: distinct(words, problems).map(({ text }) => text) };
}

function simpleType({ text, span }: Word, problems: Problems): ParameterType | undefined {
  const name = SIMPLE_TYPES.find((each) => each.toLowerCase() === text.toLowerCase());
  if (name) return TYPES[name];
  const advice = ` Write ${listed(SIMPLE_TYPES)}, an enum as \`[a, b]\`, or \`list of\` one.`;
  problems.push(unknownName({ text, span }, `\`${text}\` is not an attribute type.`, SIMPLE_TYPES, advice));
  return undefined;
}

export function parseAttributeType(source: LocatedText, problems: Problems): ParameterType | undefined {
  const span = source.spanOf(0, source.text.length);
  const members: ParameterType[] = [];
  for (const { depth, item } of parseSyntax('AttributeType', source, 'invalid-value', problems) ?? []) {
    if (depth > MAX_LIST_DEPTH)
      return addProblem(problems, 'input-limit', span, `Lists nest deeper than the limit of ${MAX_LIST_DEPTH}.`);
    let type = Array.isArray(item) ? enumOf(item, problems) : simpleType(item, problems);
    if (!type) return undefined;
    for (let level = 0; level < depth; level++) type = { kind: 'list', item: type };
    members.push(type);
  }
  if (members.length < 2) return members[0];
  if (members.length === 2 && members.filter(({ kind }) => kind === 'list').length === 1)
    return { kind: 'union', members };
  const message = '`or` joins one single value and one list, as in `uint or list of uint`.';
  return addProblem(problems, 'invalid-value', span, message);
}

/** Prints a type as a definition writes it. A definition declares a list of tensors as a variadic input instead. */
export function printAttributeType(type: ParameterType): string {
  if (type.kind === 'list') return `list of ${printAttributeType(type.item)}`;
  if (type.kind === 'union') return type.members.map(printAttributeType).join(' or ');
  if (type.kind !== 'enum') return 'allBits' in type ? `${type.kind}${type.bits}` : type.kind;
  return `[${type.values.map((value) => (/^\w[\w.-]*$/.test(value) ? value : JSON.stringify(value))).join(', ')}]`;
}
