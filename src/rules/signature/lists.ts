import { groupBy } from '../../base/collections.js';
import { type Span, spanAt } from '../../base/source.js';
import { didYouMean, nearestName } from '../../base/wording.js';
import { offered, respelling, rewording } from '../../findings/fix.js';
import type { DefinitionList, Entry } from '../../read/bikeshed/declared.js';
import type { Dictionary, Field, Method } from '../../read/bikeshed/idl/declarations.js';
import { inheritanceChain, namesIn, printType } from '../../read/bikeshed/idl/declarations.js';
import { idlLinks, methodReferences } from '../../read/bikeshed/links.js';
import { sectionOf, sectionText, startTagOf } from '../../read/bikeshed/outline.js';
import { type DocumentContext, documentRule, inIdl, methodsOf, opsInSection } from '../shared/document.js';
import { checkReference } from './links.js';

const TYPE = String.raw`(?:(?:\[=\/?sequence=\]|sequence)(?: of |<|&lt;))?\{\{[\w ]+\}\}(?:>|&gt;)?`;
/** Matches the type at the start of a description, as in ": an optional {{Options}}." */
const STATED_TYPE = new RegExp(String.raw`^[:\s-]*(?:an? )?(optional )?(${TYPE}(?: or (?:an? )?${TYPE})*)`, 'i');

/** An argument or the result of the operator `op`. */
type Typed = Pick<Field, 'span' | 'type'> & { op: string; optional?: boolean };

/** Compares the type that an entry states with the WebIDL. `declared` has an item for each method that it describes. */
function checkType({ idl, outline, report }: DocumentContext, entry: Entry, declared: readonly Typed[]): void {
  const [, optional, stated] = STATED_TYPE.exec(entry.description) ?? [];
  if (!stated) return;
  const names = idlLinks(stated).map(({ name }) => name);
  const subject = entry.name ? `\`${entry.name}\`` : 'the result';
  for (const each of declared) {
    const type = printType(each.type);
    const agrees =
      String([...names].sort()) === String(namesIn(each.type).sort()) && /sequence/.test(stated) === type.includes('<');
    const shown = stated.replace(/\{\{|\}\}|\[=\/?|=\]/g, '');
    const details = { ops: [each.op], related: [inIdl(each)] };
    if (agrees && optional && !each.optional)
      report(entry.span, `The text calls ${subject} optional, but the WebIDL requires it. Make them agree.`, details);
    if (agrees) continue;
    const { file, start } = entry.span;
    const line = spanAt(file, start, file.text.indexOf(stated, start) + stated.length);
    const isPlain = /^\w[\w ]*$/.test(type) && declared.every((other) => printType(other.type) === type);
    const message = `The text gives ${subject} the type \`${shown}\`, but the WebIDL gives \`${type}\`. Make them agree.`;
    // Either side may be wrong. The fix is automatic only if the text differs just in case, names a parent of the
    // declared dictionary, or names a dictionary that the rest of the section never mentions.
    const words = sectionText(outline, sectionOf(outline, entry.span)).split(/\W+/);
    const isStray =
      [shown, type].every((name) => idl.dictionaries.has(name)) && words.indexOf(shown) === words.lastIndexOf(shown);
    const chain = [type, ...inheritanceChain(idl, type).map(({ name }) => name)];
    const isEvident = isStray || chain.some((name) => name.toLowerCase() === shown.toLowerCase());
    const fix = isPlain ? rewording(line, stated, `{{${type}}}`) : undefined;
    report(entry.span, message, { ...details, ...offered(fix, isEvident) });
  }
}

