// Finds the functions and the shape comments in a document's JavaScript. This parses no JavaScript, so that the
// sandbox need not be loaded to know what a check has to run.
import { decodeHTML } from 'entities/decode';
import { spanAt } from '../../../base/source.js';
import type { Argument, Bindings, Code, CodeBlock, Emulation, Signature } from '../../../model/code.js';
import type { Declared } from '../declared.js';
import { itemName, returnsList } from '../idl/api.js';
import { type Field, type Method, membersOf, namesIn, printType } from '../idl/declarations.js';
import { parameterOf } from '../idl/operators.js';
import { modelOf } from '../idl/types.js';
import { type Block, blank } from '../outline.js';
import { shownText, unsupportedTag } from '../tables/cell-text.js';
import { readScope } from './scope.js';
import { shapeCommentsIn } from './shape-comments.js';

const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|(["'])(?:\\.|(?!\1)[^\\\n])*\1|`(?:\\.|[^\\`])*`/g;
const FUNCTION =
  /[{}]|(?:\bfunction\s+(?<declared>[\w$]+)|\b(?:const|let|var)\s+(?<bound>[\w$]+)\s*=\s*(?:async\s*)?(?:function\b[\s\w$]{0,99}|(?=\((?:[^()]|\([^()]*\)){0,500}\)\s*=>|[\w$]+\s*=>)))\s*(?=\(?(?<parameters>[^()]{0,500}))/dg;
const METHOD_CALL = /(?<![\w$.])([\w$]+)\s*\.\s*([\w$]+)\s*\(/g;

/** A `<pre>` holds HTML. Each operator such as `&lt;=` is padded after it, so that offsets do not change. */
function codeIn({ file, tag, innerStart, innerEnd }: Block): string {
  const written = file.text.slice(innerStart, innerEnd);
  const withoutMarkup = (): string =>
    written
      .replace(/<\/?(?:a|b|code|em|i|ins|mark|span|strong|var)(?: [\w-]+=[^<>]*)?>/g, blank)
      .replace(/(?:&#?\w+;=*)+/g, (run) => decodeHTML(run).padEnd(run.length));
  return (tag === 'pre' ? withoutMarkup() : written).replace(/^[ \t]*export(?: default)? /gm, blank);
}

/** Gives the paragraph above a block. First comes the sentence that speaks of emulation, or else the last one. */
function sentencesAbove({ file, start }: Block): [string, ...string[]] {
  const before = file.text.slice(Math.max(0, start - 2000), start).replace(/<!--[\s\S]*?-->/g, '');
  const paragraphs = before.split(/\n\s*\n|<(?:p|summary|div|details|li)\b[^<>]*>|(?=<\/(?:pre|xmp)>|```)/);
  const paragraph = paragraphs.findLast((text) => shownText(text) !== '') ?? '';
  // A tag such as `<del>` may change the meaning, so it is kept as text for `readScope` to find.
  const kept = paragraph.replace(/<(\w+)[^<>]*>/g, (tag, name) => (unsupportedTag(tag) ? `&lt;${name}>` : tag));
  const words = shownText(kept.replace(/\*|\b_|_\b/g, '')).replace(/[\u2010-\u2013]/g, '-');
  const sentences = /^\s*\d+\. /m.test(paragraph) ? [] : words.split(/(?<=\.) (?=[A-Z])/);
  const sentence = sentences.find((each) => /emulat/i.test(each)) ?? sentences.at(-1) ?? '';
  // A remark may follow "as follows", and its "if" or "when" opens no scope.
  const parts = sentence.split(/(?<=as follows), (?!when|if|provided|assuming)/) as [string];
  return [...parts, ...sentences.filter((each) => each !== sentence)];
}

function functionsIn(bare: string): { name: string; offset: number; parameters: string }[] {
  let depth = 0;
  return [...bare.matchAll(FUNCTION)].flatMap(({ 0: token, groups, indices }) => {
    depth += Number(token === '{') - Number(token === '}');
    const name = groups?.declared ?? groups?.bound;
    const [offset = 0] = indices?.groups?.declared ?? indices?.groups?.bound ?? [];
    return name && depth <= 0 ? { name, offset, parameters: groups?.parameters ?? '' } : [];
  });
}

function readBlock(block: Block, declared: Declared): CodeBlock {
  const text = codeIn(block);
  const blanked = (found: string): string => (found[0] === '/' ? blank(found) : `"${blank(found.slice(2))}"`);
  const bare = text.replace(COMMENT_OR_STRING, blanked);
  const calls = [...bare.matchAll(METHOD_CALL)].map(([, receiver = '', method = '']) => ({ receiver, method }));
  // Arrays and `Math` have methods such as `slice` and `max` too.
  const isBuilder = ({ receiver, method }: (typeof calls)[number]): boolean =>
    /builder/i.test(receiver) ||
    (declared.api.methods.has(method) && !(method in [] || method in String.prototype) && receiver !== 'Math');
  const builders = [...new Set(calls.filter(isBuilder).map(({ receiver }) => receiver))];
  const called = calls.filter(({ receiver, method }) => builders.includes(receiver) && declared.operators.has(method));
  const functions = functionsIn(bare);
  const sentences = sentencesAbove(block);
  const emulations = functions.flatMap(({ name, offset, parameters }, index): Emulation[] => {
    const isIntroduced = index === 0 && /emulat/i.test(sentences[0]);
    const isMeant = (op: string): boolean => isIntroduced && op.toLowerCase() === name.toLowerCase();
    const operator = declared.operators.get(name) ?? [...declared.operators.values()].find((op) => isMeant(op.name));
    if (!operator) return [];
    const first = parameters.split(',')[0]?.trim() ?? '';
    // A helper may share an operator's name. It has no room for the builder, or doesn't use its first parameter as one.
    const hasRoom = parameters.split(',').length > operator.parameters.filter(({ optional }) => !optional).length;
    const isUsed = calls.some(({ receiver, method }) => receiver === first && declared.api.methods.has(method));
    // Under such a sentence, a first parameter that is not the operator's own is taken for the builder.
    const isExtra = isIntroduced && first !== operator.parameters[0]?.name && !/builder/i.test(parameters);
    const takesBuilder = /builder/i.test(first) || builders.includes(first) || (hasRoom && (isUsed || isExtra));
    if (!takesBuilder && !isIntroduced) return [];
    const code = text.slice(index === 0 ? 0 : offset, functions[index + 1]?.offset);
    const misnamed = name === operator.name ? undefined : `it is named \`${name}\``;
    const obstacle = takesBuilder ? misnamed : 'its first parameter is not the builder';
    const span = spanAt(block.file, block.innerStart + offset, block.innerStart + offset + name.length);
    return [{ op: operator.name, span, obstacle, scope: readScope(sentences, code, operator, declared) }];
  });
  const span = spanAt(block.file, block.innerStart, block.innerEnd);
  const [names, ops] = [new Set(functions.map(({ name }) => name)), new Set(called.map(({ method }) => method))];
  const shapeComments = shapeCommentsIn(text, bare);
  return { span, text, bare, functions: [...names], emulations, builders, ops: [...ops], shapeComments };
}

/** A document that declares no member of its tensor interface is taken to have these. */
const USUAL_ACCESSORS: Bindings['accessors'] = [
  { name: 'dataType', gives: 'dataType', isMethod: false },
  { name: 'shape', gives: 'shape', isMethod: false },
];

/** Collects what the WebIDL says about the builder and its tensors. */
function readBindings({ idl, api }: Declared): Bindings {
  const argumentOf = (field: Field): Argument => {
    const { span, inOptions, dictionary, ...parameter } = parameterOf(field, idl, api);
    const { resolved, variadic = false } = field;
    const typeName = printType(resolved);
    const isUnknown = typeName !== 'any' && modelOf(field, idl, api).missing.includes(`any \`${typeName}\``);
    const opaque = parameter.type.kind === 'string' && isUnknown;
    const members =
      idl.dictionaries.has(typeName) && !dictionary ? membersOf(idl, typeName).map(argumentOf) : undefined;
    return { ...parameter, typeName, nullable: resolved.nullable, variadic, opaque, members };
  };
  const signatureOf = (method: Method): Signature => {
    const args = method.args.map(argumentOf);
    if (itemName(method.returns) !== api.tensor) return { args, returns: 'other' };
    return { args, returns: returnsList(method) ? 'tensors' : 'tensor' };
  };
  const accessorOf = (name: string, type: Field['resolved'], isMethod: boolean): Bindings['accessors'][number] => {
    if (type.idlType === api.dataTypeEnum) return { name, gives: 'dataType', isMethod };
    const isShape = type.generic !== '' && namesIn(type).some((item) => item.endsWith('long'));
    return { name, gives: isShape && /shape|dim|size/i.test(name) ? 'shape' : undefined, isMethod };
  };
  const tensor = idl.interfaces.get(api.tensor);
  const accessors = [
    ...(tensor?.attributes ?? []).map(({ name, resolved }) => accessorOf(name, resolved, false)),
    ...[...(tensor?.methods.values() ?? [])].flat().map(({ name, returns }) => accessorOf(name, returns, true)),
  ];
  return {
    builder: api.builder,
    methods: new Map([...api.methods].map(([name, overloads]) => [name, overloads.map(signatureOf)])),
    accessors: accessors.length > 0 ? accessors : USUAL_ACCESSORS,
    interfaces: [...idl.interfaces.keys()],
    unread: [...idl.unread],
  };
}

/** Returns undefined if the document has no JavaScript. */
export function readCode(declared: Declared): Code | undefined {
  const blocks = declared.outline.scripts.map((block) => readBlock(block, declared));
  return blocks.length > 0 ? { blocks, bindings: readBindings(declared) } : undefined;
}
