import Handlebars from 'handlebars';
import type { Root } from 'mdast';
import { type SourceFile, type Span, spanAt } from '../base/source.js';
import { didYouMean } from '../base/wording.js';
import type { Part } from '../english/word-parts.js';
import { FindingError, newFinding } from '../findings/finding.js';
import type { LinkTarget } from '../read/markdown/link-targets.js';

/** The templates by their path under templates/, such as `html/table.hbs`. A user's overrides are already merged in. */
export type Templates = ReadonlyMap<string, SourceFile>;

/** Text that is already marked up. In a template, `{{x}}` writes it unescaped, and `{{#if x}}` is false if it is empty. */
export type Marked = string | { toHTML(): string };

/** Marks up text for the templates of one format of the reference page: HTML or Markdown. */
export interface Markup {
  /** With `linked`, terms and operators link to their places on the reference page. */
  words(parts: readonly Part[], linked?: boolean): Marked;
  prose(tree: Root): Marked;
  /** `links` maps the name of each shared function and type set to its anchor. */
  steps(text: string, form: 'yaml' | 'prose', links: ReadonlyMap<string, string>): Marked;
  anchorOf(target: LinkTarget): string;
}

export const typeSetAnchor = (name: string): string => `type-set-${name}`;

/** Fills in the template `NAME.hbs`. @throws FindingError */
export type Engine = (name: string, data: unknown) => string;

const templateError = (text: string, span: Span): FindingError => new FindingError(newFinding('template', span, text));

/** The tag or word at a position that Handlebars reports, which counts lines from 1 and columns from 0. */
function tagAt(file: SourceFile, line: number, column: number): Span {
  const lineStart = line > 1 ? [...file.text.matchAll(/\r\n?|\n/g)][line - 2] : undefined;
  const start = Math.min(file.text.length, (lineStart ? lineStart.index + lineStart[0].length : 0) + column);
  const length = /^[{#/>]*[^\s{}]*\}*/.exec(file.text.slice(start))?.[0].length ?? 0;
  return spanAt(file, start, start + length);
}

/** Rewrites an error of Handlebars as a message for a template's author. */
function explained(error: Error): string {
  const { message } = error;
  const field = /^"(.*)" not defined in /.exec(message)?.[1];
  if (field !== undefined) {
    return `The template reads \`${field}\`, which its data does not have here. docs/templates.md lists the data. To write two braces as text, put a backslash before them.`;
  }
  if (error instanceof RangeError) return 'The template includes itself without end. Remove the `{{> …}}` that loops.';
  const helper = /unknown helper (\S+)/.exec(message)?.[1];
  if (helper !== undefined) return `There is no helper \`${helper}\`. docs/templates.md lists the helpers.`;
  // The text of a parse error is replaced, because it holds Handlebars' own code frame and the names of its tokens.
  const cause = /^(Parse|Lexical) error/.test(message)
    ? 'a tag is malformed, or a block is not closed'
    : message.replace(/ - \d+:\d+$/, '');
  return `The template is not valid Handlebars: ${cause}.`;
}

/** Places an error of Handlebars in its template. `names` are the templates that this one could include. */
function located(error: Error, file: SourceFile, names: readonly string[]): FindingError {
  if (error instanceof FindingError) return error;
  const { message, lineNumber, column = 0 } = error as Error & { lineNumber?: number; column?: number };
  const partial = /^The partial (.*) could not be found/.exec(message)?.[1];
  if (partial === undefined) {
    const line = lineNumber ?? Number(/error on line (\d+)/.exec(message)?.[1] ?? 1);
    return templateError(explained(error), tagAt(file, line, column));
  }
  const start = [...file.text.matchAll(/\{\{~?#?>\s*([^\s}~]+)/g)].find((use) => use[1] === partial)?.index ?? 0;
  const missing = `There is no template ${partial}.hbs to include.${didYouMean(partial, names)}`;
  return templateError(missing, spanAt(file, start, start + 3));
}

/** Deeper includes are taken for a loop. Waiting for a stack overflow is unsafe, as V8 may abort while handling it. */
const MAX_DEPTH = 100;

/** Makes an engine for one folder under templates/. Each `NAME.hbs` in it is also the partial `{{> NAME}}`. */
export function createEngine(templates: Templates, folder: string, helpers: Handlebars.HelperDeclareSpec = {}): Engine {
  // In the other formats `{{x}}` escapes nothing, so the helpers or the data must escape users' text.
  const escapeHtml = folder === 'html';
  const handlebars = Handlebars.create();
  handlebars.registerHelper(helpers);
  const settings: CompileOptions = {
    // In strict mode a misspelt field is an error. Otherwise it would silently print nothing.
    strict: true,
    noEscape: !escapeHtml,
    // Indenting an included template would shift the text of its `pre` elements.
    preventIndent: escapeHtml,
    knownHelpersOnly: true,
    knownHelpers: Object.fromEntries(Object.keys(helpers).map((name) => [name, true])),
  };
  let depth = 0;
  for (const [path, file] of templates) {
    if (!path.startsWith(`${folder}/`) || !path.endsWith('.hbs')) continue;
    const name = path.slice(folder.length + 1, -'.hbs'.length);
    // Line ends are normalised, so that a checkout with CRLF renders the same output.
    const template = handlebars.compile(file.text.replace(/\r\n?/g, '\n'), settings);
    handlebars.registerPartial(name, (data, options) => {
      try {
        if (++depth > MAX_DEPTH) throw new RangeError();
        return template(data, options);
      } catch (error) {
        throw located(error as Error, file, Object.keys(handlebars.partials));
      } finally {
        depth--;
      }
    });
  }

  return (name, data) => {
    const template = handlebars.partials[name];
    if (template) return template(data);
    const file = { path: `templates/${folder}/${name}.hbs`, text: '' };
    throw templateError('This template is missing. Install optable again.', spanAt(file, 0, 0));
  };
}
