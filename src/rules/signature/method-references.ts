import { type Span, spanAt } from '../../base/source.js';
import { didYouMean } from '../../base/wording.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import { offered, respelling, rewording } from '../../findings/fix.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { MethodReference } from '../../read/bikeshed/links.js';
import { inIdl } from '../shared/document.js';

/**
 * Checks a reference such as `Builder/name(a, b)`, found within `span`, against the WebIDL. `what` starts the message.
 */
export function checkMethodReference(
  { api, idl, operators }: Declared,
  { text, owner = api.builder, name, args }: MethodReference,
  what: string,
  span: Span,
): Finding[] {
  const offset = span.file.text.slice(span.start, span.end).indexOf(text);
  const at = offset < 0 ? span : spanAt(span.file, span.start + offset, span.start + offset + text.length);
  const ops = operators.has(name) ? [name] : [];
  const methods = idl.interfaces.get(owner)?.methods;
  const overloads = methods?.get(name) ?? [];
  const [first] = overloads;
  if (!first && (idl.unread.has(name) || name === 'constructor')) return [];
  if (!first) {
    const hint = methods ? didYouMean(name, methods.keys()) : didYouMean(owner, idl.interfaces.keys());
    const message = `${what} names ${owner}/${name}(), which the WebIDL does not declare.${hint}`;
    const correction = methods ? respelling(at, name, methods.keys()) : respelling(at, owner, idl.interfaces.keys());
    return [newFinding('signature', at, message, { ops, ...correction })];
  }
  // Bikeshed lets a reference leave out optional arguments, or all of them.
  const fits = overloads.some(
    (method) =>
      args?.every((arg, index) => method.args[index]?.name === arg) &&
      (args.length === 0 || method.args.slice(args.length).every(({ optional }) => optional)),
  );
  if (fits) return [];
  const written = args ? `${name}(${args.join(', ')})` : name;
  const declared = `${name}(${first.args.map((arg) => arg.name).join(', ')})`;
  // The fix is automatic if it only adds omitted arguments. Renaming or reordering one would be a guess.
  const kept = first.args.map((arg) => arg.name).filter((arg) => args?.includes(arg));
  const isEvident = String(kept) === String(args ?? []);
  const message = `${what} names \`${written}\`, but the WebIDL declares \`${declared}\`. Make them agree.`;
  const correction = offered(overloads.length === 1 ? rewording(at, written, declared) : undefined, isEvident);
  return [newFinding('signature', at, message, { ops, related: [inIdl(first)], ...correction })];
}