function checkEntries(document: DocumentContext, list: DefinitionList, methods: readonly Method[]): void {
  const { block, entries, returns } = list;
  const ops = methods.map(({ name }) => name);
  const args = methods.flatMap(({ name: op, args }) => args.map((arg) => ({ ...arg, op })));
  const unlisted = args.filter(({ name }) => !entries.some((entry) => entry.name === name));
  for (const entry of entries) {
    const { name, span } = entry;
    const own = args.filter((arg) => arg.name === name);
    const isFirst = entries.find((other) => other.name === name) === entry;
    if (isFirst) checkType(document, entry, own);
    if (isFirst && own.length > 0) continue;
    // A wrong or repeated name was probably meant for an argument that the list lacks.
    const candidates = unlisted.map((arg) => arg.name);
    const hint =
      didYouMean(name, candidates) || (candidates[0] ? ` Did you mean \`${candidates[0]}\`?` : ' Remove it.');
    const fault = isFirst ? `\`${name}\`, which is no argument of ${ops[0]}()` : `\`${name}\` twice`;
    const details = { ops, related: methods.slice(0, 1).map(inIdl), ...respelling(span, name, candidates) };
    document.report(span, `The argument list has ${fault}.${hint}`, details);
  }
  const explained = entries.length >= new Set(args.map(({ name }) => name)).size;
  for (const arg of explained ? [] : unlisted) {
    const message = `The argument list leaves out \`${arg.name}\`, which the WebIDL declares. Add it.`;
    const next = entries[args.filter(({ op }) => op === arg.op).indexOf(arg)] ?? returns;
    const related = [{ span: next?.span, message: 'it belongs before this' }, inIdl(arg)];
    document.report(startTagOf(block), message, { ops: [arg.op], related });
  }
  const results = methods.map(({ name: op, span, returns: type }) => ({ op, span, type }));
  if (returns) checkType(document, returns, results);
}

/** Each operator's argument list must have the names and types that its WebIDL has. */
export const signatureInArgumentLists = documentRule('signature', (document) => {
  const { outline, api, operators, report } = document;
  const own = document.argumentLists.filter((list) =>
    methodReferences(list.owner).some(({ owner = '', name }) => api.owners.has(owner) || operators.has(name)),
  );
  for (const list of own) {
    for (const reference of methodReferences(list.owner))
      checkReference(document, reference, "The argument list's `dfn-for`", startTagOf(list.block));
    const methods = methodsOf(list, document);
    if (methods.length > 0) checkEntries(document, list, methods);
  }

  const described = new Set(own.flatMap((list) => methodsOf(list, document).map(({ name }) => name)));
  const bySection = groupBy(own, ({ block }) => sectionOf(outline, block));
  for (const operator of operators.values()) {
    const [list] = bySection.get(sectionOf(outline, operator.span)) ?? [];
    if (!list || described.has(operator.name)) continue;
    const message = `The argument list's \`dfn-for\` leaves out ${operator.name}(), which this section declares. Add it.`;
    report(startTagOf(list.block), message, { ops: [operator.name], related: [inIdl(operator)] });
  }
});

const MAX_INTRODUCTION = 1000;

/** Names the operators whose methods the text links to. */
function linkedOps({ operators }: DocumentContext, text: string): string[] {
  const references = idlLinks(text).flatMap(({ name }) => methodReferences(name));
  return references.flatMap(({ name, args }) => (args && operators.has(name) ? [name] : []));
}

function checkIntroduction(document: DocumentContext, { block, owner, entries }: DefinitionList): void {
  const from = Math.max(0, block.start - MAX_INTRODUCTION);
  const before = document.outline.text.slice(from, block.start).trimEnd();
  const line = before.slice(before.lastIndexOf('\n') + 1).trimStart();
  const [, subject, rest = ''] = /^(?:The )?\{\{(\w+)\}\}(?: dictionary)? has the following(.*)/.exec(line) ?? [];
  if (!subject) return;
  const span = spanAt(block.file, from + before.length - line.length, from + before.length);
  const covered = entries.flatMap(({ name, description }) => [name, ...linkedOps(document, description)]);
  const stray = linkedOps(document, rest).find((op) => !covered.includes(op));
  if (subject === owner && !(stray && entries.some(({ name }) => document.operators.has(name)))) return;
  const ofMember = `the member for ${stray}(), but the list does not define it`;
  const fault =
    subject === owner ? ofMember : `the members of \`${subject}\`, but the list defines those of \`${owner}\``;
  const details = { ops: opsInSection(document, span), related: [{ span: startTagOf(block), message: 'the list' }] };
  document.report(span, `The text introduces ${fault}. Make them agree.`, details);
}

