import type { IDLTypeDescription } from 'webidl2';
import { groupBy } from '../../base/collections.js';
import { type Span, spanAt } from '../../base/source.js';
import { didYouMean, nearestName } from '../../base/wording.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import { type Correction, offered, respelling, rewording } from '../../findings/fix.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { DefinitionList, Entry } from '../../read/bikeshed/definition-lists.js';
import {
  type Dictionary,
  inheritanceChain,
  type Method,
  namesIn,
  printType,
} from '../../read/bikeshed/idl/declarations.js';
import { idlLinks, methodReferences } from '../../read/bikeshed/links.js';
import { sectionOf, sectionText, spanOfBlock, startTagOf } from '../../read/bikeshed/outline.js';
import { inIdl, methodsOf, opsInSection } from '../shared/document.js';
import { checkMethodReference } from './links.js';

const TYPE = String.raw`(?:(?:\[=\/?sequence=\]|sequence)(?: of |<|&lt;))?\{\{[\w ]+\}\}(?:>|&gt;)?`;
/** Matches the type at the start of a description, as in ": an optional {{Options}}." */
const STATED_TYPE = new RegExp(String.raw`^[:\s-]*(?:an? )?(optional )?(${TYPE}(?: or (?:an? )?${TYPE})*)`, 'i');

type Typed = { op: string; span: Span; type: IDLTypeDescription; optional?: boolean };

/** Compares the type that an entry states with the WebIDL. `declared` has an item for each method that it describes. */
function checkType({ idl, outline }: Declared, entry: Entry, declared: readonly Typed[]): Finding[] {
  const [, optional, stated] = STATED_TYPE.exec(entry.description) ?? [];
  if (!stated) return [];
  const names = idlLinks(stated).map(({ name }) => name);
  const subject = entry.name ? `\`${entry.name}\`` : 'the result';
  return declared.flatMap((each) => {
    const type = printType(each.type);
    const agrees =
      String([...names].sort()) === String(namesIn(each.type).sort()) && /sequence/.test(stated) === type.includes('<');
    const shown = stated.replace(/\{\{|\}\}|\[=\/?|=\]/g, '');
    const details = { ops: [each.op], related: [inIdl(each)] };
    const report = (message: string, correction?: Correction): Finding =>
      newFinding('signature', entry.span, `${message} Make them agree.`, { ...details, ...correction });
    if (agrees && (!optional || each.optional)) return [];
    if (agrees) return report(`The text calls ${subject} optional, but the WebIDL requires it.`);
    const { file, start } = entry.span;
    const line = spanAt(file, start, file.text.indexOf(stated, start) + stated.length);
    const isPlain = /^\w[\w ]*$/.test(type) && declared.every((other) => printType(other.type) === type);
    const message = `The text gives ${subject} the type \`${shown}\`, but the WebIDL gives \`${type}\`.`;
    // Either side may be wrong. The fix is automatic only if the text differs just in case, names a parent of the
    // declared dictionary, or names a dictionary that the rest of the section never mentions.
    const words = sectionText(outline, sectionOf(outline, entry.span)).split(/\W+/);
    const isStray =
      [shown, type].every((name) => idl.dictionaries.has(name)) && words.indexOf(shown) === words.lastIndexOf(shown);
    const chain = [type, ...inheritanceChain(idl, type).map(({ name }) => name)];
    const isEvident = isStray || chain.some((name) => name.toLowerCase() === shown.toLowerCase());
    return report(message, offered(isPlain ? rewording(line, stated, `{{${type}}}`) : undefined, isEvident));
  });
}

