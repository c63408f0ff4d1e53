import { type IDLRootType, parse } from 'webidl2';
import { copyOf } from '../../../base/collections.js';
import { type Span, spanAt } from '../../../base/source.js';
import { type Finding, newFinding } from '../../../findings/finding.js';
import { blank, blankRanges, isIdl, type Outline } from '../outline.js';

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

export class ParsedIdl {
  readonly definitions: IDLRootType[] = [];
  readonly findings: Finding[] = [];
  /** The words in WebIDL that failed to parse. They may be declared there, so no rule reports them as undeclared. */
  readonly unread = new Set<string>();
  /** The location of each token, for each successful call of the parser. */
  private readonly spans = new Map<Tokens['source'], Span[]>();

  constructor(private readonly outline: Outline) {
    for (const { innerStart, innerEnd } of outline.blocks.filter(isIdl)) {
      const source = copyOf(outline.text.slice(innerStart, innerEnd))
        .replace(/<!--[\s\S]*?(?:-->|$)/g, blank)
        .replaceAll('&lt;', '<   ')
        .replaceAll('&gt;', '>   ')
        .replaceAll('\u00a0', ' ');
      if (this.add(source, innerStart)) this.recover(source, innerStart);
    }
  }

  /** Gives the location of the name of a definition, a member or an argument. */
  spanOf(node: object): Span {
    const { source, tokens } = node as Tokens;
    return this.spans.get(source)?.[tokens.name?.index ?? 0] as Span;
  }

  /** Adds the definitions in `text`, or returns the reason why it is not valid WebIDL. */
  private add(text: string, start: number): string | undefined {
    const parsed = tryParse(text);
    if (typeof parsed === 'string') return parsed;
    const source = (parsed[0] as unknown as Tokens | undefined)?.source ?? [];
    let end = start;
    const spans = source.map(({ trivia, value }) => {
      end += trivia.length + value.length;
      return spanAt(this.outline.file, end - value.length, end);
    });
    this.spans.set(source, spans);
    for (const definition of parsed) this.definitions.push(definition);
  }

  /** Parses a block with a syntax error piece by piece, so that only the faulty member or definition is lost. */
  private recover(source: string, start: number): void {
    const before = this.findings.length;
    const giveUp = (text: string, offset: number, reason: string): void => {
      for (const [word] of text.matchAll(/\w+/g)) this.unread.add(word);
      // Only a block's first error is reported, as later ones usually follow from it.
      if (this.findings.length > before) return;
      const from = start + offset;
      const span = spanAt(this.outline.file, from + text.search(/\S/), from + text.trimEnd().length);
      this.findings.push(newFinding('idl-syntax', span, `This is not valid WebIDL. ${reason}.`));
    };

    // Comments and `= {}` defaults are blanked, so that their braces are not taken for the end of a definition.
    const text = source.replace(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, blank);
    const skeleton = text.replace(/=\s*\{\s*\}/g, blank);
    for (const { 0: whole, index } of skeleton.matchAll(/[^\s;{][^;{]*(?:\{[^}]*\}?)?(?:\s*;)?/g)) {
      let definition = text.slice(index, index + whole.length);
      if (definition.endsWith('}')) {
        giveUp('}', index + whole.length - 1, 'A semicolon must follow the closing brace');
        definition += ';';
      }
      const header = whole.slice(0, whole.indexOf('{') + 1);
      const body =
        typeof tryParse(`${header}};`) === 'string' ? '' : whole.slice(header.length).replace(/\}\s*;?$/, '');
      const faulty = [...body.matchAll(/[^\s;][^;]*;?/g)].flatMap(({ 0: { length }, index: at }) => {
        const from = header.length + at;
        const member = definition.slice(from, from + length);
        const reason = tryParse(`${header}${member}};`);
        if (typeof reason !== 'string') return [];
        giveUp(member, index + from, reason);
        return { start: from, end: from + length };
      });
      const reason = this.add(blankRanges(definition, faulty), start + index);
      if (reason) giveUp(blankRanges(definition, faulty), index, reason);
    }
  }
}
