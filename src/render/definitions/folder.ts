// Writes a document's tables as definitions: optable.yaml, and a file for each table.
import { mostCommon } from '../../base/collections.js';
import { isEqual } from '../../base/deep-equal.js';
import { isFiniteNum, isNum } from '../../base/number.js';
import { tracked } from '../../base/progress.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import { inlineCalls, inlineRanks } from '../../model/cell-expressions.js';
import { printAttributeType, printCell, printExpression } from '../../model/print.js';
import type { Operator, Parameter, Specification } from '../../model/specification.js';
import { isOperand, positionalNames } from '../../model/specification.js';
import { emptyCell, type RankCell, type Row, type Table, type TypeCell, variableIn } from '../../model/table.js';
import { DEFAULT_ID_PREFIX } from '../../read/yaml/read-config.js';
import type { TypeSets } from '../../read/yaml/read-types.js';
import { repeatedLists, type SetsByColumn, typeSetsValue, withSetNames } from './type-sets.js';
import { type Fields, flowList, mapOf, yamlFile, yamlValue } from './yaml.js';

/** Where a folder keeps a copy of the JSON Schemas, if its project has not installed optable. */
export const COPIED_SCHEMAS = '.schema';

interface Folder {
  /** The text of each file, by its path in the folder. */
  readonly files: Map<string, string>;
  readonly tables: readonly Table[];
  /** A warning for each table or operator that was left out. */
  readonly skipped: readonly Finding[];
}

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

function optionsValue(options: Operator['options']): unknown {
  if (!options) return false;
  const { dictionary, name } = options;
  return name === 'options' ? dictionary : mapOf({ dictionary, name });
}

/** The keys of a table's file. */
function tableEntries({ table, ...operator }: Family, defaults: Defaults): Fields {
  const { ops, id, caption, typeVariables = [] } = table;
  const parameters = operator.parameters.filter(isStated);
  const parameterOf = (name: string): Parameter | undefined => parameters.find((each) => each.name === name);
  const rowless = parameters.filter((each) => isOperand(each) && !table.inputs.some(({ name }) => name === each.name));
  const openRow = ({ name, span, type }: Parameter): Row => {
    return { name, span, types: emptyCell(span), ranks: emptyCell(span), variadic: type.kind === 'list' };
  };
  const inputs = [...table.inputs, ...rowless.map(openRow)];
  const attributes = parameters.filter((each) => !isOperand(each));

  const declared = [...inputs, ...attributes].flatMap(({ name }) => parameterOf(name) ?? []);
  const usual = [false, ...(operator.options ? [] : [true])].flatMap((optional) =>
    declared.filter((each) => each.optional === optional),
  );
  const positional = positionalNames(parameters);
  const hasUsualOptions = JSON.stringify(operator.options) === JSON.stringify(defaults.options);
  const input = (row: Row): unknown =>
    mapOf({ optional: parameterOf(row.name)?.optional || undefined, ...cells(row, defaults) });
  return {
    op: ops.length === 1 ? ops[0] : flowList(ops),
    id: id && id !== defaults.idPrefix + ops.join('-') ? id : undefined,
    caption: caption || undefined,
    options: hasUsualOptions ? undefined : optionsValue(operator.options),
    positional: usual.map(({ name }) => name).join() === positional.join() ? undefined : flowList(positional),
    typeVariables: mapOf(
      new Map(typeVariables.map(({ variable, ...cell }) => [variable, types(cell, defaults.sets.allowed)])),
    ),
    inputs: mapOf(new Map(inputs.map((row) => [row.name, input(row)]))),
    attributes: mapOf(new Map(attributes.map((each) => [each.name, attribute(each, table)]))),
    outputs: mapOf(new Map(table.outputs.map((row) => [row.name, mapOf(cells(row, defaults))]))),
  };
}

/** Like `tableEntries`, but also states `id`, `options` and `positional` when they are defaults, for comparing keys. */
export function statedEntries(family: Family, defaults: Defaults): Map<string, unknown> {
  // `positional` is moved to the end, so that an update first changes the arguments, from which its default follows.
  const { positional: _, ...fields } = tableEntries(family, defaults);
  const positional = flowList(positionalNames(family.parameters));
  const id = family.table.id || undefined;
  return new Map(mapOf({ ...fields, id, options: optionsValue(family.options), positional }));
}