function checkEntries(declared: Declared, list: DefinitionList, methods: readonly Method[]): Finding[] {
  const { block, entries, returns } = list;
  const ops = methods.map(({ name }) => name);
  const args = methods.flatMap(({ name: op, args }) => args.map((arg) => ({ ...arg, op })));
  const unlisted = args.filter(({ name }) => !entries.some((entry) => entry.name === name));
  const findings = entries.flatMap((entry) => {
    const { name, span } = entry;
    const own = args.filter((arg) => arg.name === name);
    const isFirst = entries.find((other) => other.name === name) === entry;
    if (own.length > 0 && isFirst) return checkType(declared, entry, own);
    // A wrong or repeated name was probably meant for an argument that the list lacks.
    const candidates = unlisted.map((arg) => arg.name);
    const hint =
      didYouMean(name, candidates) || (candidates[0] ? ` Did you mean \`${candidates[0]}\`?` : ' Remove it.');
    const fault = isFirst ? `\`${name}\`, which is no argument of ${ops[0]}()` : `\`${name}\` twice`;
    const details = { ops, related: methods.slice(0, 1).map(inIdl), ...respelling(span, name, candidates) };
    return newFinding('signature', span, `The argument list has ${fault}.${hint}`, details);
  });
  const explained = entries.length >= new Set(args.map(({ name }) => name)).size;
  for (const arg of explained ? [] : unlisted) {
    const message = `The argument list leaves out \`${arg.name}\`, which the WebIDL declares. Add it.`;
    const next = entries[args.filter(({ op }) => op === arg.op).indexOf(arg)] ?? returns;
    const gap = next ? [{ span: next.span, message: 'it belongs before this' }] : [];
    const related = [...gap, inIdl(arg)];
    findings.push(newFinding('signature', startTagOf(block), message, { ops: [arg.op], related }));
  }
  const results = methods.map(({ name: op, span, returns: type }) => ({ op, span, type }));
  return returns ? [...findings, ...checkType(declared, returns, results)] : findings;
}

/** Each operator's argument list must have the names and types that its WebIDL has. */
export function signatureInArgumentLists(declared: Declared): Finding[] {
  const { outline, api, operators } = declared;
  const own = declared.argumentLists.filter((list) =>
    methodReferences(list.owner).some(({ owner = '', name }) => api.owners.has(owner) || operators.has(name)),
  );
  const findings = own.flatMap((list) => {
    const methods = methodsOf(list, declared);
    const references = methodReferences(list.owner).flatMap((reference) =>
      checkMethodReference(declared, reference, "The argument list's `dfn-for`", startTagOf(list.block)),
    );
    return methods.length > 0 ? [...references, ...checkEntries(declared, list, methods)] : references;
  });

  const described = new Set(own.flatMap((list) => methodsOf(list, declared).map(({ name }) => name)));
  const bySection = groupBy(own, ({ block }) => sectionOf(outline, block));
  for (const operator of operators.values()) {
    const [list] = bySection.get(sectionOf(outline, operator.span)) ?? [];
    if (!list || described.has(operator.name)) continue;
    const message = `The argument list's \`dfn-for\` leaves out ${operator.name}(), which this section declares. Add it.`;
    const related = [inIdl(operator)];
    findings.push(newFinding('signature', startTagOf(list.block), message, { ops: [operator.name], related }));
  }
  return findings;
}

const MAX_INTRODUCTION = 1000;

/** A member that is named after an operator affects that operator. Any other affects those of its section. */
function opsOfMember(declared: Declared, name: string, span: Span): string[] {
  return declared.operators.has(name) ? [name] : opsInSection(declared, span);
}

/** Names the operators whose methods the text links to. */
function linkedOps({ operators }: Declared, text: string): string[] {
  const references = idlLinks(text).flatMap(({ name }) => methodReferences(name));
  return references.flatMap(({ name, args }) => (args && operators.has(name) ? [name] : []));
}

function checkIntroduction(declared: Declared, { block, owner, entries }: DefinitionList): Finding[] {
  const from = Math.max(0, block.start - MAX_INTRODUCTION);
  const before = declared.outline.text.slice(from, block.start).trimEnd();
  const line = before.slice(before.lastIndexOf('\n') + 1).trimStart();
  const [, subject, rest = ''] = /^(?:The )?\{\{(\w+)\}\}(?: dictionary)? has the following(.*)/.exec(line) ?? [];
  if (!subject) return [];
  const span = spanAt(block.file, from + before.length - line.length, from + before.length);
  const ops = opsInSection(declared, span);
  const related = [{ span: startTagOf(block), message: 'the list' }];
  const report = (fault: string): Finding[] => [
    newFinding('signature', span, `The text introduces ${fault}. Make them agree.`, { ops, related }),
  ];
  if (subject !== owner) return report(`the members of \`${subject}\`, but the list defines those of \`${owner}\``);
  const covered = entries.flatMap(({ name, description }) => [name, ...linkedOps(declared, description)]);
  const stray = linkedOps(declared, rest).find((op) => !covered.includes(op));
  if (!stray || !entries.some(({ name }) => declared.operators.has(name))) return [];
  return report(`the member for ${stray}(), but the list does not define it`);
}

