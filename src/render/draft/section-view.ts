// Builds the data for the template of an operator's section. Users' templates read the fields, which docs/templates.md
// lists. A field may be added, but never changed.

import type { LocatedText } from '../../base/source.js';
import { argumentNames, givesList, isOperand, type Parameter, type ParameterType } from '../../model/specification.js';
import { nodesIn, type Step } from '../../model/steps.js';
import { variableIn } from '../../model/table.js';
import { formatValue } from '../../model/value.js';
import { readDescription } from '../../read/markdown/description.js';
import { withoutBrackets } from '../../read/markdown/link-targets.js';
import { blocksOf, type LinkTo, plain } from '../bikeshed/markup.js';
import { stepsText } from '../page/steps-text.js';
import type { Family } from './declarations.js';
import { declarationOf, identifier, inSeries, isDefaultedInSteps, typeText, withArticle } from './declarations.js';
import { optionWords, provisoFor, type StepsContext } from './steps/words.js';
import type { MethodSteps } from './steps/write-steps.js';

interface Section extends StepsContext {
  readonly family: Family;
  readonly steps: MethodSteps;
  readonly tables: readonly string[];
  /** The limits dictionaries that the section may use without declaring them, each with the names of its members. */
  readonly sharedLimits: ReadonlyMap<string, readonly string[]>;
}

/** A longer line of WebIDL needs a scroll bar on the published page. */
const IDL_WIDTH = 88;

/** Writes a method on one line if it fits, and otherwise aligns its arguments, or indents them if even that is too wide. */
function methodLines(opening: string, args: readonly string[]): string[] {
  const broken = (first: string, indent: number): string[] =>
    `  ${opening}${first}${args.join(`,\n${' '.repeat(indent)}`)});`.split('\n');
  const layouts = [[`  ${opening}${args.join(', ')});`], broken('', opening.length + 2)];
  return layouts.find((lines) => lines.every(({ length }) => length <= IDL_WIDTH)) ?? broken('\n      ', 6);
}

export function paragraphsOf(text: LocatedText | undefined, linkTo?: LinkTo): string[] {
  return text ? blocksOf(readDescription(text).tree, linkTo) : [];
}

function graphView({ family, steps }: Section): object {
  const [{ parameters, options }] = family.operators;
  const reference = ({ name, inOptions }: Parameter): string => (inOptions ? optionWords(name, family) : `|${name}|`);
  const mention = (each: Parameter): string =>
    each.optional && each.default === undefined ? reference(each) + provisoFor(each.inOptions) : reference(each);
  const viewOf = (each: Parameter): object => ({
    value: reference(each),
    condition: each.optional ? `${reference(each)} ${each.inOptions ? '[=map/exists=]' : 'is given'}` : '',
    variadic: each.type.kind === 'list',
  });
  const operands = parameters.filter(isOperand);
  const singles = operands.filter(({ type }) => type.kind === 'tensor');
  // The first optional operand and all after it are each added in a step of their own, to keep the method's order.
  const later = operands.slice([...operands, { optional: true }].findIndex(({ optional }) => optional));
  const attributes = parameters.filter((each) => !each.inOptions && !isOperand(each));
  return {
    validated: (singles.length > 1 ? 'any of ' : '') + inSeries(singles.map(mention)),
    lists: operands.filter((each) => !singles.includes(each)).map(viewOf),
    inputs: inSeries(operands.filter((each) => !later.includes(each)).map(reference)),
    furtherInputs: later.map(viewOf),
    given: inSeries([...attributes.map(mention), ...(options ? [`|${options.name}|`] : [])]),
    result: `|${steps.result.name}|`,
    copies: steps.result.isCopy,
    variables: steps.spare,
  };
}

/** Whether the steps use `%` other than to compare it with 0. The draft must then say which sign a remainder has. */
function takesRemainder(body: readonly Step[]): boolean {
  const operations = nodesIn(body).filter((node) => node.kind === 'binary');
  const equalities = operations.filter(({ operator }) => operator === '==' || operator === '!=');
  const signless = equalities.flatMap(({ left, right }) => (right.kind === 'literal' && right.value === 0 ? left : []));
  return operations.some((node) => node.operator === '%' && !signless.includes(node));
}