/** Two operators with equal signatures take the same arguments and options. */
function signatureOf({ parameters, options }: Operator): unknown {
  return [options, parameters.map(({ span: _, ...rest }) => rest)];
}

/** Chooses the settings of optable.yaml from what most of the document's tables have in common. */
function defaultsOf(spec: Specification, schemas: string): Defaults {
  const { tables, operators, dataTypes } = spec;
  const prefixes = tables.flatMap(({ id, ops }) =>
    id.endsWith(`-${ops.join('-')}`) ? [id.slice(0, -ops.join('-').length)] : [],
  );
  const all = tables.map(({ ops }) => operators.get(ops[0] ?? '')?.options);
  const usual = mostCommon(all.map((options) => JSON.stringify(options ?? null)));
  const sharing = all.filter((options) => JSON.stringify(options) === usual);
  return {
    dataTypes,
    schemas,
    sets: repeatedLists(spec),
    idPrefix: mostCommon(prefixes) ?? DEFAULT_ID_PREFIX,
    options: sharing.length > 1 ? sharing[0] : undefined,
  };
}

/** Finds the tables that can be written as definitions, and warns of each table or operator that cannot. */
export function familiesOf(spec: Specification): { families: Family[]; skipped: Finding[] } {
  const families: Family[] = [];
  const skipped: Finding[] = [];
  const skip = ({ span }: Table | Operator, ops: readonly string[], message: string): void => {
    skipped.push(newFinding('not-imported', span, `${message}, then import again with --update.`, { ops }));
  };
  for (const table of spec.tables) {
    const family = table.ops
      .flatMap((op) => spec.operators.get(op) ?? [])
      .filter((each) => each.table?.span === table.span);
    const [operator] = family;
    if (!operator) {
      skip(table, [], 'The table is for no operator that lacks another. Correct its `link-for`');
    } else if (family.some((each) => !isEqual(signatureOf(each), signatureOf(operator)))) {
      const problem = "The table's operators take different arguments, but a definition has one signature.";
      skip(table, table.ops, `${problem} Split the table`);
    } else {
      families.push({ ...operator, table: { ...table, ops: family.map(({ name }) => name) } });
    }
  }
  for (const operator of spec.operators.values()) {
    if (!operator.table) skip(operator, [operator.name], `${operator.name}() has no table to import. Add one`);
  }
  return { families, skipped };
}

export function newTableFile(family: Family, defaults: Defaults): string {
  return yamlFile(`../${defaults.schemas}/table.json`, tableEntries(family, defaults));
}

/** Chooses an unused path for an operator's file. Paths are compared in lower case, as some file systems ignore case. */
export function freePath(op: string, taken: Iterable<string>): string {
  const lowered = new Set([...taken].map((path) => path.toLowerCase()));
  let name = op.slice(0, 100);
  while (lowered.has(`ops/${name}.yaml`.toLowerCase())) name += '_';
  return `ops/${name}.yaml`;
}

/** Writes definitions that hold a document's tables and take their steps from it. Both paths start from the folder. */
export function definitionsFolder(spec: Specification, document: string, schemas = COPIED_SCHEMAS): Folder {
  const defaults = defaultsOf(spec, schemas);
  const config = yamlFile(`${schemas}/optable.json`, {
    format: 1,
    title: spec.title,
    document,
    dataTypes: flowList(spec.dataTypes),
    typeSets: mapOf(typeSetsValue(defaults.sets)),
    idPrefix: defaults.idPrefix === DEFAULT_ID_PREFIX ? undefined : defaults.idPrefix,
    options: defaults.options && optionsValue(defaults.options),
    links: mapOf({ ...spec.links, owners: undefined }),
  });
  const files = new Map([['optable.yaml', config]]);
  const { families, skipped } = familiesOf(spec);
  for (const family of tracked('Importing', families)) {
    files.set(freePath(family.name, files.keys()), newTableFile(family, defaults));
  }
  return { files, tables: families.map(({ table }) => table), skipped };
}
