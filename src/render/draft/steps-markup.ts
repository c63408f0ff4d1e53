// Numbered steps, and the headers of algorithms, in Bikeshed's markup.
import type { Part } from '../../english/word-parts.js';
import type { ValueInfo } from '../../english/write/algorithms.js';
import type { Sentence } from '../../english/write/sentences.js';
import { prepositionAfter } from '../../english/write/step-phrases.js';
import type { AlgorithmSteps } from '../../english/write/write-steps.js';
import type { Specification } from '../../model/specification.js';
import type { Type } from '../../model/types.js';
import { bikeshedMarkup } from '../bikeshed/markup.js';
import type { Family, Names } from './declarations.js';

export interface StepsContext {
  readonly spec: Specification;
  readonly names: Names;
  /** The words with which a step rejects a call, such as "throw a TypeError". */
  readonly rejection: string;
  /** The operators whose steps these are. A shared algorithm has none. */
  readonly family?: Family;
}

const INDENT = '    ';

export function inSeries(items: readonly string[]): string {
  return items.length > 2 ? `${items.slice(0, -1).join(', ')}, and ${items.at(-1)}` : items.join(' and ');
}

function variable(name: string, unused: boolean): string {
  return unused ? `<var ignore>${name}</var>` : `|${name}|`;
}

/** A string links to its enum if exactly one of the section's enums, or the enum of data types, contains it. */
function stringMarkup(value: string, { spec, names, family }: StepsContext): string {
  const enums = [...(family?.enums.values() ?? []), [{ name: names.dataType, values: spec.dataTypes }]].flat();
  const [owner, rival] = enums.filter(({ values }) => values.includes(value));
  return owner && !rival && /^[\w.-]+$/.test(value) ? `{{${owner.name}/"${value}"}}` : `"${value}"`;
}

function partMarkup(part: Part, context: StepsContext): string {
  const { options, table } = context.family?.operators[0] ?? {};
  switch (part.kind) {
    case 'text':
      return part.text;
    case 'variable':
      return variable(part.text, part.unused);
    case 'argument':
      return `|${options?.name}|.{{${options?.dictionary}/${part.text}}}`;
    case 'string':
      return stringMarkup(part.name, context);
    case 'link':
      return `[=${part.scope === undefined ? '' : `${part.scope}/`}${part.text}=]`;
    case 'table':
      return `[${part.text}](#${table?.id})`;
    case 'rejection':
      return context.rejection;
    default:
      return bikeshedMarkup([part], context.spec.links);
  }
}

/** Writes one line for each step, with substeps indented. */
export function stepLines(sentences: readonly Sentence[], context: StepsContext): string[] {
  return sentences.flatMap(({ words, substeps }) => [
    `1. ${words.map((part) => partMarkup(part, context)).join('')}`,
    ...stepLines(substeps, context).map((line) => INDENT + line),
  ]);
}

/** Names a parameter's type, or gives '' if callers pass different types. An `ending` of "s" makes it plural. */
function typeWords(type: Type, made: boolean, context: StepsContext, ending = ''): string {
  const { names, spec } = context;
  const isDataType = (value: string): boolean => spec.dataTypes.includes(value);
  switch (type.kind) {
    case 'number':
      return (type.whole ? 'integer' : 'number') + ending;
    case 'bool':
      return `[=boolean${ending}=]`;
    case 'text':
      return (type.values?.every(isDataType) ? `{{${names.dataType}}}` : 'string') + ending;
    case 'tensor':
      return `{{${made ? names.descriptor : names.tensor}}}${ending}`;
    case 'list': {
      const items = typeWords(type.item, made, context, 's');
      return `[=/list${ending}=]${items && ` of ${items}`}`;
    }
    default:
      return '';
  }
}

/** Users' templates read these fields, which docs/templates.md lists. A field may be added, but never changed. */
export function algorithmView(algorithm: AlgorithmSteps, context: StepsContext): object {
  const { routine, verb, object, unused } = algorithm;
  const parameters = routine.parameters.map((name, at) => {
    const { type, made, optional } = algorithm.parameters[at] as ValueInfo;
    const words = [optional ? 'optional' : '', typeWords(type, made, context), variable(name, unused.includes(name))];
    return words.filter(Boolean).join(' ');
  });
  return {
    name: `${verb} ${object}`,
    given: parameters.length > 0 ? ` ${prepositionAfter(algorithm)} ${inSeries(parameters)}` : '',
    steps: stepLines(algorithm.steps, context),
  };
}
