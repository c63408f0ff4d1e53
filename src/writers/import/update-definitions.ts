// Carries a document's cells and signatures into definitions that exist, one key at a time.

import { mostCommon } from '../../base/collections.js';
import { covers, type SourceFile, type Span, textOf } from '../../base/source.js';
import { listed } from '../../base/wording.js';
import { compareCells } from '../../engine/compare/cells.js';
import { type Finding, isError, newFinding } from '../../findings/finding.js';
import type { Operator, Parameter, Specification } from '../../model/specification.js';
import type { Row, Table, VariableTypes } from '../../model/table.js';
import { listedTypes, rowNamed, rowsNaming, variableIn } from '../../model/table.js';
import { type Config, readConfig } from '../../read/yaml/read-config.js';
import { readTableFile } from '../../read/yaml/read-table-file.js';
import type { TypeSets } from '../../read/yaml/read-types.js';
import { COPIED_SCHEMAS, familiesOf } from '../../render/definitions/folder.js';
import { type Defaults, type Family, newTableFile, statedEntries } from '../../render/definitions/table-file.js';
import { byColumn, typeListsIn, typeSetsValue } from '../../render/definitions/type-sets.js';
import { flowList, mapOf } from '../../render/definitions/yaml.js';
import { asWarning, lostTexts, type OwnText, readBack, wouldLose } from '../read-back.js';
import { type Tree, writtenYaml } from './edit-yaml.js';
import { type ReadTree, type Update, updateFile } from './update-file.js';

export interface UpdatePlan {
  readonly updated: readonly Update[];
  /** The text of each new file, by the name of its first operator. */
  readonly created: ReadonlyMap<string, string>;
  /** What the editor must settle by hand. If any of these is an error, the caller must write nothing. */
  readonly findings: readonly Finding[];
}

/** A type set takes the document's new types if most of the cells that name the set changed in the same way. */
function followedSets(definitions: Specification, document: Specification, typeSets: TypeSets): TypeSets {
  const uses = definitions.tables.flatMap((table) => {
    const theirs = document.operators.get(table.ops[0] ?? '')?.table;
    const stated = theirs ? typeListsIn(theirs) : [];
    const lists = new Map(stated.map(({ cell, operand, column }) => [column + operand, cell.types.join()]));
    return typeListsIn(table).map(({ cell, operand, column }) => ({
      name: textOf(cell.span).replace(/^\[\s*|\s*\]$/g, ''),
      wanted: lists.get(column + operand) ?? cell.types.join(),
    }));
  });
  const sets = [...typeSets].map(([name, types]) => {
    const lists = uses.filter((use) => use.name === name).map(({ wanted }) => wanted);
    const usual = mostCommon(lists) ?? '';
    const count = lists.filter((list) => list === usual).length;
    const followed = count > 1 && 2 * count > lists.length ? usual.split(',') : types;
    return [name, followed.filter((type) => document.dataTypes.includes(type))] as const;
  });
  return new Map(sets);
}

function updateConfig(definitions: Specification, document: Specification, config: Config): Update {
  const treeOf = (dataTypes: readonly string[], sets: TypeSets): Tree =>
    mapOf({ dataTypes: flowList(dataTypes), typeSets: typeSetsValue(byColumn(sets, definitions)) }) as Tree;
  const read: ReadTree = (text) => {
    const now = readConfig({ ...definitions.file, text }).config;
    return now && treeOf(now.shared.dataTypes, now.shared.typeSets);
  };
  const typeSets = followedSets(definitions, document, config.shared.typeSets);
  const updated = { ...config, shared: { ...config.shared, typeSets } };
  return updateFile(definitions.file, treeOf(document.dataTypes, typeSets), read, updated, false);
}

/**
 * Gives a type variable the data types of the first document row that it applies to. It keeps its old types if a
 * combination or a default value uses one that would be lost.
 */
