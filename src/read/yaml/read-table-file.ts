import { type SourceFile, spanAt, type Word } from '../../base/source.js';
import { type Finding, isError, newFinding, type Problems } from '../../findings/finding.js';
import { variableAlias } from '../../language/aliases.js';
import { parseSteps } from '../../language/compile.js';
import { isIdentifier } from '../../language/limits.js';
import type { Scope } from '../../language/resolve.js';
import type { Algorithm, Block, Documentation, Operator } from '../../model/specification.js';
import type { Table } from '../../model/table.js';
import { Entry } from './entry.js';
import { Fields } from './fields.js';
import type { Config } from './read-config.js';
import { readDocumentation } from './read-documentation.js';
import { readRows } from './read-rows.js';
import { readSignature } from './read-signature.js';
import { checkVariablesBound, readCombinations, readTypeVariables } from './read-types.js';

/** A table's id is also used as a file name, so its length and characters are limited. */
export const TABLE_ID = /^[A-Za-z_][\w.-]{0,199}$/;

export interface TableFile {
  /** The operators that the file names. If the file has an error, they are marked as broken. */
  readonly operators: readonly Operator[];
  readonly id?: Word;
  readonly table?: Table;
  readonly documentation?: Documentation;
  readonly problems: readonly Finding[];
}

/** Matches the top-level `op` key with its value, which may go on over several lines. */
const OP_VALUE = /^op:(.*(?:[\r\n]+[\s#\]-].*)*)/m;

/** Finds a file's operator names without parsing it. Returns undefined if `op` uses anything but plain words. */
export function scanOperatorNames({ text }: SourceFile): string[] | undefined {
  const value = OP_VALUE.exec(text)?.[1]?.replace(/#.*|^ *- /gm, '');
  if (value === undefined || /[^\w\s,[\]"']/.test(value)) return undefined;
  return value.match(/\w+/g) ?? undefined;
}

/** Builds the result for a file with errors, whose operators keep their names but cannot be run. */
function brokenFile(operators: readonly Operator[], problems: readonly Finding[]): TableFile {
  const broken = problems.find(isError);
  return {
    operators: operators.map((operator) => ({ ...operator, algorithm: undefined, broken })),
    problems: problems.map((finding) => ({ ...finding, loadFailure: isError(finding) })),
  };
}

function readId(fields: Fields<'table'>, ops: readonly Word[], prefix: string): Word | undefined {
  const [first] = ops;
  const whole = prefix + ops.map(({ text }) => text).join('-');
  const id =
    fields.text('id') ?? (first && { text: TABLE_ID.test(whole) ? whole : prefix + first.text, span: first.span });
  if (!id || TABLE_ID.test(id.text)) return id;
  const message = `\`${id.text}\` cannot be a table's id. Set \`id\` to at most 200 letters, digits, \`_\`, \`.\` and \`-\`, with a letter first.`;
  return fields.report('invalid-name', id.span, message);
}

/** Reads the decomposition of each operator. A family has one for all its members, or a mapping with one for some. */
function readDecompositions(entry: Entry | undefined, ops: readonly string[], scope: Scope): Map<string, Block> {
  const blocks = new Map<string, Block>();
  const isMapping = entry?.value.kind === 'map';
  for (const each of isMapping ? entry.asEntriesFor(ops, 'a member of this family', 'op') : [entry ?? []].flat()) {
    const { key, problems } = each;
    const before = problems.length;
    const source = each.asSteps();
    const block = source && parseSteps(source, scope, problems);
    if (block && problems.length === before) for (const op of isMapping ? [key.text] : ops) blocks.set(op, block);
  }
  return blocks;
}

/** Stands in for steps that call operators, until `linkCalls` compiles them. */
function unlinked({ span }: Block): Algorithm {
  const reason = 'the steps call an operator whose own steps were not read';
  return { body: [{ kind: 'unread', reason, span }], span, cellsRejectFirst: true, form: 'yaml' };
}

export function readTableFile(file: SourceFile, config: Config): TableFile {
  const problems: Problems = [];
  const root = Entry.ofFile(file, problems);
  if (!root) {
    const names = scanOperatorNames(file)?.filter(isIdentifier) ?? [];
    const operators = names.map((name) => ({ name, span: spanAt(file, 0, 0), parameters: [] }));
    return brokenFile(operators, problems);
  }
  if (root.children.length === 0) {
    const message =
      'This file defines no operator. Start it with `op: name`, or move it out of the definitions folder.';
    return brokenFile([], [newFinding('missing-key', root.key.span, message)]);
  }
  const fields = new Fields(root, 'table');
  const named = fields.need('op', 'name');
  if (named?.hasNoWords) named.invalid('`op` is empty. Name at least one operator.');
  const ops = named?.asNames((word) => named.checkIdentifier('an operator', word)) ?? [];
  const names = ops.map(({ text }) => text);
  const id = readId(fields, ops, config.idPrefix);
  const caption = fields.wording('caption')?.text;
  const known = readTypeVariables(fields.entries('typeVariables'), config.shared);
  const { variables } = known;
  const combined = fields.get('combinations');
  const combinations = combined && readCombinations(combined, known);
  const signature = readSignature(fields, known, config.options);
  const { parameters, options, types, bindersOf } = signature;
  const aliases = new Map([...variables].map(([name, own]) => [name, variableAlias(own, bindersOf, combinations)]));
  const scope = { parameters: types, functions: config.functions, aliases };
  const fromDocument = config.shared.document !== undefined && !fields.raw('steps');
  const example = '{output: {types: any, ranks: N}}';
  const outputsEntry = fromDocument ? fields.get('outputs') : fields.need('outputs', example);
  const outputs = outputsEntry?.asEntries().map((entry) => new Fields(entry, 'output')) ?? [];
  if (outputsEntry && !fromDocument && outputs.length === 0 && !problems.some(isError)) {
    outputsEntry.invalid('`outputs` is empty. Add an output with its `types` and `ranks`.', outputsEntry.key.span);
  }
  const rows = readRows(fields, signature, outputs, { ...known, scope });
  const span = named?.value.span ?? fields.key.span;
  const typing = variables.size > 0 && { typeVariables: [...variables.values()], combinations };
  const table = id && { id: id.text, caption, ops: names, ...rows, ...typing, span };
  if (table) checkVariablesBound(table, fields);
  const steps = fromDocument ? undefined : fields.need('steps', '|')?.asSteps();
  const block = steps && parseSteps(steps, scope, problems);
  const calling = block?.calls.length ? block : undefined;
  const algorithm = calling ? unlinked(calling) : block?.compile(new Map(), problems);
  const canRun = !problems.some(isError);
  // An operator can run without its decomposition, so an error there doesn't break it.
  const decompositions = readDecompositions(fields.get('decomposition'), names, scope);

  const signatures = new Map(parameters.length === types.size ? ops.map(({ text }) => [text, signature]) : []);
  const described = [...signature.inputs, ...signature.attributes, ...outputs];
  const documentation = readDocumentation(fields, described, { ...config.shared, operators: signatures });
  const operators = ops.map(({ text: name, span }) => {
    const blocks = { algorithm: calling, decomposition: decompositions.get(name) };
    const decomposition = blocks.decomposition && unlinked(blocks.decomposition);
    return { name, span, parameters, options, table, algorithm, decomposition, blocks };
  });
  return { ...(canRun ? { operators, problems } : brokenFile(operators, problems)), id, table, documentation };
}
