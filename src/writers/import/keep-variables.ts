// Preserves a definition's type variables during `import --update`, as they usually say more than a document's cells.
import { compareCells } from '../../engine/compare/cells.js';
import type { Operator, Specification } from '../../model/specification.js';
import {
  listedTypes,
  type Row,
  rowNamed,
  rowsNaming,
  type Table,
  type VariableTypes,
  variableIn,
} from '../../model/table.js';

interface Kept {
  /** The document's table, except that a cell keeps the definition's type variable where the definition has one. */
  readonly table: Table;
  /** The definition's rows that still differ from the document's, as their type variable could not be made to match. */
  readonly differing: readonly Row[];
}

/**
 * Gives a type variable the data types of the first document row that it applies to. It keeps its old types if a
 * combination or a default value uses one that would be lost.
 */
function followed(own: VariableTypes, ours: Operator, theirs: Table, dataTypes: readonly string[]): VariableTypes {
  const table = ours.table as Table;
  const names = rowsNaming(own.variable, table).map(({ name }) => name);
  const cell = names.flatMap((name) => rowNamed(theirs, name) ?? [])[0]?.types;
  if (cell?.kind !== 'any' && (cell?.kind !== 'list' || cell.sameAs)) return own;
  const types = listedTypes(cell, theirs) ?? dataTypes;
  const chosen =
    table.combinations?.flatMap(({ cells }) => cells.filter((each) => each.variable === own.variable)) ?? [];
  const defaults = ours.parameters.flatMap(({ name, default: value }) =>
    names.includes(name) && typeof value === 'string' ? [value] : [],
  );
  const isLosing = [...chosen.flatMap((each) => each.types), ...defaults].some((type) => !types.includes(type));
  return isLosing || types.toSorted().join() === own.types.toSorted().join() ? own : { ...own, types };
}

export function keepVariables(
  ours: Operator,
  definitions: Specification,
  theirs: Operator,
  document: Specification,
): Kept {
  const [own, stated] = [ours.table as Table, theirs.table as Table];
  const variables = new Map((stated.typeVariables ?? []).map((each) => [each.variable, each]));
  for (const each of own.typeVariables ?? [])
    variables.set(each.variable, followed(each, ours, stated, document.dataTypes));
  const kept = (row: Row): Row => {
    const twin = rowNamed(own, row.name);
    const variable = twin && variables.get(variableIn(twin.types) ?? '');
    return { ...row, types: variable ?? row.types, optional: row.optional ?? twin?.optional };
  };
  const typedAttributes = own.typedAttributes?.filter(({ name }) =>
    theirs.parameters.some((each) => each.name === name),
  );
  const rows = { ...stated, inputs: stated.inputs.map(kept), outputs: stated.outputs.map(kept), typedAttributes };
  const isCombined = (name: string): boolean =>
    own.combinations?.[0]?.cells.some((each) => each.variable === name) ?? false;
  const typeVariables = [...variables.values()].filter(
    ({ variable }) => rowsNaming(variable, rows).length > 0 || isCombined(variable),
  );
  const table = { ...rows, typeVariables };

  const alone = (spec: Specification, operator: Operator): Specification => ({
    ...spec,
    operators: new Map([[theirs.name, operator]]),
  });
  const changes = own.typeVariables
    ? compareCells(alone(document, theirs), alone(definitions, { ...theirs, table }))
    : [];
  const differing = changes.filter(({ subject, effect }) => subject === 'allowed data types' && effect !== 'none');
  return {
    table,
    differing: [...own.inputs, ...own.outputs].filter(({ name }) => differing.some(({ operand }) => operand === name)),
  };
}