function followed(own: VariableTypes, ours: Family, theirs: Table, dataTypes: readonly string[]): VariableTypes {
  const { table } = ours;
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

/** Gives the document's family with the definition's type variables and defaults, where those say more. */
function withOwnParts(theirs: Family, ours: Family, dataTypes: readonly string[]): Family {
  const [stated, own] = [theirs.table, ours.table];
  const variables = new Map((stated.typeVariables ?? []).map((each) => [each.variable, each]));
  for (const each of own.typeVariables ?? []) variables.set(each.variable, followed(each, ours, stated, dataTypes));
  const kept = (row: Row): Row => {
    const twin = rowNamed(own, row.name);
    const variable = twin && variables.get(variableIn(twin.types) ?? '');
    return { ...row, types: variable ?? row.types, optional: row.optional ?? twin?.optional };
  };
  const isDeclared = ({ name }: Row): boolean => theirs.parameters.some((each) => each.name === name);
  const typedAttributes = own.typedAttributes?.filter(isDeclared);
  const rows = { ...stated, inputs: stated.inputs.map(kept), outputs: stated.outputs.map(kept), typedAttributes };
  const combined = own.combinations?.[0]?.cells.map(({ variable }) => variable) ?? [];
  const isUsed = (variable: string): boolean => rowsNaming(variable, rows).length > 0 || combined.includes(variable);
  const typeVariables = [...variables.values()].filter(({ variable }) => isUsed(variable));
  const ops = [...new Set([...own.ops.filter((op) => stated.ops.includes(op)), ...stated.ops])];
  // A document may set a default in its steps and not in its WebIDL, so a definition with its own steps keeps its default.
  const parameters = theirs.parameters.map((parameter): Parameter => {
    const twin = ours.algorithm && parameter.optional && ours.parameters.find(({ name }) => name === parameter.name);
    return twin ? { ...parameter, default: parameter.default ?? twin.default } : parameter;
  });
  return { ...theirs, parameters, table: { ...rows, ops, typeVariables } };
}

/** Names the operands to which the document's `table` gives other data types than the table of `ours` does. */
function otherTypes(ours: Operator, definitions: Specification, table: Table, document: Specification): string[] {
  const stated = { ...document, operators: new Map([[ours.name, { ...ours, table }]]) };
  return compareCells(stated, { ...definitions, operators: new Map([[ours.name, ours]]) })
    .filter(({ subject, effect }) => subject === 'allowed data types' && effect !== 'none')
    .flatMap(({ operand }) => operand ?? []);
}

const ownTextsIn = (file: SourceFile): OwnText[] => writtenYaml(file).texts.filter(({ kind }) => kind !== 'unchecked');

/** The plan, unless its new texts lack a person's text or don't load. Then it has only the errors that say so. */
function verified(definitions: Specification, plan: UpdatePlan): UpdatePlan {
  const { updated, created } = plan;
  const refused = (findings: Finding[]): UpdatePlan => ({ updated: [], created: new Map(), findings });
  const lost = updated.flatMap(({ file, text }) => lostTexts(ownTextsIn(file), ownTextsIn({ ...file, text })));
  const advice = 'The document no longer has what it belongs to. Move or delete it, then update again.';
  if (lost.length > 0) return refused(lost.map((span) => wouldLose(span, advice)));

  const olds = [definitions.file, ...definitions.tables.map(({ span }) => span.file)];
  const news = olds.map((file) => ({ ...file, text: updated.find((each) => each.file === file)?.text ?? file.text }));
  // New files are read back only if the folder links a document. Otherwise they can't load until someone adds steps.
  const added = definitions.document ? [...created].map(([op, text]) => ({ path: `${op}.yaml`, text })) : [];
  const errors = readBack([...news, ...added], olds);
  return errors.length > 0 ? refused(errors) : plan;
}

/** Plans the update. `definitions` must have loaded without error, and must not be linked to their document. */
export function planUpdate(definitions: Specification, document: Specification): UpdatePlan {
  const settings = updateConfig(definitions, document, readConfig(definitions.file).config as Config);
  const { config } = readConfig({ ...definitions.file, text: settings.text });
  if (!config)
    return { ...verified(definitions, { updated: [settings], created: new Map(), findings: [] }), updated: [] };
  const schemas = /\$schema=(\.\S*)\/optable\.json/.exec(settings.text)?.[1] ?? COPIED_SCHEMAS;
  const sets = byColumn(config.shared.typeSets, definitions);
  const defaults: Defaults = { ...config, dataTypes: config.shared.dataTypes, sets, schemas };
  const read: ReadTree = (text) => {
    const [operator] = readTableFile({ path: '', text }, config).operators;
    return operator?.table && statedEntries(operator as Family, defaults);
  };

  const { families, skipped } = familiesOf(document);
  const findings = [...skipped];
  const leave = ({ span }: { span: Span }, ops: readonly string[], message: string): void => {
    findings.push(newFinding('not-imported', span, message, { ops }));
  };
  const updated = [settings];
  const created = new Map<string, string>();
  for (const family of families) {
    const { table } = family;
    const owners = new Set(table.ops.flatMap((op) => definitions.operators.get(op)?.table ?? []));
    const [own] = owners;
    if (!own) {
      created.set(family.name, newTableFile(family, defaults));
    } else if (owners.size > 1 || own.ops.some((op) => !table.ops.includes(op) && document.operators.has(op))) {
      const message = `The table is for ${listed(table.ops, 'and')}, which the definitions group in another way. Split or join those, then update again.`;
      leave(table, table.ops, message);
    } else {
      // If the table has an error, nothing is removed, since a row or cell may be missing only because it was unreadable.
      const faults = document.findings.filter((finding) => isError(finding) && covers(table.span, finding.span));
      findings.push(...faults.map(asWarning));
      const kept = withOwnParts(family, definitions.operators.get(own.ops[0] ?? '') as Family, document.dataTypes);
      const differing = own.typeVariables ? otherTypes(kept, definitions, table, document) : [];
      for (const { name, types } of [...own.inputs, ...own.outputs].filter(({ name }) => differing.includes(name))) {
        const message = `The document gives \`${name}\` other data types than the type variable \`${variableIn(types)}\` does. Change the variable or this cell, or run \`optable sync\` if they are right.`;
        leave(types, table.ops, message);
      }
      const update = updateFile(own.span.file, statedEntries(kept, defaults), read, config, faults.length === 0);
      updated.push(update);
      if (update.unsettled.length > 0) {
        const message = `The document still differs in ${listed(update.unsettled, 'and')}. Change that by hand, or run \`optable sync\` if the definition is right.`;
        leave(own, table.ops, message);
      }
    }
  }
  for (const table of definitions.tables.filter(({ ops }) => !ops.some((op) => document.operators.has(op)))) {
    leave(table, table.ops, `The document has no ${listed(table.ops)}. If it is gone, delete this file.`);
  }
  return verified(definitions, { updated: updated.filter(({ file, text }) => text !== file.text), created, findings });
}