/** `inText` has the members that a `<dfn>` outside the lists defines. */
function checkMembers(
  document: DocumentContext,
  dictionary: Dictionary,
  lists: DefinitionList[],
  inText: Set<string>,
): void {
  const { outline, idl, operators } = document;
  /** A member that is named after an operator affects that operator. Any other affects those of its section. */
  const opsOf = (name: string, span: Span): string[] => (operators.has(name) ? [name] : opsInSection(document, span));
  const entries = lists.flatMap((list) => list.entries);
  const byName = groupBy(entries, ({ name }) => name);
  const undescribed = new Map([...dictionary.members].filter(([name]) => !byName.has(name)));
  for (const entry of entries) {
    const { name, span } = entry;
    const [about] = operators.has(name) && dictionary.members.has(name) ? linkedOps(document, entry.description) : [];
    const report = (message: string, meant = name): void => {
      undescribed.delete(meant);
      const related = [inIdl(dictionary.members.get(meant) ?? dictionary)];
      document.report(span, message, { ops: opsOf(meant, span), related });
    };
    const same: readonly Entry[] = byName.get(name) ?? [];
    const isRival = ({ description }: Entry): boolean => (linkedOps(document, description)[0] ?? name) === name;
    if (about && about !== name && dictionary.members.has(about)) {
      report(`The member \`${name}\` is described as that for ${about}(). Make the name and the text agree.`, about);
    } else if (!dictionary.members.has(name) && !idl.unread.has(name)) {
      const hint = didYouMean(name, undescribed.keys());
      const meant = nearestName(name, undescribed.keys());
      report(`The list defines \`${name}\`, which is no member of \`${dictionary.name}\`.${hint}`, meant);
    } else if (same.slice(0, same.indexOf(entry)).some(isRival)) {
      report(`The member \`${name}\` of \`${dictionary.name}\` is defined twice. Remove or rename one.`);
    }
  }

  const bySection = groupBy(lists, ({ block }) => sectionOf(outline, block));
  for (const member of undescribed.values()) {
    if (inText.has(`${dictionary.name}/${member.name}`)) continue;
    const message = `\`${dictionary.name}\` has the member \`${member.name}\`, but no list of its members describes it. Add it to one.`;
    const nearby = bySection.get(sectionOf(outline, member.span)) ?? [];
    const related = nearby.map(({ block }) => ({ span: startTagOf(block), message: 'the list' }));
    document.report(member.span, message, { ops: opsOf(member.name, member.span), related });
  }
}

function pastedLists(document: DocumentContext, [first, ...copies]: [DefinitionList, ...DefinitionList[]]): void {
  for (const { block, owner, entries } of copies) {
    if (!entries[0]) continue;
    const message = `Another list defines \`${entries[0].name}\` of \`${owner}\` too. Remove one, or correct its names.`;
    const related = [{ span: first.entries[0]?.span, message: 'the other' }];
    document.report(entries[0].span, message, { ops: opsInSection(document, startTagOf(block)), related });
  }
}

/** The lists that describe a dictionary must have exactly the members that its WebIDL has, each once. */
export const signatureInMemberLists = documentRule('signature', (document) => {
  const { dictionaries, unread } = document.idl;
  // A member also counts as described if a `<dfn for=…>` outside any list defines it.
  const definitions = document.outline.text.matchAll(/<dfn [^<>]*?for=["']?(\w+)[^<>]*>(\w+)</g);
  const inText = new Set([...definitions].map(([, owner, name]) => `${owner}/${name}`));
  for (const [owner, own] of groupBy(document.memberLists, ({ owner }) => owner)) {
    const dictionary = dictionaries.get(owner);
    if (dictionary) {
      const copies = [...groupBy(own, ({ entries }) => entries.map(({ name }) => name).join()).values()];
      const firsts = copies.map(([first]) => first);
      for (const list of own) checkIntroduction(document, list);
      for (const same of copies) pastedLists(document, same);
      checkMembers(document, dictionary, firsts, inText);
    } else if (!unread.has(owner) && /^\w+$/.test(owner)) {
      const message = `The list is for \`${owner}\`, a dictionary that the WebIDL does not declare.${didYouMean(owner, dictionaries.keys())}`;
      for (const span of own.map(({ block }) => startTagOf(block)))
        document.report(span, message, { ops: opsInSection(document, span) });
    }
  }
});
