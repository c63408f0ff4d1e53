// Writes one table of a document, with its operators' signature, as a definition file.
import { isFiniteNum, isNum } from '../../base/number.js';
import { inlineCalls, inlineRanks } from '../../model/cell-expressions.js';
import { printAttributeType, printCell, printExpression } from '../../model/print.js';
import { isOperand, type Operator, type Parameter, positionalNames } from '../../model/specification.js';
import { emptyCell, type RankCell, type Row, type Table, type TypeCell, variableIn } from '../../model/table.js';
import type { TypeSets } from '../../read/yaml/read-types.js';
import { type SetsByColumn, withSetNames } from './type-sets.js';
import { type Fields, flowList, mapOf, yamlFile, yamlValue } from './yaml.js';

/** The settings of optable.yaml, which a table's file does not need to repeat. */
export interface Defaults {
  readonly dataTypes: readonly string[];
  readonly sets: SetsByColumn;
  readonly idPrefix: string;
  readonly options?: Operator['options'];
  /** The path of the folder of JSON Schemas, from the definitions folder. */
  readonly schemas: string;
}

/** A table's first operator, which stands for all of them, as they have the same signature. */
export type Family = Operator & { readonly table: Table };

/** The text of an `unchecked` cell for which the document has none. */
export const NOT_STATED = 'not stated';

const unchecked = (text: string): unknown => mapOf({ unchecked: text || NOT_STATED });

function types(cell: TypeCell, typeSets: TypeSets): unknown {
  if (cell.kind !== 'list') return cell.kind === 'open' ? unchecked(cell.text) : printCell(cell);
  if (cell.variable !== undefined) return cell.variable;
  const others = (cell.sameAs ?? []).map((name) => `same as ${name}`);
  const names = [...withSetNames([...cell.types, ...(cell.undeclared ?? [])], typeSets), ...others];
  return names.length === 1 && typeSets.has(names[0] ?? '') ? names[0] : flowList(names);
}

function ranks(cell: RankCell, { dataTypes }: Defaults): unknown {
  if (cell.kind === 'range' && cell.min === cell.max) return cell.min;
  return cell.kind === 'open' ? unchecked(cell.text) : printCell(cell, dataTypes);
}

function cells(row: Row, defaults: Defaults): Fields {
  return {
    variadic: row.variadic || undefined,
    ...(row.optional && { optional: true }),
    constant: row.constant || undefined,
    when: row.when && printExpression(inlineCalls(row.when), defaults.dataTypes),
    types: types(row.types, defaults.sets.allowed),
    ranks: ranks(inlineRanks(row.ranks), defaults),
    // Required cells are written even where `same as` would inherit them, so editing an allowed cell can't change them.
    required: mapOf({
      types: row.requiredTypes && types(row.requiredTypes, defaults.sets.required),
      ranks: row.requiredRanks && ranks(row.requiredRanks, defaults),
    }),
  };
}

function attribute({ name, type, optional, default: value }: Parameter, table: Table): unknown {
  const typed = table.typedAttributes?.find((row) => row.name === name);
  const plain = type.kind === 'enum' ? flowList(type.values) : printAttributeType(type);
  return mapOf({
    type: typed ? variableIn(typed.types) : plain,
    default: value === undefined ? undefined : yamlValue(value),
    optional: (optional && value === undefined) || undefined,
  });
}

/** A definition omits string options, such as a label, and arguments with an infinite default, which it can't express. */
function isStated({ type, inOptions, default: value }: Parameter): boolean {
  return !(inOptions && type.kind === 'string') && !(isNum(value) && !isFiniteNum(value));
}

export function optionsValue(options: Operator['options']): unknown {
  if (!options) return false;
  const { dictionary, name } = options;
  return name === 'options' ? dictionary : mapOf({ dictionary, name });
}

function tableEntries({ table, ...operator }: Family, defaults: Defaults): Fields {
  const { ops, id, caption, typeVariables = [] } = table;
  const { sets, idPrefix } = defaults;
  const parameters = operator.parameters.filter(isStated);
  const parameterOf = (name: string): Parameter | undefined => parameters.find((each) => each.name === name);
  const rowless = parameters.filter((each) => isOperand(each) && !table.inputs.some(({ name }) => name === each.name));
  const openRow = ({ name, span, type }: Parameter): Row => {
    return { name, span, types: emptyCell(span), ranks: emptyCell(span), variadic: type.kind === 'list' };
  };
  const inputs = [...table.inputs, ...rowless.map(openRow)];
  const attributes = parameters.filter((each) => !isOperand(each));

  const declared = [...inputs, ...attributes].flatMap(({ name }) => parameterOf(name) ?? []);
  const trailing = operator.options ? [] : declared.filter(({ optional }) => optional);
  const usual = [...declared.filter(({ optional }) => !optional), ...trailing];
  const positional = positionalNames(parameters);
  const hasUsualOptions = JSON.stringify(operator.options) === JSON.stringify(defaults.options);
  const input = (row: Row): unknown =>
    mapOf({ optional: parameterOf(row.name)?.optional || undefined, ...cells(row, defaults) });
  return {
    op: ops.length === 1 ? ops[0] : flowList(ops),
    id: id && id !== idPrefix + ops.join('-') ? id : undefined,
    caption: caption || undefined,
    options: hasUsualOptions ? undefined : optionsValue(operator.options),
    positional: usual.map(({ name }) => name).join() === positional.join() ? undefined : flowList(positional),
    typeVariables: mapOf(new Map(typeVariables.map(({ variable, ...cell }) => [variable, types(cell, sets.allowed)]))),
    inputs: mapOf(new Map(inputs.map((row) => [row.name, input(row)]))),
    attributes: mapOf(new Map(attributes.map((each) => [each.name, attribute(each, table)]))),
    outputs: mapOf(new Map(table.outputs.map((row) => [row.name, mapOf(cells(row, defaults))]))),
  };
}

/** Like `tableEntries`, but also states `id`, `options` and `positional` when they are defaults, for comparing keys. */
export function statedEntries(family: Family, defaults: Defaults): Map<string, unknown> {
  // `positional` is moved to the end, so that an update first changes the arguments, from which its default follows.
  const { positional: _, ...fields } = tableEntries(family, defaults);
  const positional = flowList(positionalNames(family.parameters.filter(isStated)));
  const id = family.table.id || undefined;
  return new Map(mapOf({ ...fields, id, options: optionsValue(family.options), positional }));
}

export function newTableFile(family: Family, defaults: Defaults): string {
  return yamlFile(`../${defaults.schemas}/table.json`, tableEntries(family, defaults));
}