function checkMembers(
  declared: Declared,
  dictionary: Dictionary,
  lists: readonly DefinitionList[],
  inText: ReadonlySet<string>,
): Finding[] {
  const { outline, idl } = declared;
  const entries = lists.flatMap((list) => list.entries);
  const byName = groupBy(entries, ({ name }) => name);
  const undescribed = new Map([...dictionary.members].filter(([name]) => !byName.has(name)));
  const findings = entries.flatMap((entry): Finding[] => {
    const { name, span } = entry;
    const [about] =
      declared.operators.has(name) && dictionary.members.has(name) ? linkedOps(declared, entry.description) : [];
    const report = (message: string, meant = name): Finding[] => {
      undescribed.delete(meant);
      const related = [inIdl(dictionary.members.get(meant) ?? dictionary)];
      return [newFinding('signature', span, message, { ops: opsOfMember(declared, meant, span), related })];
    };
    if (about && about !== name && dictionary.members.has(about)) {
      const message = `The member \`${name}\` is described as that for ${about}(). Make the name and the text agree.`;
      return report(message, about);
    }
    if (!dictionary.members.has(name) && !idl.unread.has(name)) {
      const hint = didYouMean(name, undescribed.keys());
      const meant = nearestName(name, undescribed.keys());
      return report(`The list defines \`${name}\`, which is no member of \`${dictionary.name}\`.${hint}`, meant);
    }
    const same: readonly Entry[] = byName.get(name) ?? [];
    const isRival = ({ description }: Entry): boolean => (linkedOps(declared, description)[0] ?? name) === name;
    if (!same.slice(0, same.indexOf(entry)).some(isRival)) return [];
    return report(`The member \`${name}\` of \`${dictionary.name}\` is defined twice. Remove or rename one.`);
  });

  const bySection = groupBy(lists, ({ block }) => sectionOf(outline, block));
  for (const member of undescribed.values()) {
    if (inText.has(`${dictionary.name}/${member.name}`)) continue;
    const message = `\`${dictionary.name}\` has the member \`${member.name}\`, but no list of its members describes it. Add it to one.`;
    const nearby = bySection.get(sectionOf(outline, member.span)) ?? [];
    const related = nearby.map(({ block }) => ({ span: startTagOf(block), message: 'the list' }));
    const ops = opsOfMember(declared, member.name, member.span);
    findings.push(newFinding('signature', member.span, message, { ops, related }));
  }
  return findings;
}

function pastedLists(declared: Declared, [first, ...copies]: [DefinitionList, ...DefinitionList[]]): Finding[] {
  return copies.flatMap(({ block, owner, entries: [entry] }) => {
    if (!entry) return [];
    const message = `Another list defines \`${entry.name}\` of \`${owner}\` too. Remove one, or correct its names.`;
    const related = [{ span: first.entries[0]?.span ?? spanOfBlock(first.block), message: 'the other' }];
    return newFinding('signature', entry.span, message, { ops: opsInSection(declared, startTagOf(block)), related });
  });
}

/** The lists that describe a dictionary must have exactly the members that its WebIDL has, each once. */
export function signatureInMemberLists(declared: Declared): Finding[] {
  const { dictionaries, unread } = declared.idl;
  // A member also counts as described if a `<dfn for=…>` outside any list defines it.
  const definitions = declared.outline.text.matchAll(/<dfn [^<>]*?for=["']?(\w+)[^<>]*>(\w+)</g);
  const inText = new Set([...definitions].map(([, owner, name]) => `${owner}/${name}`));
  return [...groupBy(declared.memberLists, ({ owner }) => owner)].flatMap(([owner, own]) => {
    const dictionary = dictionaries.get(owner);
    if (dictionary) {
      const copies = [...groupBy(own, ({ entries }) => entries.map(({ name }) => name).join()).values()];
      const firsts = copies.map(([first]) => first);
      return [
        ...own.flatMap((list) => checkIntroduction(declared, list)),
        ...copies.flatMap((same) => pastedLists(declared, same)),
        ...checkMembers(declared, dictionary, firsts, inText),
      ];
    }
    if (unread.has(owner) || !/^\w+$/.test(owner)) return [];
    const message = `The list is for \`${owner}\`, a dictionary that the WebIDL does not declare.${didYouMean(owner, dictionaries.keys())}`;
    const places = own.map(({ block }) => startTagOf(block));
    return places.map((span) => newFinding('signature', span, message, { ops: opsInSection(declared, span) }));
  });
}
