import { type Finding, newFinding } from '../../findings/finding.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { Redeclaration } from '../../read/bikeshed/idl/declarations.js';

function subjectOf({ kind, owner, name }: Redeclaration): string {
  if (kind === 'method') return `The method ${name}()`;
  return kind === 'member' ? `\`${owner}\`'s member \`${name}\`` : `The ${kind} \`${name}\``;
}

/** The WebIDL declares each name once. */
export function declaredTwice({ idl }: Declared): Finding[] {
  return idl.redeclarations.map((repeat) =>
    newFinding('signature', repeat.span, `${subjectOf(repeat)} is declared twice. Remove or rename one.`, {
      related: [{ span: repeat.first, message: 'first declared here' }],
    }),
  );
}
