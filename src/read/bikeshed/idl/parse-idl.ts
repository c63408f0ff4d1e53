import { type IDLRootType, parse } from 'webidl2';
import { copyOf } from '../../../base/collections.js';
import { type Span, spanAt } from '../../../base/source.js';
import type { Finding } from '../../../findings/finding.js';
import { newFinding } from '../../../findings/finding.js';
import { type Block, blank, blankRanges, type Outline } from '../outline.js';

/** Definitions that were parsed together. */
export interface Parsed {
  readonly definitions: readonly IDLRootType[];
  /** Where a definition, member or argument has its name. */
  spanOf(node: object): Span;
}

interface ParsedBlock {
  readonly parts: readonly Parsed[];
  readonly findings: readonly Finding[];
  /** The words of what could not be parsed. Whether they are declared is not known. */
  readonly unread: readonly string[];
}

/** webidl2 keeps these on every node, though its types omit them. */
interface Tokens {
  readonly source: readonly { readonly trivia: string; readonly value: string }[];
  readonly tokens: { readonly name?: { readonly index: number } };
}

/** Gives the reason where `text` is not WebIDL. */
function attempt(text: string): IDLRootType[] | string {
  try {
    return parse(text);
  } catch (cause) {
    if (cause instanceof RangeError) return 'It is nested too deeply';
    return (cause as { bareMessage?: string }).bareMessage ?? 'It has a reserved name';
  }
}

function located(definitions: IDLRootType[], { file, start }: Span): Parsed {
  let end = start;
  const ranges = ((definitions[0] as unknown as Tokens | undefined)?.source ?? []).map(({ trivia, value }) => {
    end += trivia.length + value.length;
    return spanAt(file, end - value.length, end);
  });
  const spanOf = (node: object): Span => ranges[(node as Tokens).tokens.name?.index ?? 0] ?? spanAt(file, start, end);
  return { definitions, spanOf };
}

/** Parses definition by definition and member by member, so that one slip loses one member. */
function recover(source: string, { file, start }: Span): ParsedBlock {
  const result = { parts: [] as Parsed[], findings: [] as Finding[], unread: [] as string[] };
  const report = (text: string, offset: number, reason: string): void => {
    const span = spanAt(file, start + offset + text.search(/\S/), start + offset + text.trimEnd().length);
    // Later errors in a block mostly follow from the first.
    if (result.findings.length > 0) return;
    result.findings.push(newFinding('idl-syntax', span, `This is not valid WebIDL. ${reason}.`));
  };
  const giveUp = (text: string, offset: number, reason: string): void => {
    report(text, offset, reason);
    for (const [word] of text.matchAll(/\w+/g)) result.unread.push(word);
  };

  // An empty default is hidden from the search for a definition's closing brace.
  const text = source.replace(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, blank);
  const skeleton = text.replace(/=\s*\{\s*\}/g, blank);
  for (const { 0: whole, index } of skeleton.matchAll(/[^\s;{][^;{]*(?:\{[^}]*\}?)?(?:\s*;)?/g)) {
    let definition = text.slice(index, index + whole.length);
    if (definition.endsWith('}')) {
      report('}', index + whole.length - 1, 'A semicolon must follow the closing brace');
      definition += ';';
    }
    const header = whole.slice(0, whole.indexOf('{') + 1);
    if (typeof attempt(`${header}};`) !== 'string') {
      const body = whole.slice(header.length).replace(/\}\s*;?$/, '');
      const faulty = [...body.matchAll(/[^\s;][^;]*;?/g)].flatMap(({ 0: { length }, index: at }) => {
        const from = header.length + at;
        const member = definition.slice(from, from + length);
        const reason = attempt(`${header}${member}};`);
        if (typeof reason !== 'string') return [];
        giveUp(member, index + from, reason);
        return [[from, from + length] as const];
      });
      definition = blankRanges(definition, faulty);
    }
    const parsed = attempt(definition);
    if (typeof parsed === 'string') giveUp(definition, index, parsed);
    else result.parts.push(located(parsed, spanAt(file, start + index, start + index)));
  }
  return result;
}

export function parseIdl({ file, text }: Outline, { innerStart: start, innerEnd: end }: Block): ParsedBlock {
  const source = copyOf(text.slice(start, end))
    .replace(/<!--[\s\S]*?(?:-->|$)/g, blank)
    .replaceAll('&lt;', '<   ')
    .replaceAll('&gt;', '>   ')
    .replaceAll('\u00a0', ' ');
  const parsed = attempt(source);
  if (typeof parsed === 'string') return recover(source, spanAt(file, start, end));
  return { parts: [located(parsed, spanAt(file, start, end))], findings: [], unread: [] };
}
