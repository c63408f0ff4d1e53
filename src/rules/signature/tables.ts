import { type Span, spanAt, textOf } from '../../base/source.js';
import { listed } from '../../base/wording.js';
import type { Finding } from '../../findings/finding.js';
import { replacement } from '../../findings/fix.js';
import { isOperand, type Operator } from '../../model/specification.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { returnsList } from '../../read/bikeshed/idl/api.js';
import { inheritanceChain, printType } from '../../read/bikeshed/idl/declarations.js';
import { type IdlLink, idlLinks, methodReferences } from '../../read/bikeshed/links.js';
import { startTagOf } from '../../read/bikeshed/outline.js';
import { methodsNamedBy } from '../../read/bikeshed/tables/read-table.js';
import { inIdl } from '../shared/document.js';
import { checkTables, type Fault, type MatchedTable, rowHint } from '../shared/written-tables.js';
import { checkMethodReference } from './links.js';

/** A table's `link-for` must name its methods as the WebIDL declares them, and its caption must name the same ones. */
function checkMethods({ table: { ops }, grid }: MatchedTable, declared: Declared): Fault[] {
  const { block, caption } = grid;
  const findings = methodReferences(block.attributes.get('link-for') ?? '').flatMap((reference) =>
    checkMethodReference(declared, reference, "The table's `link-for`", startTagOf(block)),
  );
  const named = methodsNamedBy(grid);
  const captioned = idlLinks(caption?.markup ?? '')
    .flatMap(({ target }) => methodReferences(target).map(({ name }) => name))
    .filter((name) => declared.operators.has(name));
  const strays = [...captioned.filter((name) => !named.includes(name)), ...ops.filter((op) => !captioned.includes(op))];
  if (!caption || captioned.length === 0 || ops.length === 0 || strays.length === 0) return findings;
  const message = `The caption names ${listed(captioned, 'and')}, but \`link-for\` names ${listed(named, 'and')}. Make them agree.`;
  const related = [{ span: startTagOf(block), message: 'link-for' }];
  return [...findings, { span: caption.span, message, ops: strays, related }];
}

/** Each input row must name an operand, and a row for the items of a list must name a list. */
function* checkInputRows(written: MatchedTable): Generator<Fault> {
  const [operator] = written.family;
  if (!operator) return;
  for (const { name, span, variadic } of written.distinctInputs) {
    const parameter = written.scope.parameters.get(name);
    if (!parameter || !isOperand(parameter)) {
      const message = `The table has a row for \`${name}\`, which is no operand of ${operator.name}().${rowHint(name, written)}`;
      yield { span, message, related: [inIdl(operator)] };
    } else if (variadic && parameter.type.kind !== 'list') {
      const message = `The row is for the items of \`${name}\`, but the WebIDL declares one operand. Name it alone.`;
      yield { span, message, related: [inIdl(parameter)] };
    }
  }
}

/** A table may have several output rows only if its method returns a sequence. */
function checkOutputRows({ table, grid, misnumbered }: MatchedTable, { methods }: Declared): Fault[] {
  const { outputs, ops } = table;
  const [method, extra] = [methods.get(ops[0] ?? ''), outputs[1]];
  if (!method || !extra || returnsList(method) || !grid.block.closed || misnumbered) return [];
  const message = `The table has ${outputs.length} output rows, but ${method.name}() returns one \`${printType(method.returns)}\`. Link an operand's name, or remove the row.`;
  return [{ span: extra.span, message, related: [inIdl(method)] }];
}

/** If `link` has a wrong target, this returns the right one, with the place of its declaration. */
function rightTarget(link: IdlLink, family: readonly Operator[], { idl, api }: Declared): [string, Span?] | undefined {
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
function checkCellLinks({ table, family, cells }: MatchedTable, declared: Declared): Fault[] {
  return cells.flatMap(({ content: { span: cell } }) =>
    idlLinks(declared.outline.text, cell.start, cell.end).flatMap((link) => {
      const [target, span] = rightTarget(link, family, declared) ?? [];
      if (!target) return [];
      const message = `The cell links to \`${link.target}\`, but by the WebIDL, ${table.ops[0]}() has \`${target}\`. Write {{${target}}}.`;
      const place = spanAt(cell.file, link.start, link.end);
      const shown = /\|.*(?=\}\}$)/s.exec(textOf(place))?.[0] ?? '';
      const fix = replacement(place, `{{${target}${shown}}}`);
      return { span: place, message, related: span ? [inIdl({ span })] : [], fix };
    }),
  );
}

export function signatureInTables(declared: Declared): Finding[] {
  return checkTables('signature', [checkMethods, checkInputRows, checkOutputRows, checkCellLinks], declared);
}