export function sectionView(section: Section): object {
  const { spec, names, family, steps } = section;
  const { table, documentation, operators, enums, declaresOptions } = family;
  const [first] = operators;
  const { parameters, options } = first;
  const signatureOf = (op: string): string => `${names.builder}/${op}(${argumentNames(first).join(', ')})`;
  const linkTo: LinkTo = (name) => {
    const parameter = parameters.find((each) => each.name === name);
    if (parameter) return `{{${parameter.inOptions ? options?.dictionary : signatureOf(first.name)}/${name}}}`;
    return spec.operators.has(withoutBrackets(name)) ? `{{${names.builder}/${withoutBrackets(name)}()}}` : undefined;
  };
  const describe = (name: string): string =>
    paragraphsOf(documentation?.argumentDescriptions.get(name), linkTo).join(' ');
  const enumsOf = ({ name }: Parameter) => enums.get(name) ?? [];
  const parameterView = (parameter: Parameter) => {
    const type = typeText(parameter.type, enumsOf(parameter), names, 'text');
    const value = formatValue(parameter.default ?? '');
    return {
      name: parameter.name,
      variable: `|${parameter.name}|`,
      declaration: declarationOf(parameter, enumsOf(parameter), names),
      type: parameter.optional && !parameter.inOptions ? `an optional ${type}` : withArticle(type),
      formal: `${parameter.optional ? 'optional ' : ''}${parameter.type.kind === 'union' ? '' : `${type} `}|${parameter.name}|`,
      description: describe(parameter.name),
      default: isDefaultedInSteps(parameter) ? plain(value.replaceAll('[', '« ').replaceAll(']', ' »')) : '',
    };
  };
  const members = parameters.filter(({ inOptions }) => inOptions);
  const args = parameters.filter(({ inOptions }) => !inOptions).map(parameterView);
  if (options) {
    const { name, dictionary } = options;
    const isOptional = members.every(({ optional }) => optional);
    args.push({
      name,
      variable: `|${name}|`,
      declaration: isOptional ? `optional ${dictionary} ${name} = {}` : `${dictionary} ${name}`,
      type: isOptional ? `an optional {{${dictionary}}}` : withArticle(`{{${dictionary}}}`),
      formal: `{{${dictionary}}} |${name}|`,
      description: 'The optional parameters of the operation.',
      default: '',
    });
  }
  const tensor: ParameterType = { kind: 'tensor' };
  const result: ParameterType = givesList({ table }) ? { kind: 'list', item: tensor } : tensor;
  const rows = [...table.inputs, ...table.outputs];
  const limits = rows.map(({ name }) => name.replace(/s?\[(\d+)\]$/, '$1'));
  const sorted = (members: readonly string[]): string => members.toSorted().join();
  const fitting = [...section.sharedLimits].find(([, members]) => sorted(members) === sorted(limits));
  const named = rows.flatMap(({ types }) => variableIn(types) ?? []);
  const sharedVariables = new Set(named.filter((name, index) => named.indexOf(name) < index));
  const declarations = args.map(({ declaration }) => declaration);
  return {
    ...names,
    stem: family.stem,
    title: plain(inSeries(table.ops)),
    anchor: `${names.builder}-${first.name}`.toLowerCase(),
    paragraphs: [documentation?.summary, documentation?.description].flatMap((text) => paragraphsOf(text, linkTo)),
    enums: parameters
      .filter(({ inOptions }) => declaresOptions || !inOptions)
      .flatMap(enumsOf)
      .map(({ name, values }) => ({ name, values: values.map((value) => JSON.stringify(value)) })),
    options: declaresOptions && { name: options?.dictionary, members: members.map(parameterView) },
    methods: operators.map(({ name }) => ({
      name,
      identifier: identifier(name),
      declaration: methodLines(`${typeText(result, [], names, 'idl')} ${identifier(name)}(`, declarations),
      signature: signatureOf(name),
      summary: paragraphsOf(documentation?.memberSummaries.get(name), linkTo).join(' '),
    })),
    shared: operators.length > 1 && `${table.ops.length > 2 ? `${first.name}-like` : table.ops.join(' or ')} operation`,
    arguments: args,
    variables: args.map(({ variable }) => variable).join(', '),
    returnsList: givesList({ table }),
    severalOutputs: table.outputs.length > 1,
    returns: withArticle(typeText(result, [], names, 'text')),
    outputs: table.outputs.map(({ name }) => ({ name: plain(name), description: describe(name) })),
    limits: limits.map((name) => ({ name, identifier: identifier(name) })),
    limitsDictionary: fitting?.[0] ?? `${names.prefix}${family.stem}SupportLimits`,
    declaresLimits: !fitting,
    tables: section.tables,
    typeVariables: [...sharedVariables].map(plain),
    decompositions: operators.flatMap(({ name, decomposition }) =>
      decomposition ? { name, listing: stepsText(decomposition.span, 'yaml').split('\n').map(plain) } : [],
    ),
    takesRemainder: takesRemainder(first.algorithm?.body ?? []),
    checks: steps.checks,
    steps: steps.steps,
    graph: graphView(section),
  };
}
