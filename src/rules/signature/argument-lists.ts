import type { IDLTypeDescription } from 'webidl2';
import { groupBy } from '../../base/collections.js';
import { spanAt } from '../../base/source.js';
import { didYouMean } from '../../base/wording.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import { type Correction, offered, respelling, rewording } from '../../findings/fix.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { DefinitionList, Entry } from '../../read/bikeshed/definition-lists.js';
import { inheritanceChain, type Method, namesIn, printType } from '../../read/bikeshed/idl/declarations.js';
import { idlLinks, methodReferences } from '../../read/bikeshed/links.js';
import { sectionOf, sectionText, startTagOf } from '../../read/bikeshed/outline.js';
import { inIdl, methodsOf, type Parts } from '../shared/document.js';
import { checkMethodReference } from './method-references.js';

const TYPE = String.raw`(?:(?:\[=\/?sequence=\]|sequence)(?: of |<|&lt;))?\{\{[\w ]+\}\}(?:>|&gt;)?`;
/** Matches the type at the start of a description, as in ": an optional {{Options}}." */
const STATED_TYPE = new RegExp(String.raw`^[:\s-]*(?:an? )?(optional )?(${TYPE}(?: or (?:an? )?${TYPE})*)`, 'i');

/** Compares the type that an entry states with the WebIDL. `declared` has an item for each method that it describes. */
function checkType(
  { idl, outline }: Declared,
  entry: Entry,
  declared: readonly { op: string; span: Entry['span']; type: IDLTypeDescription; optional?: boolean }[],
): Finding[] {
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
    if (!agrees) {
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
    }
    return optional && !each.optional ? report(`The text calls ${subject} optional, but the WebIDL requires it.`) : [];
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
export function signatureInArgumentLists(declared: Parts): Finding[] {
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
