import { type Span, spanAt, wordIn } from '../../base/source.js';
import { didYouMean } from '../../base/wording.js';
import { offered, respelling, rewording } from '../../findings/fix.js';
import type { Operator } from '../../model/specification.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { inheritanceChain, type Method, membersOf } from '../../read/bikeshed/idl/declarations.js';
import { type IdlLink, idlLinks, type MethodReference, methodReferences } from '../../read/bikeshed/links.js';
import { blankRanges, isIdl, sectionOf, sectionText } from '../../read/bikeshed/outline.js';
import { type DocumentContext, documentRule, inIdl } from '../shared/document.js';

/**
 * Checks a reference such as `Builder/name(a, b)` within `span` against the WebIDL, and returns false if it reports a
 * fault. `what` starts the message.
 */
export function checkReference(known: DocumentContext, named: MethodReference, what: string, span: Span): boolean {
  const { api, idl, operators, report } = known;
  const { text, owner = api.builder, name, args } = named;
  const methods = idl.interfaces.get(owner)?.methods;
  const overloads = methods?.get(name) ?? [];
  const [first] = overloads;
  // Bikeshed lets a reference leave out optional arguments, or all of them.
  const fits = (method: Method): boolean | undefined =>
    args?.every((arg, index) => method.args[index]?.name === arg) &&
    (args.length === 0 || method.args.slice(args.length).every(({ optional }) => optional));
  if (first ? overloads.some(fits) : idl.unread.has(name) || name === 'constructor') return true;
  const at = wordIn(span, text);
  const ops = operators.has(name) ? [name] : [];
  if (!first) {
    const [unknown, names] = methods ? [name, [...methods.keys()]] : [owner, [...idl.interfaces.keys()]];
    const message = `${what} names ${owner}/${name}(), which the WebIDL does not declare.${didYouMean(unknown, names)}`;
    report(at, message, { ops, ...respelling(at, unknown, names) });
    return false;
  }
  const written = args ? `${name}(${args.join(', ')})` : name;
  const declared = `${name}(${first.args.map((arg) => arg.name).join(', ')})`;
  // The fix is automatic if it only adds omitted arguments. Renaming or reordering one would be a guess.
  const kept = first.args.map((arg) => arg.name).filter((arg) => args?.includes(arg));
  const isEvident = String(kept) === String(args ?? []);
  const message = `${what} names \`${written}\`, but the WebIDL declares \`${declared}\`. Make them agree.`;
  const correction = offered(overloads.length === 1 ? rewording(at, written, declared) : undefined, isEvident);
  report(at, message, { ops, related: [inIdl(first)], ...correction });
  return false;
}

/** Checks a link such as `{{Builder/name(a, b)}}` to a method, or `{{Builder/name(a, b)/a}}` to its argument. */
function checkMethodLink(document: DocumentContext, link: IdlLink, span: Span, section: readonly Operator[]): void {
  const [reference, argument] = methodReferences(link.target);
  if (!reference?.args || !checkReference(document, reference, 'The link', span)) return;
  const method = document.methods.get(reference.name);
  if (!method || !argument) return;
  const names = method.args.map(({ name }) => name);
  const own = section.find(({ parameters }) => parameters.some(({ name }) => name === argument.name));
  if (!names.includes(argument.name)) {
    const message = `The link names \`${argument.name}\`, which is no argument of ${method.name}().${didYouMean(argument.name, names)}`;
    const correction = respelling(span, argument.name, names);
    document.report(span, message, { ops: [method.name], related: [inIdl(method)], ...correction });
  } else if (own && !section.some(({ name }) => name === method.name)) {
    const message = `The link leads to \`${argument.name}\` of ${method.name}(), in the section on ${own.name}(). Link to this operator's own.`;
    document.report(span, message, { ops: [own.name], related: [inIdl(own)] });
  }
}

/** A shorter sentence, such as "See {{Options/axis}}.", may well be written twice on purpose. */
const MIN_COPIED_WORDS = 10;

/**
 * Whether the sentence around a link also stands, word for word, in a section whose operator takes `dictionary`. The
 * link then came with the copy. Any other link to that dictionary may be a deliberate cross-reference.
 */
function isCopied({ outline, sections }: Declared, { start, end }: Span, dictionary?: string): boolean {
  const { text } = outline;
  const before = text.slice(Math.max(0, start - 1000), start);
  const lead = before.split(/[.:]\s|[\r\n]/).at(-1) ?? '';
  const sentence = (lead + text.slice(start, end + 1000).split(/\.\s|[\r\n]/)[0]).trim();
  if (sentence.split(/\s+/).length < MIN_COPIED_WORDS) return false;
  const takesIt = ({ options }: Operator): boolean => options?.dictionary === dictionary;
  return [...sections].some(([section, own]) => own.some(takesIt) && sectionText(outline, section).includes(sentence));
}

/** Checks a link such as `{{Dictionary/member}}` to an option. */
function checkMemberLink(document: DocumentContext, link: IdlLink, span: Span, section: readonly Operator[]): void {
  const { idl, report } = document;
  const { name, owners } = link;
  const [owner] = owners;
  const ops = section.map((operator) => operator.name);
  const members = membersOf(idl, owner).map((member) => member.name);
  const own = section.flatMap(({ options }) => inheritanceChain(idl, options?.dictionary));
  const namesake = own.find((dictionary) => dictionary.members.has(name));
  if (!members.includes(name) && !idl.unread.has(name)) {
    const message = `The link names \`${name}\`, which is no member of \`${owner}\`.${didYouMean(name, members)}`;
    report(span, message, { ops, ...respelling(span, name, members) });
  } else if (namesake && !own.some((dictionary) => dictionary.name === owner)) {
    const message = `The link leads to \`${owner}/${name}\`, but ${ops[0]}() takes \`${namesake.name}\`. Write {{${namesake.name}/${name}}}.`;
    const fix = rewording(span, `${owner}/${name}`, `${namesake.name}/${name}`);
    const related = [inIdl(namesake.members.get(name) ?? namesake)];
    report(span, message, { ops, related, ...offered(fix, isCopied(document, span, owner)) });
  }
}

/**
 * Links in running text must lead to what the WebIDL declares, and to the arguments and options of the section's own
 * operator. Links in steps and cells are checked elsewhere.
 */
export const textLinks = documentRule('signature', (document) => {
  const { outline, idl, api, tables, sections, operators, report } = document;
  const blocks = outline.blocks.filter((block) => block.attributes.has('algorithm') || isIdl(block));
  const skipped = [...blocks, ...tables.flatMap(({ grid }) => grid.rows.map(({ span }) => span))];
  const options = new Set([...operators.values()].map((operator) => operator.options?.dictionary));
  for (const link of idlLinks(blankRanges(outline.text, skipped))) {
    const [owner = ''] = link.owners;
    const span = spanAt(outline.file, link.start, link.end);
    const section = sections.get(sectionOf(outline, span)) ?? [];
    const values = idl.enums.get(owner);
    const value = link.name.replaceAll('"', '');
    if (api.owners.has(owner)) checkMethodLink(document, link, span, section);
    else if (options.has(owner) && idl.dictionaries.has(owner)) checkMemberLink(document, link, span, section);
    else if (values && !values.includes(value)) {
      const message = `The link names "${value}", which is not in \`${owner}\`.${didYouMean(value, values)}`;
      report(span, message, { ops: section.map(({ name }) => name), ...respelling(span, value, values) });
    }
  }
});
