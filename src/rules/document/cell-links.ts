import { spanAt, textOf } from '../../base/source.js';
import type { Finding } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import { replacement } from '../../findings/fix.js';
import type { Operator } from '../../model/specification.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { lineageOf } from '../../read/bikeshed/idl/declarations.js';
import { type IdlLink, idlLinks } from '../../read/bikeshed/links.js';
import { TERM_LINK } from '../../read/bikeshed/tables/cell-text.js';
import type { Column } from '../../read/bikeshed/tables/columns.js';
import type { Content } from '../../read/bikeshed/tables/grid.js';
import { inIdl } from './idl-references.js';

/** The target that `link` should have, with what it should lead to, where it has another. */
function correction(
  link: IdlLink,
  family: readonly Operator[],
  { idl, api }: Declared,
): [string, Operator['span']?] | undefined {
  const [owner] = link.owners;
  if (link.name.startsWith('"')) {
    const isDataType = api.dataTypes.includes(link.name.slice(1, -1));
    return isDataType && owner && owner !== api.dataTypeEnum ? [`${api.dataTypeEnum}/${link.name}`] : undefined;
  }
  const corrections = family.flatMap(({ name, parameters, options }) => {
    const parameter = parameters.find((each) => each.name === link.name);
    if (!parameter) return [];
    const dictionary = lineageOf(idl, options?.dictionary).find(({ members }) => members.has(link.name))?.name;
    const fits = parameter.inOptions ? owner === dictionary : !owner || link.owners.at(-1)?.startsWith(`${name}(`);
    const target = parameter.inOptions ? `${dictionary}/${link.name}` : link.name;
    return [{ fits, target, span: parameter.span }];
  });
  const [first] = corrections;
  return first && !corrections.some(({ fits }) => fits) ? [first.target, first.span] : undefined;
}

/** "Same as" reads alike in both columns, but links to a different definition in each. */
function wrongTerm(column: Column, { markup }: Content): string | undefined {
  const other = { name: undefined, types: /\b(same|any) rank\b/, ranks: /\b(same|any data) type\b/ }[
    column === 'requiredTypes' ? 'types' : column === 'requiredRanks' ? 'ranks' : column
  ];
  if (!other?.test(markup)) return undefined;
  return [...markup.matchAll(TERM_LINK)].find(([, target = '']) => other.test(target))?.[0];
}

/** Each link in a cell leads to this table's own argument, data type or term. */
export function cellLinks(declared: Declared): Finding[] {
  return declared.tables.flatMap(({ table: { ops }, rows }) => {
    const family = ops.flatMap((op) => declared.operators.get(op) ?? []);
    return rows.flatMap(({ cells }) =>
      [...cells].flatMap(([column, content]) => {
        const { file, start, end } = content.span;
        const findings = idlLinks(declared.outline.text, start, end).flatMap((link) => {
          const [target, span] = correction(link, family, declared) ?? [];
          if (!target) return [];
          const message = `The cell links to \`${link.target}\`, but by the WebIDL, ${ops[0]}() has \`${target}\`. Write {{${target}}}.`;
          const place = spanAt(file, link.start, link.end);
          const shown = /\|.*(?=\}\}$)/s.exec(textOf(place))?.[0] ?? '';
          return [
            newFinding('signature', place, message, {
              ops,
              related: span ? [inIdl({ span })] : [],
              fix: replacement(place, `{{${target}${shown}}}`),
            }),
          ];
        });
        const term = wrongTerm(column, content);
        const message = `${term} belongs in the other column. Link to the term for ${/types/i.test(column) ? 'data types' : 'ranks'}.`;
        return term ? [...findings, newFinding('table-structure', content.span, message, { ops })] : findings;
      }),
    );
  });
}
