// A writer reads its result before it writes it, and refuses if that lacks a person's text or doesn't load.
import { unpaired } from '../base/collections.js';
import { excerptOf, lineAround, type SourceFile, type Span, spanAt, textOf, wordIn } from '../base/source.js';
import { type Finding, isError, newFinding } from '../findings/finding.js';
import { readDefinitions } from '../workspace/definitions.js';

export interface OwnText {
  readonly span: Span;
  /** The text to compare, if not the span's own. A YAML string, for example, is compared without its quotes. */
  readonly text?: string;
}

const keyOf = ({ span, text = textOf(span) }: OwnText): string => text.replace(/\s+/g, ' ').trim();

/** Finds the texts of `before` that `after` lacks. A text that occurs twice before must also occur twice after. */
export function lostTexts(before: readonly OwnText[], after: readonly OwnText[]): Span[] {
  return unpaired(before, after, keyOf).map(({ span }) => span);
}

/** A remark often stands at the end of a cell with several links, so the quotation is longer than other messages' are. */
const MAX_QUOTED = 300;

export function wouldLose(span: Span, advice: string): Finding {
  const text = keyOf({ span });
  const quoted = text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text;
  return newFinding('not-written', span, `There is no place left for “${quoted}”. ${advice}`);
}

export const asWarning = (finding: Finding): Finding => ({ ...finding, severity: 'warning' });

/** The errors of reading a definitions folder, and each argument of an example that its operator does not declare. */
function errorsIn([config, ...files]: readonly SourceFile[]): Pick<Finding, 'span' | 'message'>[] {
  if (!config) return [];
  const { findings, documentation, operators } = readDefinitions(config, files);
  const examples = [...documentation.values()].flatMap((each) => each.examples);
  const undeclared = examples.flatMap(({ call: { op, args }, callSpan: span }) =>
    [...args.keys()]
      .filter((name) => !operators.get(op)?.parameters.some((parameter) => parameter.name === name))
      .map((name) => ({ span, message: `\`${op}\` has no argument \`${name}\`.` })),
  );
  return [...findings.filter(isError), ...undeclared];
}

/** The errors that reading a definitions folder would newly give. `saved` are its files now. The config comes first. */
export function readBack(files: readonly SourceFile[], saved: readonly SourceFile[] = []): Finding[] {
  const known = new Set(errorsIn(saved).map(({ message }) => message));
  const failures = errorsIn(files).filter(({ message }) => !known.has(message));
  return failures.map(({ span, message }) => {
    const file = saved.find(({ path }) => path === span.file.path);
    const line = lineAround(span);
    const place = file ? wordIn(spanAt(file, 0, file.text.length), textOf(line).trim()) : span;
    return newFinding('not-written', place, `The result would not load, at “${excerptOf(line).trim()}”: ${message}`);
  });
}
