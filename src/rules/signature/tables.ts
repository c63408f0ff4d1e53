import { without } from '../../base/collections.js';
import { type Span, spanAt, textOf } from '../../base/source.js';
import { listed } from '../../base/wording.js';
import { replacement } from '../../findings/fix.js';
import { isOperand } from '../../model/specification.js';
import { returnsList } from '../../read/bikeshed/idl/api.js';
import { inheritanceChain, printType } from '../../read/bikeshed/idl/declarations.js';
import { type IdlLink, idlLinks, methodReferences } from '../../read/bikeshed/links.js';
import { startTagOf } from '../../read/bikeshed/outline.js';
import { methodsNamedBy } from '../../read/bikeshed/tables/read-table.js';
import { documentRule, inIdl } from '../shared/document.js';
import { checkTables, rowHint, type TableContext } from '../shared/written-tables.js';
import { checkReference } from './links.js';

/** A table's `link-for` must name its methods as the WebIDL declares them, and its caption must name the same ones. */
function checkMethods(context: TableContext): void {
  const { table, grid, operators, report } = context;
  const { block, caption } = grid;
  for (const reference of methodReferences(block.attributes.get('link-for') ?? ''))
    checkReference(context, reference, "The table's `link-for`", startTagOf(block));
  const named = methodsNamedBy(grid);
  const references = idlLinks(caption?.markup ?? '').flatMap(({ target }) => methodReferences(target));
  const captioned = references.map(({ name }) => name).filter((name) => operators.has(name));
  const strays = [...without(captioned, named), ...without(table.ops, captioned)];
  if (!caption || captioned.length === 0 || table.ops.length === 0 || strays.length === 0) return;
  const message = `The caption names ${listed(captioned, 'and')}, but \`link-for\` names ${listed(named, 'and')}. Make them agree.`;
  report(caption.span, message, { ops: strays, related: [{ span: startTagOf(block), message: 'link-for' }] });
}

/** Each input row must name an operand, and a row for the items of a list must name a list. */
function checkInputRows(written: TableContext): void {
  const [operator] = written.family;
  if (!operator) return;
  for (const { name, span, variadic } of written.distinctInputs) {
    const parameter = written.parameters.get(name);
    if (!parameter || !isOperand(parameter)) {
      const message = `The table has a row for \`${name}\`, which is no operand of ${operator.name}().${rowHint(name, written)}`;
      written.report(span, message, { related: [inIdl(operator)] });
    } else if (variadic && parameter.type.kind !== 'list') {
      const message = `The row is for the items of \`${name}\`, but the WebIDL declares one operand. Name it alone.`;
      written.report(span, message, { related: [inIdl(parameter)] });
    }
  }
}

/** A table may have several output rows only if its method returns a sequence. */
function checkOutputRows({ table, grid, misnumbered, methods, report }: TableContext): void {
  const { outputs, ops } = table;
  const [method, extra] = [methods.get(ops[0] ?? ''), outputs[1]];
  if (!method || !extra || returnsList(method) || !grid.block.closed || misnumbered) return;
  const message = `The table has ${outputs.length} output rows, but ${method.name}() returns one \`${printType(method.returns)}\`. Link an operand's name, or remove the row.`;
  report(extra.span, message, { related: [inIdl(method)] });
}

/** If `link` has a wrong target, this returns the right one, with the place of its declaration. */
function rightTarget(link: IdlLink, { family, idl, api }: TableContext): [string, Span?] | undefined {
  const [owner] = link.owners;
  if (link.name.startsWith('"')) {
    const isDataType = api.dataTypes.includes(link.name.slice(1, -1));
    return isDataType && owner && owner !== api.dataTypeEnum ? [`${api.dataTypeEnum}/${link.name}`] : undefined;
  }
  let correction: [string, Span] | undefined;
  for (const { name, parameters, options } of family) {
    const parameter = parameters.find((each) => each.name === link.name);
    if (!parameter) continue;
    const dictionary = inheritanceChain(idl, options?.dictionary).find(({ members }) => members.has(link.name))?.name;
    const fits = parameter.inOptions ? owner === dictionary : !owner || link.owners.at(-1)?.startsWith(`${name}(`);
    if (fits) return undefined;
    correction ??= [parameter.inOptions ? `${dictionary}/${link.name}` : link.name, parameter.span];
  }
  return correction;
}

/** Each link in a cell must lead to an argument of the table's own operators, or to a value of the data type enum. */
function checkCellLinks(context: TableContext): void {
  const { table, rows, outline, report } = context;
  const cells = rows.flatMap((row) => [...row.cells.values()]);
  for (const link of cells.flatMap(({ span }) => idlLinks(outline.text, span.start, span.end))) {
    const [target, span] = rightTarget(link, context) ?? [];
    if (!target) continue;
    const message = `The cell links to \`${link.target}\`, but by the WebIDL, ${table.ops[0]}() has \`${target}\`. Write {{${target}}}.`;
    const place = spanAt(outline.file, link.start, link.end);
    const shown = /\|.*(?=\}\}$)/s.exec(textOf(place))?.[0] ?? '';
    const fix = replacement(place, `{{${target}${shown}}}`);
    report(place, message, { related: [{ span, message: 'WebIDL' }], fix });
  }
}

export const signatureInTables = documentRule('signature', (document) =>
  checkTables(document, [checkMethods, checkInputRows, checkOutputRows, checkCellLinks]),
);
