import type { YAMLError } from 'yaml';
import { lineAround, type SourceFile, type Span, spanAt, textOf } from '../../base/source.js';
import { type Finding, newFinding } from '../../findings/finding.js';

export const STEPS_NEED_BLOCK =
  'Without `|`, YAML does not keep the lines of `steps` apart. Write `steps: |`, then one step on each indented line.';

const TAB = 'This line is indented with a tab, which YAML does not allow. Indent with spaces.';
const QUOTE_IT = 'Put the whole text in double quotes, or write it below a `|`.';

/** If `offset` is in the value of a `steps:` key that lacks its `|`, gives the span of that key. */
function bareSteps(file: SourceFile, offset: number): Span | undefined {
  const end = offset + file.text.slice(offset).search(/[\r\n]|$/);
  const key = [...file.text.slice(0, end).matchAll(/^\w+:[^\r\n]*/gm)].at(-1);
  if (!key || !/^steps:(?!\s*["'|>&*])/.test(key[0])) return undefined;
  return spanAt(file, key.index, key.index + 'steps:'.length);
}

/** Recognises common YAML mistakes, and gives a better location and message than the parser's. */
function knownCause({ code }: YAMLError, span: Span): [Span, string] | undefined {
  const { file, start } = span;
  const line = lineAround(span);
  const text = textOf(line);
  if (/^ *\t/.test(text)) return [spanAt(file, line.start, line.end - text.trimStart().length), TAB];
  if (text.startsWith('```'))
    return [span, 'This is a Markdown code fence, not YAML. Remove each line that starts with ```.'];
  const steps = bareSteps(file, start);
  if (steps) return [steps, STEPS_NEED_BLOCK];
  if (code === 'BAD_SCALAR_START') {
    const character = file.text[start] === '`' ? 'a backtick' : `\`${file.text[start]}\``;
    return [span, `YAML does not let unquoted text start with ${character}. ${QUOTE_IT}`];
  }
  if (code === 'BLOCK_AS_IMPLICIT_KEY' && /^[^:]*:\s.*:(?:\s|$)/.test(text)) {
    return [span, `YAML reads \`: \` inside unquoted text as a new key. ${QUOTE_IT}`];
  }
  if (/^[^{#]*\{.*\w *\[/.test(text)) {
    return [span, 'Inside `{ }`, YAML reads `[` and `,` as its own. Quote the value, or put each key on its own line.'];
  }
  const opener = /^\s*(?:summary|description|caption|title|credit):\s+(?:([[{])|(["']).*\2\s*[^\s#])/.exec(text);
  if (!opener) return undefined;
  return [span, `YAML gives \`${opener[1] ?? opener[2]}\` a meaning at the start of a text. ${QUOTE_IT}`];
}

/** One mistake causes many parser errors, so a later error is reported only if its cause is recognised. */
export function explainYamlErrors(errors: readonly YAMLError[], file: SourceFile): Finding[] {
  const findings = new Map<string, Finding>();
  const sorted = errors.toSorted((a, b) => a.pos[0] - b.pos[0]).slice(0, 50);
  for (const [index, error] of sorted.entries()) {
    // An error at the file's end is shown on its last character.
    const start = Math.min(error.pos[0], Math.max(0, file.text.trimEnd().length - 1));
    const span = spanAt(file, start, start + 1);
    const cause = knownCause(error, span);
    if (cause && !findings.has(cause[1])) findings.set(cause[1], newFinding('yaml-syntax', ...cause));
    if (cause || index > 0) continue;
    const message = file.path.endsWith('.json')
      ? 'This is not valid JSON. Check the brackets, commas and quotes here and just above.'
      : `This is not valid YAML: ${error.message.replace(/\.$/, '')}. Check the indentation, brackets and quotes here and just above.`;
    findings.set(message, newFinding('yaml-syntax', span, message));
  }
  return [...findings.values()];
}
