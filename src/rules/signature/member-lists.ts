import { groupBy } from '../../base/collections.js';
import { type Span, spanAt } from '../../base/source.js';
import { didYouMean, nearestName } from '../../base/wording.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { DefinitionList, Entry } from '../../read/bikeshed/definition-lists.js';
import type { Dictionary } from '../../read/bikeshed/idl/declarations.js';
import { idlLinks, methodReferences } from '../../read/bikeshed/links.js';
import { sectionOf, spanOfBlock, startTagOf } from '../../read/bikeshed/outline.js';
import { inIdl, opsInSection, type Parts } from '../shared/document.js';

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
export function signatureInMemberLists(declared: Parts): Finding[] {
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
