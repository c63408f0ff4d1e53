import { listed } from '../../base/wording.js';
import type { Finding } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { idlLinks, methodReferences } from '../../read/bikeshed/links.js';
import { startTagOf } from '../../read/bikeshed/outline.js';
import { methodsNamedBy } from '../../read/bikeshed/tables/read-table.js';
import { checkMethodReference } from './idl-references.js';

/** A table's `link-for` gives its methods as the WebIDL does, and its caption names the same ones. */
export function tableMethods(declared: Declared): Finding[] {
  return declared.tables.flatMap(({ table: { ops }, grid }) => {
    const { block, caption } = grid;
    const linkFor = block.attributes.get('link-for');
    const findings = methodReferences(linkFor ?? '').flatMap((reference) =>
      checkMethodReference(declared, reference, "The table's `link-for`", startTagOf(block)),
    );
    const named = methodsNamedBy(grid);
    if (named.length === 0 || (!linkFor && grid.rows.some(({ cells }) => cells[0]?.markup.startsWith('{{')))) {
      const message = 'The table has no `link-for`. Add one that names its methods, with their arguments.';
      findings.push(newFinding('table-structure', startTagOf(block), message, { ops }));
    }
    const captioned = idlLinks(caption?.markup ?? '')
      .flatMap(({ target }) => methodReferences(target).map(({ name }) => name))
      .filter((name) => declared.operators.has(name));
    const strays = [
      ...captioned.filter((name) => !named.includes(name)),
      ...ops.filter((op) => !captioned.includes(op)),
    ];
    if (caption && captioned.length > 0 && ops.length > 0 && strays.length > 0) {
      const message = `The caption names ${listed(captioned, 'and')}, but \`link-for\` names ${listed(named, 'and')}. Make them agree.`;
      findings.push(
        newFinding('signature', caption.span, message, {
          ops: strays,
          related: [{ span: startTagOf(block), message: 'link-for' }],
        }),
      );
    }
    return findings;
  });
}
