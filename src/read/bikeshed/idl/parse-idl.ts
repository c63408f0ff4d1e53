import { type IDLRootType, parse } from 'webidl2';
import { copyOf } from '../../../base/collections.js';
import { type Span, spanAt } from '../../../base/source.js';
import { type Finding, newFinding } from '../../../findings/finding.js';
import { type Block, blank, blankRanges, type Outline } from '../outline.js';

/** The WebIDL definitions from one successful call of the parser. */
export interface Parsed {
  readonly definitions: readonly IDLRootType[];
  /** Gives the location of the name of a definition, a member or an argument. */
  spanOf(node: object): Span;
}

/** What the parser could not read. */
export interface SyntaxErrors {
  readonly findings: Finding[];
  /** The words in WebIDL that failed to parse. They may be declared there, so no rule reports them as undeclared. */
  readonly unread: Set<string>;
}

/** webidl2 keeps these tokens on every node, although its TypeScript types omit them. */
interface Tokens {
  readonly source: readonly { readonly trivia: string; readonly value: string }[];
  readonly tokens: { readonly name?: { readonly index: number } };
}

/** Returns the definitions, or the reason why `text` is not valid WebIDL. */
function tryParse(text: string): IDLRootType[] | string {
  try {
    return parse(text);
  } catch (cause) {
    if (cause instanceof RangeError) return 'It is nested too deeply';
    return (cause as { bareMessage?: string }).bareMessage ?? 'It has a reserved name';
  }
}

function withSpans(definitions: IDLRootType[], { file, start }: Span): Parsed {
  let end = start;
  const ranges = ((definitions[0] as unknown as Tokens | undefined)?.source ?? []).map(({ trivia, value }) => {
    end += trivia.length + value.length;
    return spanAt(file, end - value.length, end);
  });
  const spanOf = (node: object): Span => ranges[(node as Tokens).tokens.name?.index ?? 0] ?? spanAt(file, start, end);
  return { definitions, spanOf };
}

/** Parses a block with a syntax error piece by piece, so that only the faulty member or definition is lost. */
function recover(source: string, { file, start }: Span, { findings, unread }: SyntaxErrors): Parsed[] {
  const parts: Parsed[] = [];
  const before = findings.length;
  const report = (text: string, offset: number, reason: string): void => {
    const span = spanAt(file, start + offset + text.search(/\S/), start + offset + text.trimEnd().length);
    // Only a block's first error is reported, as later ones usually follow from it.
    if (findings.length === before)
      findings.push(newFinding('idl-syntax', span, `This is not valid WebIDL. ${reason}.`));
  };
  const giveUp = (text: string, offset: number, reason: string): void => {
    report(text, offset, reason);
    for (const [word] of text.matchAll(/\w+/g)) unread.add(word);
  };

  // Comments and `= {}` defaults are blanked, so that their braces are not taken for the end of a definition.
  const text = source.replace(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, blank);
  const skeleton = text.replace(/=\s*\{\s*\}/g, blank);
  for (const { 0: whole, index } of skeleton.matchAll(/[^\s;{][^;{]*(?:\{[^}]*\}?)?(?:\s*;)?/g)) {
    let definition = text.slice(index, index + whole.length);
    if (definition.endsWith('}')) {
      report('}', index + whole.length - 1, 'A semicolon must follow the closing brace');
      definition += ';';
    }
    const header = whole.slice(0, whole.indexOf('{') + 1);
    if (typeof tryParse(`${header}};`) !== 'string') {
      const body = whole.slice(header.length).replace(/\}\s*;?$/, '');
      const faulty = [...body.matchAll(/[^\s;][^;]*;?/g)].flatMap(({ 0: { length }, index: at }) => {
        const from = header.length + at;
        const member = definition.slice(from, from + length);
        const reason = tryParse(`${header}${member}};`);
        if (typeof reason !== 'string') return [];
        giveUp(member, index + from, reason);
        return [[from, from + length] as const];
      });
      definition = blankRanges(definition, faulty);
    }
    const parsed = tryParse(definition);
    if (typeof parsed === 'string') giveUp(definition, index, parsed);
    else parts.push(withSpans(parsed, spanAt(file, start + index, start + index)));
  }
  return parts;
}

export function parseIdl({ file, text }: Outline, block: Block, errors: SyntaxErrors): Parsed[] {
  const span = spanAt(file, block.innerStart, block.innerEnd);
  const source = copyOf(text.slice(span.start, span.end))
    .replace(/<!--[\s\S]*?(?:-->|$)/g, blank)
    .replaceAll('&lt;', '<   ')
    .replaceAll('&gt;', '>   ')
    .replaceAll('\u00a0', ' ');
  const parsed = tryParse(source);
  return typeof parsed === 'string' ? recover(source, span, errors) : [withSpans(parsed, span)];
}
